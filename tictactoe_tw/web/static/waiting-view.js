// Waiting for an opponent, or for the friend who has the room's link.

import { on } from "./connection.js";
import { announce, byId, setText } from "./dom.js";
import { complain } from "./notices.js";
import { joinCommand, leave } from "./session.js";
import { botButtons, roomLink, start } from "./starting.js";
import { changed, onChange, state } from "./state.js";
import { describeTerms } from "./wording.js";

/** `terms` is null while every table is taken: BUSY does not repeat them. */
function wait(terms) {
  Object.assign(state, { activity: "waiting", waiting: terms, game: null });
  byId("copy-link").textContent = "Copy";
  changed();
}

on({
  WAIT: ([rules, rounds, time]) => wait({ rules, rounds, time }),
  BUSY: ([what]) => what === "tables" && wait(null),
});

onChange(() => {
  if (state.activity !== "waiting") return;
  const terms = state.waiting;
  const room = joinCommand().match(/ room=(\S+)/)?.[1];
  const title = room ? "Waiting for your friend" : "Looking for an opponent";
  setText(byId("waiting-title"), terms ? title : "Every table is taken");
  const text = terms ? describeTerms(terms.rules, terms.rounds, terms.time) : "Stay, and you play when one is free.";
  setText(byId("waiting-terms"), text);
  byId("waiting-bots").hidden = !terms;
  byId("invitation").hidden = !room;
  if (!room) return;
  // Only what was asked for goes into the link: WAIT rounds the seconds, and the rest is the same by default.
  const asked = [...joinCommand().matchAll(/ (rounds|time|rated)=(\S+)/g)].map(([, key, value]) => [key, value]);
  byId("room-link").value = roomLink(room, terms ? [["rules", terms.rules], ...asked] : []);
  setText(byId("room-command"), `JOIN room=${room}`);
});

byId("room-link").onfocus = ({ target }) => target.select();
byId("copy-link").onclick = async ({ target }) => {
  const link = byId("room-link");
  link.select();
  // navigator.clipboard is missing on plain http, which is how a LAN reaches the server.
  const isCopied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
  if (isCopied || document.execCommand("copy")) {
    target.textContent = "Copied";
    announce("Link copied.");
  }
};
byId("waiting-bots").append(botButtons((level) => start(`BOT ${level}`)));
byId("stop-waiting").onclick = () => leave().catch(complain);
