// The user's one connection, and the loop that brings the server into line with what the user wants.
//
// A tap sends nothing, and only changes the state. Each step then looks for a difference between the state and what
// this socket has told the server. A new socket has told it nothing, so the same steps restore everything.

import { _ } from "../lib/words.js";
import { Connection, lineIn } from "./connection.js";
import { forgetKey, onLogOut, setIdentity } from "./identity.js";
import { finishCancelling } from "./keys.js";
import { changed, notify, onChange, state } from "./state.js";

const HEARTBEAT_MS = 2000;
const RETRY_MS = 1000;

export const connection = new Connection("SET board line", "SET stay on", "SET reconnects on", "HELP BOT");

/** What is known of the present socket. `place` is "lobby", "waiting", "entered", "playing" or "rematch". */
export let socket = { place: "lobby" };

const steps = [];
let isWorking = false;
let isResting = false;
let keyAtBan = null;

/** Adds a step to the loop. A step returns a promise if it has found work to do. Earlier steps have priority. */
export function addStep(step) {
  steps.push(step);
}

export const ownName = () => state.identity?.name ?? socket.guestName;

function nextWork() {
  for (const step of connection.isReady && !isResting ? steps : []) {
    const work = step();
    if (work) return work;
  }
  return null;
}

/** Pauses the loop for a moment, when the server cannot yet do what a step asks. */
export function rest() {
  isResting = true;
  setTimeout(() => {
    isResting = false;
    changed();
  }, RETRY_MS);
}

async function reconcile() {
  if (isWorking) return;
  isWorking = true;
  try {
    for (let work = nextWork(); work; work = nextWork()) await work.finally(changed);
  } catch (refusal) {
    rest();
    if (!["offline", "unavailable", "slow-down", "paused"].includes(refusal.code)) throw refusal;
  } finally {
    isWorking = false;
  }
}

/** Logs in without taking the account's seat, since otherwise every new tab would snatch it. */
async function logInByKey({ name, key }) {
  const asked = socket;
  try {
    const gameId = lineIn(await connection.ask(`LOGIN key=${key} seat=no`), "ELSEWHERE")?.fields[0];
    Object.assign(asked, { key, liveGame: gameId });
    if (gameId && !state.seat) state.elsewhere ??= { name, account: name, gameId };
    state.epoch += 1;
  } catch (refusal) {
    if (!["auth", "banned"].includes(refusal.code)) throw refusal;
    forgetKey(key);
    if (state.identity) return;
    const isBanned = refusal.code === "banned" || key === keyAtBan; // A ban cancels the account's keys.
    notify(isBanned ? _("This account is banned.") : _("You have been logged out."));
  }
}

/** The server's farewell is the same for an account and an address, but only a banned address cannot connect again. */
function findOutWhatIsBanned() {
  keyAtBan = socket.key;
  socket = { place: "lobby" };
  connection.open();
}

export const isLoginDue = () => Boolean(state.identity) && state.identity.key !== socket.key;

addStep(() => socket.place === "lobby" && isLoginDue() && logInByKey(state.identity));

connection.on({
  WELCOME([, guestName, ...options]) {
    socket = { place: "lobby", guestName };
    changed({ engines: {}, allowsGuests: !options.includes("guests=off"), allowsChat: !options.includes("chat=off") });
  },
  ENGINE: ([name, ...rules]) => changed({ engines: { ...state.engines, [name]: rules } }),
  LOBBY: () => {
    socket.place = "lobby";
  },
  WAIT: () => {
    socket.place = "waiting";
  },
  BUSY: () => {
    socket.place = "waiting";
  },
  ENTERED: ([tournament]) => Object.assign(socket, { place: "entered", tournament }),
  GAME: () => {
    socket.place = "playing";
  },
  AGAIN: () => {
    socket.place = "rematch";
  },
  USER: ([name]) => state.identity && state.identity.name !== name && setIdentity({ ...state.identity, name }),
  NOTICE: (_fields, text) => notify(text),
  ready() {
    changed({ trouble: null, epoch: state.epoch + 1 });
    finishCancelling();
  },
  lost(reason) {
    if (reason === "banned" && socket.key) findOutWhatIsBanned();
    else if (["full", "banned"].includes(reason)) changed({ trouble: reason });
    else if (!reason || ["restart", "flood"].includes(reason)) changed({ trouble: "lost" });
  },
});

onLogOut(() => {
  if (connection.isReady && socket.place === "playing") connection.ask("QUIT").catch(() => {});
  connection.close();
  socket = { place: "lobby" };
  connection.open();
});

export function startSession() {
  connection.open();
  onChange(() => {
    // The server closes idle connections, and a ban may have been lifted. After other trouble a retry is already due.
    if ((state.wish || state.tournament) && [null, "banned"].includes(state.trouble)) connection.open();
    reconcile();
  });
  setInterval(() => socket.place !== "lobby" && connection.probe(), HEARTBEAT_MS);
  const check = () => (state.trouble === "lost" ? connection.open() : connection.probe());
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
}
