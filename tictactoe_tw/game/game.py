"""A game as a value."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache
from math import inf
from random import Random
from typing import assert_never

from tictactoe_tw.game import actions, swap2
from tictactoe_tw.game.actions import Action, Choice, Happening, Move, Moved, NextRound, RoundOver
from tictactoe_tw.game.clock import Clock, full_clock
from tictactoe_tw.game.offers import Offers, standing_offer
from tictactoe_tw.game.outcome import Outcome, Reason
from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.game.swap2 import Stage
from tictactoe_tw.game.terms import Terms
from tictactoe_tw.game.transcript import END_OF_ROUND, Note, read_rounds, round_in_play, x_seat_in
from tictactoe_tw.rules import Board, IllegalMove

# Boards never change, so games can share them, and all of tic-tac-toe is only 16,167 moves.
_empty_board = cache(Board)
_SMALL_MOVES: dict[tuple[str, int, int], Moved] = {}

Step = tuple["Game", tuple[Happening, ...]]
"""The next game, and what happened on the way to it, in order."""


@dataclass(slots=True)  # Not frozen only because that makes each move several times dearer.
class Game:
    """All that there is to know about one game.

    - Nothing changes a game that has been handed out. ``apply`` gives the next one.
    - The players are seats 0 and 1 throughout, whichever marks they have.
    - The board is a finished one only if the game has an outcome; otherwise the next round has begun.
    - ``restore`` gives the same game back from its id, terms, opener, moves and ``times``, as it was at the last move.
    """

    id: str
    terms: Terms
    opener: int
    """The seat that makes the first move."""
    x_seat: int
    board: Board
    mover: int
    clock: Clock
    moves: bytes = b""
    """As ``transcript`` describes."""
    round: int = 1
    scores: tuple[int, int] = (0, 0)
    stage: Stage | None = None
    """Of the opening. Until it is over, the marks are provisional."""
    outcome: Outcome | None = None

    @classmethod
    def begin(cls, id: str, terms: Terms, opener: int) -> Game:
        clock, stage = full_clock(terms.seconds, terms.increment), swap2.stage_after(b"", terms.opening)
        return cls(id, terms, opener, opener, _empty_board(terms.rules), opener, clock, stage=stage)

    @classmethod
    def restore(
        cls, id: str, terms: Terms, opener: int, moves: bytes, times: tuple[float, float] | None = None
    ) -> Game:
        game = cls.begin(id, terms, opener)
        for round in read_rounds(moves, terms.rules, terms.rounds, opener):
            game.board, game.moves = round.board, game.moves + round.log
            game._read_log()
            if round.is_finished:
                game._finish_round()
        if times:
            game.clock = Clock(times[game.mover], times[game.mover], times[1 - game.mover], terms.increment)
        return game

    @property
    def times(self) -> tuple[float, float]:
        """What each seat had at the last move."""
        clock = self.clock
        return (clock.other, clock.allowance) if self.mover else (clock.allowance, clock.other)

    @property
    def standing_offer(self) -> int | None:
        """The seat whose offer of a draw can be taken."""
        return None if self.outcome else standing_offer(*round_in_play(self.moves, self.opener), self.terms.opening)

    def seat_of(self, mark: str) -> int:
        return self.x_seat if mark == "x" else 1 - self.x_seat

    def mark_of(self, seat: int) -> str:
        return "x" if seat == self.x_seat else "o"

    def apply(self, seat: int, action: Action, elapsed: float) -> Step:
        """``elapsed`` is how long the clock has run since this game was made. Raises ``Refused``."""
        if self.outcome is not None:
            raise Refused("state", "The game is over.")
        if isinstance(action, Move):
            return self._move_in_opening(seat, action, elapsed) if self.stage else self._move(seat, action, elapsed)
        match action:
            case actions.Choose(choice):
                return self._choose(seat, choice, elapsed)
            case actions.Draw(is_willing):
                return self._draw(seat, is_willing, elapsed)
            case actions.Abort() if self.terms.tournament:
                raise Refused("state", "A tournament game cannot be called off. Play on, or type RESIGN.")
            case actions.Abort() if self.round > 1 or seat in self._offers().have_moved:
                raise Refused("state", "You have moved, so the game counts. Play on, or type RESIGN.")
            case actions.Abort():
                outcome = Outcome(None, Reason.ABORTED)
            case actions.Resign():
                outcome = Outcome(1 - seat, Reason.RESIGN)
            case actions.Lose(reason):
                outcome = Outcome(1 - seat, reason)
            case actions.CallOff(reason):
                outcome = Outcome(None, reason)
            case _:
                assert_never(action)
        return replace(self, clock=self.clock.after(elapsed), outcome=outcome), (outcome,)

    def after(self, seconds: float) -> Game:
        """The game once the mover has thought for that long."""
        return replace(self, clock=self.clock.after(seconds))

    def with_time_given_back(self, seconds: float = inf) -> Game:
        """For a mover who was cut off. It never comes to more than they had."""
        return self.after(-seconds)

    def rematch(self, id: str) -> Game:
        return Game.begin(id, self.terms, 1 - self.opener)

    def round_result(self) -> RoundOver:
        """For a round that has just ended."""
        winner = self.board.winner
        return RoundOver(self.round, self.seat_of(winner) if winner else None, self.scores)

    def _move(self, seat: int, move: Move, elapsed: float) -> Step:
        if seat != self.mover:
            raise not_your_turn()
        row, column = move.row, move.column
        moved = _SMALL_MOVES.get((self.board.cells, row, column)) or _play(self.board, row, column)
        board, clock = moved.board, self.clock.after_move(elapsed, True)
        moves = self.moves + ((row - 1) * board.size + column - 1).to_bytes()
        game = Game(
            self.id, self.terms, self.opener, self.x_seat, board, 1 - seat, clock, moves, self.round, self.scores
        )
        return (game, (moved, *game._finish_round())) if board.is_over else (game, (moved,))

    def _move_in_opening(self, seat: int, move: Move, elapsed: float) -> Step:
        if seat == self.mover and self.stage and self.stage.is_choice:
            chosen, happenings = self._choose(seat, Choice.O, elapsed)
            game, more = chosen._move(seat, move, 0)
            return game, happenings + more
        game, happenings = self._move(seat, move, elapsed)
        game._read_log()
        game.clock = self.clock.after_move(elapsed, game.mover != seat)
        return game, happenings

    def _choose(self, seat: int, choice: Choice, elapsed: float) -> Step:
        game = replace(self, moves=self.moves + swap2.note_for(choice, self.stage, seat == self.mover).to_bytes())
        game._read_log()
        game.clock = self.clock.after_move(elapsed, game.mover != seat)
        return game, (actions.Chosen(choice),)

    def _draw(self, seat: int, is_willing: bool, elapsed: float) -> Step:
        note = self._offers().note_for(seat, is_willing)
        game = replace(self, moves=self.moves + note.to_bytes(), clock=self.clock.after(elapsed))
        return game, game._finish_round() if note is Note.AGREED else (actions.Offer(seat, is_willing),)

    def _offers(self) -> Offers:
        return Offers.in_round(*round_in_play(self.moves, self.opener), self.terms.opening)

    # These two are only for a game that is still being made.

    def _read_log(self) -> None:
        (log, opener), opening = round_in_play(self.moves, self.opener), self.terms.opening
        self.x_seat, self.mover = x_seat_in(log, opener), swap2.mover_after(log, opener, opening)
        self.stage = swap2.stage_after(log, opening)

    def _finish_round(self) -> tuple[RoundOver, NextRound | Outcome]:
        result = self.round_result()
        winner = result.winner
        first, second = result.scores = self.scores = (self.scores[0] + (winner == 0), self.scores[1] + (winner == 1))
        self.moves += END_OF_ROUND
        if self.terms.rounds == 1:
            drawn = Reason.FULL if self.board.is_over else Reason.AGREED
            self.outcome = Outcome(winner, drawn if winner is None else Reason.LINE)
        elif self.round == self.terms.rounds:
            self.outcome = Outcome(None if first == second else int(second > first), Reason.SCORE)
        else:
            self.round += 1
            self.board = _empty_board(self.terms.rules)
            self.clock = full_clock(self.terms.seconds, self.terms.increment)
            self._read_log()
        return result, self.outcome or NextRound()


def _play(board: Board, row: int, column: int) -> Moved:
    try:
        moved = Moved(board.turn, board.play(row, column))
    except IllegalMove as illegal:
        raise Refused(illegal.code, str(illegal)) from None
    if board.size == 3:
        _SMALL_MOVES[board.cells, row, column] = moved
    return moved


def not_your_turn() -> Refused:
    return Refused("turn", "It is not your move. Wait for your opponent.")


def new_id(now: float, rng: Random) -> str:
    """A version 7 UUID. Ids that grow with time keep inserts at the end of an index, however large it is."""
    bits = rng.getrandbits(74)
    digits = f"{int(now * 1000):012x}7{bits >> 62:03x}{1 << 63 | bits & (1 << 62) - 1:x}"
    return f"{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:]}"


def is_id(text: str) -> bool:
    """No name is this long."""
    return len(text) == 36
