// The leaderboards. What is asked for stands in the address.

import { byId, element, fieldsOf, onSubmit, setText } from "../../lib/dom.js";
import { go, linkTo } from "../../lib/router.js";
import { RULE_SETS } from "../../model/rules.js";
import { lineIn, linesIn } from "../../session/connection.js";
import { connection } from "../../session/session.js";
import { state } from "../../session/state.js";
import { addLookup } from "../common/lookup.js";
import { fillTable, setLink, tableRow } from "../common/rows.js";
import { explain } from "../common/wording.js";
import { chosenRules } from "../play/home.js";
import { schoolIn } from "./player.js";

const PAGE = 20;

const form = fieldsOf(byId("leaders-form"));

const filterOf = ({ query }) => ({
  rules: query.rules in RULE_SETS ? query.rules : chosenRules(),
  school: query.school ?? "",
  from: Math.max(1, parseInt(query.from, 10) || 1),
});

const linkFor = ({ rules, school = "", from = 1 }) => linkTo("leaders", "", { rules, school, from: from > 1 && from });

async function load(route) {
  const { rules, school, from } = filterOf(route);
  const top = connection.ask(`TOP ${rules} from=${from}${school && ` school=${school}`}`);
  const own = state.identity && connection.ask(`WHO ${state.identity.name}`).catch(() => null);
  return { top: await top, own: await own };
}

function rankRow({ fields: [rank, name, rating], prose: school }) {
  const link = element("a", { href: linkTo("player", name) }, name);
  return tableRow([rank, link, school, rating], name === state.identity?.name ? { class: "own" } : {});
}

function showOwn(lines, { rules, school }) {
  const [, , rating, , , , rank] =
    linesIn(lines ?? [], "PLAYER").find(({ fields }) => fields[1] === rules)?.fields ?? [];
  const ownSchool = lines && schoolIn(lines);
  byId("own-rank").hidden = !lines;
  setText(
    byId("own-rank-text"),
    +rank ? `Your rank is ${rank}, with ${rating}.` : "You have no rated game of this yet.",
  );
  setLink(byId("to-own-rank"), +rank && linkFor({ rules, from: rank - ((rank - 1) % PAGE) }));
  setLink(byId("to-own-school"), ownSchool && ownSchool !== school && linkFor({ rules, school: ownSchool }));
}

function show(route, { found, refusal }) {
  const filter = filterOf(route);
  if (!found && !refusal) [form.rules.value, form.school.value] = [filter.rules, filter.school];
  const ranks = linesIn(found?.top ?? [], "RANK");
  fillTable(byId("ranks"), ranks.map(rankRow));
  const ifEmpty = found && !ranks.length ? "No rated games here yet. Games between two logged-in players count." : "";
  setText(byId("ranks-remark"), refusal ? explain(refusal) : ifEmpty);
  showOwn(found?.own, filter);
  setLink(byId("higher-ranks"), found && filter.from > 1 && linkFor({ ...filter, from: filter.from - PAGE }));
  setLink(byId("lower-ranks"), found && lineIn(found.top, "MORE") && linkFor({ ...filter, from: filter.from + PAGE }));
}

const applyFilter = () => go("leaders", "", { rules: form.rules.value, school: form.school.value.trim() });

form.rules.append(...Object.entries(RULE_SETS).map(([value, { title }]) => element("option", { value }, title)));
form.rules.onchange = applyFilter;
onSubmit(byId("leaders-form"), applyFilter);
onSubmit(byId("find-form"), ({ target }) => go("player", target.elements.player.value.trim().replace(/\s+/g, "_")));
addLookup("leaders", load, show);
