"""From an event to the lines of the text protocol: keywords and fields for programs, prose for people."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from math import ceil
from typing import Any

from tictactoe_tw.core import events
from tictactoe_tw.core.events import Event
from tictactoe_tw.core.terms import Wish
from tictactoe_tw.dialects.text.drawing import draw
from tictactoe_tw.dialects.text.help import help_lines
from tictactoe_tw.dialects.text.parse import Help, Pong
from tictactoe_tw.rules import Board
from tictactoe_tw.rules.board import Point
from tictactoe_tw.rules.rule_sets import RULE_SETS

PROTOCOL_VERSION = 1

_RESULTS = {
    ("win", "line"): "You win!",
    ("win", "score"): "You win the game on rounds!",
    ("win", "timeout"): "Your opponent ran out of time. You win!",
    ("win", "resign"): "Your opponent resigned. You win!",
    ("win", "forfeit"): "Your opponent left. You win!",
    ("lose", "line"): "You lose.",
    ("lose", "score"): "You lose the game on rounds.",
    ("lose", "timeout"): "Your time ran out. You lose.",
    ("lose", "resign"): "You resigned.",
    ("lose", "forfeit"): "You left the game, so you lose it.",
    ("draw", "full"): "No move is left. It is a draw.",
    ("draw", "score"): "The score is level. It is a draw.",
    ("void", "abandoned"): "Both players were away. The game does not count.",
    ("void", "restart"): "The server was interrupted. The game does not count.",
}
_ROUND_RESULTS = {"win": "You win", "lose": "You lose", "draw": "Nobody wins"}
_HOW = {
    "line": "with a line",
    "score": "on rounds",
    "timeout": "on time",
    "resign": "by resignation",
    "forfeit": "by forfeit",
}
_DONE = {
    "again": "Waiting for your opponent to answer.",
    "leave": "You have left.",
    "set": "Saved.",
    "unregister": "Your account is deleted. You are a guest again.",
}
_FAREWELLS = {
    "quit": "Goodbye.",
    "declined": "No rematch. Thanks for playing.",
    "idle": "You were silent for 15 minutes. Connect again to play.",
    "flood": "That was too much input at once. Connect again and send less.",
    "replaced": "Another connection has taken over your seat.",
    "restart": "The server is stopping. Connect again and RESUME your game.",
}


@dataclass(frozen=True)
class Style:
    board: str = "grid"
    color: bool = False


class Renderer:
    """Remembers its last event, because a table hands the same one to everybody in turn."""

    def __init__(self, style: Style) -> None:
        self.style = style
        self._last_event: Event | None = None
        self._last_data = b""
        self._writers: dict[type, Callable[[Any], str]] = {
            events.Moved: self._moved,
            events.Position: self._position,
            **_WRITERS,
        }

    def render(self, event: Event) -> bytes | None:
        """None for an event that only the connection's own dialect understands."""
        if event is not self._last_event:
            writer = self._writers.get(type(event))
            if writer is None:
                return None
            self._last_event, self._last_data = event, writer(event).encode()
        return self._last_data

    def _moved(self, event: events.Moved) -> str:
        return _moved_line(event.mark, event.board.last_move) + self._board(event.board, self.style.board)

    def _position(self, event: events.Position) -> str:
        if self.style.board == "off":
            return self._board(event.board, {"arrival": "line", "request": "grid", "round": "off"}[event.occasion])
        return self._board(event.board, self.style.board)

    def _board(self, board: Board, form: str) -> str:
        if form == "grid":
            return draw(board, self.style.color)
        if form == "off":
            return ""
        points = [board.last_move, *board.winning_line[:1], *board.winning_line[-1:]] if board.last_move else []
        return f"BOARD {board}{''.join(f' {row} {column}' for row, column in points)}\r\n"


@lru_cache(maxsize=256)
def _whole(seconds: float) -> int:
    return ceil(seconds - 1e-6)


@cache
def _moved_line(mark: str, point: Point | None) -> str:
    assert point
    return f"MOVED {mark} {point[0]} {point[1]}\r\n"


def _lines(*lines: str) -> str:
    return "\r\n".join(lines) + "\r\n"


def _with_school(line: str, school: str) -> str:
    return f"{line} - {school}" if school else line


def _table(rows: list[str], if_empty: str) -> str:
    return _lines(*(rows or [f"  {if_empty}"]), "END")


def _join_command(wish: Wish) -> str:
    rounds = f" rounds={wish.rounds}" if wish.rounds else ""
    time = f" time={wish.seconds:g}" if wish.seconds else ""
    return f"JOIN {wish.rules}{rounds}{time}{' rated=no' if wish.rated is False else ''}"


def _welcome(event: events.Welcome) -> str:
    return _lines(
        f"WELCOME {PROTOCOL_VERSION} {event.name} - Tic-tac-toe and Omok. Type JOIN to play, or HELP.",
        "  Moves are timed. To make one, type its row and its column, like 2 2.",
    )


def _waiting(event: events.Waiting) -> str:
    terms, middle = event.terms, RULE_SETS[event.terms.rules].size // 2 + 1
    if event.tables_full:
        lines = ["BUSY tables - Every table is taken. Stay, and you play when one is free."]
    else:
        lines = [f"WAIT {terms.rules} {terms.rounds} {_whole(terms.seconds)} - Waiting for an opponent."]
    seconds = "1 second" if terms.seconds == 1 else f"{terms.seconds:g} seconds"
    lines.append(f"  You get {seconds} a move: type row and column, like {middle} {middle}.")
    if event.room:
        lines.append(f"  Tell your friend to type JOIN room={event.room}")
    if event.others:
        lines.append("  To meet someone who is waiting on other terms, type LEAVE and then:")
        lines += [f"    {_join_command(other.wish)}" for other in event.others]
    if not event.tables_full:
        lines.append("  Type BOT to play the computer instead.")
    return _lines(*lines)


def _listing(event: events.Listing) -> str:
    rows = [f"LIVE {game.id} {game.rules} {game.x_name} {game.o_name}" for game in event.live]
    for game in event.open:
        terms = f"{game.terms.rules} {game.terms.rounds} {_whole(game.terms.seconds)}"
        rows.append(f"OPEN {terms} {game.name} - {_join_command(game.wish)}")
    return _table(rows, "Nobody is playing or waiting. Type JOIN, or BOT to play the computer.")


def _standings(event: events.Standings) -> str:
    rows = [f"PLAYER {event.name} {row.rules} {row.rating} {row.wins} {row.losses} {row.draws}" for row in event.rows]
    return _table([_with_school(row, event.school) for row in rows], f"{event.name} has no rated game yet.")


def _leaders(event: events.Leaders) -> str:
    rows = [_with_school(f"RANK {n} {row.name} {row.rating}", row.school) for n, row in enumerate(event.rows, 1)]
    return _table(rows, "Nobody has a rated game here yet.")


def _past_games(event: events.PastGames) -> str:
    rows = [f"PAST {game.id} {game.rules} {game.opponent} {game.verdict} {game.reason}" for game in event.rows]
    return _table(rows, "No finished game yet.")


def _game_began(event: events.GameBegan) -> str:
    terms, rules = event.terms, RULE_SETS[event.terms.rules]
    rated = "rated" if terms.rated else "unrated"
    return (
        f"GAME {event.id} {rules.name} {rules.size} {terms.rounds} {_whole(terms.seconds)} {rated} - {rules.goal}\r\n"
    )


def _round_began(event: events.RoundBegan) -> str:
    mark, opponent = event.mark, event.opponent.name
    prose = f"Round {event.round}: you" if event.round > 1 else "You"
    fields = f"{mark} {opponent} {event.round} {event.your_score} {event.their_score}"
    return f"START {fields} - {prose} are {mark} against {opponent}.\r\n"


def _round_shown(event: events.RoundShown) -> str:
    fields = f"{event.x_name} {event.o_name} {event.round} {event.x_score} {event.o_score}"
    return f"PLAYERS {fields} - {event.x_name} is x and {event.o_name} is o.\r\n"


def _round_ended(event: events.RoundEnded) -> str:
    if event.rounds == 1:
        return ""
    yours, theirs = event.your_score, event.their_score
    prose = f"{_ROUND_RESULTS[event.verdict]} round {event.round} of {event.rounds}. Score: {yours} to {theirs}."
    return f"ROUND {event.round} {event.verdict} {yours} {theirs} - {prose}\r\n"


def _game_ended(event: events.GameEnded) -> str:
    ending = event.ending
    text = f"{ending.verdict.upper()} {ending.reason} - {_RESULTS[ending.verdict, ending.reason]}\r\n"
    if rating := ending.rating:
        text += f"RATING {rating.new} {rating.change:+} - Your rating is now {rating.new} ({rating.change:+}).\r\n"
    return text


def _game_over(event: events.GameOver) -> str:
    prose = _RESULTS.get((event.winner, event.reason)) if event.winner in ("draw", "void") else None
    return f"OVER {event.winner} {event.reason} - {prose or f'{event.winner} wins {_HOW[event.reason]}.'}\r\n"


_WRITERS: dict[type, Callable[[Any], str]] = {
    events.Welcome: _welcome,
    events.ServerFull: lambda _: "BUSY full - The server has too many connections. Try again later.\r\n",
    events.LoggedIn: lambda event: f"USER {event.name} - You are logged in as {event.name}.\r\n",
    events.Done: lambda event: f"OK {event.verb} - {_DONE[event.verb]}\r\n",
    events.Refused: lambda event: f"ERR {event.code} - {event.advice}\r\n",
    events.Bye: lambda event: f"BYE {event.reason} - {_FAREWELLS[event.reason]}\r\n",
    events.InLobby: lambda _: "LOBBY - You are in the lobby. Type JOIN to play.\r\n",
    events.Waiting: _waiting,
    events.Listing: _listing,
    events.Standings: _standings,
    events.Leaders: _leaders,
    events.PastGames: _past_games,
    events.Token: lambda event: f"TOKEN {event.token} - If you lose the connection, come back with RESUME.\r\n",
    events.GameBegan: _game_began,
    events.RoundBegan: _round_began,
    events.RoundShown: _round_shown,
    events.Turn: lambda event: f"TURN {_whole(event.seconds)} - Your move. Type row and column, like MOVE 2 3.\r\n",
    events.Hold: lambda event: f"HOLD {_whole(event.seconds)} - Waiting for {event.opponent} to move.\r\n",
    events.RoundEnded: _round_ended,
    events.GameEnded: _game_ended,
    events.GameOver: _game_over,
    events.AskAgain: lambda event: f"AGAIN {_whole(event.seconds)} - Play another game? Type AGAIN y or AGAIN n.\r\n",
    events.Away: lambda event: f"AWAY {_whole(event.seconds)} - Your opponent is cut off. The game waits for them.\r\n",
    events.Back: lambda _: "BACK - Your opponent is back.\r\n",
    events.Paused: lambda _: "PAUSED - The server has a problem. Clocks are stopped; please stay.\r\n",
    events.Chat: lambda event: f"CHAT {event.name} - {event.text}\r\n",
    Pong: lambda _: "PONG\r\n",
    Help: lambda event: _lines(*help_lines(event.verb), "END"),
}
