// The ways into a game that several views share: terms, the computer's levels and room links.

import { draw, element } from "../../lib/dom.js";
import { addRoute, currentRoute, go, linkTo, redirect } from "../../lib/router.js";
import { _, pgettext } from "../../lib/words.js";
import { setInvitation } from "../../model/invitation.js";
import { claimRoom, isWaitingInOtherTab, playHere, wishFor } from "../../model/place.js";
import { gameTerms } from "../../model/terms.js";
import { fetchJson } from "../../session/connection.js";
import { isPlaying, mustLogIn, notify, state } from "../../session/state.js";
import { requireLogin } from "../common/account.js";

const ROOM_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789";

const LEVELS = [
  ["easy", pgettext("level", "Easy")],
  ["medium", pgettext("level", "Medium")],
  ["hard", pgettext("level", "Hard")],
];

export function start(terms) {
  if (mustLogIn()) {
    const title = terms.isInvited ? _("To join your friend, log in") : _("To play here, log in");
    return requireLogin(title, () => start(terms));
  }
  go("");
  wishFor(terms);
}

/** Just after a game, a challenge is retried, since the last opponent counts as playing until their table closes. */
export const challenge = (name, terms) => start({ ...terms, opponent: name, attemptsLeft: state.seat ? 3 : 0 });

/** Each level that plays these rules, with its label. An engine's label is its name. */
export function botLevels(rules) {
  const engines = Object.keys(state.engines).filter((name) => state.engines[name].includes(rules));
  return [...LEVELS, ...engines.map((name) => [name.toLowerCase(), name])];
}

export function showBotButtons(row, rules, choose) {
  const button = ([level, label]) => element("button", { type: "button", onclick: () => choose(level) }, label);
  draw(row, botLevels(rules), (levels) => levels.map(button));
}

/** Unlike randomUUID, getRandomValues also exists on plain http. */
export function newRoomName() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => ROOM_LETTERS[byte % ROOM_LETTERS.length]).join("");
}

/** The link carries the terms, since a phone often drops the host's connection while they are off sending it. */
export const roomLink = (wish) => linkTo("room", wish.room, { ...gameTerms(wish), reusable: wish.isReusable && "yes" });

async function followInvitation(route) {
  const { argument: room, query } = route;
  const wish = { ...gameTerms(query), room, isReusable: Boolean(query.reusable), isInvited: true };
  const isForThisRoom = (seat) => seat?.wish?.room === room;
  if (isForThisRoom(state.elsewhere)) playHere(state.elsewhere);
  if (isForThisRoom(state.seat) || state.wish?.room === room) return redirect("");
  const [isOwn, lastUse] = await Promise.all([
    isWaitingInOtherTab(room),
    wish.isReusable ? null : fetchJson(`page/room/${encodeURIComponent(room)}`).catch(() => null),
  ]);
  if (route !== currentRoute()) return;
  const joinAnyway = (label) => ({ label, run: () => start(wish), applies: () => !isPlaying() && !state.wish });
  if (lastUse?.game && !isOwn) {
    redirect("watch", lastUse.game);
    // Translators: It is shown above the game that the invitation led to.
    return notify(_("This invitation has been used, for this game."), joinAnyway(_("Use it again")));
  }
  redirect(""); // Otherwise a reload would enter the room again.
  if (isOwn) {
    return notify(
      _("You already wait in this room, in another tab. Send the link to your friend."),
      joinAnyway(pgettext("play against myself", "Play myself")),
    );
  }
  claimRoom(room);
  setInvitation({ wish, isPostponed: false });
}

addRoute("room", (route) => void followInvitation(route));
