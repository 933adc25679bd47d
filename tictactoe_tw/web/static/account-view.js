// The dialogs for logging in and for one's own account.

import { ask } from "./connection.js";
import { announce, byId, onSubmit, setText } from "./dom.js";
import { dismissNotice, notify } from "./notices.js";
import { linkTo } from "./router.js";
import { logIn, logOut, setSchool } from "./session.js";
import { onChange, state } from "./state.js";
import { explain } from "./wording.js";

const loginForm = byId("login-form");
const school = byId("school-form").elements.school;
let isLoggingIn = false;

const report = (text) => (byId("account-message").textContent = text);
const reportRefusal = (refusal) => report(explain(refusal));

async function openAccount() {
  byId("account-name").textContent = state.account;
  byId("my-games").href = linkTo("player", state.account);
  report("");
  byId("account-dialog").showModal();
  // WHO tells the school only once the account has a rated game.
  const lines = await ask(`WHO ${state.account}`).catch(() => []);
  school.value ||= lines.find((line) => line.keyword === "PLAYER")?.prose ?? "";
}

byId("account-button").onclick = () => {
  if (state.account) return openAccount();
  if (state.activity === "playing") return notify("You can log in when this game is over.");
  byId("login-error").textContent = "";
  byId("login-dialog").showModal();
};

onSubmit(loginForm, async ({ submitter }) => {
  if (isLoggingIn) return;
  isLoggingIn = true;
  byId("login-error").textContent = "";
  try {
    await logIn(submitter?.value ?? "LOGIN", loginForm.elements.user.value, loginForm.elements.password.value);
    byId("login-dialog").close();
    school.value = "";
    dismissNotice();
    announce(`Logged in as ${state.account}.`);
  } catch (refusal) {
    byId("login-error").textContent = explain(refusal);
  }
  isLoggingIn = false;
});

byId("login-dialog").onclose = () => loginForm.reset();
onSubmit(byId("school-form"), () => setSchool(school.value).then(() => report("Saved."), reportRefusal));
byId("log-out").onclick = () => logOut().then(() => byId("account-dialog").close(), reportRefusal);
onChange(() => setText(byId("account-button"), state.account ?? "Log in"));
