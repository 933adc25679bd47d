"""A game's moves as they are stored.

One byte a move, the cell's index in reading order, with ``END_OF_ROUND`` after each finished round.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from tictactoe_tw.rules import Board
from tictactoe_tw.rules.board import Point, trusted_board
from tictactoe_tw.rules.rule_sets import RULE_SETS

END_OF_ROUND = b"\xff"


class Round(NamedTuple):
    x_seat: int
    cells: bytes
    board: Board

    @property
    def points(self) -> list[Point]:
        return list(map(_points(self.board.size).__getitem__, self.cells))


def x_seat_after(moves: bytes, opener: int) -> int:
    """Who is x in the round that is played next after ``moves``."""
    return (opener + moves.count(END_OF_ROUND)) % 2


def read_rounds(moves: bytes, rules: str, rounds: int, opener: int) -> Iterator[Round]:
    """Each round that has begun. The moves were checked as they were played, so only each last one is judged."""
    size, start = RULE_SETS[rules].size, 0
    for cells in moves.split(END_OF_ROUND)[:rounds]:
        marks = ["."] * size**2
        for mark, own in ("x", cells[::2]), ("o", cells[1::2]):
            for cell in own:
                marks[cell] = mark
        board = trusted_board(rules, "".join(marks), _points(size)[cells[-1]] if cells else None)
        yield Round(x_seat_after(moves[:start], opener), cells, board)
        start += len(cells) + 1


@cache
def _points(size: int) -> list[Point]:
    return list(product(range(1, size + 1), range(1, size + 1)))
