// Stepping through a finished game.

import { Board } from "./board.js";
import { byId, element } from "./dom.js";
import { notify } from "./notices.js";
import { Players } from "./players.js";
import { addRoute, currentRoute, redirect } from "./router.js";
import { markName, positionAfter, titleOf } from "./rules.js";
import { changed } from "./state.js";
import { describePoint, how } from "./wording.js";

const board = new Board(byId("replay-board"));
const players = new Players(byId("replay-players"));
const slider = byId("replay-slider");
const roundChoice = byId("replay-round");
let game = null;

export const isReplayLoaded = () => game !== null;

function showMove() {
  const { x, moves, line } = game.rounds[roundChoice.selectedIndex];
  const count = slider.valueAsNumber;
  board.show(positionAfter(game.size, moves.slice(0, count), count === moves.length ? line : []));
  players.show({ size: game.size, names: { x, o: game.players[x === game.players[0] ? 1 : 0] } });
  const move = count ? `: ${markName("ox"[count % 2], game.size)}, ${describePoint(moves[count - 1])}` : "";
  byId("replay-step").textContent = `Move ${count} of ${moves.length}${move}`;
}

function showRound() {
  slider.max = game.rounds[roundChoice.selectedIndex].moves.length;
  slider.value = slider.max;
  showMove();
}

function describeOutcome({ winner, reason }) {
  if (winner) return `${winner} won ${how(reason)}`;
  return ["full", "score"].includes(reason) ? "A draw" : "No result";
}

async function load(route) {
  game = null;
  const path = `games/${encodeURIComponent(route.argument)}`;
  const found = await fetch(path).then((response) => (response.ok ? response.json() : null)).catch(() => null);
  if (route !== currentRoute()) return;
  if (!found) {
    notify("That game could not be loaded. It may no longer be on the server.");
    return redirect("");
  }
  game = found;
  byId("replay-title").textContent = titleOf(game.rules);
  byId("replay-result").textContent = describeOutcome(game);
  Object.assign(byId("sgf"), { href: `${path}.sgf`, download: `${game.id}.sgf` });
  roundChoice.replaceChildren(...game.rounds.map((_, index) => element("option", {}, `Round ${index + 1}`)));
  roundChoice.hidden = game.rounds.length < 2;
  showRound();
  changed();
}

slider.oninput = showMove;
roundChoice.onchange = showRound;
for (const button of byId("replay-buttons").children) {
  button.onclick = () => {
    slider.value = Math.max(0, Math.min(slider.max, slider.valueAsNumber + Number(button.dataset.step)));
    showMove();
  };
}
addRoute("replay", (route) => void load(route));
