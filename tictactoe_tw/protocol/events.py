"""Everything the server can tell a peer. A dialect turns each event into bytes, or into nothing.

A table's events also travel between nodes, so their fields are never renamed, and one that is added needs a default.
"""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Literal

from tictactoe_tw.coach.lesson import Lesson
from tictactoe_tw.game.actions import Moved as Moved
from tictactoe_tw.game.offers.kind import Fate
from tictactoe_tw.game.outcome import Reason, Verdict
from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.game.terms import RequestedTerms, Terms
from tictactoe_tw.protocol.meeting import Here
from tictactoe_tw.protocol.moderation import Report
from tictactoe_tw.protocol.records import Account, Ending, FinishedGame, Key, Leader, PastGame, Profile, Standing
from tictactoe_tw.protocol.tournaments import Bracket, Row, TournamentEnding, TournamentSummary
from tictactoe_tw.rules import Board
from tictactoe_tw.rules.board import Point

# The connection


@dataclass(slots=True)
class Welcome:
    name: str
    allows_guests: bool = True
    allows_chat: bool = True


@dataclass(slots=True)
class ServerFull:
    pass


@dataclass(slots=True)
class LoggedIn:
    name: str


@dataclass(slots=True)
class Registered:
    name: str
    may_be_misread: bool


@dataclass(slots=True)
class NewKey:
    key: Key
    shows_id: bool = False
    """The id is shown only on request, because some programs take the key to be the line's only field."""


@dataclass(slots=True)
class Elsewhere:
    """The account has this game going, and the login has left its seat alone."""

    game: str


@dataclass(slots=True)
class Unfinished:
    """The account has this game going, and the login is about to take its seat."""

    game: str


@dataclass(slots=True)
class Notice:
    text: str


class Alarm(Enum):
    GAME = auto()
    TIME = auto()
    CHALLENGE = auto()


@dataclass(slots=True)
class Ring:
    alarm: Alarm


@dataclass(slots=True)
class Done:
    verb: Literal[
        "again", "block", "decline", "leave", "logout", "mod", "nick", "report", "set", "tournament", "unblock",
        "unregister", "watch",
    ]  # fmt: skip


class Farewell(StrEnum):
    QUIT = auto()
    DECLINED = auto()
    IDLE = auto()
    FLOOD = auto()
    REPLACED = auto()
    RESTART = auto()
    REVOKED = auto()
    KICKED = auto()
    BANNED = auto()


@dataclass(slots=True)
class Bye:
    reason: Farewell
    ignored_advice: str = ""
    """If a flood was of commands that were refused, why the last one was."""


# Answers that a dialect knows by itself


@dataclass(slots=True)
class Pong:
    pass


@dataclass(slots=True)
class Help:
    verb: str | None
    engines: dict[str, list[str]]


@dataclass(slots=True)
class AskPassword:
    pass


@dataclass(slots=True)
class Setting:
    key: str
    value: str


# The lobby

MAX_LISTED = 50


@dataclass(slots=True)
class InLobby:
    pass


@dataclass(slots=True)
class OpenGame:
    terms: Terms
    requested: RequestedTerms
    name: str


@dataclass(slots=True)
class LiveGame:
    id: str
    rules: str
    x_name: str
    o_name: str


@dataclass(slots=True)
class Waiting:
    terms: Terms
    room: str | None
    others: list[OpenGame]
    tables_full: bool
    opponent: str | None = None
    """Whom a challenge is for."""


@dataclass(slots=True)
class Listing:
    """The answer to ``LIST``. As in ``Leaders`` and ``PastGames``, a row over the limit only shows there are more."""

    live: list[LiveGame]
    open: list[OpenGame]
    in_rooms: int
    is_another_idle: bool


@dataclass(slots=True)
class Standings:
    name: str
    school: str
    rows: list[Standing]
    own: Account | None = None
    """The account, if its owner is the one who asked, since they are also told its settings."""


@dataclass(slots=True)
class Leaders:
    rows: list[Leader]
    rules: str
    school: str | None
    start: int
    is_start_news: bool = False
    """Whether the page was asked for by a name on it, so that the reader does not know where it starts."""


@dataclass(slots=True)
class PastGames:
    name: str
    rows: list[PastGame] | None
    """None if the history is private."""


class RecordForm(StrEnum):
    MOVES = auto()
    SGF = auto()
    PSQ = auto()


@dataclass(slots=True)
class Record:
    game: FinishedGame
    form: RecordForm
    round: int
    """The round to give, in a form that holds only one."""


@dataclass(slots=True)
class Reviewed:
    game: FinishedGame
    lessons: list[Lesson]
    reader: int | None
    """The seat of whoever asked, if they played in it."""


# Meeting people


@dataclass(slots=True)
class Online:
    rows: list[Here]
    """A row beyond the limit only shows that there are more."""
    start: int


@dataclass(slots=True)
class Challenged:
    name: str
    terms: Terms


@dataclass(slots=True)
class Lapsed:
    """That player's challenge can no longer be answered."""

    name: str


@dataclass(slots=True)
class ChallengeOff:
    """Tells a challenger that the challenge is off. It gives no reason, because the reason may be a block."""


@dataclass(slots=True)
class Blocked:
    names: list[str]


# Moderation


@dataclass(slots=True)
class Reports:
    rows: list[Report]
    """A row beyond the limit only shows that there are more."""


@dataclass(slots=True)
class NewPassword:
    name: str
    password: str = field(repr=False)


# Tournaments


@dataclass(slots=True)
class Entered:
    tournament: str
    has_just_come: bool = False


@dataclass(slots=True)
class Expected:
    """The account has entered this tournament, and the connection that has just logged in is not present in it."""

    tournament: str
    joining: str
    """The command that makes them present."""


@dataclass(slots=True)
class Paired:
    tournament: str
    stage: int
    stages: int
    opponent: str
    wait: float | None
    """How long an absent opponent is waited for. It is infinite if nobody loses by absence."""
    is_replay: bool
    """The two have just drawn, and one of them must go through."""


@dataclass(slots=True)
class SitsOut:
    tournament: str
    stage: int
    stages: int
    gets_point: bool
    goes_through: bool


@dataclass(slots=True)
class SmallField:
    """The tournament that has just been started may run out of pairings after its ``sure_stages``."""

    players: int
    sure_stages: int
    stages: int


@dataclass(slots=True)
class ResultEntered:
    """The organiser has decided the game that this player was waiting for."""

    tournament: str
    score: float


@dataclass(slots=True)
class Walkover:
    has_opponent_withdrawn: bool = False


@dataclass(slots=True)
class Uncounted:
    """The tournament has been ended during this player's game."""

    tournament: str


@dataclass(slots=True)
class Withdrawn:
    tournament: str


@dataclass(slots=True)
class Placed:
    tournament: str
    row: Row
    ending: TournamentEnding | None
    is_out: bool
    """The tournament goes on without this player."""


@dataclass(slots=True)
class Tournaments:
    rows: list[TournamentSummary]


@dataclass(slots=True)
class Places:
    rows: list[Row]
    bracket: Bracket
    ending: TournamentEnding | None


# The table


@dataclass(slots=True)
class Token:
    token: str


@dataclass(slots=True)
class GameBegan:
    id: str
    terms: Terms


@dataclass(slots=True)
class RoundBegan:
    mark: str
    you: Profile
    opponent: Profile
    round: int
    your_score: int
    their_score: int


@dataclass(slots=True)
class RoundShown:
    """A spectator's view of ``RoundBegan``."""

    x_name: str
    o_name: str
    round: int
    x_score: int
    o_score: int


class Occasion(Enum):
    NEW_ROUND = "new round"
    ARRIVAL = "arrival"
    REQUEST = "request"
    CHANGE = "change"
    """The board has changed other than by a move."""


@dataclass(slots=True)
class Position:
    board: Board
    occasion: Occasion
    candidates: tuple[Point, ...] = ()


@dataclass(slots=True)
class SetUp:
    """The stones of a starting position, which alternate from x. One ``Position`` follows for them all."""

    stones: tuple[Point, ...]


@dataclass(slots=True)
class Turn:
    seconds: float


@dataclass(slots=True)
class Hold:
    seconds: float
    opponent: str


@dataclass(slots=True)
class RoundEnded:
    round: int
    rounds: int
    verdict: Verdict
    your_score: int
    their_score: int


@dataclass(slots=True)
class GameEnded:
    ending: Ending


@dataclass(slots=True)
class GameOver:
    """A spectator's view of ``GameEnded``."""

    winner: str | None
    reason: Reason


@dataclass(slots=True)
class AskAgain:
    seconds: float


@dataclass(slots=True)
class Away:
    seconds: float


@dataclass(slots=True)
class Back:
    pass


@dataclass(slots=True)
class GraceLeft:
    """Tells a player who has just come back how much more absence they are allowed."""

    to_return: float
    off_the_clock: float


@dataclass(slots=True)
class Paused:
    """The server has trouble of its own, and every clock at this table stands still."""


@dataclass(slots=True)
class Chat:
    name: str
    text: str
    account: int | None = None
    """The speaker's account, which a listener may have blocked."""


@dataclass(slots=True)
class Recalled:
    """Chat that was sent before, for someone who has come back."""

    name: str
    text: str
    account: int | None = None


@dataclass(slots=True)
class RematchOffered:
    pass


@dataclass(slots=True)
class RematchDeclined:
    pass


@dataclass(slots=True)
class Clocks:
    mark: str | None
    """The mark whose clock is running, or None if neither is."""
    x_seconds: float
    o_seconds: float
    is_game_clock: bool = False


@dataclass(slots=True)
class TurnPassed:
    """All that one player is told of an ordinary move, so that it makes one trip to their socket and not three.

    It is not an ``Event``. A peer or a dialect that has no quicker way is given its ``parts``, which are.
    """

    moved: Moved
    clocks: Clocks | None
    seconds: float
    opponent: str | None
    """Who is to move now, or None if it is this player."""

    @property
    def parts(self) -> list[Moved | Clocks | Turn | Hold]:
        prompt = Turn(self.seconds) if self.opponent is None else Hold(self.seconds, self.opponent)
        return [self.moved, self.clocks, prompt] if self.clocks else [self.moved, prompt]


@dataclass(slots=True)
class OpeningStage:
    """What an opening is waiting for. Only the player who is to act is given the choices and the points."""

    stage: str
    mover: str | None
    """The name of the player who is to act, or None if this is sent to that player."""
    advice: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    points: tuple[Point, ...] | None = None


@dataclass(slots=True)
class MarkSettled:
    mark: str
    is_final: bool = True


@dataclass(slots=True)
class Candidate:
    """A point that a player has named in an opening, without placing a stone."""

    point: Point


@dataclass(slots=True)
class Offered:
    kind: str = "draw"


@dataclass(slots=True)
class OfferDeclined:
    kind: str = "draw"


@dataclass(slots=True)
class OfferPassedOn:
    """The opponent has been told of an offer, or that theirs is turned down."""

    kind: str


@dataclass(slots=True)
class OfferRecalled:
    """Reminds a player who is shown their game again that they have made this offer, and may not yet repeat it."""

    kind: str
    fate: Fate


@dataclass(slots=True)
class Undone:
    stones: int


@dataclass(slots=True)
class FixedStones:
    """How many of the round's first stones cannot be taken back, or None if no stone ever can."""

    stones: int | None


@dataclass(slots=True)
class Absent:
    """A spectator's view of ``Away``."""

    name: str
    seconds: float


@dataclass(slots=True)
class Probe:
    """Asks for any line in return."""


GameEvent = (
    GameBegan | RoundBegan | RoundEnded | GameEnded | AskAgain | Token | RoundShown | GameOver | Away | Back | Paused
    | Chat | Recalled | RematchOffered | Clocks | OpeningStage | MarkSettled | Offered | OfferDeclined
    | OfferPassedOn | Absent | Probe | GraceLeft | RematchDeclined | SetUp | Undone | FixedStones
    | Candidate | OfferRecalled
)  # fmt: skip
Answer = Done | Refused | Bye
TableEvent = Moved | Turn | Hold | Position | GameEvent | Answer
"""All that a table can say, and so all that travels between nodes."""
TournamentEvent = (
    Entered | Expected | Paired | SitsOut | SmallField | Walkover | ResultEntered | Uncounted | Withdrawn | Placed
    | Tournaments | Places
)  # fmt: skip
MeetingEvent = Online | Challenged | Lapsed | ChallengeOff | Blocked
ModerationEvent = Reports | NewPassword
Witnessed = RoundBegan | Chat | Recalled
"""What a report is made from: whom a player has met, and what was said."""
LobbyEvent = (
    Welcome | ServerFull | LoggedIn | Registered | Pong | Help | AskPassword | Setting | InLobby | Waiting | Listing
    | NewKey | Elsewhere | Unfinished | Notice | Standings | Leaders | PastGames | Record | Reviewed | Ring
    | MeetingEvent | ModerationEvent | TournamentEvent
)  # fmt: skip
Event = TableEvent | LobbyEvent
