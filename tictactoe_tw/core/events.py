"""Everything the server can tell a peer. A dialect turns each event into bytes, or into nothing."""

from dataclasses import dataclass

from tictactoe_tw.core.records import Ending, PastGame, Profile, Standing
from tictactoe_tw.core.terms import Terms, Wish
from tictactoe_tw.rules import Board


class Event:
    __slots__ = ()


@dataclass(eq=False)
class Refused(Event, Exception):
    """A command changed nothing. Raised where the check is, so that the advice stands next to its reason."""

    code: str
    advice: str


def unavailable() -> Refused:
    return Refused("unavailable", "The server cannot reach its data. Try again in a moment.")


# The connection


@dataclass(slots=True)
class Welcome(Event):
    name: str


@dataclass(slots=True)
class ServerFull(Event):
    pass


@dataclass(slots=True)
class LoggedIn(Event):
    name: str


@dataclass(slots=True)
class Done(Event):
    verb: str


@dataclass(slots=True)
class Bye(Event):
    reason: str


# The lobby


@dataclass(slots=True)
class InLobby(Event):
    pass


@dataclass(slots=True)
class OpenGame:
    terms: Terms
    wish: Wish
    name: str


@dataclass(slots=True)
class LiveGame:
    id: str
    rules: str
    x_name: str
    o_name: str


@dataclass(slots=True)
class Waiting(Event):
    terms: Terms
    room: str | None
    others: list[OpenGame]
    tables_full: bool


@dataclass(slots=True)
class Listing(Event):
    live: list[LiveGame]
    open: list[OpenGame]


@dataclass(slots=True)
class Standings(Event):
    name: str
    school: str
    rows: list[Standing]


@dataclass(slots=True)
class Leaders(Event):
    rows: list[Profile]


@dataclass(slots=True)
class PastGames(Event):
    rows: list[PastGame]


# The table


@dataclass(slots=True)
class Token(Event):
    token: str


@dataclass(slots=True)
class GameBegan(Event):
    id: str
    terms: Terms


@dataclass(slots=True)
class RoundBegan(Event):
    mark: str
    you: Profile
    opponent: Profile
    round: int
    your_score: int
    their_score: int


@dataclass(slots=True)
class RoundShown(Event):
    """A spectator's view of ``RoundBegan``."""

    x_name: str
    o_name: str
    round: int
    x_score: int
    o_score: int


@dataclass(slots=True)
class Position(Event):
    board: Board
    occasion: str
    """``round`` as one begins, ``arrival`` for someone who comes in the middle, ``request`` when asked for."""


@dataclass(slots=True)
class Moved(Event):
    mark: str
    board: Board


@dataclass(slots=True)
class Turn(Event):
    seconds: float


@dataclass(slots=True)
class Hold(Event):
    seconds: float
    opponent: str


@dataclass(slots=True)
class RoundEnded(Event):
    round: int
    rounds: int
    verdict: str
    your_score: int
    their_score: int


@dataclass(slots=True)
class GameEnded(Event):
    ending: Ending


@dataclass(slots=True)
class GameOver(Event):
    """A spectator's view of ``GameEnded``. ``winner`` is a name, ``draw`` or ``void``."""

    winner: str
    reason: str


@dataclass(slots=True)
class AskAgain(Event):
    seconds: float


@dataclass(slots=True)
class Away(Event):
    seconds: float


@dataclass(slots=True)
class Back(Event):
    pass


@dataclass(slots=True)
class Paused(Event):
    """The server has trouble of its own, and every clock at this table stands still."""


@dataclass(slots=True)
class Chat(Event):
    name: str
    text: str
