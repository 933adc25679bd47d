"""A Gomocup engine as a chooser of moves. Its points are ``column,row`` and count from 0."""

import re
from itertools import chain, product, zip_longest
from pathlib import Path

from tictactoe_tw.client.engine_process import EngineProcess
from tictactoe_tw.client.errors import ClientError
from tictactoe_tw.rules import Board
from tictactoe_tw.rules.board import Point

RULE_NUMBERS = {"freestyle": 0, "standard": 1, "omok": 1, "renju": 4}
SECONDS_TO_START = 20.0

_MOVE = re.compile(r"(-?\d{1,9}) *, *(-?\d{1,9})")
_VERDICT = re.compile(r"OK|(ERROR|UNKNOWN)\b.*", re.IGNORECASE)
_MOVE_OR_ERROR = re.compile(rf"{_MOVE.pattern}|ERROR\b.*", re.IGNORECASE)
_NO_LIMIT = 2**31 - 1


class Engine:
    def __init__(self, path: Path, rules: str) -> None:
        try:
            self._empty = Board(rules)
        except ValueError as error:
            raise ClientError(str(error)) from None
        if self._empty.rules not in RULE_NUMBERS:
            raise ClientError(f"Engines play five in a row. Give --rules one of {', '.join(RULE_NUMBERS)}.")
        self._path = path
        self._known: dict[Point, str] = {}
        self._start()

    def choose(self, board: Board, seconds: float) -> Point:
        # The clock is announced rounded up, and the move has yet to travel.
        milliseconds = int(900 * max(seconds - 1, seconds / 2))
        question = self._question(board)
        self._process.send(f"INFO timeout_turn {milliseconds}", f"INFO time_left {_NO_LIMIT}", *question)
        answer = self._process.expect(_MOVE_OR_ERROR)
        if not (move := _MOVE.fullmatch(answer)):
            raise ClientError(f"The engine did not move, and said: {answer}")
        point = int(move[2]) + 1, int(move[1]) + 1
        self._known = {**_stones(board), point: board.turn}
        return point

    def close(self) -> None:
        self._process.close()

    def _start(self) -> None:
        self._process = EngineProcess(self._path)
        size = self._empty.size
        try:
            if (answer := self._ask(f"START {size}")).upper() != "OK":
                raise ClientError(f"The engine refuses a board of {size}x{size}, and said: {answer}")
            self._process.send(f"INFO rule {RULE_NUMBERS[self._empty.rules]}", "INFO timeout_match 0")
        except BaseException:
            self.close()
            raise
        self._known = {}

    def _ask(self, command: str) -> str:
        self._process.send(command)
        return self._process.expect(_VERDICT, SECONDS_TO_START)

    def _question(self, board: Board) -> list[str]:
        """Just the opponent's move if the engine knows the rest, since then it keeps what it has worked out."""
        stones = _stones(board)
        last = board.last_move
        if last and self._known == {point: mark for point, mark in stones.items() if point != last}:
            return [f"TURN {_written(last)}"]
        if self._known and self._ask("RESTART").upper() != "OK":
            self.close()
            self._start()
        if not stones:
            return ["BEGIN"]
        # The true order is not known after a lost connection, but engines rely on the sides taking turns.
        points = sorted(stones, key=lambda point: point == last)
        sides = ([point for point in points if stones[point] == mark] for mark in "xo")
        in_turns = filter(None, chain.from_iterable(zip_longest(*sides)))
        return ["BOARD", *(f"{_written(point)},{1 if board[point] == board.turn else 2}" for point in in_turns), "DONE"]


def _stones(board: Board) -> dict[Point, str]:
    numbers = range(1, board.size + 1)
    return {point: board[point] for point in product(numbers, numbers) if board[point] != "."}


def _written(point: Point) -> str:
    row, column = point
    return f"{column - 1},{row - 1}"
