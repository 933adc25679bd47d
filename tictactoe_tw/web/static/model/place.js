// Getting to a table and back to it: the user's wish for a game, and then their seat.

import { thisBrowser, thisTab } from "../lib/storage.js";
import { _, sentences } from "../lib/words.js";
import { fetchJson, ignore, lineIn } from "../session/connection.js";
import { isSharedComputer, onLogOut } from "../session/identity.js";
import { addStep, connection, isLoginDue, ownName, rest, socket } from "../session/session.js";
import { changed, isPlaying, notify, notifyOfRefusal, onChange, state } from "../session/state.js";
import { answerOtherTabs, askOtherTabs, hearOtherTabs, tellOtherTabs } from "../session/tabs.js";
import { explainFailedChallenge } from "./challenge-failures.js";
import { fetchRecord, follow, gameFromRecord } from "./game.js";
import { describeMissedResult } from "./missed-result.js";
import { stonesOn } from "./rules.js";
import { commandFor, termsInFields } from "./terms.js";

/** JOIN is tried once a second, since the server may be slow to see that the user's last connection has gone. */
const JOIN_ATTEMPTS = 8;

const ELSEWHERE_CHECK_MS = 3000;

const VERDICTS = ["WIN", "LOSE", "DRAW", "VOID"];

function setWish(wish) {
  thisTab.set("wish", wish);
  changed({ wish, waiting: null });
}

/** Stores the seat, and a copy that outlives the tab unless it would outlast a login on a shared computer. */
function setSeat(seat) {
  if (seat && !(seat.account && isSharedComputer())) thisBrowser.set("seat", seat);
  else if (thisBrowser.get("seat")?.gameId === state.seat?.gameId) thisBrowser.set("seat", null);
  thisTab.set("seat", seat);
  changed({ seat });
}

/** Whoever logs in at a table keeps the guest's seat there, for its rematches too. */
export const isSeatedAsGuest = () => Boolean(state.identity && state.seat) && !state.seat.account;

/** Leaves a finished game, or stops waiting. */
export function goHome() {
  if (isPlaying()) return;
  socket.formerSeat = state.seat; // A rematch may already be on its way.
  setSeat(null);
  setWish(null);
  changed({ game: null, chat: [] });
}

/** Makes the user present in a tournament. With null they become absent, but are not withdrawn. */
export function attend(tournament) {
  if (tournament) setWish(null);
  thisTab.set("tournament", tournament);
  changed({ tournament });
}

export function wishFor(terms) {
  if (isPlaying()) return notify(_("Finish your game first."));
  if (state.tournament) {
    const run = () => [attend(null), wishFor(terms)];
    const { tournament } = state;
    const applies = () => state.tournament === tournament && !isPlaying();
    const warning = _("You would miss your games in {tournament}.", { tournament });
    return notify(warning, { label: _("Play anyway"), run, applies });
  }
  if (state.game) goHome();
  setWish(terms);
  changed({ notice: null });
}

/** Takes the seat from whichever tab or device has it. */
export function playHere(seat) {
  if (isPlaying()) return;
  goHome();
  setSeat(seat);
  socket.liveGame = seat.gameId;
  changed({ elsewhere: null });
}

// Coming back

async function returnToSeat(seat) {
  const resume = () => connection.ask(`RESUME ${seat.token}`).catch(ignore("not-found"));
  let lines = seat.token && (await resume());
  // A seat that came by logging in has no token, and a new password cancels one.
  if (!lines && socket.liveGame) lines = await connection.ask(`LOGIN key=${socket.key}`);
  if (socket.place !== "lobby") return;
  const record = seat.gameId && (await fetchRecord(seat.gameId));
  if (state.seat !== seat) return;
  setSeat(null);
  if (state.wish) return changed({ game: null, chat: [] }); // The user has moved on from that game.
  const told = lines?.find(({ keyword }) => VERDICTS.includes(keyword));
  const game = record && { ...(state.game?.id === record.id && state.game), ...gameFromRecord(record, seat.name) };
  const rating = lines && lineIn(lines, "RATING")?.fields;
  if (told?.fields[0] === "aborted" && isWorthRepeating(seat.wish) && !(game && stonesOn(game.position)))
    waitAgain(seat.wish);
  else if (game && (!told || told.fields[0] === game.result.reason)) {
    const cleared = { tournament: seat.tournament, pending: null, recap: null, isOwnTurn: false, wish: seat.wish };
    changed({ game: { ...game, ...cleared, rating: rating ? `${rating[0]} (${rating[1]})` : game.rating } });
  } else {
    changed({ game: null, chat: [] });
    notify(told ? describeMissedResult(told) : _("Your game is no longer on the server."));
  }
}

/** Whether to repeat a wish whose game was called off. A challenge is not repeated unless the user asks. */
const isWorthRepeating = (wish) => Boolean(wish) && !wish.opponent;

function waitAgain(wish) {
  changed({ game: null, chat: [] });
  setWish(wish);
  notify(_("That game was called off before it began, so you are waiting again."));
}

// Joining

/** Joins, and names the opening if the room or tournament requires that. The page can play any opening. */
const askToJoin = (command) =>
  connection.ask(command).catch((refusal) => {
    if (!refusal.needs) throw refusal;
    return connection.ask(`${command} ${refusal.needs}`);
  });

/** `cause` is "declined", or the code of the server's refusal. */
function giveUpChallenge(wish, cause) {
  setWish(wish.formerWish ?? null);
  notify(explainFailedChallenge(wish, cause));
}

async function join(wish) {
  const asked = socket;
  asked.wishSent = wish;
  try {
    await askToJoin(commandFor(wish.isOnRoomsTerms ? { room: wish.room } : wish));
    asked.joined = wish;
    wish.attemptsLeft = JOIN_ATTEMPTS;
  } catch (refusal) {
    if (state.wish !== wish || ["offline", "unavailable"].includes(refusal.code)) throw refusal;
    if (refusal.code === "state" && wish.attemptsLeft-- > 0) return rest();
    if (refusal.code === "state" && wish.room && !wish.isOnRoomsTerms) {
      wish.isOnRoomsTerms = true;
      return;
    }
    if (wish.opponent) return giveUpChallenge(wish, refusal.code);
    setWish(null);
    if (refusal.code === "state") notify(_("This account is waiting or playing in another tab or device."));
    // Translators: The terms are a game's settings, such as its rules and its clock.
    else if (refusal.code === "syntax") notify(_("The server refused a game on those terms."));
    else notifyOfRefusal(refusal);
  }
}

async function enter(tournament) {
  try {
    await askToJoin(`JOIN tournament=${tournament}`);
  } catch (refusal) {
    if (state.tournament !== tournament || ["offline", "unavailable", "slow-down"].includes(refusal.code))
      throw refusal;
    attend(null);
    if (refusal.code === "not-found") notify(_("That tournament has been deleted."));
    else notifyOfRefusal(refusal);
  }
}

function isInWrongPlace() {
  if (socket.place === "entered") return state.tournament !== socket.tournament || isLoginDue();
  if (socket.place === "waiting") return state.wish !== socket.joined || isLoginDue();
  return socket.place === "rematch" && (state.tournament || !state.game || state.game.id !== state.seat?.gameId);
}

addStep(() => isInWrongPlace() && connection.ask("LEAVE").catch(ignore("state")));
addStep(() => socket.place === "lobby" && state.seat && returnToSeat(state.seat));
addStep(() => socket.place === "lobby" && state.wish && join(state.wish));
addStep(() => socket.place === "lobby" && state.tournament && enter(state.tournament));

// What the server says

const newSeat = () => ({ name: socket.key ? ownName() : socket.guestName, account: socket.key ? ownName() : null });

follow(connection, "game", ({ id: gameId, tournament }) => {
  if (tournament) attend(tournament); // Taking back a tournament's seat also makes the user present there.
  const seat = state.seat ?? socket.formerSeat ?? newSeat();
  socket.isSeated = true;
  setSeat({ ...seat, gameId, tournament });
  setWish(null);
  changed({ elsewhere: null });
  return seat.name;
});

function leaveTable() {
  const { game, seat } = state;
  if (!socket.isSeated) return;
  socket.isSeated = socket.formerSeat = socket.liveGame = null;
  setSeat(null);
  if (!game?.result) return changed({ game: null });
  game.wish = seat?.wish;
  const wasNeverBegun = game.result.reason === "aborted" && !game.order && !stonesOn(game.position);
  if (wasNeverBegun && isWorthRepeating(game.wish)) waitAgain(game.wish);
}

connection.on({
  TOKEN([token]) {
    setSeat({ ...newSeat(), token, wish: state.wish ?? state.seat?.wish });
    changed({ chat: [] });
  },
  WAIT: (fields) => changed({ waiting: termsInFields(fields) }),
  DECLINED: ([what]) =>
    what === "challenge" && socket.wishSent === state.wish && giveUpChallenge(state.wish, "declined"),
  BUSY: () => changed({ waiting: "busy" }),
  LOBBY: leaveTable,
  ENTERED: leaveTable,
  FINAL: () => attend(null),
  WITHDRAWN: () => attend(null),
  lost(reason) {
    if (reason === "replaced") {
      // The seat is not taken back unasked, or two tabs would snatch it from each other for ever.
      thisTab.set("seat", null);
      attend(null);
      changed({ elsewhere: state.seat, seat: null, game: null, chat: [] });
    }
    if (reason === "kicked") tellOfKick();
    if (["kicked", "banned"].includes(reason)) forgetPlace();
  },
});

/** The server keeps an account's seat and its entry in a tournament, but the page does not go back to them unasked. */
function tellOfKick() {
  const { seat, tournament } = state;
  const news = _("The operator or a moderator has closed your connection.");
  const applies = () => !state.seat && !state.wish && !state.tournament;
  const offer = (advice, goBack) =>
    notify(sentences(news, advice), { label: _("Go back"), run: () => [goBack(), connection.open()], applies });
  if (isPlaying() && seat.account) offer(_("Your game is still on."), () => playHere({ ...seat, token: null }));
  else if (isPlaying()) notify(sentences(news, _("You cannot return to your game.")));
  else if (tournament) offer(_("You are now absent from {tournament}.", { tournament }), () => attend(tournament));
  else notify(news);
}

function forgetPlace() {
  attend(null);
  setSeat(null);
  setWish(null);
  changed({ game: null, chat: [], elsewhere: null });
}

onLogOut(() => {
  forgetPlace();
  thisTab.set("result", null);
  thisBrowser.set("seat", null);
  changed({ notice: null });
});

answerOtherTabs("seat", () => Boolean(state.seat));

// Two tabs that wait in one room would be paired with each other.

export const isWaitingInOtherTab = (room) => askOtherTabs("room", room);

/** Makes other tabs stop waiting in this room. A tab that was asleep and did not answer hears it when it wakes. */
export const claimRoom = (room) => tellOtherTabs("room claimed", room);

answerOtherTabs("room", (room) => state.wish?.room === room);
hearOtherTabs("room claimed", (room) => state.wish?.room === room && setWish(null));

/** An account waits in one place at a time, so a wait in another tab would keep this one from accepting a challenge. */
export const endWaitOfOtherTabs = () => state.identity && tellOtherTabs("accepting");

hearOtherTabs("accepting", () => setWish(null));

async function recallWish(wish) {
  const isTaken = wish.room && (await isWaitingInOtherTab(wish.room));
  setWish(isTaken ? null : { ...wish, attemptsLeft: JOIN_ATTEMPTS });
}

/** Stores the result on show, so that it survives a reload even after the table has closed and the seat is gone. */
function keepResult() {
  const { game, identity } = state;
  const closed = game?.result && { ...game, phase: "closed", wantsRematch: false, wish: game.wish ?? state.seat?.wish };
  thisTab.set("result", closed ? { account: identity?.name, game: closed } : null);
}

/** Nothing tells this tab when a game that is being played elsewhere ends, so it asks. */
async function checkElsewhere() {
  const seat = state.elsewhere;
  if (!seat?.gameId || document.hidden) return;
  const games = await fetchJson(`page/boards?games=${seat.gameId}`).catch(() => null);
  if (games?.[0]?.winner && state.elsewhere === seat) changed({ elsewhere: null });
}

setInterval(checkElsewhere, ELSEWHERE_CHECK_MS);
document.addEventListener("visibilitychange", checkElsewhere);

/** Restores this tab's place after a reload, or else takes over the seat of a tab that has been closed. */
export async function recallPlace() {
  const isOwn = (seat) => seat && (!seat.account || seat.account === state.identity?.name);
  const [own, last, wish] = [thisTab.get("seat"), thisBrowser.get("seat"), thisTab.get("wish")];
  const result = thisTab.get("result");
  attend(state.identity ? thisTab.get("tournament") : null);
  if (isOwn(own)) setSeat(own);
  else if (wish) await recallWish(wish);
  else if (isOwn(result)) changed({ game: result.game });
  else if (isOwn(last) && (await askOtherTabs("seat"))) changed({ elsewhere: last });
  else if (isOwn(last)) setSeat(last);
  onChange(keepResult);
}
