// Who is playing and who is waiting.

import { byId, draw, element, setText, shield } from "../../lib/dom.js";
import { addRoute, linkTo } from "../../lib/router.js";
import { titleOf } from "../../model/rules.js";
import { termsOf } from "../../model/terms.js";
import { lineIn, linesIn } from "../../session/connection.js";
import { connection, ownName } from "../../session/session.js";
import { onChange, state } from "../../session/state.js";
import { listRow } from "../common/rows.js";
import { describeTerms } from "../common/wording.js";
import { start } from "./starting.js";

const REFRESH_MS = 4000;
const VIEWS = ["home", "waiting", "live"];

let listedFor = null;

function fillList(id, lines, buildRow) {
  draw(byId(id), lines, () => {
    shield(byId(id)); // Its rows may have changed places.
    return lines.map(buildRow);
  });
}

function liveRow({ fields: [id, rules, x, o] }) {
  const attributes = { class: "button", href: linkTo("watch", id), "aria-label": `Watch ${x} and ${o}` };
  return listRow(`${x} vs ${o}`, titleOf(rules), element("a", attributes, "Watch"));
}

function openRow({ fields: [, , time, name], prose }) {
  const terms = termsOf(prose);
  const button = element("button", { onclick: () => start(terms), "aria-label": `Play ${name}` }, "Play");
  return listRow(name, describeTerms({ ...terms, time }), button);
}

const viewShown = () => VIEWS.find((view) => !byId(view).hidden);

function show(lines) {
  const live = linesIn(lines, "LIVE");
  const isCut = (list) => linesIn(lines, "MORE").some(({ fields }) => fields[0] === list);
  fillList("live-list", live, liveRow);
  const unlisted = lineIn(lines, "UNLISTED")?.prose;
  byId("live-empty").hidden = Boolean(live.length || unlisted || state.trouble);
  const remarks = [isCut("live") && `Only the ${live.length} oldest games are listed.`, unlisted];
  setText(byId("live-more"), remarks.filter(Boolean).join(" "));
  const open = linesIn(lines, "OPEN").filter(({ fields }) => fields[3] !== ownName());
  for (const view of VIEWS) {
    fillList(`${view}-open-list`, open, openRow);
    byId(`${view}-open`).hidden = !open.length || (view === "waiting" && Boolean(state.wish?.room));
    byId(`${view}-open`).querySelector("h2 + ul + p").toggleAttribute("hidden", !isCut("open"));
  }
}

async function refresh() {
  if (state.trouble) return show([]);
  const lines = !document.hidden && viewShown() && (await connection.ask("LIST").catch(() => null));
  if (lines) show(lines);
}

addRoute("live");
setInterval(refresh, REFRESH_MS);
document.addEventListener("visibilitychange", refresh);
onChange(() => {
  const occasion = `${viewShown()} ${state.epoch} ${state.trouble}`;
  if (occasion !== listedFor) refresh();
  listedFor = occasion;
});
