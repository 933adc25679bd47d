// The ways into a game that several views share: commands, the computer's levels and room links.

import { element } from "./dom.js";
import { complain, dismissNotice } from "./notices.js";
import { addRoute, go, linkTo, redirect } from "./router.js";
import { play } from "./session.js";
import { state } from "./state.js";

const ROOM_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789";
const LINK_TERMS = ["rules", "rounds", "time", "rated"];

let isStarting = false;

export async function start(command) {
  if (isStarting) return; // A double tap.
  isStarting = true;
  dismissNotice();
  await play(command).then(() => go(""), complain);
  isStarting = false;
}

export function botButtons(choose) {
  const button = (label) => element("button", { type: "button", onclick: () => choose(label.toLowerCase()) }, label);
  return element("div", { class: "row" }, ...["Easy", "Medium", "Hard"].map(button));
}

/** Unlike randomUUID, getRandomValues also exists on plain http. */
export function newRoomName() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => ROOM_LETTERS[byte % ROOM_LETTERS.length]).join("");
}

/** The link carries the terms, since a phone often drops the host's connection while they are off sending it. */
export function roomLink(room, terms) {
  return new URL(`${linkTo("room", room)}?${new URLSearchParams(terms)}`, location.href).href;
}

addRoute("room", ({ argument, query }) => {
  const terms = [...new URLSearchParams(query)].filter(([key]) => LINK_TERMS.includes(key));
  redirect(""); // Or a reload would enter the room again.
  if (state.activity === "returning") return;
  start(["JOIN", ...[["room", argument], ...terms].map((pair) => pair.join("="))].join(" "));
});
