// Follows the server's events to keep state.game, the game being played or watched.

import { on } from "./connection.js";
import { announce } from "./dom.js";
import { notify } from "./notices.js";
import { go, redirect } from "./router.js";
import { positionAfter } from "./rules.js";
import { currentSeat, takeSeat } from "./session.js";
import { changed, state } from "./state.js";
import { describePoint, describeResult } from "./wording.js";

const RECAP_MS = 2000;

export const otherMark = (mark) => (mark === "x" ? "o" : "x");

/** From GAME, for the START or PLAYERS that follows and says whose game it is. */
let terms = null;

function update(changes) {
  if (state.game) Object.assign(state.game, changes);
  changed();
}

const deadlineIn = (seconds) => performance.now() + seconds * 1000;

/** `mark` is the user's, or null for a spectator. A round may be announced again at any time. */
function beginRound(mark, round, names, scores) {
  const game = state.game;
  if (game?.id !== terms.id || Boolean(game.mark) !== Boolean(mark)) {
    state.game = { ...terms, position: positionAfter(terms.size, []) };
  } else if (round > game.round) {
    holdFinishedRound(game);
  }
  state.activity = mark ? "playing" : "watching";
  update({ mark, round, names, scores });
}

/** The next round starts at once, so the last board stays up for a moment, though never for much of the clock. */
function holdFinishedRound(game) {
  const { mark, round, names, scores, position } = game;
  const winner = winnerOf(position);
  if (!winner && position.cells.flat().includes(".")) return; // Its end was missed.
  const recap = { mark, round, names, position, winner, scores: mark ? scores : withWin(scores, winner) };
  game.recap = recap;
  setTimeout(
    () => {
      if (game.recap === recap) game.recap = null;
      changed();
    },
    Math.min(RECAP_MS, game.seconds * 200),
  );
}

const winnerOf = ({ cells, last, line }) => (line ? cells[last[0] - 1][last[1] - 1] : null);

/** Spectators get no ROUND line, so their score is counted here. */
const withWin = (scores, winner) => (winner ? { ...scores, [winner]: scores[winner] + 1 } : scores);

const byMark = (mark, own, other) => ({ [mark]: own, [otherMark(mark)]: other });

function finish(result) {
  if (state.game) return update({ result, phase: null, recap: null });
  // The game ended while the page was away, so there is no board to show the result on.
  notify(`Your last game is over. ${describeResult(result)[0]}`);
  if (currentSeat()?.gameId) redirect("replay", currentSeat().gameId);
}

on({
  GAME([id, rules, size, rounds, seconds, rated]) {
    terms = { id, rules, size: +size, rounds: +rounds, seconds: +seconds, isRated: rated === "rated" };
  },
  START([mark, opponent, round, ownScore, otherScore]) {
    const isNews = state.game?.id !== terms.id || !state.game.mark;
    beginRound(mark, +round, byMark(mark, takeSeat(terms.id), opponent), byMark(mark, +ownScore, +otherScore));
    if (isNews) go("");
  },
  PLAYERS: ([x, o, round, xScore, oScore]) => beginRound(null, +round, { x, o }, { x: +xScore, o: +oScore }),
  BOARD([rows, ...numbers]) {
    const [last, from, to] = [0, 2, 4].map((at) => numbers[at] && [+numbers[at], +numbers[at + 1]]);
    update({ position: { cells: rows.split("/").map((row) => [...row]), last, line: to ? [from, to] : null } });
  },
  MOVED([mark, ...point]) {
    if (state.game) announce(`${mark === state.game.mark ? "You" : state.game.names[mark]}: ${describePoint(point)}.`);
    update({ phase: null, refusal: null });
  },
  TURN: ([seconds]) => update({ phase: "turn", deadline: deadlineIn(seconds) }),
  HOLD: ([seconds]) => update({ phase: "hold", deadline: deadlineIn(seconds) }),
  AWAY: ([seconds]) => update({ phase: "away", deadline: deadlineIn(seconds) }),
  PAUSED: () => update({ phase: "paused" }),
  ROUND: ([, , own, other]) => update({ scores: byMark(state.game?.mark, +own, +other) }),
  WIN: ([reason]) => finish({ verdict: "win", reason }),
  LOSE: ([reason]) => finish({ verdict: "lose", reason }),
  DRAW: ([reason]) => finish({ verdict: "draw", reason }),
  VOID: ([reason]) => finish({ verdict: "void", reason }),
  OVER([winner, reason]) {
    if (!state.game) return;
    update({ scores: withWin(state.game.scores, winnerOf(state.game.position)) });
    finish(["draw", "void"].includes(winner) ? { verdict: winner, reason } : { winner, reason });
  },
  RATING: ([rating, change]) => update({ rating: `${rating} (${change})` }),
  AGAIN([seconds]) {
    state.activity = "rematch";
    update({ phase: null, wasAskedAgain: true, deadline: deadlineIn(seconds) });
  },
  OK: ([verb]) => verb === "again" && update({ wantsRematch: true }),
  lost: () => update({ phase: null }),
});
