// A challenge is declined without leaving the page. Its card stays until the server has agreed.

import { apply, request } from "./fragments.js";
import { isNotice } from "./notice.js";

document.getElementById("site-form").addEventListener("submit", async (event) => {
  if (!event.submitter.hasAttribute("data-in-background")) return;
  event.preventDefault();
  const card = event.submitter.closest(".card");
  if (card.ariaBusy) return;
  card.ariaBusy = true;
  const html = await request(event.submitter.formAction, new FormData(event.target));
  card.ariaBusy = null;
  if (isNotice(html)) apply(html);
  else card.remove();
});
