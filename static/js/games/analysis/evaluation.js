// Asks for a quick evaluation and then a deeper one, with one request under way at a time.

import { apply, HEADERS } from "../../live/fragments.js";

const DEEPER_AFTER = 250;
const RETRY_AFTER = 2000;
const TEMPORARY_ERRORS = ["engine_busy", "engine_loading", "too_many", "in_rated_play"];

const shown = () => document.getElementById("evaluation").dataset;
let wanted, timer;
let isLoading = false;

/** With no `url`, it only drops the answer that is awaited. */
export function evaluate(url, deep = false) {
  clearTimeout(timer);
  wanted = { url, deep };
  if (!isLoading) load();
}

async function load() {
  const requested = wanted;
  const { url, deep } = requested;
  if (!url) return;
  isLoading = true;
  const html = await fetch(deep ? `${url}&deep=1` : url, { headers: HEADERS })
    .then((response) => response.text())
    .catch(() => "");
  isLoading = false;
  if (requested !== wanted) return load();

  const isAnswer = html.includes('id="evaluation"');
  if (isAnswer) apply(html);
  if (!isAnswer || TEMPORARY_ERRORS.includes(shown().code)) {
    timer = setTimeout(evaluate, RETRY_AFTER, url, deep);
  } else if (!deep && !shown().code && !shown().proved) {
    timer = setTimeout(evaluate, DEEPER_AFTER, url, true);
  }
}
