// Starts the page, and decides which view is on show.

import "./game.js"; // First, so that the views' own listeners find the game up to date.
import "./account-view.js";
import "./chat-view.js";
import "./home-view.js";
import "./records-view.js";
import "./waiting-view.js";
import { byId } from "./dom.js";
import { refreshListings } from "./live-view.js";
import { isReplayLoaded } from "./replay-view.js";
import { addRoute, currentRoute, followAddress } from "./router.js";
import { startSession } from "./session.js";
import { onChange, state } from "./state.js";
import { focusBoard } from "./table-view.js";

const TITLE = document.title;

let viewShown = null;
let gameShown = null;

function chooseView() {
  const { name } = currentRoute();
  if (name === "watch") return state.game && !state.game.mark ? "table" : "loading";
  if (name === "replay") return isReplayLoaded() ? "replay" : "loading";
  if (name !== "play") return name;
  if (state.game?.mark) return "table";
  return { waiting: "waiting", returning: "loading" }[state.activity] ?? "home";
}

function showView(view) {
  for (const section of document.querySelectorAll(".view")) section.hidden = section.id !== view;
  // Whatever had the focus has just been hidden.
  if (viewShown) byId(view).querySelector("h1").focus({ preventScroll: true });
  viewShown = view;
  scrollTo(0, 0);
  refreshListings();
}

onChange(() => {
  const view = chooseView();
  if (view !== viewShown) showView(view);
  const game = view === "table" && state.game.mark ? state.game : null;
  if (game && game !== gameShown) {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close(); // The clock is running.
    focusBoard();
  }
  gameShown = game;
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.dataset.routes.split(" ").includes(currentRoute().name) && "page");
  }
  document.title = state.game?.phase === "turn" ? `Your move · ${TITLE}` : TITLE;
});

for (const control of document.querySelectorAll("[data-closes]")) {
  control.addEventListener("click", () => control.closest("dialog").close());
}

// A finished game stays on show until the user looks at something else.
addRoute("play", () => () => {
  if (state.activity === "lobby") state.game = null;
});

startSession();
followAddress();
