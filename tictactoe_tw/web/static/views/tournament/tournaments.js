// The list of tournaments, and the form that makes one.

import { byId, draw, element, fieldsOf, onSubmit, setText } from "../../lib/dom.js";
import { currentRoute, go, linkTo } from "../../lib/router.js";
import { _, ngettext, pgettext } from "../../lib/words.js";
import { FORMATS } from "../../model/formats.js";
import { defaultRules, wordsFor } from "../../model/terms.js";
import { lineIn, linesIn } from "../../session/connection.js";
import { connection } from "../../session/session.js";
import { changed, state } from "../../session/state.js";
import { asAccount, requireLogin } from "../common/account.js";
import { addLookup } from "../common/lookup.js";
import { explain } from "../common/refusals.js";
import { listRow } from "../common/rows.js";
import { CHOICES, fitFields, termsIn } from "../common/terms.js";
import { describeTerms } from "../common/wording.js";

const REFRESH_MS = 5000;
const STATES = { open: _("Open for entries"), running: _("Being played"), over: pgettext("a tournament is", "Over") };
const PACES = {
  evening: _("Everyone plays at the same time, and whoever does not turn up loses that game."),
  weeks: _("Nobody loses by absence. A game begins whenever both players are here, or you enter its result."),
};

const form = byId("tournament-form", HTMLFormElement);
const fields = fieldsOf(form);
let isBusy = false;

const isOverWeeks = () => fields.pace.value === "weeks";

function eventRow({ fields: [name, stage, players] }) {
  const link = element(
    "a",
    { class: "button", href: linkTo("tournament", name), "aria-label": _("Open {tournament}", { tournament: name }) },
    pgettext("verb", "Open"),
  );
  const size = ngettext("{count} player", "{count} players", Number(players));
  return listRow(name, `${STATES[stage]} · ${size}`, link);
}

function show(_route, { found, refusal }) {
  const events = linesIn(found ?? [], "EVENT");
  draw(byId("tournament-list"), events, () => events.map(eventRow));
  const remark = lineIn(found ?? [], "MORE")
    ? ngettext("Only {count} tournament is listed.", "Only {count} tournaments are listed.", events.length)
    : events.length
      ? ""
      : pgettext("tournaments", "There is none yet.");
  setText(byId("tournaments-remark"), refusal ? explain(refusal) : found ? remark : "");
}

function showPlan() {
  fitFields(form);
  const { asksForStages, summary } = FORMATS[fields.format.value];
  fields.stages.disabled = !asksForStages;
  fields.stages.placeholder = asksForStages ? _("Automatic") : "";
  fields.wait.disabled = isOverWeeks();
  fields.wait.placeholder = isOverWeeks() ? _("No limit") : "120";
  setText(byId("tournament-pace"), PACES[fields.pace.value]);
  const terms = describeTerms(termsIn(form));
  // Translators: {terms} is like “Omok · 30 s a move”, and {summary} is whole sentences. Only the full stop is yours.
  setText(byId("tournament-plan"), _("{terms}. {summary}", { terms, summary }));
}

async function create() {
  const name = fields.title.value.trim().replace(/\s+/g, "_");
  const given = ["wait", "pause"].filter((key) => fields[key].value && !fields[key].disabled);
  const options = [
    ...wordsFor(termsIn(form)),
    ...FORMATS[fields.format.value].options(fields.stages.valueAsNumber),
    ...(isOverWeeks() ? ["wait=off"] : []),
    ...given.map((key) => `${key}=${fields[key].valueAsNumber}`),
  ];
  isBusy = true;
  setText(byId("tournament-error"), "");
  try {
    await asAccount((ask) => ask(["TOURNAMENT NEW", name || "-", ...options].join(" ")));
    byId("new-tournament", HTMLDetailsElement).open = false;
    fields.title.value = "";
    go("tournament", name);
  } catch (refusal) {
    setText(byId("tournament-error"), explain(refusal));
  } finally {
    isBusy = false;
  }
}

const optionsFor = (table) => Object.entries(table).map(([value, { title }]) => element("option", { value }, title));

fields.rules.append(...optionsFor(CHOICES));
fields.format.append(...optionsFor(FORMATS));
fields.rules.value = defaultRules();
form.oninput = showPlan;
form.addEventListener(
  "invalid",
  ({ target }) => {
    if (target instanceof Element) target.closest("details").open = true;
  },
  true,
);
onSubmit(form, () => isBusy || requireLogin(_("To hold a tournament, log in"), create));
showPlan();
addLookup("tournaments", () => connection.ask("TOURNAMENT LIST"), show);
setInterval(
  () => currentRoute().name === "tournaments" && !document.hidden && changed({ epoch: state.epoch + 1 }),
  REFRESH_MS,
);
