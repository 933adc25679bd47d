// The banners above the views.

import { byId, setText } from "./dom.js";
import { currentRoute } from "./router.js";
import { onChange, state } from "./state.js";
import { explain } from "./wording.js";

const TROUBLES = {
  lost: "No connection to the server. Reconnecting…",
  full: "The server is full. Trying again…",
};

export function notify(text, actionLabel = "", action = null) {
  byId("notice-text").textContent = text;
  Object.assign(byId("notice-action"), {
    textContent: actionLabel,
    hidden: !action,
    onclick() {
      dismissNotice();
      action();
    },
  });
  byId("notice").hidden = false;
}

export function dismissNotice() {
  byId("notice").hidden = true;
}

export function complain(refusal) {
  if (refusal.code !== "offline") notify(explain(refusal)); // That one has a banner of its own.
}

byId("notice-close").onclick = dismissNotice;

onChange(() => {
  byId("link-banner").hidden = !state.trouble;
  setText(byId("link-banner"), TROUBLES[state.trouble] ?? "");
  const reminder = {
    waiting: "You are waiting for an opponent.",
    playing: state.game?.phase === "turn" ? "It is your move." : "Your game is still on.",
  }[state.activity];
  byId("game-banner").hidden = !reminder || currentRoute().name === "play";
  setText(byId("game-banner-text"), reminder ?? "");
});
