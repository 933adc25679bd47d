// Choosing a game and an opponent.

import { Board } from "../board/board.js";
import { byId, element, onSubmit, setText } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { thisBrowser } from "../lib/storage.js";
import { positionAfter, RULE_SETS, usesStones } from "../model/rules.js";
import { notify, onChange } from "../model/state.js";
import { CLUB_TERMS, defaultRules, gameTerms, secondsOf } from "../model/terms.js";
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

const choice = () => form.elements.rules.value;

export const chosenRules = () => (choice() === "club" ? CLUB_TERMS.rules : choice());

const allowsSwap2 = () => !["tictactoe", "renju"].includes(choice());

/** What is filled in counts over the club's terms, and a game clock over seconds a move. */
export function chosenTerms() {
  const number = (name) => form.elements[name].valueAsNumber || null;
  const club = choice() === "club" ? CLUB_TERMS : {};
  const clock = number("minutes") && `${number("minutes")}+${number("increment") ?? 0}`;
  return gameTerms({
    rules: chosenRules(),
    rounds: number("rounds"),
    time: clock ? null : number("time"),
    clock: clock ?? (number("time") ? null : club.clock),
    opening: allowsSwap2() && form.elements.opening.checked ? "swap2" : club.opening,
    rated: form.elements.rated.checked ? null : "no",
  });
}

function describeChoice(terms) {
  const [minutes, increment] = terms.clock?.split("+") ?? [];
  const time = minutes ? `${minutes} minutes, plus ${increment} s a move` : `${secondsOf(terms)} seconds a move`;
  const goal = terms.opening ? "Five in a row, after a Swap2 opening." : RULE_SETS[terms.rules].goal;
  return `${goal} You get ${time}. ${describeRating(terms)}`;
}

function startIfValid(more) {
  if (form.reportValidity()) start({ ...chosenTerms(), ...more });
}

function showChoice() {
  const { size } = RULE_SETS[chosenRules()];
  const middle = (size + 1) / 2;
  const moves = (usesStones(size) ? SAMPLE_STONES : SAMPLE_MARKS).map((point) => point.map((at) => at + middle));
  if (!byId("home").hidden) preview.show(positionAfter(size, moves));
  const terms = chosenTerms();
  setText(byId("goal"), describeChoice(terms));
  form.elements.opening.disabled = !allowsSwap2() || choice() === "club";
  form.elements.time.placeholder = secondsOf({ rules: terms.rules });
}

for (const [value, { title, size }] of Object.entries({ ...RULE_SETS, club: { title: "Club rules" } })) {
  const radio = element("input", { type: "radio", name: "rules", value, class: "unseen" });
  radio.defaultChecked = value === defaultRules();
  const text = [element("b", {}, title), element("small", {}, size ? `${size} × ${size}` : "Swap2, 10+10")];
  byId("rule-sets").append(element("label", {}, radio, ...text));
}
form.elements.rules.value = thisBrowser.get("rules"); // Radio buttons ignore a value that none of them has.

onChange(showChoice);
form.oninput = () => {
  thisBrowser.set("rules", choice());
  showChoice();
};
// The browser cannot point at a wrong value while it is folded away.
form.addEventListener("invalid", () => (byId("more-terms").open = true), true);
onSubmit(form, () => startIfValid());
byId("invite").onclick = () => startIfValid({ room: newRoomName() });
byId("home-bots").append(botButtons((level) => startIfValid({ level })));
onSubmit(byId("room-form"), ({ target, submitter }) => {
  const room = target.elements.room.value.trim();
  if (!/^\S+$/.test(room)) notify("A room's name is one word, with no spaces.");
  else if (submitter?.value === "watch") go("watch", "", { room });
  else startIfValid({ room, isReusable: true });
});
