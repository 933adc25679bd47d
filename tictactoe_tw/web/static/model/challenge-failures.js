// Why a challenge that the user made or accepted led to no game.

import { _ } from "../lib/words.js";

const OF_MAKING = {
  declined: (name) => _("{name} did not take up your challenge.", { name }),
  "not-found": (name) => _("{name} is not here just now.", { name }),
  state: (name) =>
    _("{name} is in a game or a tournament, or you are waiting or playing in another tab or device.", { name }),
  "slow-down": (name) => _("You have challenged {name} three times. Wait a minute before the next.", { name }),
  muted: () => _("You are muted, so you cannot challenge anyone."),
  auth: () => _("Log in to challenge someone."),
};

const hasEnded = (name) => _("The challenge from {name} has ended.", { name });

const OF_ACCEPTING = {
  declined: hasEnded,
  "not-found": hasEnded,
  state: () => _("This account is waiting or playing in another tab or device."),
};

export function explainFailedChallenge({ opponent: name, isAccepting }, cause) {
  const explain = (isAccepting ? OF_ACCEPTING : OF_MAKING)[cause];
  // Translators: The terms are a game's settings, such as its rules and its clock.
  return explain?.(name) ?? _("The server refused a game with {name} on those terms.", { name });
}
