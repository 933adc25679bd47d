// The game being played or watched. Each button has a slot of its own, which it keeps whatever happens.

import { Board, describePoint } from "../board/board.js";
import { Players } from "../board/players.js";
import { announce, byId, openDialog, setShown, setText } from "../lib/dom.js";
import { addRoute, currentRoute, linkTo, redirect } from "../lib/router.js";
import { goHome } from "../model/place.js";
import { askForRematch, isAgainstComputer, playMove, resign } from "../model/playing.js";
import { nextStone, otherMark, stonesOn, titleOf, usesStones } from "../model/rules.js";
import { changed, onChange, state } from "../model/state.js";
import { watch } from "../model/watching.js";
import { setLink } from "./rows.js";
import { describeStatus } from "./status.js";

const board = new Board(byId("board"), playMove, changed);
const players = new Players(byId("players"));
let announced = null;

export const focusBoard = () => board.focus();

export const gameOnShow = () => (currentRoute().name === "watch" ? state.watched : state.game);

function showActions(game) {
  const isOn = Boolean(game.mark) && !game.result;
  const isShown = {
    place: isOn && usesStones(game.size),
    resign: isOn,
    rematch: game.mark && game.result,
    review: game.result,
    "new-game": game.mark && game.result,
    "stop-watching": !game.mark,
    "to-chat": game.mark,
  };
  for (const [id, shown] of Object.entries(isShown)) setShown(byId(id), shown);
  byId("place").disabled = !board.aim;
  const isOpen = isAgainstComputer(game) || (game.wasAskedAgain && game.phase !== "closed");
  byId("rematch").disabled = !isOpen || Boolean(game.wantsRematch);
  byId("review").href = linkTo("replay", game.id);
  setLink(byId("watch-link"), isOn && linkTo("watch", game.id));
  if (!isOn) byId("resign-dialog").close();
}

function showClocks() {
  const game = gameOnShow();
  if (!game) return;
  const seconds = Math.max(0, Math.ceil((game.deadline - performance.now()) / 1000));
  const absent = game.mark ? otherMark(game.mark) : game.names.x === game.absent ? "x" : "o";
  const owner = { moving: game.mover, away: absent }[game.phase];
  players.showClocks(owner && !game.recap ? { [owner]: seconds } : {});
  const isCountingDown = game.phase === "asking" && !isAgainstComputer(game);
  setText(byId("rematch-clock"), isCountingDown ? `(${seconds})` : "");
}

function describeTable(game, round) {
  const terms = [
    game.isRated !== undefined && (game.isRated ? "Rated" : "Unrated"),
    game.rounds > 1 && `Round ${round} of ${game.rounds}`,
    game.seconds && `${game.seconds} s a move`,
  ];
  return terms.filter(Boolean).join(" · ");
}

function announceMove({ id, round, position, names, mark }) {
  const moment = `${id} ${round} ${stonesOn(position)}`;
  const mover = otherMark(nextStone(position));
  if (moment !== announced && position.last) {
    announce(`${mover === mark ? "You" : names[mover]}: ${describePoint(position.last)}.`);
  }
  announced = moment;
}

function show(game) {
  const { position, names, scores, round, mark } = game.recap ?? game;
  const canMove = game.isOwnTurn && !game.recap && !game.pending && !game.order;
  const points = { pending: game.pending?.point, refused: game.refusal?.point };
  board.show(position, canMove ? nextStone(position) : null, points);
  const mover = game.phase === "moving" && !game.recap ? game.mover : null;
  players.show({ size: game.size, names, scores: (game.rounds > 1 || round > 1) && scores, own: mark, mover });
  setText(byId("table-title"), titleOf(game.rules));
  setText(byId("table-terms"), describeTable(game, round));
  const [headline, detail] = describeStatus(game, board.aim);
  setText(byId("headline"), headline);
  setText(byId("detail"), detail);
  byId("status").dataset.tone = game.result?.verdict ?? (canMove ? "turn" : "");
  showActions(game);
  showClocks();
  if (!byId("table").hidden) announceMove(game);
}

function clear() {
  board.clear();
  players.clear();
  for (const id of ["table-terms", "headline", "detail"]) setText(byId(id), "");
  for (const id of ["watch-link", "review"]) setLink(byId(id), null);
  byId("status").dataset.tone = "";
}

onChange(() => (gameOnShow() ? show(gameOnShow()) : clear()));
setInterval(showClocks, 200);

addRoute("watch", ({ argument }) =>
  watch(argument, "watched", () => {
    const { notice } = state;
    redirect("replay", argument); // It has just ended, or did long ago.
    changed({ notice });
  }),
);

byId("place").onclick = () => playMove(board.aim);
byId("resign").onclick = () => openDialog(byId("resign-dialog"));
byId("confirm-resign").onclick = resign;
byId("rematch").onclick = askForRematch;
byId("new-game").onclick = goHome;
