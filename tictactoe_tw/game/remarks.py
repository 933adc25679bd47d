"""What a review says of a finished game. The protocol calls a remark a note. Its fields are stored."""

import json
from enum import StrEnum, auto
from typing import NamedTuple

from tictactoe_tw.rules.board import Point


class Slip(StrEnum):
    MISSED = auto()
    """The mover had a forced win, and let it go."""
    BLUNDER = auto()
    """The move allowed a forced win."""


class Remark(NamedTuple):
    round: int
    move: int
    """Counts the stones of the round, from 1."""
    slip: Slip
    better: Point
    is_better_winning: bool
    line: list[Point]
    """One way in which the forced win goes: from ``better`` on if it was missed, and otherwise after the move."""


def written(remarks: list[Remark]) -> str:
    return json.dumps(remarks, separators=(",", ":"))


def read(text: str) -> list[Remark]:
    return [
        Remark(round, move, Slip(slip), (row, column), is_winning, [(r, c) for r, c in line])
        for round, move, slip, (row, column), is_winning, line, *_ in json.loads(text)
    ]


def explained(remark: Remark, rules: str, played: Point, mover: str, opponent: str) -> str:
    """It claims no more than is known. Only in tic-tac-toe does finding no win prove that there is none."""
    move, better = ("{} {}".format(*point) for point in (played, remark.better))
    if rules == "tictactoe":
        if remark.slip is Slip.MISSED:
            return f"{mover} played {move}, but {better} would have won. Now {opponent} can get a draw."
        outcome = "have won" if remark.is_better_winning else "have been safe"
        return f"{mover} played {move}, and now {opponent} can win for sure. {better} would {outcome}."
    if remark.slip is Slip.MISSED:
        chance = "made five" if len(remark.line) == 1 else "begun a forced win"
        return f"{mover} played {move}, where {better} would have {chance}."
    instead = "would have won by force" if remark.is_better_winning else "was better: after it, none was found"
    return f"{mover} played {move}, after which {opponent} has a forced win. {better} {instead}."
