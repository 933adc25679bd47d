// Addresses look like #/name/argument?query, so that every view can be linked to under any path.

import { changed } from "./state.js";

const visitors = new Map();
let route = { name: "play" };

export const currentRoute = () => route;

export const linkTo = (name, argument) => `#/${name}${argument ? `/${encodeURIComponent(argument)}` : ""}`;

/** `visit` gets the route, and may return what to do on leaving it. */
export function addRoute(name, visit) {
  visitors.set(name, visit);
}

export function go(name, argument) {
  if ((location.hash || "#/") !== linkTo(name, argument)) history.pushState(null, "", linkTo(name, argument));
  followAddress();
}

/** Like go(), for an address that the Back button should not return to. */
export function redirect(name, argument) {
  history.replaceState(null, "", linkTo(name, argument));
  followAddress();
}

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function followAddress() {
  const [, name, argument, query] = location.hash.match(/^#\/(\w*)\/?([^?]*)\??(.*)/) ?? ["", "", "", ""];
  route.onLeave?.();
  const next = { name: visitors.has(name) ? name : "play", argument: decoded(argument), query };
  route = next;
  next.onLeave = visitors.get(next.name)(next);
  changed();
}

addEventListener("hashchange", followAddress);
