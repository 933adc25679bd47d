"""The bot as a peer: it hears the events that a person hears and sends the commands that a person sends."""

from functools import partial
from random import Random
from typing import Protocol

from twisted.internet.interfaces import IReactorTime

from tictactoe_tw.bots.pool import Search
from tictactoe_tw.bots.strategy import choose_move
from tictactoe_tw.core import events
from tictactoe_tw.core.commands import Again, Move
from tictactoe_tw.core.kind import Kind
from tictactoe_tw.core.records import Profile
from tictactoe_tw.core.timing import Countdown
from tictactoe_tw.rules import Board
from tictactoe_tw.table.occupant import Occupant

_CLOCK_SHARE = 0.8
"""When this much of its time is gone and the pool has not answered, a bot moves without it."""


class Searcher(Protocol):
    def has_room(self) -> bool: ...

    def submit(self, search: Search) -> None: ...

    def cancel(self, search: Search) -> None: ...


class BotFactory:
    def __init__(self, clock: IReactorTime, pool: Searcher) -> None:
        self._clock = clock
        self._pool = pool
        self.has_room = pool.has_room

    def create(self, level: str) -> Occupant:
        return BotPeer(self._clock, self._pool, level).occupant


class BotPeer:
    def __init__(self, clock: IReactorTime, pool: Searcher, level: str) -> None:
        self.occupant = Occupant(self, Profile(f"bot-{level}"), Kind.BOT)
        self._clock = clock
        self._pool = pool
        self._level = level
        self._board = Board()
        self._search: Search | None = None
        self._last_resort = Countdown(clock, self._move_without_search)

    def send(self, event: events.Event) -> None:
        match event:
            case events.Position(board=board) | events.Moved(board=board):
                self._board = board
            case events.Turn(seconds):
                self._stop_thinking()
                seconds *= _CLOCK_SHARE
                deadline = self._clock.seconds() + seconds
                self._search = Search(self._board, self._level, deadline, partial(self._move, self._board))
                self._last_resort.start(seconds)
                self._pool.submit(self._search)
            case events.Away() | events.Paused() | events.GameEnded():
                self._stop_thinking()
            case events.AskAgain():
                self._clock.callLater(0, self.occupant.handle, Again(True))

    def close(self) -> None:
        self._stop_thinking()
        self._last_resort.close()

    def _stop_thinking(self) -> None:
        self._last_resort.stop()
        if self._search:
            self._pool.cancel(self._search)
            self._search = None

    def _move(self, board: Board, row: int, column: int) -> None:
        if self._search and self._search.board is board:
            self._stop_thinking()
            self.occupant.handle(Move(row, column))

    def _move_without_search(self) -> None:
        board = self._board
        # Tic-tac-toe is a look-up at any level. On a large board, easy only takes or blocks a five.
        level = self._level if board.size == 3 else "easy"
        self._move(board, *choose_move(board, level, 0, Random()))
