// Follows a connection's events, to keep the game that it plays or watches. The server can present a game again at
// any time, and that must always bring it up to date.

import { fetchJson } from "../session/connection.js";
import { changed, state } from "../session/state.js";
import { otherMark, positionAfter, stonesOn, winnerOf } from "./rules.js";
import { optionsIn } from "./terms.js";

const RECAP_MS = 2000;

const deadlineIn = (seconds) => performance.now() + seconds * 1000;

const byMark = (mark, own, other) => ({ [mark]: own, [otherMark(mark)]: other });

const withWin = (scores, winner) => (winner ? { ...scores, [winner]: scores[winner] + 1 } : scores);

/** Keeps `state[slot]`. `takeSeat` hears of each round of the user's, and gives their name at that table. */
export function follow(connection, slot, takeSeat) {
  /** From this socket's last GAME. Until one comes, the game on show may be out of date. */
  let terms = null;

  function update(changes) {
    if (terms && state[slot]?.id === terms.id) Object.assign(state[slot], changes);
    changed();
  }

  /** `mark` is the user's, or null for a spectator. */
  function beginRound(mark, round, names, scores) {
    if (state[slot]?.id !== terms.id) state[slot] = { ...terms, position: positionAfter(terms.size, []) };
    else if (round > state[slot].round) holdFinishedRound(state[slot]);
    if (round !== state[slot].round) update({ offer: null, mayOffer: false, isAgreed: false });
    // What still holds of these is told again.
    const offer = state[slot].offer === "theirs" ? null : state[slot].offer;
    update({ mark, round, names, scores, offer, phase: null, stage: null, isOwnTurn: false, isRematchOffered: false });
  }

  /** Someone has placed a stone or picked a side, which ends the other player's offer of a draw. */
  function endTurn() {
    const { isOwnTurn, offer } = state[slot] ?? {};
    const lapsed = isOwnTurn ? "theirs" : "own";
    update({ offer: [lapsed, "declined"].includes(offer) ? null : offer, phase: null, isOwnTurn: false });
    if (isOwnTurn) update({ mayOffer: true, hasMoved: true });
  }

  function settleMarks(mark) {
    const { names, scores, mark: before } = state[slot];
    const swapped = (pair) => (mark === before ? pair : { x: pair.o, o: pair.x });
    endTurn();
    update({ mark, names: swapped(names), scores: swapped(scores), stage: null });
  }

  function startTimer(phase, seconds, changes) {
    update({ phase, deadline: deadlineIn(seconds), ...changes });
  }

  function finish(result) {
    update({ result, phase: null, isOwnTurn: false, recap: null, pending: null, refusal: null });
  }

  function close() {
    update({ phase: "closed" });
    terms = null;
  }

  connection.on({
    GAME([id, rules, size, rounds, seconds, rated, ...more]) {
      const numbers = { size: +size, rounds: +rounds, seconds: +seconds };
      terms = { ...optionsIn(more), id, rules, ...numbers, isRated: rated === "rated" };
    },
    START([mark, opponent, round, own, other]) {
      beginRound(mark, +round, byMark(mark, takeSeat(terms), opponent), byMark(mark, +own, +other));
    },
    PLAYERS: ([x, o, round, xScore, oScore]) => beginRound(null, +round, { x, o }, { x: +xScore, o: +oScore }),
    BOARD([rows, ...numbers]) {
      const [last, from, to] = [0, 2, 4].map((at) => numbers[at] && [+numbers[at], +numbers[at + 1]]);
      const position = { cells: rows.split("/").map((row) => [...row]), last, line: to ? [from, to] : null };
      const { pending, round } = state[slot] ?? {};
      const isStillDue = pending?.round === round && pending?.stones === stonesOn(position);
      update({ position, pending: isStillDue ? pending : null, refusal: null });
      // After a reload, all that is known of who has moved.
      if (state[slot]?.mark && state[slot].hasMoved === undefined) {
        const hasMoved = round > 1 || stonesOn(position) > (state[slot].mark === "x" ? 0 : terms.opening ? 3 : 1);
        update({ hasMoved, mayOffer: hasMoved });
      }
    },
    MOVED: endTurn,
    OPENING: ([stage]) => update({ stage }),
    MARK: ([mark]) => state[slot] && settleMarks(mark),
    TURN: ([seconds]) => startTimer("moving", seconds, { mover: state[slot]?.mark, isOwnTurn: true }),
    HOLD: ([seconds]) => startTimer("moving", seconds, { mover: otherMark(state[slot]?.mark), isOwnTurn: false }),
    AWAY: ([seconds]) => startTimer("away", seconds, { absent: state[slot]?.names[otherMark(state[slot].mark)] }),
    ABSENT: ([absent, seconds]) => startTimer("away", seconds, { absent }),
    CLOCK([mover, x, o]) {
      update({ clocks: { x: +x, o: +o } });
      if (mover === "none") update({ phase: "paused" });
      else startTimer("moving", { x, o }[mover], { mover });
    },
    PAUSED: () => update({ phase: "paused" }),
    ROUND([, verdict, own, other]) {
      update({ scores: byMark(state[slot]?.mark, +own, +other), isAgreed: verdict === "draw" });
    },
    WIN: ([reason]) => finish({ verdict: "win", reason }),
    LOSE: ([reason]) => finish({ verdict: "lose", reason }),
    DRAW: ([reason]) => finish({ verdict: "draw", reason }),
    VOID: ([reason]) => finish({ verdict: "void", reason }),
    OVER([winner, reason]) {
      if (!state[slot]) return;
      update({ scores: withWin(state[slot].scores, winnerOf(state[slot].position)) }); // Spectators get no ROUND.
      finish(["draw", "void"].includes(winner) ? { verdict: winner, reason } : { winner, reason });
    },
    RATING: ([rating, change]) => update({ rating: `${rating} (${change})` }),
    AGAIN: ([seconds]) => startTimer("asking", seconds, { wasAskedAgain: true }),
    OFFER: ([what]) => update(what === "again" ? { isRematchOffered: true } : { offer: "theirs" }),
    DECLINED: () => update({ offer: "declined" }),
    OK([what]) {
      if (what === "draw")
        update(state[slot]?.offer === "theirs" ? { offer: null } : { offer: "own", mayOffer: false });
    },
    LOBBY: close,
    ENTERED: close,
    WELCOME: () => {
      terms = null;
    },
    lost: () => state[slot]?.phase === "closed" || update({ phase: null }),
  });
}

/** The next round starts at once, so the last board stays up for a moment, though never for much of the clock. */
function holdFinishedRound(game) {
  const { mark, round, names, scores, position } = game;
  const winner = winnerOf(position);
  if (!winner && !game.isAgreed && position.cells.flat().includes(".")) return; // Its end was missed.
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

/** A finished game's record, with the `names`, `winner` and `scores` of each round filled in. Null if there is none. */
export async function fetchRecord(id) {
  const record = await fetchJson(`games/${encodeURIComponent(id)}`);
  const wins = [0, 0];
  for (const round of record?.rounds ?? []) {
    const x = record.players.indexOf(round.x);
    round.names = { x: round.x, o: record.players[1 - x] };
    round.winner = round.line.length ? "ox"[round.moves.length % 2] : null;
    if (round.winner) wins[round.winner === "x" ? x : 1 - x] += 1;
    round.scores = { x: wins[x], o: wins[1 - x] };
  }
  return record;
}

/** For a game with no winner. */
export const isDrawn = (reason) => ["full", "agreed", "score"].includes(reason);

/** The game as it ended, for a player who was not there to see it. */
export function gameFromRecord({ id, rules, size, rounds, winner, reason }, name) {
  const { names, scores, moves, line } = rounds.at(-1);
  const verdict = winner ? (winner === name ? "win" : "lose") : isDrawn(reason) ? "draw" : "void";
  const position = positionAfter(size, moves, line);
  const mark = names.x === name ? "x" : "o";
  const result = { verdict, reason };
  return { id, rules, size, round: rounds.length, names, scores, position, mark, result, phase: "closed" };
}
