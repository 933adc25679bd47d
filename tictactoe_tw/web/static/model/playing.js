// What the user does at their table. Each is noted in the game, and sent on every socket until it has taken effect.

import { ignore } from "./connection.js";
import { wishFor } from "./place.js";
import { stonesOn } from "./rules.js";
import { addStep, connection, socket } from "./session.js";
import { changed, state } from "./state.js";

export function playMove(point) {
  const { game } = state;
  Object.assign(game, { pending: { point, round: game.round, stones: stonesOn(game.position) }, refusal: null });
  changed();
}

export function resign() {
  state.game.order = "RESIGN";
  changed();
}

/** The computer's offer never lapses: a new table does as well as the old one. */
export const isAgainstComputer = (game) => Boolean((game.wish ?? state.seat?.wish)?.level);

export function askForRematch() {
  state.game.wantsRematch = true;
  changed();
}

async function sendMove(game, pending) {
  try {
    await connection.ask(`MOVE ${pending.point.join(" ")}`);
  } catch (refusal) {
    if (["offline", "paused"].includes(refusal.code)) throw refusal;
    game.refusal = { point: pending.point, cause: refusal };
  }
  // While the database is down a move is taken and not yet announced.
  if (game.pending === pending && (game.refusal || game.phase !== "paused")) game.pending = null;
}

async function sendOnce(game, command) {
  const asked = socket;
  await connection.ask(command).catch(ignore("state"));
  asked.sent = `${game.id} ${command}`;
}

addStep(() => {
  const { game } = state;
  if (!game) return null;
  if (game.wantsRematch && game.phase === "closed" && isAgainstComputer(game)) return Promise.resolve(wishFor(game.wish));
  if (!socket.isSeated) return null;
  const command = game.result ? game.phase === "asking" && game.wantsRematch && "AGAIN y" : game.order;
  if (command && socket.sent !== `${game.id} ${command}`) return sendOnce(game, command);
  return game.pending && game.phase === "moving" && game.isOwnTurn && sendMove(game, game.pending);
});
