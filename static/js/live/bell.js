// Tells the server when the player has had the bell before their eyes, which saves them a Web Push.

import { on } from "./fragments.js";

export function watchBell(send) {
  let isUnseen = false;

  function report() {
    if (isUnseen && document.hasFocus()) isUnseen = !send({ action: "seen" });
  }

  on("fragments", (fragments) => {
    if (fragments.has("bell")) isUnseen = "unseen" in fragments.get("bell").dataset;
    report();
  });
  addEventListener("focus", report);
}
