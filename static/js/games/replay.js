// Steps through a finished game by its buttons, its move list and the arrow keys.

import { showAddress } from "../address.js";
import { apply, on, request } from "../live/fragments.js";
import { isNotice } from "../live/notice.js";

const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };

const counter = () => document.querySelector("#replay [data-shown]")?.dataset;
let wanted = null;
let isStepping = false;

function step(name) {
  const ply = wanted ?? Number(counter().shown);
  const last = Number(counter().last);
  show(Math.max(0, Math.min(last, { first: 0, back: ply - 1, forward: ply + 1, last }[name])));
}

async function show(ply) {
  wanted = ply;
  const url = new URL(location.href);
  url.searchParams.set("ply", ply);
  const html = await request(url);
  if (wanted !== ply) return;
  wanted = null;
  isStepping = true;
  apply(html);
  isStepping = false;
  if (!isNotice(html)) showAddress(url);
}

function scrollToCurrentMove() {
  const list = document.getElementById("moves");
  const current = list.querySelector("[aria-current]");
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("#replay a, #moves a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.dataset.step) step(link.dataset.step);
  else show(Number(new URL(link.href).searchParams.get("ply")));
});

// In the capturing phase, so that the arrows step the replay rather than walk the board.
document.addEventListener(
  "keydown",
  (event) => {
    const isPlainKey = !(event.altKey || event.ctrlKey || event.metaKey);
    if (!counter() || !KEYS[event.key] || !isPlainKey || event.target.matches("input")) return;
    event.preventDefault();
    step(KEYS[event.key]);
  },
  true,
);

// A push shows the end of the game, and must not pull the reader away from an earlier move.
on("fragments", (fragments) => {
  if (isStepping || !document.querySelector("#replay[data-rewound]")) return;
  for (const [id, part] of fragments) if (part.hasAttribute("data-position")) fragments.delete(id);
});

on("swapped", (changed) => changed.has("moves") && scrollToCurrentMove());
scrollToCurrentMove();
