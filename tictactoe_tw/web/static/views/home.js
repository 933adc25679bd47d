// Choosing a game and an opponent.

import { Board } from "../board/board.js";
import { byId, element, onSubmit, setText } from "../lib/dom.js";
import { thisBrowser } from "../lib/storage.js";
import { positionAfter, RULE_SETS, usesStones } from "../model/rules.js";
import { notify, onChange } from "../model/state.js";
import { defaultRules, gameTerms, secondsOf } from "../model/terms.js";
import { botButtons, newRoomName, start } from "./starting.js";
import { describeRating } from "./wording.js";

// Moves for the picture of each board, counted from its centre.
const SAMPLE_MARKS = [[0, 0], [-1, 0], [-1, 1], [1, -1], [1, 1], [0, 1]];
const SAMPLE_STONES = [
  [0, 0], [-1, 0], [-1, 1], [1, -1], [0, 1], [0, -1], [1, 1], [-2, 1], [-3, 2], [2, 1], [-1, -1], [2, 2],
  [1, 2], [2, -1], [2, 0], [1, -2], [0, 2],
];

const form = byId("terms");
const preview = new Board(byId("preview"));

export const chosenRules = () => form.elements.rules.value;

function chosenTerms() {
  const number = (name) => form.elements[name].valueAsNumber || null;
  const rated = form.elements.rated.checked ? null : "no";
  return gameTerms({ rules: chosenRules(), rounds: number("rounds"), time: number("time"), rated });
}

function startIfValid(more) {
  if (form.reportValidity()) start({ ...chosenTerms(), ...more });
}

function showChoice() {
  const { size, goal } = RULE_SETS[chosenRules()];
  const middle = (size + 1) / 2;
  const moves = (usesStones(size) ? SAMPLE_STONES : SAMPLE_MARKS).map((point) => point.map((at) => at + middle));
  if (!byId("home").hidden) preview.show(positionAfter(size, moves));
  const terms = chosenTerms();
  setText(byId("goal"), `${goal} You get ${secondsOf(terms)} seconds a move. ${describeRating(terms)}`);
  form.elements.time.placeholder = secondsOf({ rules: terms.rules });
}

for (const [value, { title, size }] of Object.entries(RULE_SETS)) {
  const radio = element("input", { type: "radio", name: "rules", value, class: "unseen" });
  radio.defaultChecked = value === defaultRules();
  const text = [element("b", {}, title), element("small", {}, `${size} × ${size}`)];
  byId("rule-sets").append(element("label", {}, radio, ...text));
}
form.elements.rules.value = thisBrowser.get("rules"); // Radio buttons ignore a value that none of them has.

onChange(showChoice);
form.oninput = () => {
  thisBrowser.set("rules", chosenRules());
  showChoice();
};
// The browser cannot point at a wrong value while it is folded away.
form.addEventListener("invalid", () => (byId("more-terms").open = true), true);
onSubmit(form, () => startIfValid());
byId("invite").onclick = () => startIfValid({ room: newRoomName() });
byId("home-bots").append(botButtons((level) => startIfValid({ level })));
onSubmit(byId("room-form"), ({ target }) => {
  const room = target.elements.room.value.trim();
  if (/^\S+$/.test(room)) startIfValid({ room, isReusable: true });
  else notify("A room's name is one word, with no spaces.");
});
