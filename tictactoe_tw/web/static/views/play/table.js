// The game being played or watched. Each button has a slot of its own, which it keeps whatever happens.

import { Board, describePoint } from "../../board/board.js";
import { Players } from "../../board/players.js";
import { announce, byId, draw, element, setShown, setText, shield } from "../../lib/dom.js";
import { addRoute, currentRoute, linkTo, redirect } from "../../lib/router.js";
import { _, pgettext } from "../../lib/words.js";
import { secondsUntil } from "../../model/game.js";
import { hasTakebacks, mayAskForTakeback, offerToAnswer } from "../../model/offers.js";
import { labelOfChoice, openingOf, stepOf } from "../../model/openings.js";
import { goHome, isSeatedAsGuest, wishFor } from "../../model/place.js";
import { askForRematch, choose, isAgainstComputer, leaveGame, negotiate, playMove } from "../../model/playing.js";
import { markName, nextStone, otherMark, stonesOn, titleOf, usesStones } from "../../model/rules.js";
import { watch } from "../../model/watching.js";
import { changed, isPlaying, onChange, state } from "../../session/state.js";
import { askFirst, openDialog } from "../common/dialogs.js";
import { setLink } from "../common/rows.js";
import { describeTime } from "../common/wording.js";
import { showOffer } from "./offer.js";
import { showRemark } from "./remark.js";
import { describeStatus, describeWait } from "./status.js";

const board = new Board(byId("board"), playMove, changed);
const players = new Players(byId("players"));
let announced = null;

export const focusBoard = () => board.focus();

export const gameOnShow = () => (currentRoute().name === "watch" ? state.watched : state.game);

const choicesIn = (game) => (game.isOwnTurn && !game.recap ? game.choices : []);

const mustChoose = (game) => choicesIn(game).length > 0 && Boolean(stepOf(game).mustChoose);

function showChoices(game) {
  const choices = choicesIn(game).map((word) => [word, labelOfChoice(game, word)]);
  setShown(byId("choices"), choices.length);
  draw(byId("choices"), choices, () => {
    shield(byId("choices"));
    return choices.map(([word, label]) => element("button", { onclick: () => choose(word) }, label));
  });
}

function showActions(game) {
  const isOn = Boolean(game.mark) && !game.result;
  const isChoosing = choicesIn(game).length > 0;
  const canAbort = !game.hasMoved && !game.tournament;
  const isShown = {
    place: isOn && !mustChoose(game) && usesStones(game.size),
    abort: isOn && !isChoosing && canAbort,
    draw: isOn && !isChoosing && !canAbort,
    resign: isOn && !isChoosing,
    undo: isOn && hasTakebacks(game),
    rematch: game.mark && game.result && !game.tournament,
    "to-tournament": game.mark && game.result && game.tournament,
    review: game.result,
    "new-game": game.mark && game.result && !game.tournament,
    "stop-watching": !game.mark,
    "to-chat": game.mark && state.allowsChat,
  };
  for (const [id, shown] of Object.entries(isShown)) setShown(byId(id), shown);
  // Translators: Buttons. To offer a point is to propose it as one of ten for the fifth stone.
  setText(byId("place"), stepOf(game).namesPoints ? _("Offer point") : _("Place stone"));
  byId("place", HTMLButtonElement).disabled = !board.aim;
  // While the opponent's offer stands, the same command would accept it.
  const isNegotiating = Boolean(game.negotiation || offerToAnswer(game));
  byId("draw", HTMLButtonElement).disabled = isNegotiating || !game.mayOffer;
  byId("undo", HTMLButtonElement).disabled = isNegotiating || !mayAskForTakeback(game);
  setText(
    byId("draw"),
    game.rounds > 1
      ? pgettext("button that offers a draw", "Draw round")
      : pgettext("button that offers a draw", "Draw"),
  );
  const isOpen = isAgainstComputer(game) || (game.wasAskedAgain && game.phase !== "closed");
  byId("rematch", HTMLButtonElement).disabled = !isOpen || Boolean(game.wantsRematch);
  byId("review", HTMLAnchorElement).href = linkTo("replay", game.id, { review: "yes" });
  setLink(byId("watch-link"), game.mark && linkTo("watch", game.id));
  byId("watch-link").classList.toggle("lapsed", !isOn);
}

function showClocks() {
  const game = gameOnShow();
  if (!game) return;
  const seconds = secondsUntil(game.deadline);
  const running = game.phase === "moving" && !game.recap ? { [game.mover]: seconds } : {};
  setText(byId("countdown"), describeWait(game, seconds));
  players.showClocks({ ...(game.clock && game.clocks), ...running });
  // While both players stay, the time keeps restarting, so a countdown is shown only once half of it has gone.
  const isCountingDown = game.phase === "asking" && !isAgainstComputer(game) && seconds <= game.secondsToAnswer / 2;
  setText(byId("rematch-clock"), isCountingDown ? `(${seconds})` : "");
}

function describeTable(game, round) {
  const terms = [
    game.tournament &&
      (game.isUncounted ? _("Not counted for {tournament}", { tournament: game.tournament }) : game.tournament),
    game.isRated !== undefined && (game.isRated ? _("Rated") : _("Unrated")),
    game.rounds > 1 && _("Round {round} of {rounds}", { round, rounds: game.rounds }),
    game.seconds && describeTime({ ...game, time: game.seconds }),
    openingOf(game).title,
  ];
  return terms.filter(Boolean).join(" · ");
}

function describeLastMove({ position, names, mark, step, size }) {
  const mover = otherMark(nextStone(position));
  const point = describePoint(position.last);
  // Translators: A screen reader says where the user has moved, such as "row 3, column 4".
  if (!step && mover === mark) return _("You: {point}.", { point });
  // Translators: A screen reader says who has moved, by name or by colour, and where.
  return _("{mover}: {point}.", { mover: step ? markName(mover, size) : names[mover], point });
}

function announceMove(game) {
  const moment = `${game.id} ${game.round} ${stonesOn(game.position)}`;
  if (moment !== announced && game.position.last) announce(describeLastMove(game));
  announced = moment;
}

/** If `redraw` takes away the button that has the keyboard's focus, the board gets it. */
function keepingFocus(redraw) {
  const focused = document.activeElement.closest("#table .actions, #offer") && document.activeElement;
  redraw();
  if (focused && (!focused.isConnected || focused.matches(":disabled") || focused.closest("[hidden]"))) board.focus();
}

function show(game) {
  const { position, names, scores, round, mark } = game.recap ?? game;
  const isDue = game.isOwnTurn && !game.recap && !game.pending && !game.order;
  const canMove = isDue && !mustChoose(game);
  const points = { pending: game.pending?.point, refused: game.refusal?.point, allowed: canMove && game.points };
  const candidates = game.recap ? [] : game.candidates;
  board.show(position, canMove ? nextStone(position) : null, { ...points, candidates });
  const mover = game.phase === "moving" && !game.recap ? game.mover : null;
  const isInOpening = Boolean(game.step) && !game.recap;
  const colours = openingOf(game).hasInterimColours ? { isInterim: isInOpening } : { isUnsettled: isInOpening };
  const hasRounds = game.rounds > 1 || round > 1;
  players.show({ size: game.size, names, scores: hasRounds && scores, own: mark, mover, ...colours });
  setText(byId("table-title"), titleOf(game.rules));
  setText(byId("table-terms"), describeTable(game, round));
  const [headline, detail] = describeStatus(game, board.aim);
  setText(byId("headline"), headline);
  setText(byId("detail"), detail);
  byId("status").dataset.tone = game.result?.verdict ?? (isDue ? "turn" : "");
  keepingFocus(() => {
    showActions(game);
    showChoices(game);
    showOffer(game);
  });
  showRemark(game);
  showClocks();
  if (!byId("table").hidden) announceMove(game);
}

function clear() {
  board.clear();
  players.clear();
  showOffer(null);
  showRemark(null);
  for (const id of ["table-terms", "headline", "detail", "countdown"]) setText(byId(id), "");
  for (const id of ["watch-link", "review"]) setLink(byId(id), null);
  byId("status").dataset.tone = "";
}

function rematch() {
  if (!isSeatedAsGuest()) return askForRematch();
  const { game, seat, identity } = state;
  if (isAgainstComputer(game)) return wishFor(seat.wish);
  askFirst(
    _("Play the rematch as a guest?"),
    _("You sat down here as {guest}, so a rematch is unrated. To play as {account}, begin a new game.", {
      guest: seat.name,
      account: identity.name,
    }),
    [
      [_("Rematch as a guest"), askForRematch],
      [_("New game"), goHome],
    ],
    () => state.game === game && game.phase !== "closed",
  );
}

onChange(() => (gameOnShow() ? show(gameOnShow()) : clear()));
setInterval(showClocks, 200);

addRoute("watch", ({ argument, query }) =>
  watch(query.room ? `room=${query.room}` : argument, "watched", () => {
    const { notice } = state;
    redirect("replay", argument); // The game is no longer live.
    changed({ notice });
  }),
);

byId("place").onclick = () => playMove(board.aim);
byId("resign").onclick = () => {
  const { id } = state.game;
  openDialog(byId("resign-dialog"), () => isPlaying() && gameOnShow()?.id === id);
};
byId("confirm-resign").onclick = () => leaveGame("RESIGN");
byId("abort").onclick = () => leaveGame("ABORT");
byId("draw").onclick = () => negotiate("draw", "offer");
byId("undo").onclick = () => negotiate("undo", "offer");
byId("rematch").onclick = rematch;
byId("new-game").onclick = goHome;
