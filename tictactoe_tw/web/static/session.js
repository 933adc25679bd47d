// Who the user is and where they are, and getting both back after a reload or a lost connection.

import { ask, connect, on, probe, Refusal, reopen } from "./connection.js";
import { complain, notify } from "./notices.js";
import { go } from "./router.js";
import { changed, state } from "./state.js";
import { thisTab } from "./storage.js";

const HEARTBEAT_MS = 3000;
const SHUT_OUT = {
  revoked: "You have been logged out from elsewhere.",
  kicked: "The operator has closed your connection.",
  banned: "The operator has banned you from this server.",
};

/** In memory only: a password never goes into web storage. */
let credentials = null;
let isConnectionLoggedIn = false;
let isJoining = false;
let guestName = "";
/** A seat as {name, token, gameId}, or a place in the queue as {join}. Kept per tab, so other tabs leave it be. */
let place = thisTab.get("place");

function setPlace(value) {
  place = value;
  thisTab.set("place", place);
}

function setAccount(name, password) {
  credentials = name && `${name} ${password}`;
  state.account = name;
  thisTab.set("account", name);
  changed();
}

function enterLobby() {
  setPlace(null);
  state.activity = "lobby";
  if (!state.game?.result) state.game = null;
  changed();
}

export const ownName = () => state.account ?? guestName;

export const currentSeat = () => (place?.name ? place : null);

/** Notes the game being played, and returns the user's name at that table. */
export function takeSeat(gameId) {
  // A seat that came by logging in has no token.
  setPlace({ name: ownName(), ...currentSeat(), gameId });
  return place.name;
}

/** Stops waiting or watching, or declines the rematch. */
export async function leave() {
  if (["waiting", "watching", "rematch"].includes(state.activity)) await ask("LEAVE").catch(ignore("state"));
  if (state.activity === "playing") throw new Refusal("playing");
}

/** Sends a JOIN or BOT command, from wherever the user is. */
export async function play(command) {
  if (!(state.activity === "waiting" && command.startsWith("BOT"))) await leave();
  if (await logInAgain(ask)) return;
  const before = place;
  setPlace({ join: command });
  isJoining = true;
  try {
    await ask(command);
  } catch (refusal) {
    if (place?.join) setPlace(before);
    throw refusal;
  } finally {
    isJoining = false;
  }
}

export const joinCommand = () => place?.join ?? "";

/** `verb` is LOGIN or REGISTER. */
export async function logIn(verb, name, password) {
  await leave();
  const lines = await ask(`${verb} ${name} ${password}`);
  setAccount(lines.find((line) => line.keyword === "USER").fields[0], password);
}

export async function logOut() {
  await leave();
  setAccount(null);
  reopen();
}

export async function setSchool(school) {
  await logInAgain(ask);
  await ask(`SET school=${school}`);
}

/**
 * Resolves to true if that brought the account's game with it. LOGIN takes the seat from any other tab,
 * which is why a tab that merely reconnected in the lobby puts it off until the user acts.
 */
async function logInAgain(send) {
  if (!credentials || isConnectionLoggedIn) return false;
  try {
    return (await send(`LOGIN ${credentials}`)).some((line) => line.keyword === "GAME");
  } catch (refusal) {
    if (refusal.code !== "auth") throw refusal;
    setAccount(null);
    notify("Your password no longer works, so you are a guest again.");
    return false;
  }
}

const ignore = (code) => (refusal) => {
  if (refusal.code !== code) throw refusal;
};

async function restorePlace(send) {
  if (!place) return state.activity === "watching" || enterLobby();
  const { join, token } = place;
  if (join && isJoining) return; // It was asked for before the connection opened, and goes out next.
  try {
    if (await logInAgain(send).catch(token ? ignore("slow-down") : undefined)) return;
    if (!join && !token) throw new Refusal(credentials ? "ended" : "no-seat");
    await send(join ?? `RESUME ${token}`);
  } catch (refusal) {
    if (["offline", "unavailable"].includes(refusal.code)) throw refusal; // The next connection tries again.
    if (!state.game?.result) complain(refusal);
    enterLobby();
  }
}

/** The seat is not taken back unasked, or two tabs would snatch it from each other for ever. */
function yieldSeat() {
  const seat = place;
  enterLobby();
  notify("Your game has moved to another tab or device.", "Play here", () => {
    if (state.activity === "playing") return;
    setPlace(seat);
    state.activity = "returning";
    reopen();
    go("");
  });
}

on({
  WELCOME([, name]) {
    guestName = name;
    isConnectionLoggedIn = false;
  },
  USER([name]) {
    isConnectionLoggedIn = true;
    state.account = name;
  },
  TOKEN: ([token]) => setPlace({ name: ownName(), token }),
  LOBBY: enterLobby,
  NOTICE: (_, text) => notify(text),
  ready() {
    state.trouble = null;
    changed();
  },
  lost(reason) {
    isConnectionLoggedIn = false;
    if (reason === "replaced") yieldSeat();
    else if (reason in SHUT_OUT) {
      if (reason !== "kicked") setAccount(null);
      enterLobby();
      notify(SHUT_OUT[reason]);
    } else if (reason !== "idle") state.trouble = reason === "full" ? "full" : "lost";
    changed();
  },
});

export function startSession() {
  if (place) state.activity = "returning";
  const formerAccount = thisTab.get("account");
  if (formerAccount) {
    setAccount(null);
    const seat = place?.token ? ` This game still counts for ${formerAccount}.` : "";
    notify(`The reload logged you out: you are a guest again.${seat}`);
  }
  connect(restorePlace);
  setInterval(() => state.activity !== "lobby" && !state.trouble && probe(), HEARTBEAT_MS);
  addEventListener("online", probe);
  document.addEventListener("visibilitychange", () => document.hidden || probe());
}
