// Works a puzzle without leaving its page. The server judges every move.

import { request } from "../live/fragments.js";
import { hideNotice } from "../live/notice.js";
import { playOut, sketch, stop } from "../games/play-out.js";

const STEPS = { ArrowLeft: "previousElementSibling", ArrowRight: "nextElementSibling" };

const trainer = document.getElementById("trainer");
const board = () => document.getElementById("board");
const task = () => document.getElementById("task");

async function ask(url, body, rubOut) {
  trainer.ariaBusy = true;
  hideNotice();
  const html = await request(url, body);
  rubOut?.();
  playOut(html);
  trainer.ariaBusy = null;
}

// The next thing to do takes the focus, so that Enter is enough.
function offerNextStep() {
  const step = task().querySelector(".primary");
  if (step) step.focus({ preventScroll: true });
  else if (!board().contains(document.activeElement)) document.activeElement.blur();
}

trainer.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const isMove = form.id === "puzzle-form";
  if (!isMove && !submitter?.matches("[data-stays]")) return;
  event.preventDefault();
  if (trainer.ariaBusy) return;
  if (!isMove) {
    await ask(submitter.formAction, new FormData(form));
  } else if (board().matches("[data-playable]")) {
    // A cell that cannot be played is sent too: the server knows why, and says so.
    const rubOut = submitter.hasAttribute("aria-disabled") ? null : sketch(submitter);
    await ask(form.action, new FormData(form, submitter), rubOut);
  } else {
    return stop();
  }
  offerNextStep();
});

trainer.addEventListener("click", (event) => {
  const step = event.target.closest("a[data-step]");
  if (!step) return;
  event.preventDefault();
  if (!trainer.ariaBusy) ask(step.href);
});

document.addEventListener("keydown", (event) => {
  const isTaken = event.altKey || event.metaKey || event.target.closest("#board, select");
  if (!isTaken) task().querySelector("[aria-current=step]")?.[STEPS[event.key]]?.click();
});

// A page that comes back from the browser's memory may be behind what was done since.
addEventListener("pageshow", (event) => event.persisted && ask(location.href));
