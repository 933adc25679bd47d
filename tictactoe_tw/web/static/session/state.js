// All that the page knows and wants. Whoever changes it calls changed(). Then the views draw themselves from it,
// and the session sends whatever brings the server into line with it.

/** @satisfies {object} Makes tsc refuse a property that is not listed. */
export const state = {
  /** What is wrong with the connection: null, "lost", "full" or "banned". */
  trouble: null,
  /** Rises at each new connection or login, to mark whatever was looked up earlier as stale. */
  epoch: 0,
  /** What the operator has chosen, as the server's greeting tells it. */
  allowsGuests: true,
  allowsChat: true,
  /** The greeting does not tell this, so it comes with the page. */
  allowsRegistration: document.documentElement.dataset.registration !== "closed",
  /** The account as {name, key, id, since}, or null for a guest. `since` tells one login from another. */
  identity: null,
  /** A guest's own choice of name: {name, wasAccepted, refusal}. */
  nickname: null,
  /** {people, open, live, unlistedGames}, and whether each list has more. It is null unless a view shows it. */
  lobby: null,
  challenges: [],
  /** The names that the user has blocked, once the server has told them. */
  blocked: null,
  blockChanges: [],
  unsentReports: [],
  /** This is null until the server has answered. */
  isModerator: null,
  /** While a moderator is at the Moderate view: {reports, older, isLoading, refusal, showsPeople, subject}. */
  moderation: null,
  /** The terms of the game that the user has asked for and not yet got. */
  wish: null,
  /** The server's answer to the wish: its terms, or "busy" while every table is taken. */
  waiting: null,
  /** The way back to the user's table: {name, account, token, gameId, wish, tournament}. */
  seat: null,
  /** The same for a seat that another tab or device has. */
  elsewhere: null,
  /** A room's link that waits for the user's present game: {wish, isPostponed}. */
  invitation: null,
  /** The name of the tournament that the user wants to be present in. */
  tournament: null,
  /** The engines that the server offers as extra levels, each with the rules that it plays. */
  engines: {},
  game: null,
  chat: [],
  /** A chat setting that the user has changed in this tab, until the connection has been told of it. */
  hearsChat: null,
  watched: null,
  /** {refusal}, or {text, action: {label, run, applies}}. The notice goes as soon as `applies` returns false. */
  notice: null,
};

const listeners = [];
let isDue = false;

export function onChange(listener) {
  listeners.push(listener);
}

/** Applies `changes`, and calls the listeners in a microtask, so that they run once for all the lines of a message. */
export function changed(changes = {}) {
  Object.assign(state, changes);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    for (const listener of listeners) listener();
  });
}

export const notify = (text, action = null) => changed({ notice: { text, action } });

export const notifyOfRefusal = (refusal) => changed({ notice: { refusal } });

export const mustLogIn = () => !state.allowsGuests && !state.identity;

export const isPlaying = () => Boolean(state.game) && !state.game.result;
