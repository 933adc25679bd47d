"""One move by somebody else's code, which may raise, return nonsense or never return."""

import ctypes
import reprlib
import sys
from collections.abc import Callable
from enum import StrEnum
from operator import index
from threading import Thread
from traceback import extract_stack
from typing import Any, NamedTuple

from tictactoe_tw.client.errors import ClientError, authors_frames, authors_traceback
from tictactoe_tw.rules import Board, IllegalMove


class Turn(NamedTuple):
    board: Board
    seconds: float
    """Until the flag falls."""
    clock: tuple[float, float] | None = None
    """A game clock's starting time and increment, in seconds."""
    opening: str | None = None
    """The step of Swap2."""


class Side(StrEnum):
    """What a chooser may answer in place of a move, where a choice is due."""

    X = "x"
    MORE = "more"


Chooser = Callable[[Turn], object]
"""Gives what ought to be a move."""


class Thinking(Thread):
    """A thread, so that the connection is looked after meanwhile and an endless move can be reported."""

    def __init__(self, choose: Chooser, turn: Turn) -> None:
        super().__init__(daemon=True)
        self._choose, self._turn, self._board = choose, turn, turn.board
        self._answer: Any = None
        self._error: BaseException | None = None

    def run(self) -> None:
        try:
            self._answer = self._choose(self._turn)
        except BaseException as error:
            self._error = error

    def command(self) -> str:
        """The legal move or the choice that is ready by now. Raises ``ClientError`` if there is none."""
        if frame := self.is_alive() and sys._current_frames().get(self.ident or 0):
            place = authors_frames(extract_stack(frame)).rstrip()
            advice = f" Make it faster, or allow more with --time. It had got to here:\n{place}" if place else ""
            raise self._fault(f"The bot did not move in the {self._turn.seconds:.0f} s that it had.{advice}")
        if isinstance(self._error, ClientError):
            raise self._error
        if self._error:
            raise self._fault(f"The bot raised an exception:\n{authors_traceback(self._error)}") from self._error
        if isinstance(self._answer, Side):
            return f"CHOOSE {self._answer}"
        try:
            row, column = map(index, self._answer)
        except (TypeError, ValueError):
            hint = " Is a return statement missing?" if self._answer is None else ""
            wanted = "A move is two whole numbers, row and column, like (2, 3)."
            raise self._fault(f"The bot returned {reprlib.repr(self._answer)}. {wanted}{hint}") from None
        try:
            self._board.play(row, column)
        except IllegalMove as illegal:
            raise self._fault(f"The bot chose ({row}, {column}), which is illegal. {illegal}") from None
        return f"MOVE {row} {column}"

    def stop(self) -> None:
        """Break into a loop that would otherwise spin, or print, for as long as the program lives."""
        if self.ident and self.is_alive():
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self.ident), ctypes.py_object(SystemExit))
            self.join(0.5)

    def _fault(self, what: str) -> ClientError:
        return ClientError(f"{what}\nThe position was {self._board!r}, with {self._board.turn} to move.")
