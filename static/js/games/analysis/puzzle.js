// Sends each try at a puzzle without leaving the page.

import { apply, request } from "../../live/fragments.js";
import { hideNotice } from "../../live/notice.js";

const task = () => document.getElementById("task");

document.getElementById("puzzle-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  if (form.ariaBusy || task().dataset.outcome === "solved") return;
  form.ariaBusy = true;
  hideNotice();
  apply(await request(`${form.action}?${new URLSearchParams({ [submitter.name]: submitter.value })}`));
  form.ariaBusy = null;
  task().querySelector(".primary")?.focus({ preventScroll: true });
});
