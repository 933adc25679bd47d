// The fields in which terms are chosen, for a game and for a tournament.

import { RULE_SETS } from "../../model/rules.js";
import { CLUB_TERMS, gameTerms, secondsOf } from "../../model/terms.js";

export const CHOICES = { ...RULE_SETS, club: { title: "Club rules" } };

const allowsSwap2 = (choice) => !["tictactoe", "renju"].includes(choice);

/** What is filled in counts over the club's terms, and a game clock over seconds a move. */
export function termsIn({ elements: fields }) {
  const number = (name) => fields[name].valueAsNumber || null;
  const choice = fields.rules.value;
  const club = choice === "club" ? CLUB_TERMS : {};
  const clock = number("minutes") && `${number("minutes")}+${number("increment") ?? 0}`;
  return gameTerms({
    rules: club.rules ?? choice,
    rounds: number("rounds"),
    time: clock ? null : number("time"),
    clock: clock ?? (number("time") ? null : club.clock),
    opening: allowsSwap2(choice) && fields.opening.checked ? "swap2" : club.opening,
    rated: fields.rated.checked ? null : "no",
  });
}

/** To the game that is chosen. */
export function fitFields(form) {
  const { rules, opening, time } = form.elements;
  opening.disabled = !allowsSwap2(rules.value) || rules.value === "club";
  time.placeholder = secondsOf({ rules: termsIn(form).rules, time: null });
}
