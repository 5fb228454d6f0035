// Sends clicks, and shows a move as pending until the server has answered.

import { announce, apply, hideNotice, on, request } from "../live/fragments.js";
import { reconnect, send } from "../live/socket.js";
import { board, state } from "./state.js";

const ANSWER_WITHIN = 2000;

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
  const form = new FormData(event.target, cell);
  const post = () => request(event.target.action, form);
  if (!send({ action: "move", move: cell.value, ply: form.get("ply") })) return post().then(apply);
  setTimeout(() => insist(cell, post), ANSWER_WITHIN);
});

// The socket may have died unnoticed. The move names its ply, so a second copy is harmless.
async function insist(cell, post) {
  if (!cell.hasAttribute("data-pending")) return;
  const html = await post();
  if (!cell.hasAttribute("data-pending")) return;
  if (!html.includes('data-code="stale_ply"')) apply(html);
  reconnect();
}

// On a quick connection the move is made before the second click of a double one.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("#board [data-mark]")) event.preventDefault();
});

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
