// The buttons beside the board: offers, claims, resigning and rematches.

import { apply, on, request } from "../live/fragments.js";
import { send } from "../live/socket.js";

const controls = () => document.getElementById("controls");

// A button's place is soon taken by another, which the second click of a double one would press.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("[data-action]")) event.preventDefault();
});

document.getElementById("game-form").addEventListener("submit", (event) => {
  const { action } = event.submitter.dataset;
  if (!action) return;
  event.preventDefault();
  event.submitter.closest("[popover]")?.hidePopover();
  if (!send({ action })) request(event.submitter.formAction, new FormData(event.target)).then(apply);
});

// A push may take away the focused button. Its neighbours are then one Tab away.
let hadFocus = false;
on("fragments", () => (hadFocus = controls().contains(document.activeElement)));
on("swapped", () => {
  if (hadFocus && document.activeElement === document.body) controls().focus({ preventScroll: true });
});
