// The leaderboards, and one player's ratings and past games.

import { ask } from "./connection.js";
import { byId, element, onSubmit } from "./dom.js";
import { chosenRules } from "./home-view.js";
import { complain } from "./notices.js";
import { addRoute, currentRoute, go, linkTo } from "./router.js";
import { fillTable, listRow } from "./rows.js";
import { RULE_SETS, titleOf } from "./rules.js";
import { explain, how } from "./wording.js";

const VERDICTS = { win: "Won", lose: "Lost", draw: "Drawn", void: "No result" };

const filter = byId("leaders-form").elements;

const rowsOf = async (command, keyword) => (await ask(command)).filter((line) => line.keyword === keyword);

async function showLeaders() {
  const school = filter.school.value.trim();
  const ranks = await rowsOf(`TOP ${filter.rules.value}${school && ` school=${school}`}`, "RANK").catch(complain);
  if (!ranks) return;
  const link = (name) => element("a", { href: linkTo("player", name) }, name);
  fillTable(byId("ranks"), ranks.map(({ fields: [rank, name, rating], prose }) => [rank, link(name), prose, rating]));
  byId("ranks-empty").hidden = ranks.length > 0;
}

function pastRow({ fields: [id, rules, opponent, verdict, reason] }) {
  const title = `${VERDICTS[verdict] ?? verdict} against ${opponent}`;
  const attributes = { class: "button", href: linkTo("replay", id), "aria-label": `Replay: ${title}` };
  return listRow(title, `${titleOf(rules)} · ${how(reason)}`, element("a", attributes, "Replay"));
}

function fillPlayer(standings, games, remark) {
  byId("player-school").textContent = standings[0]?.prose ?? "";
  const cells = ({ fields: [, rules, rating, won, lost, drawn] }) => [titleOf(rules), won, lost, drawn, rating];
  fillTable(byId("standings"), standings.map(cells));
  byId("past-games").replaceChildren(...games.map(pastRow));
  Object.assign(byId("player-empty"), { textContent: remark, hidden: !remark });
}

async function showPlayer(route) {
  const name = route.argument;
  byId("player-name").textContent = name;
  fillPlayer([], [], "");
  try {
    const [standings, games] = await Promise.all([rowsOf(`WHO ${name}`, "PLAYER"), rowsOf(`HISTORY ${name}`, "PAST")]);
    if (route === currentRoute()) fillPlayer(standings, games, games.length ? "" : "No finished games yet.");
  } catch (refusal) {
    fillPlayer([], [], refusal.code === "not-found" ? "No account has that name." : explain(refusal));
  }
}

filter.rules.append(...Object.entries(RULE_SETS).map(([value, { title }]) => element("option", { value }, title)));
filter.rules.value = chosenRules();
byId("rule-sets").addEventListener("change", () => (filter.rules.value = chosenRules()));
filter.rules.onchange = showLeaders;
onSubmit(byId("leaders-form"), showLeaders);
onSubmit(byId("find-form"), ({ target }) => go("player", target.elements.player.value));
addRoute("leaders", () => void showLeaders());
addRoute("player", (route) => void showPlayer(route));
