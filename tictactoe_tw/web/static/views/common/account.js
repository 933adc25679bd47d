// The dialogs for logging in and for one's own account. No field has a maximum length, which would cut a paste short.

import { announce, byId, fieldsOf, onSubmit, setText } from "../../lib/dom.js";
import { currentRoute, go, linkTo } from "../../lib/router.js";
import { _ } from "../../lib/words.js";
import { refreshBlocked } from "../../model/blocks.js";
import { recheckRole } from "../../model/moderation.js";
import { isSeatedAsGuest, playHere } from "../../model/place.js";
import { schoolIn } from "../../model/school.js";
import { aside, lineIn, Refusal } from "../../session/connection.js";
import { changePassword, deleteAccount, isSharedComputer, logIn, logOut } from "../../session/identity.js";
import { changed, isPlaying, notify, onChange, state } from "../../session/state.js";
import { answerOtherTabs, askOtherTabs } from "../../session/tabs.js";
import { openDialog } from "./dialogs.js";
import { explain } from "./refusals.js";
import { setLink } from "./rows.js";

const ROLL_CALL_EVERY_MS = 200;

const login = fieldsOf(byId("login-form"));
const profile = fieldsOf(byId("profile-form"));
let afterLogin;
let wasVisible;
/** What is known of the account's game outside this tab, while the account's dialog is open. */
let outside = { isInOtherTab: false, isLive: false };

/** Runs `work` when the form is submitted, unless it is running already, and shows its result or why it failed. */
function handle(formId, messageId, work) {
  let isBusy = false;
  onSubmit(byId(formId), async (event) => {
    if (isBusy) return;
    isBusy = true;
    setText(byId(messageId), "");
    try {
      setText(byId(messageId), (await work(fieldsOf(byId(formId)), event.submitter)) ?? "");
    } catch (refusal) {
      setText(byId(messageId), explain(refusal));
    } finally {
      isBusy = false;
      byId(messageId).scrollIntoView({ block: "nearest" }); // On a small screen the dialog scrolls.
    }
  });
}

/** Runs `work` on a separate, logged-in connection, since the page's own may stay a guest's until its game ends. */
export const asAccount = (work) =>
  aside((ask) => ask(`LOGIN key=${state.identity.key} seat=no`).then((lines) => work(ask, lines)));

/** Moves the account's game to this tab, since logging in with a password has taken the seat from wherever it was. */
function keepSeat(gameId) {
  const { name } = state.identity;
  if (gameId) playHere({ name, account: name, gameId });
}

/** Keeps asking whether another tab is playing while the dialog is open, since logging out would end its game. */
async function watchOtherTabs(known) {
  while (known === outside && byId("account-dialog", HTMLDialogElement).open) {
    const isInOtherTab = Boolean(await askOtherTabs("playing"));
    if (known.isInOtherTab && !isInOtherTab) known.isLive = false;
    known.isInOtherTab = isInOtherTab;
    changed();
    await new Promise((resolve) => setTimeout(resolve, ROLL_CALL_EVERY_MS));
  }
}

/** A sleeping tab cannot answer, so the user is also warned if the server says that they have a live game. */
function logOutWarning() {
  if (isPlaying()) return _("If you log out now, you lose your game.");
  if (outside.isInOtherTab) return _("If you log out now, you lose your game in another tab.");
  return outside.isLive ? _("You have a game on. If it is in this browser and you log out now, you lose it.") : "";
}

/** `lines` are the answer to the user's own WHO. */
function showProfile(lines) {
  profile.school.value = schoolIn(lines);
  wasVisible = !lineIn(lines, "HIDDEN");
  profile.isVisible.checked = wasVisible;
  profile.isPrivate.checked = Boolean(lineIn(lines, "PRIVATE"));
  profile.isQuiet.checked = Boolean(lineIn(lines, "QUIET"));
}

async function openAccount() {
  const { identity } = state;
  // Until the fields show what is stored, saving them would erase it.
  profile.fields.disabled = true;
  openDialog(byId("account-dialog"), () => state.identity?.name === identity.name);
  outside = { isInOtherTab: false, isLive: false };
  watchOtherTabs(outside);
  refreshBlocked();
  recheckRole();
  try {
    const lines = await asAccount((ask, welcome) => {
      outside.isLive = !isPlaying() && Boolean(lineIn(welcome, "ELSEWHERE"));
      changed();
      return ask("WHO");
    });
    if (state.identity !== identity) return;
    showProfile(lines);
    profile.fields.disabled = false;
  } catch (refusal) {
    setText(byId("account-message"), explain(refusal));
  }
}

/** Runs `next` once the user is logged in, but never if they decline or have left the view that asked. */
export function requireLogin(title, next = null) {
  if (state.identity) return next?.();
  if (isPlaying()) return notify(_("You can log in when this game is over."));
  const route = currentRoute();
  const isStillAsked = () => !next || currentRoute() === route;
  afterLogin = () => isStillAsked() && next?.();
  login.shared.checked = isSharedComputer();
  setText(byId("login-title"), title);
  openDialog(byId("login-dialog"), () => !state.identity && isStillAsked());
}

byId("account-button").onclick = () =>
  state.identity ? openAccount() : requireLogin(state.allowsRegistration ? _("Log in or register") : _("Log in"));

handle("login-form", "login-error", async ({ user, password, shared }, button) => {
  const name = user.value.trim();
  if (!name) return _("A name has no spaces. Try one word.");
  if (/\s/.test(name)) return _("A name has no spaces. Try {name}.", { name: name.replace(/\s+/g, "_") });
  keepSeat(await logIn(button?.value ?? "LOGIN", name, password.value, shared.checked));
  byId("login-dialog", HTMLDialogElement).close();
  changed({ notice: null });
  announce(_("Logged in as {name}.", { name: state.identity.name }));
  afterLogin();
});

handle("profile-form", "account-message", ({ school, isVisible, isPrivate, isQuiet }) =>
  asAccount(async (ask) => {
    // Only the school can be refused, so it goes first, and a refusal leaves everything as it was.
    await ask(`SET school=${school.value}`);
    await ask(`SET history ${isPrivate.checked ? "private" : "public"}`);
    await ask(`SET chat ${isQuiet.checked ? "off" : "on"}`);
    // Until the user has chosen, the server hides them if their history is private, and the form then shows that.
    if (isVisible.checked !== wasVisible) await ask(`SET visible ${isVisible.checked ? "on" : "off"}`);
    const lines = await ask("WHO");
    if (byId("account-dialog", HTMLDialogElement).open) showProfile(lines);
    changed({ epoch: state.epoch + 1, hearsChat: !isQuiet.checked });
    return _("Saved.");
  }),
);

/** The server's refusal blames the name or the password, but these forms ask for no name. */
function blamePassword(refusal) {
  throw refusal.details?.cause === "wrong-password" ? new Refusal("own-password") : refusal;
}

handle("password-form", "password-message", async ({ current, password }) => {
  if (isPlaying() || outside.isInOtherTab) return _("Finish your game first.");
  const gameId = await changePassword(current.value, password.value).catch(blamePassword);
  keepSeat(gameId);
  byId("password-form", HTMLFormElement).reset();
  if (gameId) {
    go(""); // The game is about to close the dialog and lead there, which would clear an earlier notice.
    notify(_("Your password is changed, and your game has moved here."));
  }
  // Translators: The password has been changed.
  return _("Changed. Other devices are logged out.");
});

handle("delete-form", "delete-message", async ({ password }) => {
  await deleteAccount(password.value).catch(blamePassword);
  notify(_("Your account is deleted."));
});

byId("log-out").onclick = logOut;
answerOtherTabs("playing", isPlaying);

for (const dialog of [byId("login-dialog"), byId("account-dialog")]) {
  dialog.addEventListener("close", () => {
    for (const form of dialog.querySelectorAll("form")) form.reset();
    for (const part of dialog.querySelectorAll("details")) part.open = false;
    for (const message of dialog.querySelectorAll("[role=alert], [role=status]")) setText(message, "");
  });
}

onChange(() => {
  const name = state.identity?.name;
  setText(byId("account-button"), isPlaying() && isSeatedAsGuest() ? state.seat.name : (name ?? _("Log in")));
  setText(byId("account-name"), name ?? "");
  setLink(byId("my-games"), name && linkTo("player", name));
  profile.isQuiet.parentElement.hidden = !state.allowsChat;
  setText(byId("log-out-warning"), logOutWarning());
  const hasGame = isPlaying() || outside.isInOtherTab || outside.isLive;
  setText(byId("delete-warning"), hasGame ? _("If you delete it now, you lose the game that you are playing.") : "");
});
