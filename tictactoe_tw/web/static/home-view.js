// Choosing a game and an opponent.

import { Board } from "./board.js";
import { byId, element, onSubmit } from "./dom.js";
import { positionAfter, RULE_SETS, usesStones } from "./rules.js";
import { botButtons, newRoomName, start } from "./starting.js";
import { thisBrowser } from "./storage.js";

// Moves for the picture of each board, counted from its centre.
const SAMPLE_MARKS = [[0, 0], [-1, 0], [-1, 1], [1, -1], [1, 1], [0, 1]];
const SAMPLE_STONES = [
  [0, 0], [-1, 0], [-1, 1], [1, -1], [0, 1], [0, -1], [1, 1], [-2, 1], [-3, 2], [2, 1], [-1, -1], [2, 2],
  [1, 2], [2, -1], [2, 0], [1, -2], [0, 2],
];

const form = byId("terms");
const preview = new Board(byId("preview"));

export const chosenRules = () => form.elements.rules.value;

function termWords() {
  const numbers = ["rounds", "time"].filter((name) => form.elements[name].value);
  return [chosenRules(), ...numbers.map((name) => `${name}=${form.elements[name].valueAsNumber}`)].join(" ");
}

const joinWords = () => `JOIN ${termWords()}${form.elements.rated.checked ? "" : " rated=no"}`;

function startIfValid(command) {
  if (form.reportValidity()) start(command);
}

function showChoice() {
  const { size, goal } = RULE_SETS[chosenRules()];
  const middle = (size + 1) / 2;
  const moves = (usesStones(size) ? SAMPLE_STONES : SAMPLE_MARKS).map((point) => point.map((at) => at + middle));
  preview.show(positionAfter(size, moves));
  byId("goal").textContent = goal;
}

for (const [value, { title, size }] of Object.entries(RULE_SETS)) {
  const radio = element("input", { type: "radio", name: "rules", value, class: "unseen" });
  const text = [element("b", {}, title), element("small", {}, `${size} × ${size}`)];
  byId("rule-sets").append(element("label", {}, radio, ...text));
}
form.elements.rules.value = document.documentElement.dataset.rules; // The server fills in its --rules.
form.elements.rules.value = thisBrowser.get("rules"); // Radio buttons ignore a value that none of them has.
showChoice();

byId("rule-sets").onchange = () => {
  thisBrowser.set("rules", chosenRules());
  showChoice();
};
// The browser cannot point at a wrong value while it is folded away.
form.addEventListener("invalid", () => (byId("more-terms").open = true), true);
onSubmit(form, () => start(joinWords()));
byId("invite").onclick = () => startIfValid(`${joinWords()} room=${newRoomName()}`);
byId("home-bots").append(botButtons((level) => startIfValid(`BOT ${level} ${termWords()}`)));
onSubmit(byId("room-form"), ({ target }) => start(`JOIN room=${target.elements.room.value}`));
