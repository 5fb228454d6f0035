// A double click does one thing. By its second click another button may stand in the same place.

const ANSWER_WITHIN = 3000;
const PRESSABLE = "a, button, summary";
// Stepping through moves is meant to be done quickly, and loses nothing.
const REPEATABLE = "[data-step], [rel=prev]";

let lastCell = null;
let postedAt = -Infinity;

function isMeantTwice(pressed) {
  if (pressed.matches(REPEATABLE)) return true;
  // Quick taps on a board are two moves, or a move and its confirmation.
  const { move, chosen } = pressed.dataset;
  return Boolean(move && lastCell) && (move !== lastCell || chosen !== undefined);
}

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

addEventListener(
  "click",
  (event) => {
    const pressed = event.target.closest(PRESSABLE);
    if (event.detail > 1 && pressed && !isMeantTwice(pressed)) swallow(event);
    else lastCell = pressed?.dataset.move;
  },
  true,
);

// So does a key that is held down.
addEventListener("keydown", (event) => {
  const pressed = event.repeat && event.key === "Enter" && event.target.closest(PRESSABLE);
  if (pressed && !pressed.matches(REPEATABLE)) swallow(event);
});

// A second press of a form's button would cancel the answer to the first, and with it the cookie
// that makes a newcomer a guest or logs them in.
// On the window, so that it comes after the listeners that keep a form on the page.
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.timeStamp - postedAt < ANSWER_WITHIN) event.preventDefault();
  else postedAt = event.timeStamp;
});
addEventListener("pageshow", () => (postedAt = -Infinity));
