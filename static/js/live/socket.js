// The page's one socket. htmx's own extension has no heartbeat, gives up on most close codes,
// and replays clicks made offline, so this takes its place and leaves the swapping to htmx.

import { announce, apply, request } from "./fragments.js";

const PING_EVERY = 3000;
const ANSWER_WITHIN = 5000;
const RETRY_EVERY = 700;
const RETRY_WHEN_REFUSED = 15000;
const BANNER_AFTER = 1000;
const TOO_MANY = 4429;

const banner = document.getElementById("connection");
const address = new URL(banner.dataset.socket, location.href);
address.protocol = address.protocol.replace("http", "ws");
address.searchParams.set("lang", document.documentElement.lang);

let socket, silenceTimer, retryTimer, bannerTimer;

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
  expectAnswer();
  socket.onopen = () => {
    announce("connected");
    ping();
  };
  socket.onclose = ({ code }) => lose(code === TOO_MANY ? RETRY_WHEN_REFUSED : 0);
  socket.onmessage = ({ data }) => {
    silenceTimer = clearTimeout(silenceTimer);
    bannerTimer = clearTimeout(bannerTimer);
    banner.hidden = true;
    banner.dataset.connected = "";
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

function lose(pause = 0) {
  close();
  bannerTimer ??= setTimeout(() => (banner.hidden = false), BANNER_AFTER);
  clearTimeout(retryTimer);
  retryTimer = setTimeout(probe, pause + Math.random() * RETRY_EVERY);
}

// Browsers slow down sockets that keep failing, so only a plain request is tried over and over.
function probe() {
  if (socket) return;
  const options = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(ANSWER_WITHIN) };
  retryTimer = setTimeout(probe, RETRY_EVERY);
  fetch(import.meta.url, options).then((response) => response.ok && connect(), () => {});
}

function ping() {
  if (send({ action: "ping" })) expectAnswer();
}

function expectAnswer() {
  silenceTimer ??= setTimeout(lose, ANSWER_WITHIN);
}

setInterval(ping, PING_EVERY);
addEventListener("offline", ping);
addEventListener("pagehide", close);
addEventListener("pageshow", connect);
connect();

// A challenge is declined without leaving the page; the push that follows takes it away.
document.getElementById("site-form").addEventListener("submit", (event) => {
  if (!event.submitter.hasAttribute("data-in-background")) return;
  event.preventDefault();
  request(event.submitter.formAction, new FormData(event.target));
  event.submitter.closest(".card").remove();
});
