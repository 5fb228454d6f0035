// A replay or a board changes the address without a reload. The links and switches that promise
// to come back to "this page" follow it.

import { address } from "./address.js";

const here = () => address().pathname + address().search;
let followed = here();

function follow() {
  if (here() === followed) return;
  followed = here();
  for (const input of document.querySelectorAll('#site-menu [name="next"]')) input.value = here();
  for (const link of document.querySelectorAll(':is(.site-header, #site-menu) [href*="?next="]')) {
    link.search = new URLSearchParams({ next: here() });
  }
}

document.addEventListener("click", follow, true);
