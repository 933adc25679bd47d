// Starts the page, and decides which view is on show.

import "./lib/stand-ins.js";
import "./session/nickname.js"; // Its step must come before those that lead to a table.
import { byId, setShown, setText } from "./lib/dom.js";
import { addRoute, currentRoute, followAddress, go, onNavigate, redirect } from "./lib/router.js";
import { _ } from "./lib/words.js";
import { recallInvitation } from "./model/invitation.js";
import { recallPlace } from "./model/place.js";
import "./model/review.js"; // It notes the user's side of each game, for a replay that is loaded later.
import { onLogOut, recallIdentity } from "./session/identity.js";
import "./session/reachable.js";
import { startSession } from "./session/session.js";
import { changed, isPlaying, onChange, state } from "./session/state.js";
import "./views/common/account.js";
import { closeDialogs } from "./views/common/dialogs.js";
import "./views/common/heights.js";
import "./views/common/language.js";
import { addRouteOnDemand, isViewMissing } from "./views/common/on-demand.js";
import "./views/moderation/report.js";
import "./views/people/challenged.js";
import "./views/people/here.js";
import "./views/people/nickname.js";
import "./views/play/admission.js";
import "./views/play/chat.js";
import "./views/play/home.js";
import "./views/play/live.js";
import "./views/common/notices.js";
import "./views/play/signals.js";
import "./views/play/staying.js";
import { focusBoard } from "./views/play/table.js";
import "./views/tournament/reminders.js";
import "./views/tournament/returning.js";
import "./views/play/waiting.js";

let viewShown = null;
let gameBegun = null;
let replay = null;

function chooseView() {
  const { name } = currentRoute();
  if (isViewMissing()) return "loading";
  if (name === "watch") return state.watched ? "table" : "loading";
  if (name === "replay") return replay.isReplayLoaded() ? "replay" : "loading";
  if (name === "room") return "loading";
  if (name !== "play") return name;
  if (state.game) return "table";
  if (state.seat) return "loading";
  return state.wish ? "waiting" : "home";
}

function showView(view) {
  for (const section of document.querySelectorAll(".view")) setShown(section, section.id === view);
  document.body.dataset.view = view;
  // The first view needs no focusing or scrolling, and either would force a layout before it has been drawn.
  if (viewShown) {
    byId(view).querySelector("h1").focus({ preventScroll: true }); // Whatever had the focus has just been hidden.
    scrollTo(0, 0);
  }
  viewShown = view;
  changed();
}

function describeLoading() {
  if (isViewMissing()) return _("Loading…");
  const { room } = currentRoute().query;
  return room ? _("Waiting for a game in {room}…", { room }) : _("Finding the game…");
}

function showPage() {
  const hasBegun = isPlaying() && state.game.id !== gameBegun;
  if (hasBegun) {
    gameBegun = state.game.id;
    closeDialogs(); // The clock is running.
    go("");
    if (viewShown === "table") scrollTo(0, 0); // The user may have been down at the last game's chat.
  }
  setText(byId("loading-title"), describeLoading());
  if (chooseView() !== viewShown) showView(chooseView());
  if (hasBegun) queueMicrotask(focusBoard);
  setShown(byId("to-moderate"), state.isModerator);
  document.body.classList.toggle("of-moderator", Boolean(state.isModerator));
  for (const link of document.querySelector("nav").querySelectorAll("a")) {
    link.setAttribute("aria-current", link.dataset.routes.split(" ").includes(currentRoute().name) && "page");
  }
}

onLogOut(() => {
  closeDialogs();
  byId("announcer").replaceChildren();
  for (const id of ["chat-form", "room-form", "find-form"]) byId(id, HTMLFormElement).reset();
  if (!["watch", "tournament"].includes(currentRoute().name)) redirect("");
});

addRoute("play");
addRouteOnDemand("leaders", () => import("./views/records/leaders.js"));
addRouteOnDemand("moderate", () => import("./views/moderation/moderate.js"));
addRouteOnDemand("player", () => import("./views/records/player.js"));
addRouteOnDemand("replay", async () => {
  replay = await import("./views/records/replay.js");
});
addRouteOnDemand("tournament", () => import("./views/tournament/tournament.js"));
addRouteOnDemand("tournaments", () => import("./views/tournament/tournaments.js"));
onNavigate(changed);

await recallIdentity();
await recallPlace();
recallInvitation();
onChange(showPage);
startSession();
addEventListener("hashchange", followAddress);
followAddress();
