// Talk between the two players.

import { ask, on } from "./connection.js";
import { byId, element, onSubmit } from "./dom.js";
import { complain } from "./notices.js";
import { currentSeat } from "./session.js";
import { onChange, state } from "./state.js";

const MAX_MESSAGES = 200;

const log = byId("chat-log");
const form = byId("chat-form");

on({
  TOKEN: () => log.replaceChildren(), // A new pairing. Rematches keep the conversation.
  CHAT([name], text) {
    const attributes = name === currentSeat()?.name ? { class: "own" } : {};
    log.append(element("p", attributes, element("b", {}, name), " ", element("bdi", {}, text)));
    if (log.children.length > MAX_MESSAGES) log.firstChild.remove();
    log.scrollTop = log.scrollHeight;
  },
});

onSubmit(form, () => {
  const input = form.elements.text;
  const text = input.value.trim();
  input.value = "";
  if (!text) return;
  ask(`SAY ${text}`).catch((refusal) => {
    input.value ||= text;
    complain(refusal);
  });
});

onChange(() => {
  byId("chat").hidden = !state.game?.mark;
  for (const control of form.elements) control.disabled = !["playing", "rematch"].includes(state.activity);
});
