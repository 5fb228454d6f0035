// Puts HTML fragments from the server into the page, each in place of the element with its id.

import { goTo, reload } from "../navigation.js";

const ANSWER_WITHIN = 8000;

/** For a request for fragments, which must be in the language of the page that they go into. */
export const HEADERS = { "HX-Request": "true", "X-Page-Language": document.documentElement.lang };

const lastApplied = new Map();

/** Listeners to "fragments" may drop some from `detail`, a Map by id; "swapped" follows. */
export function apply(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const fragments = new Map([...template.content.children].map((part) => [part.id, part]));
  emit("fragments", fragments);
  if (fragments.has("redirect")) return goTo(fragments.get("redirect").href, { replace: true });

  // Morphing what has not changed would undo what the player is in the middle of.
  const changed = [...fragments.values()].filter(
    (part) =>
      document.getElementById(part.id) &&
      (part.id === "notice" || lastApplied.get(part.id) !== part.outerHTML),
  );
  for (const part of changed) lastApplied.set(part.id, part.outerHTML);
  const markup = changed.map((part) => part.outerHTML).join("");
  if (markup) htmx.swap(document.body, markup, { swapStyle: "none", settleDelay: 0 });

  if (fragments.has("notice")) showNotice();
  if (fragments.has("inbox")) htmx.trigger(document.body, "inbox");
  emit("swapped", new Set(changed.map((part) => part.id)));
}

/** Ask for fragments over HTTP. Resolves to their HTML, or to a notice of what went wrong. */
export async function request(url, body) {
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      body: body && new URLSearchParams(body),
      headers: HEADERS,
      signal: AbortSignal.timeout(ANSWER_WITHIN),
    });
    const html = await response.text();
    if (!response.ok) return errorNotice(response.status, html);
    hideNotice("no_answer");
    return html;
  } catch {
    return errorNotice(0);
  }
}

export function emit(name, detail) {
  document.dispatchEvent(new CustomEvent(`kletka:${name}`, { detail }));
}

export function on(name, listener) {
  document.addEventListener(`kletka:${name}`, (event) => listener(event.detail));
}

// The error line, which says why an action was refused or failed.

const SHOWN_FOR = 5000;

const notice = () => document.getElementById("notice");
let noticeTimer;

export const isNotice = (html) => html.trim().startsWith('<div id="notice"');
export const hasCode = (html, code) => isNotice(html) && html.includes(`data-code="${code}"`);

/** A notice from the page's own <template>, for when the server has not sent one. */
export function localNotice(code) {
  const fragment = notice().cloneNode();
  const line = document
    .getElementById("own-notices")
    .content.querySelector(`[data-code="${code}"]`);
  fragment.append(line.cloneNode(true));
  fragment.setAttribute("hx-swap-oob", "morph");
  return fragment.outerHTML;
}

/** The notice for an HTTP error. A status of 0 is no answer at all. */
function errorNotice(status, html = "") {
  if (isNotice(html)) return html;
  return localNotice([0, 502, 503, 504].includes(status) ? "no_answer" : "failed");
}

/** Hide any notice, or only the one with this code. */
export function hideNotice(code) {
  if (!code || notice().querySelector(`[data-code="${code}"]`)) notice().replaceChildren();
}

/** A notice hides after a while. One with `data-lasts` stays until its sender hides it. */
function showNotice() {
  clearTimeout(noticeTimer);
  if (notice().querySelector("[data-lasts]")) return;
  noticeTimer = setTimeout(hideNotice, SHOWN_FOR);
  // It is no overlay, and so may be scrolled out of view.
  notice().firstElementChild?.scrollIntoView({ block: "nearest" });
}

addEventListener("online", () => hideNotice("no_answer"));

// Posts without leaving the page. A post that got no answer may yet arrive, so it is never called
// a failure: it stays pending, and is sent again. Its view must be idempotent.

const SLOW_AFTER = 2000;
const RETRY_AFTER = 1000;
// The error codes for a repeat of a request that was carried out.
const ALREADY_DONE = [
  ...["game_over", "no_offer", "offer_changed", "invitation_closed"],
  ...["already_begun", "stale_ply", "puzzle_over"],
];

// The presses that await an answer, by their button's address and value.
const pending = new Map();

const keyOf = (button) => `${button.formAction} ${button.value}`;

/** Resolves to the answer's HTML, or to "" if an earlier copy had arrived or none is wanted now. */
export async function postUntilAnswered(url, body, isWanted = () => true) {
  const code = body.has("move") ? "sending_move" : "sending";
  const slowTimer = setTimeout(() => isWanted() && apply(localNotice(code)), SLOW_AFTER);
  let html = await request(url, body);
  while (hasCode(html, "no_answer")) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
    html = isWanted() ? await request(url, body) : "";
    if (ALREADY_DONE.some((code) => hasCode(html, code))) html = "";
  }
  clearTimeout(slowTimer);
  return html;
}

/** Post the form of a submit event. Resolves to null if its button is pending already. */
export async function post(event) {
  const [key, body] = [keyOf(event.submitter), new FormData(event.target, event.submitter)];
  if (pending.has(key)) return null;
  pending.set(key, event);
  markPending();
  hideNotice("no_answer");
  const isWanted = () => pending.get(key) === event;
  const html = await postUntilAnswered(event.submitter.formAction, body, isWanted);
  if (isWanted()) pending.delete(key);
  markPending();
  return html;
}

// If a push removes a button, stop repeating its post, which could undo the player's next press.
function markPending() {
  const buttons = [...document.querySelectorAll("button[formaction]")];
  for (const key of pending.keys()) if (!buttons.map(keyOf).includes(key)) pending.delete(key);
  for (const button of buttons) button.ariaBusy = pending.has(keyOf(button)) || null;
  if (!pending.size) hideNotice("sending");
}

on("swapped", () => pending.size && markPending());

// htmx says nothing when a request fails, which would look as if it had worked.

const RETRY_FILTER_AFTER = 2000;

let retryTimer;

// A filter or a search shows the choice at once, so a failed request for its results is retried.
const isFilter = (element) => element.matches('form[hx-trigger*="submit"]');

function showError({ detail: { elt, target, xhr } }) {
  const html = errorNotice(xhr.status, xhr.responseText);
  if (isFilter(elt) && target !== document.body) target.toggleAttribute("data-stale", true);
  if (!isFilter(elt) || !hasCode(html, "no_answer")) return apply(html);
  apply(localNotice("retrying"));
  clearTimeout(retryTimer);
  retryTimer = setTimeout(() => htmx.trigger(elt, "submit"), RETRY_FILTER_AFTER);
}

htmx.config.timeout = ANSWER_WITHIN;
for (const failure of ["sendError", "timeout", "responseError"]) {
  document.addEventListener(`htmx:${failure}`, showError);
}

// htmx would reload by itself, even while a game is loading.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (!event.detail.xhr.getResponseHeader("HX-Refresh")) return;
  event.preventDefault();
  reload();
});

document.addEventListener("htmx:beforeSwap", ({ detail: { isError, target } }) => {
  if (isError) return;
  target.removeAttribute("data-stale");
  for (const code of ["no_answer", "retrying", "failed"]) hideNotice(code);
});
