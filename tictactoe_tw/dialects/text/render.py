"""From an event to bytes, in the style that a connection has chosen."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any

from tictactoe_tw.dialects.text import game_lines, lobby_lines, review_lines, writing
from tictactoe_tw.dialects.text.drawing import draw
from tictactoe_tw.dialects.text.fields import whole
from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.protocol import events
from tictactoe_tw.protocol.events import Event, Occasion
from tictactoe_tw.protocol.lines import Line
from tictactoe_tw.rules import Board

_WITH_BOARD_OFF = {Occasion.ARRIVAL: "line", Occasion.REQUEST: "grid", Occasion.CHANGE: "off"}
_HOLD = writing.in_full(game_lines.hold("%d", "%b")).encode()
"""A template for ``HOLD``. Every move has one and they differ too much to cache, so it is filled in each time."""
_ANY_ID = b"\0"
"""Holds the place of a game's id, since the rest of ``GAME`` depends only on the terms."""
_RECURRING: dict[type, Callable[[Any], Hashable]] = {
    events.RoundEnded: attrgetter("round", "rounds", "verdict", "your_score", "their_score"),
    events.GameEnded: attrgetter("ending.verdict", "ending.reason", "ending.rating"),
    events.AskAgain: lambda event: whole(event.seconds),
    events.Done: attrgetter("verb"),
    events.RematchOffered: type,
}
"""The events that nearly every game ends with, each with all that its lines depend on."""
_MOST_REMEMBERED = 1024
_FOR_SCREENS = frozenset([events.FixedStones, events.OfferRecalled])
"""These events go only to programs that draw a screen of their own, with a button for each offer."""


@dataclass(frozen=True)
class Style:
    board: str = "grid"
    color: bool = False
    letters: bool = False
    folds: bool = False
    """Whether long prose is continued on display lines."""
    keywords: bool = True
    causes: bool = False
    """Whether a refusal gives its cause, as an id with arguments."""


class Renderer:
    """Renders events in one style. It remembers the last, because a table hands the same one to everybody in turn."""

    def __init__(self, style: Style) -> None:
        self.style = style
        self._write = (
            (writing.folded if style.folds else writing.in_full) if style.keywords else writing.without_keyword
        )
        self._last_event: Event | None = None
        self._last_data = b""
        self._recurring: dict[Hashable, bytes] = {}
        self._turn = lru_cache(maxsize=256)(lambda seconds: self._write(game_lines.turn(seconds)).encode())
        self._small_move = lru_cache(maxsize=2048)(self._move)  # Tic-tac-toe has few, and they keep coming back.
        self._large_move = lru_cache(maxsize=1)(self._move)
        self._games = lru_cache(maxsize=256)(lambda terms: self._lines(game_lines.game_began(_ANY_ID.decode(), terms)))
        self._empty_board = cache(lambda board: self._board(board, style.board).encode())

    def render_turn(self, turn: events.TurnPassed) -> bytes:
        moved = turn.moved
        data = self._small_move(moved) if moved.board.size == 3 else self._large_move(moved)
        if turn.clocks is not None:
            data += self.render(turn.clocks)
        if turn.opponent is None:
            return data + self._turn(turn.seconds)
        return data + self._hold(turn.seconds, turn.opponent)

    def render(self, event: Event) -> bytes:
        if event is self._last_event:
            return self._last_data
        if key_of := _RECURRING.get(kind := type(event)):
            if (known := self._recurring.get(key := (kind, key_of(event)))) is not None:
                return known
            if len(self._recurring) >= _MOST_REMEMBERED:
                self._recurring.clear()
            data = self._recurring[key] = self._afresh(event)
        else:
            data = self._afresh(event)
        self._last_event, self._last_data = event, data
        return data

    def _afresh(self, event: Event) -> bytes:
        """Renders an event that is not remembered. The events that every game has are tested for first, for speed."""
        if isinstance(event, events.RoundBegan) and self.style.keywords:
            name = event.opponent.name.encode()
            data = _start(event.mark, event.round, event.your_score, event.their_score) % (name, name)
            if len(data) <= writing.WIDTH:  # A longer one may have to be folded.
                return data
        if isinstance(event, events.GameBegan):
            return self._games(event.terms).replace(_ANY_ID, event.id.encode())
        if isinstance(event, events.Position):
            return self._position(event)
        if isinstance(event, events.Moved):
            return self._small_move(event) if event.board.size == 3 else self._large_move(event)
        if isinstance(event, events.Turn):
            return self._turn(event.seconds)
        if isinstance(event, events.Hold):
            return self._hold(event.seconds, event.opponent)
        if isinstance(event, events.GameEvent):
            if type(event) in _FOR_SCREENS and self.style.board != "line":
                return b""
            lines = game_lines.lines_for(event)
        elif isinstance(event, events.Reviewed):
            lines = self._review(event)
        elif isinstance(event, Refused):
            lines = lobby_lines.refusal(event, self.style.causes)
        else:
            lines = lobby_lines.lines_for(event)
        return self._lines(lines)

    def _lines(self, lines: list[Line]) -> bytes:
        return "".join(map(self._write, lines)).encode()

    def _hold(self, seconds: float, opponent: str) -> bytes:
        if self.style.keywords:
            return _HOLD % (whole(seconds), opponent.encode())
        return self._write(game_lines.hold(whole(seconds), opponent)).encode()

    def _position(self, event: events.Position) -> bytes:
        if event.occasion is Occasion.NEW_ROUND:
            return self._empty_board(event.board)
        form = _WITH_BOARD_OFF[event.occasion] if self.style.board == "off" else self.style.board
        if form == "grid" and event.candidates:
            symbols = ((point, "?") for point in event.candidates)
            return draw(event.board, self.style.color, self.style.letters, symbols).encode()
        return self._board(event.board, form).encode()

    def _review(self, event: events.Reviewed) -> list[Line]:
        style = self.style
        if style.board == "line":
            return review_lines.for_screens(event)
        if style.board == "off":
            return review_lines.for_people(event, None)
        return review_lines.for_people(event, lambda board, marks: draw(board, style.color, style.letters, marks))

    def _move(self, event: events.Moved) -> bytes:
        return (self._write(game_lines.moved(event)) + self._board(event.board, self.style.board)).encode()

    def _board(self, board: Board, form: str) -> str:
        if form == "grid":
            return draw(board, self.style.color, self.style.letters)
        return "" if form == "off" else self._write(game_lines.board_on_one_line(board))


@lru_cache(maxsize=256)
def _start(mark: str, round: int, yours: int, theirs: int) -> bytes:
    """``START``, with two places for the opponent's name."""
    return writing.in_full(game_lines.round_began(mark, "%b", round, yours, theirs)).encode()
