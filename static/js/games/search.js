// Takes a player to the game that was found or arranged for them, from whatever page they are on.
// The game's page sounds as they arrive.

import { apply, on, request } from "../live/fragments.js";
import { isNotice } from "../live/notice.js";
import { isServed } from "../live/socket.js";

const ASK_EVERY = 3000;
// Of several tabs only one goes, and one that is in sight has the first chance.
const HEAD_START = 500;

function goIfFound() {
  const game = document.querySelector(".alerts [data-found]")?.href;
  if (!game || localStorage.getItem("taken-to") === game) return;
  localStorage.setItem("taken-to", game);
  location.assign(game);
}

const goSoon = () => setTimeout(goIfFound, document.hidden ? HEAD_START : 0);

// Where sockets are blocked, asking keeps the search alive.
async function ask() {
  const address = document.getElementById("seeking")?.dataset.statusAt;
  if (!address || isServed()) return;
  const html = await request(address);
  if (!isNotice(html)) apply(html);
}

on("swapped", goSoon);
setInterval(ask, ASK_EVERY);
goSoon();
