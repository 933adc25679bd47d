// The page's own words for what the server refuses. The server's prose is for people at a terminal, and is English.

import { _, ngettext } from "../../lib/words.js";
import { Refusal } from "../../session/connection.js";
import { mustLogIn, state } from "../../session/state.js";

/** There is a message for each Cause in the server's game/causes.py, with the same places. */
const BY_CAUSE = {
  "unfit-name": ({ most }) =>
    ngettext(
      "For the name, use {count} letter or digit.",
      "For the name, use 1 to {count} letters, digits, _ - or . (a letter or digit first).",
      +most,
    ),
  "reserved-name": () => _("That name is reserved. Choose another."),
  "long-school": ({ most }) =>
    // Translators: It is the name of the user's school that is too long.
    ngettext(
      "A school has at most {count} character. Shorten it.",
      "A school has at most {count} characters. Shorten it.",
      +most,
    ),
  // Translators: It is the name of the user's school that has invisible characters in it.
  "unprintable-school": () => _("Leave control characters out of the school."),
  "many-schools": ({ most }) =>
    // Translators: The user has searched for a school by part of its name.
    ngettext(
      "Over {count} school has that in its name. Type more of it.",
      "Over {count} schools have that in their names. Type more of it.",
      +most,
    ),
  "long-chat": ({ most }) =>
    // Translators: A chat message is too long.
    ngettext("Say it in at most {count} character.", "Say it in at most {count} characters.", +most),

  "wrong-password": () => _("Wrong name or password."),
  "invalid-key": () => _("Your login is no longer valid. Log in with your password."),
  "account-needed": () => _("You need to log in to play here."),

  "account-busy": () => _("This account is already waiting or playing. Finish that first."),
  "computer-busy": () => _("The computer has too many games. Try again soon."),
  "double-three": ({ row, column }) =>
    // Translators: The user's move there is forbidden. Use the players' own term for a double three (3-3).
    _("Not at row {row}, column {column}: Renju allows Black no double three.", { row: +row, column: +column }),
  "double-four": ({ row, column }) =>
    // Translators: The user's move there is forbidden. Use the players' own term for a double four (4-4).
    _("Not at row {row}, column {column}: Renju allows Black no double four.", { row: +row, column: +column }),
  overline: ({ row, column }) =>
    // Translators: The user's move there is forbidden. An overline is six or more stones in a row.
    _("Not at row {row}, column {column}: Renju allows Black no overline.", { row: +row, column: +column }),

  "tournament-name-taken": () => _("A tournament has that name already. Choose another."),
  "many-unfinished": ({ most }) =>
    ngettext(
      "You have {count} tournament that is not over. End it first.",
      "You have {count} tournaments that are not over. End one first.",
      +most,
    ),
  "many-in-a-day": ({ most }) =>
    ngettext(
      "You have made {count} tournament in a day. Try again tomorrow.",
      "You have made {count} tournaments in a day. Try again tomorrow.",
      +most,
    ),
  // Translators: Swiss is a tournament's system of pairing, and py4swiss is the name of a program.
  "no-swiss": () => _("No Swiss here until the operator installs py4swiss."),

  "no-tournament": () => _("No tournament has that name."),
  withdrawn: () => _("You have been withdrawn from that tournament."),
  "no-latecomers": () => _("That tournament has begun, so it takes nobody new."),
  // Translators: The user has tried to enter a tournament late.
  "no-stage-left": () => _("Its last stage has begun, so no game is left for you."),
  "tournament-full": ({ most }) =>
    ngettext(
      "That tournament is full. It takes {count} player.",
      "That tournament is full. It takes {count} players.",
      +most,
    ),
  "tournament-over": () => _("That tournament is over."),

  // Translators: {organiser} is the name of the player who holds the tournament.
  "not-organiser": ({ organiser }) => _("Only its organiser, {organiser}, can do that.", { organiser }),
  "already-started": () => _("That tournament has been started already."),
  // Translators: A tournament cannot start with fewer.
  "too-few-players": () => _("It needs two players."),
  // Translators: They are not in the tournament.
  "not-entered": () => _("That player has not entered."),
  "ended-undecided": () => _("The tournament ended before that game had a result."),
  "being-played": () => _("That game is being played. Wait for its result."),
  // Translators: The organiser can no longer correct the result.
  "result-stands": () => _("The next stage has begun, so that result stands."),
  "no-draws": () => _("A knockout has no draws. Name the player who goes through."),
};

/** Each must fit any refusal with its code, since an upgraded server may give a cause that this page does not know. */
const BY_CODE = {
  auth: () => _("You are not allowed to do that."),
  banned: () => _("This account is banned."),
  closed: () =>
    mustLogIn()
      ? _("Only the operator makes accounts here. Ask them for one.")
      : _("Only the operator makes accounts here. You can play as a guest."),
  forbidden: () => _("The rules do not allow that move."),
  // Translators: A moderator has stopped the user from chatting.
  muted: () => _("You have been muted. You can still play."),
  "no-account": () =>
    state.allowsRegistration
      ? // Translators: Register is the label of a button.
        _("No account has that name yet. To make it, press Register.")
      : _("No account has that name. Check it, or ask the operator."),
  // Translators: The point on the board already has a stone or a mark.
  occupied: () => _("That point is taken. Choose an empty one."),
  offline: () => _("No connection to the server. Try again in a moment."),
  "own-password": () => _("That is not your current password."),
  password: () => _("Choose a password of 8 to 128 characters."),
  "slow-down": () => _("Too many requests just now. Wait a minute and try again."),
  state: () => _("That cannot be done just now."),
  taken: () => _("That name is taken."),
  // Translators: It is the text that the user typed that is too long.
  "too-long": () => _("That is too long. Shorten it."),
  turn: () => _("It is not your move."),
  unavailable: () => _("The server cannot do that just now. Try again soon."),
};

export function explain(refusal) {
  if (!(refusal instanceof Refusal)) throw refusal; // A bug must reach the console.
  const { cause, ...places } = refusal.details;
  return (BY_CAUSE[cause] ?? BY_CODE[refusal.code])?.(places) ?? _("The server has refused that.");
}
