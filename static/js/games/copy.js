// A button with data-copies="id" copies that field's text, and says so while it is true.

import { on } from "../live/fragments.js";

const SAID_FOR = 3000;

let copied = null;

const fieldOf = (button) => document.getElementById(button.dataset.copies);

async function copy(field) {
  field.select();
  // The clipboard API is missing on plain HTTP, as on a home network.
  if (!navigator.clipboard) return document.execCommand("copy");
  return navigator.clipboard.writeText(field.value).then(() => true, () => false);
}

function unsay() {
  if (!copied) return;
  clearTimeout(copied.timer);
  copied.button.textContent = copied.label;
  copied = null;
}

for (const button of document.querySelectorAll("[data-copies]")) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    const text = fieldOf(button).value;
    const isDone = await copy(fieldOf(button));
    unsay();
    if (!isDone) return;
    copied = { button, text, label: button.textContent, timer: setTimeout(unsay, SAID_FOR) };
    button.textContent = button.dataset.done;
  });
}

on("swapped", () => copied && fieldOf(copied.button).value !== copied.text && unsay());
