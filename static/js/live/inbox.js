// A notice is declined or dismissed without leaving the page. It stays until the server has agreed.

import { apply, on, request } from "./fragments.js";
import { isNotice } from "./notice.js";

let knownGame = document.querySelector("#inbox .running")?.id;

document.getElementById("site-form").addEventListener("submit", async (event) => {
  if (!event.submitter.hasAttribute("data-in-background")) return;
  event.preventDefault();
  const card = event.submitter.closest(".entry");
  if (card.ariaBusy) return;
  card.ariaBusy = true;
  const html = await request(event.submitter.formAction, new FormData(event.target));
  card.ariaBusy = null;
  if (isNotice(html)) apply(html);
  else card.remove();
});

// A clock that has started must be seen, however far the page is scrolled. A game's board stays put.
on("swapped", (ids) => {
  if (ids.has("inbox") && !document.getElementById("game")) {
    const running = document.querySelector("#inbox .running");
    if (running && running.id !== knownGame) running.scrollIntoView({ block: "nearest" });
    knownGame = running?.id;
  }
});
