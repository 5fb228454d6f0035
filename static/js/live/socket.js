// The page's one socket. htmx's own extension has no heartbeat, gives up on most close codes,
// and replays clicks made offline, so this takes its place and leaves the swapping to htmx.

import { announce, apply, isNotice, request } from "./fragments.js";

const PING_EVERY = 3000;
const ANSWER_WITHIN = 5000;
const RETRY_EVERY = 700;
const POLL_EVERY = 1500;
const CONNECTIONS_PER_HOST = 6;
const BANNER_AFTER = 1000;
// With the site in reach but this many sockets failing, something in between blocks them.
const FAILURES_UNTIL_POLLING = 3;
const RETRY_WHILE_POLLING = 10000;

const banner = document.getElementById("connection");
const address = new URL(banner.dataset.socket, location.href);
address.protocol = address.protocol.replace("http", "ws");
address.searchParams.set("lang", document.documentElement.lang);

let socket, silenceTimer, retryTimer, bannerTimer;
let failures = 0;

/** Send at once or not at all: nothing is kept for later. */
export function send(message) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  return true;
}

export function reconnect() {
  close();
  connect();
}

function connect() {
  if (socket) return;
  clearTimeout(retryTimer);
  socket = new WebSocket(address);
  failures += 1;
  expectAnswer();
  socket.onopen = () => {
    announce("connected");
    ping();
  };
  socket.onclose = lose;
  socket.onmessage = ({ data }) => {
    silenceTimer = clearTimeout(silenceTimer);
    banner.dataset.connected = "";
    if (data.includes('id="pong"')) failures = 0;
    hideBanner();
    apply(data);
  };
}

function close() {
  if (socket) socket.onclose = socket.onmessage = socket.onopen = null;
  socket?.close();
  socket = null;
  silenceTimer = clearTimeout(silenceTimer);
  delete banner.dataset.connected;
}

const isPolling = () => failures >= FAILURES_UNTIL_POLLING && "polls" in banner.dataset;

function lose() {
  close();
  if (!isPolling()) showBannerSoon();
  clearTimeout(retryTimer);
  retryTimer = setTimeout(probe, isPolling() ? RETRY_WHILE_POLLING : Math.random() * RETRY_EVERY);
}

function showBannerSoon() {
  bannerTimer ??= setTimeout(() => (banner.hidden = false), BANNER_AFTER);
}

function hideBanner() {
  bannerTimer = clearTimeout(bannerTimer);
  banner.hidden = true;
}

async function poll() {
  if (isPolling()) {
    const html = await request(location.href);
    if (isNotice(html)) {
      showBannerSoon();
    } else {
      hideBanner();
      apply(html);
    }
  }
  setTimeout(poll, POLL_EVERY);
}

// Browsers slow down sockets that keep failing, so only a plain request is tried over and over.
function probe() {
  if (socket) return;
  retryTimer = setTimeout(probe, RETRY_EVERY);
  knock(ANSWER_WITHIN);
}

function knock(patience) {
  const options = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(patience) };
  const unique = `${import.meta.url}?${Math.random()}`;
  fetch(unique, options).then((answer) => answer.ok && connect(), () => {});
}

// The browser's idle connections died with the socket, and would each swallow a probe.
function loseToSilence() {
  lose();
  for (let idle = 0; idle < CONNECTIONS_PER_HOST; idle++) knock(RETRY_EVERY);
}

function ping() {
  if (send({ action: "ping" })) expectAnswer();
}

function expectAnswer() {
  silenceTimer ??= setTimeout(loseToSilence, ANSWER_WITHIN);
}

setInterval(ping, PING_EVERY);
addEventListener("offline", ping);
addEventListener("pagehide", close);
addEventListener("pageshow", connect);
connect();
poll();

// A challenge is declined without leaving the page; the push that follows takes it away.
document.getElementById("site-form").addEventListener("submit", (event) => {
  if (!event.submitter.hasAttribute("data-in-background")) return;
  event.preventDefault();
  request(event.submitter.formAction, new FormData(event.target));
  event.submitter.closest(".card").remove();
});
