// Who is playing and who is waiting, and watching a game.

import { ask, on } from "./connection.js";
import { byId, element } from "./dom.js";
import { complain } from "./notices.js";
import { addRoute, currentRoute, linkTo, redirect } from "./router.js";
import { listRow } from "./rows.js";
import { titleOf } from "./rules.js";
import { leave, ownName } from "./session.js";
import { start } from "./starting.js";
import { state } from "./state.js";
import { describeTerms } from "./wording.js";

const REFRESH_MS = 4000;

/** What each list shows, since rebuilding one that has not changed would lose the keyboard's focus. */
const shown = new Map();
let isCutOff = false;

function fillList(id, lines, buildRow) {
  const key = JSON.stringify(lines);
  if (shown.get(id) !== key) byId(id).replaceChildren(...lines.map(buildRow));
  shown.set(id, key);
}

function liveRow({ fields: [id, rules, x, o] }) {
  const attributes = { class: "button", href: linkTo("watch", id), "aria-label": `Watch ${x} and ${o}` };
  return listRow(`${x} vs ${o}`, titleOf(rules), element("a", attributes, "Watch"));
}

function openRow({ fields: [rules, rounds, seconds, name], prose: command }) {
  const button = element("button", { onclick: () => start(command), "aria-label": `Play ${name}` }, "Play");
  return listRow(name, describeTerms(rules, rounds, seconds), button);
}

export async function refreshListings() {
  const views = ["home", "waiting", "live"];
  if (document.hidden || state.trouble || views.every((view) => byId(view).hidden)) return;
  const lines = await ask("LIST").catch(() => null);
  if (!lines) return;
  const live = lines.filter(({ keyword }) => keyword === "LIVE");
  fillList("live-list", live, liveRow);
  byId("live-empty").hidden = live.length > 0;
  const open = lines.filter(({ keyword, fields }) => keyword === "OPEN" && fields[3] !== ownName());
  for (const view of views) {
    fillList(`${view}-open-list`, open, openRow);
    byId(`${view}-open`).hidden = !open.length || (view === "waiting" && !byId("invitation").hidden);
  }
}

async function watch(route) {
  try {
    if (state.activity !== "watching") await leave();
    await ask(`WATCH ${route.argument}`);
  } catch (refusal) {
    if (route !== currentRoute() || refusal.code === "offline") return;
    if (refusal.code === "not-found") return redirect("replay", route.argument); // It may have just ended.
    complain(refusal);
    redirect("");
  }
}

function stopWatching() {
  if (state.activity === "watching") {
    state.activity = "lobby";
    ask("LEAVE").catch(() => {}); // The game may have ended meanwhile.
  }
  if (!state.game?.mark) state.game = null;
}

addRoute("live", () => {});
addRoute("watch", (route) => {
  watch(route);
  return stopWatching;
});

on({
  lost: () => (isCutOff = true),
  ready() {
    if (!isCutOff) return;
    isCutOff = false;
    refreshListings();
    if (currentRoute().name === "watch" && !state.game?.result) watch(currentRoute());
  },
  // The user went elsewhere before the answer to WATCH came.
  PLAYERS: () => currentRoute().name === "watch" || stopWatching(),
});

setInterval(refreshListings, REFRESH_MS);
