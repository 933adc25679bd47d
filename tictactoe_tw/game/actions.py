"""What can be done to a game, and what it reports as having happened."""

from dataclasses import dataclass
from enum import StrEnum, auto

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


class Choice(StrEnum):
    X = auto()
    O = auto()  # noqa: E741
    MORE = auto()


@dataclass(slots=True)
class Choose:
    choice: Choice


@dataclass(slots=True)
class Draw:
    """Offers a draw, or answers an offer."""

    is_willing: bool = True


@dataclass(slots=True)
class Abort:
    pass


Play = Move | Choose | Draw
"""Only while the clock runs."""
Exit = Resign | Abort
"""Also while the opponent is away."""

# What the table rules about a seat


@dataclass(slots=True)
class Lose:
    reason: Reason


@dataclass(slots=True)
class CallOff:
    reason: Reason


Action = Play | Exit | Lose | CallOff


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


@dataclass(slots=True)
class Chosen:
    choice: Choice


@dataclass(slots=True)
class Offer:
    """Made or turned down. The turn goes on."""

    seat: int
    is_willing: bool


Happening = Moved | Chosen | Offer | RoundOver | NextRound | Outcome
