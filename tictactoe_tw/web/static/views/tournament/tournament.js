// One tournament: taking part in it, following it and running it.

import { byId, draw, element, setText, shield } from "../../lib/dom.js";
import { addRoute, linkTo, redirect } from "../../lib/router.js";
import { _, ngettext } from "../../lib/words.js";
import { formatOf } from "../../model/formats.js";
import { activityOf, followLobby } from "../../model/lobby.js";
import { joining } from "../../model/openings.js";
import { attend } from "../../model/place.js";
import { followTournament, isOverWeeks, pathOf, stageTitle, takesEntries } from "../../model/tournament.js";
import { connection } from "../../session/session.js";
import { changed, isPlaying, notify, onChange, state } from "../../session/state.js";
import { asAccount, requireLogin } from "../common/account.js";
import { askFirst } from "../common/dialogs.js";
import { explain } from "../common/refusals.js";
import { setLink } from "../common/rows.js";
import { Sharing } from "../common/sharing.js";
import { describePlan } from "../common/wording.js";
import { bracketColumns, firstStageInSight } from "./bracket.js";
import { describeOutlook } from "./outlook.js";
import { describeGame, pairingRow, pairingTitle, rulingOn } from "./pairings.js";
import { crosstable, hasStageColumns, placesTable } from "./standings.js";

const stageChoice = byId("stage-choice", HTMLSelectElement);
const sharing = new Sharing(byId("tournament-link"));
let tournament = null;
let following = null;
let chosenStage = null;
let scrolledToStage = null;
let isBusy = false;
let wasAbsent = false;

const ownRow = () => state.identity && tournament.standings.find(({ name }) => name === state.identity.name);

const isOrganiser = () => tournament.organiser === state.identity?.name;

const isStillIn = (row) => tournament.state !== "over" && !row.withdrawn && !row.eliminated;

async function order(verb, ...words) {
  if (isBusy) return;
  isBusy = true;
  changed();
  const line = ["TOURNAMENT", verb, tournament.name, ...words].join(" ");
  await asAccount((ask) => ask(line)).catch((refusal) => notify(explain(refusal)));
  await following?.refresh();
  isBusy = false;
  changed();
}

/** A question lapses when another tournament is on show, or when this one has started or ended meanwhile. */
function askAboutTournament(title, detail, answers, applies = () => true) {
  const asked = tournament;
  const isSame = () => tournament?.name === asked.name && tournament.state === asked.state;
  askFirst(title, detail, answers, () => isSame() && applies());
}

function askToWithdraw(name) {
  const beforeStart =
    name === state.identity.name ? _("You can enter again before it starts.") : _("There is no way back in.");
  const detail = tournament.state === "open" ? beforeStart : _("Results so far stand. There is no way back in.");
  // Translators: Take a player out of a tournament. It may be the user.
  askAboutTournament(_("Withdraw {name}?", { name }), detail, [[_("Yes, withdraw"), () => order("WITHDRAW", name)]]);
}

function start() {
  const { sure_stages: sure, stage_count: stages, standings } = tournament;
  if (sure >= stages) return order("START");
  askAboutTournament(
    ngettext("Too few players for {count} stage", "Too few players for {count} stages", stages),
    ngettext(
      "With {count} player, pairings may run out after stage {stage}, and it would then end early. For so few, an all-play-all is better.",
      "With {count} players, pairings may run out after stage {stage}, and it would then end early. For so few, an all-play-all is better.",
      standings.length,
      { stage: sure },
    ),
    [[_("Start anyway"), () => order("START")]],
    () => tournament.standings.length === standings.length,
  );
}

function askToStart() {
  if (ownRow()) return start();
  const { name } = tournament;
  const detail = formatOf(tournament).takesLatecomers
    ? _("You have not entered. If you enter later, you miss the stages that have begun.")
    : _("You have not entered, and nobody can enter after the start.");
  askAboutTournament(_("Start without playing yourself?"), detail, [
    [_("Take part first"), () => takePart(name)],
    [_("Start without me"), start],
  ]);
}

function takePart(name) {
  if (isPlaying()) notify(_("Finish your game first."));
  else requireLogin(_("To take part, log in"), () => attend(name));
}

/** Asks the organiser for a result. The question closes if the game changes, so no unseen result is overwritten. */
function askForResult(game, stage) {
  const { first, second } = game;
  const answer = (label, winner) => [label, () => order("RESULT", first, second, winner, `stage=${stage}`)];
  const draw = formatOf(tournament).knocksOut ? [] : [answer(_("A draw"), "draw")];
  const answers = [...[first, second].map((name) => answer(_("{name} won", { name }), name)), ...draw];
  const detail = game.reason
    ? _("Correct the result. Ratings stay as they are.")
    : _("Enter the result of a game that was played elsewhere, such as on a real board. It is not rated.");
  const isAsItWas = () => tournament.stages[stage - 1].some((each) => JSON.stringify(each) === JSON.stringify(game));
  askAboutTournament(pairingTitle(game), detail, answers, isAsItWas);
}

function organisersRuling(game, stage) {
  const ruling = isOrganiser() && rulingOn(tournament, game, stage);
  return ruling ? { ...ruling, run: () => askForResult(game, stage) } : null;
}

function withdrawButton(row) {
  const { name } = row;
  const attributes = {
    class: "quiet remove",
    "aria-label": _("Withdraw {name}", { name }),
    onclick: () => askToWithdraw(name),
  };
  return isOrganiser() && isStillIn(row) && element("button", attributes, "×");
}

function showControls() {
  const own = ownRow();
  const isHere = state.tournament === tournament.name;
  const isOn = tournament.state !== "over";
  const [headline, detail] = describeOutlook(tournament, own, isHere, isOrganiser(), activityOf);
  setText(byId("outlook-headline"), headline);
  setText(byId("outlook-detail"), detail);
  // Translators: “Play here” has the user's tournament games open in this tab. “Take part” enters the tournament.
  setText(byId("enter"), own ? _("Play here") : _("Take part"));
  byId("enter").classList.toggle("primary", !isOrganiser());
  const isShown = {
    enter: !isHere && (own ? isStillIn(own) : takesEntries(tournament)),
    withdraw: own && isStillIn(own),
    "start-tournament": isOrganiser() && tournament.state === "open",
    "end-tournament": isOrganiser() && isOn,
  };
  for (const [id, shown] of Object.entries(isShown)) {
    if (byId(id).hidden === Boolean(shown)) shield(byId(id).parentNode); // Its neighbours move.
    byId(id).hidden = !shown;
  }
  byId("start-tournament", HTMLButtonElement).disabled = isBusy || tournament.standings.length < 2;
  byId("tournament-invitation").hidden = !takesEntries(tournament) || (tournament.state !== "open" && !isOrganiser());
}

function showBracket(stage) {
  const space = byId("bracket");
  const ownName = state.identity?.name;
  const { bracket, stages, standings } = tournament;
  space.hidden = !bracket.length;
  draw(space, [bracket, stages, standings.map(({ name }) => name), stage, ownName], () => {
    shield(space);
    return bracketColumns(tournament, firstStageInSight(tournament, stage), { ownName, hasLinks: true });
  });
  // A phone has room for three columns, so the stage comes into view, but only once, as the user may scroll on.
  const column = space.querySelector(`[data-stage="${stage}"]`);
  if (!(column instanceof HTMLElement) || !space.offsetParent || scrolledToStage === stage) return;
  space.scrollLeft = column.offsetLeft - column.offsetWidth;
  scrolledToStage = stage;
}

function showTables() {
  const { knocksOut } = formatOf(tournament);
  const { stages, standings } = tournament;
  const stage = Math.min(chosenStage ?? tournament.stage, stages.length);
  const games = stages[stage - 1] ?? [];
  const seenBy = [tournament.state, state.identity?.name];
  byId("tournament-stage").hidden = byId("tournament-results").hidden = !stages.length;
  byId("tournament-field").hidden = !standings.length;
  setText(byId("places-title"), stages.length ? _("Standings") : _("Players"));
  byId("tournament").classList.toggle("over", tournament.state === "over" && !knocksOut);
  byId("crosstable-title").hidden = byId("crosstable").parentElement.hidden = knocksOut;
  byId("stages-key").hidden = knocksOut || !hasStageColumns(tournament);
  const titles = stages.map((_games, index) => stageTitle(tournament, index + 1));
  draw(stageChoice, titles, () => titles.map((title) => element("option", {}, title)));
  stageChoice.selectedIndex = stage - 1;
  showBracket(stage);
  const descriptions = games.map((game) => describeGame(tournament, game));
  draw(byId("pairings"), [games, descriptions, stage, tournament.stage, seenBy], () => {
    shield(byId("pairings")); // Another game may now be under the finger.
    return games.map((game) => pairingRow(tournament, game, organisersRuling(game, stage)));
  });
  draw(byId("places"), [standings, stages.length, seenBy], () =>
    placesTable(tournament, standings, state.identity?.name, withdrawButton),
  );
  draw(byId("crosstable"), [standings, stages], () => (knocksOut ? [] : crosstable(tournament)));
}

function show() {
  const name = tournament?.name;
  setText(byId("tournament-name"), name ?? _("Finding the tournament…"));
  setText(byId("tournament-terms"), tournament ? describePlan(tournament) : "");
  setText(byId("tournament-command"), name ? joining(`tournament=${name}`, tournament) : "");
  sharing.show(name ? linkTo("tournament", name) : null);
  setLink(byId("to-projector"), name && `projector#${encodeURIComponent(name)}`);
  setLink(byId("standings-csv"), name && `${pathOf(name)}/standings.csv`);
  setLink(byId("games-sgf"), name && `${pathOf(name)}/games.sgf`);
  byId("tournament").classList.toggle("unknown", !tournament);
  if (!tournament) return;
  showControls();
  showTables();
}

/**
 * Makes an absent entrant present while they look at this page. The server may be slow to see that their other tab is
 * asleep, so this is checked at each answer. It acts only once for each absence, in case the server refuses.
 */
function stepInIfAbsent() {
  const own = ownRow();
  const isFree = !state.tournament && !state.wish && !isPlaying();
  const isAbsent = Boolean(own) && !own.present && isStillIn(own);
  if (isAbsent && isFree && !wasAbsent) attend(tournament.name);
  wasAbsent = isAbsent && (isFree || wasAbsent);
}

addRoute("tournament", ({ argument }) => {
  following = followTournament(argument, (found) => {
    if (!found) {
      redirect("tournaments");
      return notify(_("No tournament has that name."));
    }
    const isArrival = !tournament;
    tournament = found;
    if (isArrival || (connection.isReady && !document.hidden)) stepInIfAbsent();
    changed();
  });
  return () => {
    following.stop();
    tournament = following = chosenStage = scrolledToStage = null;
    wasAbsent = false;
  };
});

onChange(show);

followLobby(() => tournament?.state === "running" && isOverWeeks(tournament) && state.tournament === tournament.name);

const refresh = () => following?.refresh();
connection.on({ ENTERED: refresh, PAIRING: refresh, SITOUT: refresh, FINAL: refresh, WITHDRAWN: refresh });

byId("enter").onclick = () => takePart(tournament.name);
byId("withdraw").onclick = () => askToWithdraw(state.identity.name);
byId("start-tournament").onclick = askToStart;
byId("end-tournament").onclick = () =>
  askAboutTournament(
    _("End the tournament?"),
    _("It ends with the results so far. Games that are still on are played out, but no longer count for it."),
    [[_("Yes, end it"), () => order("END")]],
  );
stageChoice.onchange = () => {
  chosenStage = stageChoice.selectedIndex + 1 === tournament.stage ? null : stageChoice.selectedIndex + 1;
  changed();
};
