// Puts HTML fragments from the server into the page, each in place of the element with its id.

const NOTICE_SHOWN_FOR = 5000;

const lastApplied = new Map();
let noticeTimer;

/** Listeners to "fragments" may drop some from `detail`, a Map by id; "swapped" follows. */
export function apply(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const fragments = new Map([...template.content.children].map((part) => [part.id, part]));
  if (fragments.has("redirect")) return location.replace(fragments.get("redirect").href);
  announce("fragments", fragments);

  // Morphing what has not changed would undo what the player is in the middle of.
  const changed = [...fragments.values()].filter(
    (part) =>
      document.getElementById(part.id) &&
      (part.id === "notice" || lastApplied.get(part.id) !== part.outerHTML),
  );
  for (const part of changed) lastApplied.set(part.id, part.outerHTML);
  const markup = changed.map((part) => part.outerHTML).join("");
  if (markup) htmx.swap(document.body, markup, { swapStyle: "none", settleDelay: 0 });

  if (fragments.has("notice")) hideNoticeSoon();
  if (fragments.has("inbox")) htmx.trigger(document.body, "inbox");
  announce("swapped", new Set(changed.map((part) => part.id)));
}

/** Ask for fragments over HTTP. Resolves to their HTML, or to a notice if there is no answer. */
export async function request(url, body) {
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      body: body && new URLSearchParams(body),
      headers: { "HX-Request": "true" },
      signal: AbortSignal.timeout(8000),
    });
    const html = await response.text();
    return response.ok || isNotice(html) ? html : offlineNotice();
  } catch {
    return offlineNotice();
  }
}

export const isNotice = (html) => html.trim().startsWith('<div id="notice"');

function offlineNotice() {
  const notice = document.getElementById("notice").cloneNode();
  const line = notice.appendChild(document.createElement("p"));
  line.className = "notice danger";
  line.textContent = notice.dataset.offline;
  notice.setAttribute("hx-swap-oob", "morph");
  return notice.outerHTML;
}

export function hideNotice() {
  document.getElementById("notice").replaceChildren();
}

function hideNoticeSoon() {
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(hideNotice, NOTICE_SHOWN_FOR);
}

export function announce(name, detail) {
  document.dispatchEvent(new CustomEvent(`kletka:${name}`, { detail }));
}

export function on(name, listener) {
  document.addEventListener(`kletka:${name}`, (event) => listener(event.detail));
}
