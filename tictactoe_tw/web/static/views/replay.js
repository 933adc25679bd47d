// Stepping through a finished game.

import { Board, describePoint } from "../board/board.js";
import { Players } from "../board/players.js";
import { byId, element, setText } from "../lib/dom.js";
import { redirect } from "../lib/router.js";
import { fetchRecord, isDrawn } from "../model/game.js";
import { markName, positionAfter, titleOf } from "../model/rules.js";
import { notify } from "../model/state.js";
import { addLookup } from "./lookup.js";
import { complain } from "./notices.js";
import { describeDate, describeScore, describeTime, how } from "./wording.js";

const board = new Board(byId("replay-board"));
const players = new Players(byId("replay-players"));
const slider = byId("replay-slider");
const roundChoice = byId("replay-round");
let game = null;

export const isReplayLoaded = () => game !== null;

function describeRound({ names, winner, moves }, index) {
  const isUnfinished = index === game.rounds.length - 1 && game.reason !== "score" && moves.length < game.size ** 2;
  return `Round ${index + 1}: ${winner ? `${names[winner]} won` : isUnfinished ? "unfinished" : "drawn"}`;
}

const otherThan = (name) => game.players.find((player) => player !== name);

function showMove() {
  const round = game.rounds[roundChoice.selectedIndex];
  const { names, scores, moves, line } = round;
  const count = slider.valueAsNumber;
  const hasRounds = game.rounds.length > 1;
  board.show(positionAfter(game.size, moves.slice(0, count), count === moves.length ? line : []));
  players.show({ size: game.size, names, scores: hasRounds && scores });
  const move = count ? `: ${markName("ox"[count % 2], game.size)}, ${describePoint(moves[count - 1])}` : "";
  const ofRound = hasRounds ? `${describeRound(round, roundChoice.selectedIndex)}. ` : "";
  const placer = count > 3 ? otherThan(round.opener) : round.opener;
  const opening = count && count <= round.opening_stones ? `, placed by ${placer}` : "";
  setText(byId("replay-step"), `${ofRound}Move ${count} of ${moves.length}${move}${opening}`);
}

function showRound() {
  slider.max = game.rounds[roundChoice.selectedIndex].moves.length;
  slider.value = slider.max;
  showMove();
}

function describeOutcome({ winner, reason, rounds }) {
  const score = reason === "score" ? `, ${describeScore(rounds.at(-1).scores)}` : "";
  if (winner) return `${winner} won ${how(reason)}${score}`;
  return isDrawn(reason) ? `A draw${reason === "agreed" ? ` ${how(reason)}` : score}` : "No result";
}

function show(_, { found, refusal }) {
  if (found && found.id === game?.id) return;
  game = found ?? null;
  if (refusal) return complain(refusal);
  if (found === null) {
    redirect("");
    return notify("That game is not on the server.");
  }
  setText(byId("replay-result"), game ? describeOutcome(game) : "");
  if (!game) return [board, players].forEach((part) => part.clear());
  setText(byId("replay-title"), titleOf(game.rules));
  const details = [game.clock && describeTime(game), game.opening && "Swap2", describeDate(game.ended)];
  setText(byId("replay-date"), details.filter(Boolean).join(" · "));
  Object.assign(byId("sgf"), { href: `games/${game.id}.sgf`, download: `${game.id}.sgf` });
  roundChoice.replaceChildren(...game.rounds.map((round, index) => element("option", {}, describeRound(round, index))));
  roundChoice.hidden = game.rounds.length < 2;
  showRound();
}

slider.oninput = showMove;
roundChoice.onchange = showRound;
for (const button of byId("replay-buttons").children) {
  button.onclick = () => {
    slider.value = Math.max(0, Math.min(slider.max, slider.valueAsNumber + Number(button.dataset.step)));
    showMove();
  };
}
addLookup("replay", ({ argument }) => fetchRecord(argument), show);
