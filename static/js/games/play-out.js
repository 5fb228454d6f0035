// Plays a line out on the board, a move at a time. An answer from the server brings the boards
// on the way in <div id="frames">, and the last one as usual.

import { apply, on } from "../live/fragments.js";

const PAUSE = 650;

let timer;
let isOwnFrame = false;

function show([frame, ...later]) {
  isOwnFrame = true;
  apply(frame);
  isOwnFrame = false;
  document.body.toggleAttribute("data-playing-out", later.length > 0);
  if (later.length) timer = setTimeout(show, PAUSE, later);
}

on("fragments", (fragments) => {
  if (isOwnFrame || !fragments.has("board")) return;
  clearTimeout(timer);
  document.body.removeAttribute("data-playing-out");
  if (!fragments.has("frames")) return;
  fragments.delete("board");
  show([...fragments.get("frames").children].map((board) => board.outerHTML));
});
