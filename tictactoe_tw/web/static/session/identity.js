// Who the user is, in every tab. The browser keeps a key from the server, and never the password.
//
// On a shared computer the key is kept only by the open tabs, which hand it to new ones.

import { thisBrowser, thisTab } from "../lib/storage.js";
import { aside, ignore, lineIn, Refusal } from "./connection.js";
import { changed, state } from "./state.js";
import { answerOtherTabs, askOtherTabs, hearOtherTabs, tellOtherTabs } from "./tabs.js";

const wipers = [];
let isCancelling = false;

export const isSharedComputer = () => Boolean(thisBrowser.get("shared"));

/** `wipe` removes whatever its module holds of the user who has gone. */
export function onLogOut(wipe) {
  wipers.push(wipe);
}

function adopt(identity) {
  const hasLeft = state.identity && !identity;
  thisTab.set("identity", isSharedComputer() ? identity : null);
  changed({ identity });
  if (hasLeft) for (const wipe of wipers) wipe();
}

export function setIdentity(identity) {
  thisBrowser.set("identity", isSharedComputer() ? null : identity);
  tellOtherTabs("identity", identity);
  adopt(identity);
}

/** For a key that the server no longer takes. Another tab may have got a new one meanwhile. */
export function forgetKey(key) {
  const stored = thisBrowser.get("identity");
  if (state.identity?.key !== key) return;
  if (stored && stored.key !== key && stored.name === state.identity.name) return adopt(stored);
  if (stored?.key === key) thisBrowser.set("identity", null);
  adopt(null);
}

const newKey = async (ask) => lineIn(await ask("SESSION"), "KEY").fields[0];

/** Without a password on the line, the server would take the next line for one. */
function typed(password) {
  if (!password.trim()) throw new Refusal("password");
  return password;
}

/** `verb` is LOGIN or REGISTER. Resolves to the id of a game that the account is playing, if any. */
export function logIn(verb, name, password, isShared) {
  return aside(async (ask) => {
    const lines = await ask(`${verb} ${name} ${typed(password)}`).catch(async (refusal) => {
      const isUnknown = (error) => error.code === "not-found";
      const mayBeNew = refusal.code === "auth" && !name.includes("@");
      throw mayBeNew && (await ask(`WHO ${name}`).then(() => false, isUnknown)) ? new Refusal("no-account") : refusal;
    });
    const key = await newKey(ask);
    thisBrowser.set("shared", isShared);
    setIdentity({ name: lineIn(lines, "USER").fields[0], key });
    return lineIn(lines, "GAME")?.fields[0];
  });
}

/** Resolves as logIn does. */
export function changePassword(current, password) {
  const { name } = state.identity;
  return aside(async (ask) => {
    const lines = await ask(`LOGIN ${name} ${typed(current)}`);
    await ask(`SET password ${typed(password)}`);
    setIdentity({ name, key: await newKey(ask) });
    return lineIn(lines, "GAME")?.fields[0];
  });
}

export function deleteAccount(password) {
  return aside(async (ask) => {
    await ask(`LOGIN key=${state.identity.key} seat=no`);
    await ask(`UNREGISTER ${typed(password)}`);
    setIdentity(null);
  });
}

const keysToCancel = () => thisBrowser.get("keys to cancel") ?? [];

/** Works at once, even offline. The server is told when it can be. */
export function logOut() {
  const { key } = state.identity;
  thisBrowser.set("keys to cancel", [...keysToCancel(), key]);
  setIdentity(null);
  cancelKeys([key]);
}

export async function cancelKeys(keys = keysToCancel()) {
  if (isCancelling) return;
  isCancelling = true;
  try {
    for (const key of keys) {
      await aside((ask) => ask(`LOGIN key=${key} seat=no`).then(() => ask("LOGOUT"))).catch(ignore("auth", "banned"));
      thisBrowser.set(
        "keys to cancel",
        keysToCancel().filter((other) => other !== key),
      );
    }
  } catch (refusal) {
    ignore("offline", "unavailable", "slow-down")(refusal);
  } finally {
    isCancelling = false;
  }
}

export async function recallIdentity() {
  const found = isSharedComputer()
    ? (thisTab.get("identity") ?? (await askOtherTabs("identity")))
    : thisBrowser.get("identity");
  adopt(found && !keysToCancel().includes(found.key) ? found : null);
}

hearOtherTabs("identity", adopt);
answerOtherTabs("identity", () => state.identity);
