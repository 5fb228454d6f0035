// Asks for a quick evaluation and then a deeper one, with one request under way at a time.

import { apply } from "../../live/fragments.js";

const DEEPER_AFTER = 250;
const RETRY_AFTER = 2000;
const PASSING_TROUBLES = ["engine_busy", "engine_loading", "too_many", "in_rated_play"];

const shown = () => document.getElementById("evaluation").dataset;
let wanted, timer;
let isAsking = false;

export function evaluate(url, deep = false) {
  clearTimeout(timer);
  wanted = { url, deep };
  if (!isAsking) ask();
}

async function ask() {
  const asked = wanted;
  const { url, deep } = asked;
  isAsking = true;
  const html = await fetch(deep ? `${url}&deep=1` : url, { headers: { "HX-Request": "true" } })
    .then((response) => response.text())
    .catch(() => "");
  isAsking = false;
  if (asked !== wanted) return ask();

  const isAnswer = html.includes('id="evaluation"');
  if (isAnswer) apply(html);
  if (!isAnswer || PASSING_TROUBLES.includes(shown().code)) {
    timer = setTimeout(evaluate, RETRY_AFTER, url, deep);
  } else if (!deep && !shown().code && !shown().proved) {
    timer = setTimeout(evaluate, DEEPER_AFTER, url, true);
  }
}
