// A second press of a form's button would cancel the answer to the first, and with it the cookie
// that makes a newcomer a guest or logs them in.

const ANSWER_WITHIN = 3000;

let postedAt = -Infinity;

// On the window, so that it comes after the listeners that keep a form on the page.
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.timeStamp - postedAt < ANSWER_WITHIN) event.preventDefault();
  else postedAt = event.timeStamp;
});
addEventListener("pageshow", () => (postedAt = -Infinity));
