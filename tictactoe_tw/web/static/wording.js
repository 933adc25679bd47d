// The page's own words for the protocol's codes. The server's prose is written for people at a terminal.

import { Refusal } from "./connection.js";
import { titleOf } from "./rules.js";

const REFUSALS = {
  auth: "Wrong name or password.",
  banned: "The operator has banned this account.",
  closed: "Only the operator makes accounts here. You can play as a guest.",
  muted: "The operator has muted you. You can still play.",
  ended: "Your game ended while you were away.",
  forbidden: "Black may not make a double three, a double four or six.",
  name: "Use up to 30 letters, digits, _ - or . and begin with a letter or digit. Some names are reserved.",
  "no-seat": "Log in to get back to your game.",
  "not-found": "That game is no longer on the server.",
  occupied: "That place is taken.",
  offline: "No connection to the server. Try again in a moment.",
  password: "Choose a password of 8 to 128 characters.",
  paused: "The game is paused.",
  playing: "Finish your game first.",
  "slow-down": "Too many requests just now. Wait a minute and try again.",
  state: "Not possible now: your account is busy elsewhere, or that room plays on other terms.",
  syntax: "The server could not make sense of that.",
  taken: "That name is taken.",
  "too-long": "That is too long.",
  turn: "It is not your move.",
  unavailable: "The server cannot do that just now. Try again soon.",
};

const VERDICTS = { win: "You win!", lose: "You lose", draw: "A draw", void: "No result" };

const REASONS = {
  line: "with a line",
  full: "with no move left",
  score: "on rounds",
  timeout: "on time",
  resign: "by resignation",
  forfeit: "by forfeit",
  abandoned: "as both players left",
  restart: "as the server was interrupted",
  aborted: "as a player left before it began",
};

const OWN_REASONS = {
  "win line": "You made the line.",
  "win timeout": "Your opponent ran out of time.",
  "win resign": "Your opponent resigned.",
  "win forfeit": "Your opponent left.",
  "lose line": "Your opponent made the line.",
  "lose timeout": "Your time ran out.",
  "lose resign": "You resigned.",
  "lose forfeit": "You were away too long.",
};

export function explain(refusal) {
  if (!(refusal instanceof Refusal)) throw refusal; // A bug must reach the console.
  return REFUSALS[refusal.code] ?? "The server refused that.";
}

export const how = (reason) => REASONS[reason] ?? `(${reason})`;

/** A headline and a detail. A player's result has a verdict; an onlooker's has a winner, unless nobody won. */
export function describeResult({ verdict, winner, reason }) {
  const headline = VERDICTS[verdict] ?? `${winner} wins`;
  return [headline, OWN_REASONS[`${verdict} ${reason}`] ?? `The game ended ${how(reason)}.`];
}

export const describeTerms = (rules, rounds, seconds) =>
  [titleOf(rules), ...(rounds > 1 ? [`${rounds} rounds`] : []), `${seconds} s a move`].join(" · ");

export const describePoint = ([row, column]) => `row ${row}, column ${column}`;
