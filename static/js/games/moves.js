// Sends clicks, and shows a move as pending until the server has answered.

import { announce, apply, hideNotice, on, request } from "../live/fragments.js";
import { reconnect, send } from "../live/socket.js";
import { board, state } from "./state.js";

const confirmsMoves = document.getElementById("game").hasAttribute("data-confirms-moves");

document.getElementById("move-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const cell = event.submitter;
  if (state().status !== "playing" || board().querySelector("[data-pending]")) return;
  hideNotice();
  // A cell that cannot be played is sent too: the server knows why, and says so.
  if (!cell.hasAttribute("aria-disabled")) {
    const needsSecondTap = confirmsMoves && !cell.hasAttribute("data-chosen");
    sketch(cell, needsSecondTap ? "data-chosen" : "data-pending");
    if (needsSecondTap) return;
    announce("moved");
  }
  submit(event, { action: "move", move: cell.value, ply: board().dataset.ply }, event.target.action);
});

document.getElementById("game-form").addEventListener("submit", (event) => {
  const { action } = event.submitter.dataset;
  if (!action) return;
  event.preventDefault();
  event.submitter.closest("[popover]")?.hidePopover();
  submit(event, { action }, event.submitter.formAction);
});

// With the socket down, the form is tried once. The move names its ply, so it cannot land late.
async function submit(event, message, url) {
  if (!send(message)) apply(await request(url, new FormData(event.target, event.submitter)));
}

function sketch(cell, attribute) {
  if (!cell.hasAttribute("data-chosen")) {
    rubOut();
    const shape = board().dataset.turn === "x" ? "cross" : "nought";
    cell.innerHTML = `<svg><use href="#${shape}"/></svg>`;
  }
  cell.removeAttribute("data-chosen");
  cell.setAttribute(attribute, "");
}

function rubOut() {
  for (const cell of board().querySelectorAll("[data-pending], [data-chosen]")) {
    cell.removeAttribute("data-pending");
    cell.removeAttribute("data-chosen");
    cell.replaceChildren();
  }
}

on("connected", rubOut);
on("swapped", (changed) => {
  if (!changed.has("notice")) return;
  rubOut();
  // Another tab may have logged in again, and a new socket would carry its cookie.
  if (document.querySelector('#notice [data-code="logged_out"]')) reconnect();
});
