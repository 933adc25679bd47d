"""A game as a value: its rounds, its score and its outcome. Each step gives a new game, ready to be stored."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache
from random import Random

from tictactoe_tw.core.terms import Terms
from tictactoe_tw.rules import Board

END_OF_ROUND = b"\xff"
VOID_REASONS = ("abandoned", "restart")

# Boards never change, so games can share them, and all of tic-tac-toe is only 16,167 moves.
_empty_board = cache(Board)
_play_small = cache(Board.play)


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None
    reason: str

    def verdict(self, seat: int) -> str:
        if self.winner is None:
            return "void" if self.reason in VOID_REASONS else "draw"
        return "win" if self.winner == seat else "lose"

    def winner_among(self, *names: str) -> str:
        """The winner's name, or ``draw`` or ``void``, which are nobody's."""
        return self.verdict(0) if self.winner is None else names[self.winner]


@dataclass(slots=True)  # Not frozen only because that makes each move several times dearer.
class Game:
    """The two players are seats 0 and 1 throughout; ``opener`` is the seat that is x in the first round."""

    id: str
    terms: Terms
    opener: int
    board: Board
    mover: int
    moves: bytes = b""
    """One byte a move, the cell's index in reading order, with ``END_OF_ROUND`` after each finished round."""
    round: int = 1
    scores: tuple[int, int] = (0, 0)
    outcome: Outcome | None = None

    @classmethod
    def begin(cls, id: str, terms: Terms, opener: int) -> Game:
        return cls(id, terms, opener, _empty_board(terms.rules), opener)

    @property
    def x_seat(self) -> int:
        return (self.opener + self.round - 1) % 2

    def play(self, row: int, column: int) -> Game:
        """Raises ``IllegalMove``. A finished board stays on show until ``next_round``."""
        board = _play_small(self.board, row, column) if self.board.size == 3 else self.board.play(row, column)
        moves = self.moves + ((row - 1) * board.size + column - 1).to_bytes()
        after = Game(self.id, self.terms, self.opener, board, 1 - self.mover, moves, self.round, self.scores)
        if board.is_over:
            after._finish_round(self.mover if board.winner else None)
        return after

    def next_round(self) -> Game:
        return replace(self, board=_empty_board(self.terms.rules), mover=1 - self.x_seat, round=self.round + 1)

    def ended(self, winner: int | None, reason: str) -> Game:
        return replace(self, outcome=Outcome(winner, reason))

    def replay(self, moves: bytes) -> Game:
        """This new game, brought to where the stored ``moves`` left it."""
        game = self
        for points in rounds_of(moves, self.board.size):
            if game.board.is_over and not game.outcome:
                game = game.next_round()
            for point in points:
                game = game.play(*point)
        return game

    def _finish_round(self, winner: int | None) -> None:
        self.moves += END_OF_ROUND
        first, second = self.scores = (self.scores[0] + (winner == 0), self.scores[1] + (winner == 1))
        if self.terms.rounds == 1:
            self.outcome = Outcome(winner, "full" if winner is None else "line")
        elif self.round == self.terms.rounds:
            self.outcome = Outcome(None if first == second else int(second > first), "score")


def rounds_of(moves: bytes, size: int) -> list[list[tuple[int, int]]]:
    """Stored moves as rows and columns. The last list is the unfinished round, and may be empty."""
    return [[(cell // size + 1, cell % size + 1) for cell in cells] for cells in moves.split(END_OF_ROUND)]


def new_id(now: float, rng: Random) -> str:
    """A version 7 UUID. Ids that grow with time keep inserts at the end of an index, however large it is."""
    bits = rng.getrandbits(74)
    digits = f"{int(now * 1000):012x}7{bits >> 62:03x}{1 << 63 | bits & (1 << 62) - 1:x}"
    return f"{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:]}"
