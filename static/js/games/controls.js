// The buttons beside the board: offers, claims, resigning, rematches and phrases.

import { apply, on, request } from "../live/fragments.js";
import { hideNotice, ownNotice } from "../live/notice.js";
import { send } from "../live/socket.js";

const controls = () => document.getElementById("controls");
let awaitsAnswer = false;

document.getElementById("game-form").addEventListener("submit", (event) => {
  const { action } = event.submitter.dataset;
  if (!action && !event.submitter.hasAttribute("data-posts")) return;
  event.preventDefault();
  event.submitter.closest("[popover]")?.hidePopover();
  hideNotice("no_answer");
  awaitsAnswer = Boolean(action) && send({ action });
  if (!awaitsAnswer) request(event.submitter.formAction, new FormData(event.target, event.submitter)).then(apply);
});

// The socket may have been dead already when the button was pressed.
on("fragments", (fragments) => (awaitsAnswer &&= !fragments.has("controls") && !fragments.has("notice")));
on("lost", () => awaitsAnswer && apply(ownNotice("no_answer")));

// A push may take away the focused button. Its neighbours are then one Tab away.
let hadFocus = false;
on("fragments", () => (hadFocus = controls().contains(document.activeElement)));
on("swapped", () => {
  if (hadFocus && document.activeElement === document.body) controls().focus({ preventScroll: true });
});
