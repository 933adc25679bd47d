"""What can be done to a game, and what it reports as having happened."""

from dataclasses import dataclass

from tictactoe_tw.game.outcome import Outcome, Reason
from tictactoe_tw.rules import Board

# What a player does


@dataclass(slots=True)
class Move:
    row: int
    column: int


@dataclass(slots=True)
class Resign:
    pass


# What the table rules about a seat


@dataclass(slots=True)
class Lose:
    reason: Reason


@dataclass(slots=True)
class CallOff:
    reason: Reason


Action = Move | Resign | Lose | CallOff


@dataclass(slots=True, eq=False)
class Moved:
    """Compared by identity, so that what is made of a shared one can be cached cheaply."""

    mark: str
    board: Board


@dataclass(slots=True)
class RoundOver:
    round: int
    winner: int | None
    scores: tuple[int, int]


@dataclass(slots=True)
class NextRound:
    pass


Happening = Moved | RoundOver | NextRound | Outcome
