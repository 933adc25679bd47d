"""The bot as a peer: it hears the events that a person hears and sends the commands that a person sends."""

from collections.abc import Callable
from random import Random
from typing import Protocol

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime

from tictactoe_tw.bots.engines import PATIENCE_SECONDS, Engines, SeatedEngine
from tictactoe_tw.bots.opening import OpeningTurn, Reply, reply
from tictactoe_tw.bots.search_queue import Search
from tictactoe_tw.bots.strategy import OUTLOOK, choose_move, outlook
from tictactoe_tw.coach.attempts import Finding, Trial
from tictactoe_tw.game.actions import Choose, Offer
from tictactoe_tw.game.settings import BOT_LEVELS
from tictactoe_tw.protocol import events
from tictactoe_tw.protocol.commands import Again, Move
from tictactoe_tw.protocol.kind import Kind
from tictactoe_tw.protocol.records import Profile
from tictactoe_tw.rules import Board
from tictactoe_tw.rules.pace import seconds_for_move
from tictactoe_tw.table.occupant import Departure, Occupant, Peer
from tictactoe_tw.table.seat import Seat
from tictactoe_tw.timing.countdown import Countdown

_CLOCK_SHARE = 0.8
"""When this much of its time is gone and the pool has not answered, a bot moves without it."""
_SECONDS_FOR_AN_OFFER = 1.0


class Searcher(Protocol):
    def has_room(self) -> bool: ...

    def submit(self, search: Search) -> None: ...

    def cancel(self, search: Search) -> None: ...

    def review(self, rules: str, rounds: list[bytes], address: str | None) -> Deferred[str]: ...

    def judge(self, trial: Trial, address: str | None) -> Deferred[Finding]: ...


class BotFactory:
    def __init__(self, clock: IReactorTime, pool: Searcher, engines: Engines, rng: Random) -> None:
        self._clock = clock
        self._rng = rng
        self._pool = pool
        self._engines = engines
        self.review = pool.review
        self.judge = pool.judge

    @property
    def engines(self) -> dict[str, list[str]]:
        return {name: installed.rules for name, installed in self._engines.installed.items()}

    def has_room(self, level: str) -> bool:
        return self._pool.has_room() and (level in BOT_LEVELS or self._engines.has_room())

    def create(self, level: str, rules: str) -> Occupant:
        return BotPeer(self._clock, self._pool, self._engines, self._rng, level, rules).occupant


class BotPeer(Peer):
    """A bot in one seat. It thinks about one thing at a time: an offer if there is one, and otherwise its turn.

    If the level is an engine, the engine chooses the moves. Openings and offers are still judged by the built-in
    search.
    """

    def __init__(
        self, clock: IReactorTime, pool: Searcher, engines: Engines, rng: Random, level: str, rules: str
    ) -> None:
        self._engine = (
            None if level in BOT_LEVELS else SeatedEngine(engines, level, rules, self._get_ready, self._give_up)
        )
        self.occupant = Occupant(self, Profile(f"bot-{level}"), Kind.BOT)
        self.occupant.is_ready = not (self._engine and self._engine.is_starting)
        self._clock = clock
        self._pool = pool
        self._rng = rng
        self._level = level
        self._board, self._mark = Board(), "x"
        self._increment: float | None = None
        self._opening_name = ""
        self._opening: OpeningTurn | None = None
        self._is_offered_draw = self._is_asked_to_undo = False
        self._move_by: float | None = None
        """The time by which the bot must move, or None if it is not its turn."""
        self._search: Search | None = None
        self._last_resort = Countdown(clock, self._answer_without_pool)

    def send(self, event: events.Event) -> None:
        match event:
            case events.Position(board=board):
                self._board, self._move_by = board, None
            case events.Moved(board=board):
                self._board, self._move_by = board, None
                self._is_asked_to_undo = False
                if self._is_offered_draw and board.turn != self._mark:  # Its own move has crossed the offer.
                    self._is_offered_draw = False
                    self._stop_thinking()
            case events.Turn(seconds) if self.occupant.is_ready:
                self._move_by = self._clock.seconds() + seconds_for_move(seconds, self._increment) * _CLOCK_SHARE
                self._think()
            case events.Hold():
                self._move_by = None
                self._think()
            case events.Offered(kind="draw"):
                self._is_offered_draw = True
                self._think()
            case events.Offered(kind="undo"):
                self._is_asked_to_undo = True
                self.occupant.take_waiting_move()  # A move that has crossed the request would make it lapse.
                self._think()
            case events.GameBegan(terms=terms):
                self._increment, self._opening_name = terms.increment, terms.opening or ""
            case events.RoundBegan(mark=mark):
                self._mark, self._opening = mark, None
                self._is_offered_draw = self._is_asked_to_undo = False
            case events.MarkSettled(mark):
                self._mark, self._opening = mark, None
            case events.OpeningStage(step, choices=choices, points=points):
                self._opening = OpeningTurn(self._opening_name, step, choices, points)
            case events.Away() | events.Paused() | events.GameEnded():
                self._stop_thinking()
            case events.AskAgain():
                self._clock.callLater(0, self.occupant.handle, Again(True))

    def close(self) -> None:
        self._stop_thinking()
        self._last_resort.close()
        if self._engine:
            self._engine.close()

    def _give_up(self) -> None:
        """Leaves for good after the engine has failed, which makes the game void."""
        self.occupant.disconnect(Departure.STRANDED_FOR_GOOD)

    def _get_ready(self) -> None:
        """Tells the table that the engine has started.

        On the bot's turn, the table starts its clock and prompts again.
        """
        self.occupant.is_ready = True
        if isinstance(seat := self.occupant.place, Seat):
            seat.table.occupant_ready()

    def _think(self) -> None:
        self._stop_thinking()
        now = self._clock.seconds()
        if self._is_asked_to_undo:
            self._last_resort.start(0)  # A peer may not act while it is being told something.
        elif self._is_offered_draw:
            share = _SECONDS_FOR_AN_OFFER if self._move_by is None else (self._move_by - now) / 2
            self._ask(OUTLOOK, now + min(share, _SECONDS_FOR_AN_OFFER), self._answer_offer)
        elif self._move_by is None:
            pass
        elif self._opening is None:
            self._ask(self._level, min(self._move_by, now + PATIENCE_SECONDS), self._move)
        else:
            self._ask(OUTLOOK, min(self._move_by, now + PATIENCE_SECONDS), self._open, self._opening)

    def _ask(self, level: str, deadline: float, act: Callable[..., None], opening: OpeningTurn | None = None) -> None:
        def found(*answer: object) -> None:
            if self._search is search:
                self._stop_thinking()
                act(*answer)

        self._search = search = Search(self._board, level, deadline, found, opening)
        self._last_resort.start(max(deadline - self._clock.seconds(), 0))
        (self._engine if self._engine and level != OUTLOOK else self._pool).submit(search)

    def _stop_thinking(self) -> None:
        self._last_resort.stop()
        if self._search:
            self._pool.cancel(self._search)
            self._search = None
        if self._engine:
            self._engine.cancel()

    def _move(self, row: int, column: int) -> None:
        self._move_by = None
        self.occupant.handle(Move(row, column))

    def _open(self, answer: Reply) -> None:
        if answer is None:
            self._opening = None
            self._think()
        else:
            self._move_by = None
            self.occupant.handle(Choose(answer) if isinstance(answer, str) else Move(*answer))

    def _answer_offer(self, outlook_for_mover: int) -> None:
        own_outlook = outlook_for_mover if self._board.turn == self._mark else -outlook_for_mover
        self._is_offered_draw = False
        self.occupant.handle(Offer(is_willing=own_outlook <= 0, kind="draw", is_only_an_answer=True))
        self._think()  # This is needed even after a yes, which ends nothing if the offer has just lapsed.

    def _answer_without_pool(self) -> None:
        board, search = self._board, self._search
        if search is None:
            self.occupant.handle(Offer(kind="undo", is_only_an_answer=True))
        elif search.opening:
            search.found(reply(board, search.opening, 0, self._rng))
        elif search.level == OUTLOOK:
            search.found(outlook(board, 0))
        elif self._engine:
            self._engine.fail("It did not move in time.")
        else:
            # Tic-tac-toe is a look-up at any level. On a large board, medium is the best that needs no search.
            level = "medium" if self._level == "hard" and board.size > 3 else self._level
            search.found(*choose_move(board, level, 0, self._rng))
