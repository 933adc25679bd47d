// The game being played or watched.

import { Board } from "./board.js";
import { ask } from "./connection.js";
import { announce, byId, setText } from "./dom.js";
import { otherMark } from "./game.js";
import { complain } from "./notices.js";
import { Players } from "./players.js";
import { linkTo } from "./router.js";
import { markName, RULE_SETS, titleOf } from "./rules.js";
import { leave } from "./session.js";
import { changed, onChange, state } from "./state.js";
import { describePoint, describeResult, explain } from "./wording.js";

const WARN_AT_SECONDS = 10;

const board = new Board(byId("board"), move, changed);
const players = new Players(byId("players"));
let secondsShown = null;

export const focusBoard = () => board.focus();

async function move([row, column]) {
  const game = state.game;
  game.isSending = true;
  changed();
  await ask(`MOVE ${row} ${column}`).catch((refusal) => {
    if (refusal.code !== "offline") game.refusal = explain(refusal);
  });
  game.isSending = false;
  changed();
}

function moverOf({ position }) {
  return position.cells.flat().filter((cell) => cell !== ".").length % 2 ? "o" : "x";
}

function afterword(game) {
  if (state.activity !== "rematch") return game.wasAskedAgain ? "No rematch." : "";
  return game.wantsRematch ? "Waiting for your opponent to agree…" : "";
}

/** A headline and a detail. */
function describeStatus(game) {
  const { result, recap, mark, names, size } = game;
  if (result) {
    const [headline, detail] = describeResult(result);
    return [headline, [detail, game.rating && `Rating ${game.rating}.`, afterword(game)].filter(Boolean).join(" ")];
  }
  if (state.trouble) return ["Reconnecting…", "The game goes on when the connection is back."];
  if (recap) {
    const winner = recap.winner === recap.mark ? "You win" : `${recap.names[recap.winner]} wins`;
    return [recap.winner ? `${winner} round ${recap.round}` : `Round ${recap.round} is drawn`, "Next round…"];
  }
  const goal = RULE_SETS[game.rules]?.goal ?? "";
  if (!mark) return [`${markName(moverOf(game), size)} to move`, goal];
  if (game.phase === "paused") return ["Paused", "The server has a problem. Clocks are stopped; please stay."];
  if (game.phase === "away") return ["Opponent disconnected", "The game waits for them to come back."];
  if (moverOf(game) !== mark) return [`Waiting for ${names[otherMark(mark)]}`, goal];
  return ["Your move", board.aim ? `Tap again to place at ${describePoint(board.aim)}.` : (game.refusal ?? goal)];
}

function renderActions(game) {
  const isPlaying = Boolean(game.mark) && !game.result;
  const isShown = {
    place: board.aim,
    "watch-link": isPlaying && !board.aim,
    resign: isPlaying,
    rematch: state.activity === "rematch" && !game.wantsRematch,
    "new-game": game.mark && game.result,
    review: game.result,
    "stop-watching": !game.mark,
  };
  for (const [id, shown] of Object.entries(isShown)) byId(id).hidden = !shown;
  byId("review").href = linkTo("replay", game.id);
  byId("watch-link").href = linkTo("watch", game.id);
  if (!isPlaying) byId("resign-dialog").close();
}

function renderClock() {
  const game = state.game;
  if (!game) return;
  const seconds = Math.max(0, Math.ceil((game.deadline - performance.now()) / 1000));
  const owner = { turn: game.mark, hold: otherMark(game.mark), away: otherMark(game.mark) }[game.phase];
  players.showClock(game.recap ? null : owner, seconds);
  setText(byId("rematch-clock"), `(${seconds})`);
  if (game.phase === "turn" && seconds === WARN_AT_SECONDS && secondsShown > seconds) {
    announce(`${seconds} seconds left.`);
  }
  secondsShown = seconds;
}

onChange(() => {
  const game = state.game;
  if (!game) return;
  const { position, names, scores, round, mark } = game.recap ?? game;
  const canMove = game.phase === "turn" && !game.recap && !game.isSending;
  board.show(position, canMove ? mark : null);
  const mover = game.result || game.recap ? null : moverOf(game);
  players.show({ size: game.size, names, scores: game.rounds > 1 && scores, own: mark, mover });
  const terms = [game.rounds > 1 && `Round ${round} of ${game.rounds}`, `${game.seconds} s a move`];
  setText(byId("table-title"), titleOf(game.rules));
  setText(byId("table-terms"), [...terms, game.isRated ? "rated" : "unrated"].filter(Boolean).join(" · "));
  const [headline, detail] = describeStatus(game);
  setText(byId("headline"), headline);
  setText(byId("detail"), detail);
  byId("status").dataset.tone = game.result?.verdict ?? (canMove ? "turn" : "");
  renderActions(game);
  renderClock();
});

setInterval(renderClock, 200);

byId("place").onclick = () => move(board.aim);
byId("resign").onclick = () => byId("resign-dialog").showModal();
byId("confirm-resign").onclick = () => ask("RESIGN").catch(complain);
byId("rematch").onclick = () => ask("AGAIN y").catch((refusal) => refusal.code === "state" || complain(refusal));
byId("new-game").onclick = async () => {
  await leave().catch(complain);
  if (state.game?.result) state.game = null;
  changed();
};
