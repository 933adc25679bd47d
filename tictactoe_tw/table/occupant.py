"""Whoever can sit at a table or look on: a person, an app, a bot, or a player on another node."""

from collections.abc import Callable
from enum import Enum
from typing import Protocol, assert_never

from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.protocol import events
from tictactoe_tw.protocol.commands import Command, EndOfInput, LobbyCommand, Move, Quit, Reply, TableCommand
from tictactoe_tw.protocol.events import Farewell
from tictactoe_tw.protocol.kind import Kind
from tictactoe_tw.protocol.records import Profile

MAX_BACKLOG = 1000
NOTABLE_SILENCE = 3
"""A client that reconnects by itself sends something more often than this, so a longer silence was an absence."""


class Peer(Protocol):
    """Where an occupant's events go. No method may block, raise or call back."""

    __slots__ = ()

    def send(self, event: events.Event) -> None: ...

    def send_turn(self, turn: events.TurnPassed) -> None:
        """Send the events of an ordinary move. A peer overrides this only to be quicker."""
        for event in turn.parts:
            self.send(event)

    def close(self) -> None: ...


class Liveness(Protocol):
    """How to tell whether someone can be reached. Only an occupant that reconnects by itself has one."""

    def heard(self) -> None:
        """Note that something has come from the occupant."""

    def silence(self) -> float:
        """Seconds since anything last came from them."""

    def probe(self, reached: Callable[[float], None]) -> None:
        """Soon either ``reached`` is told how long a silence has just ended, or the occupant is disconnected."""


class Activity(Enum):
    """Each value is the advice for a command that does not fit."""

    IDLE = "You are not in a game. Type JOIN to play."
    WAITING = "You are waiting for a game. Wait on, or type LEAVE."
    ENTERED = "You are waiting for a tournament game. Wait on, or type LEAVE."
    WATCHING = "You are only watching. Type LEAVE to stop, or JOIN to play."
    PLAYING = "You are in a game. Play on, or type RESIGN."
    ASKED_AGAIN = "The game is over. Type AGAIN y, AGAIN n or LEAVE."


class Departure(Enum):
    CHOSEN = "chosen"
    DISCONNECTED = "disconnected"
    REVOKED = "revoked"
    """The occupant was shut out, so the seat's token is void too."""
    UNAWARE = "unaware"
    """Gone before they could hear of the game."""
    STRANDED = "stranded"
    """Cut off by a failure of the server, which must not cost them the game."""
    STRANDED_FOR_GOOD = "stranded for good"
    """Like ``STRANDED``, but for someone who has no way to come back."""


class Place(Protocol):
    """Where an occupant can be other than in the lobby: in the queue, in a seat, or looking on."""

    @property
    def activity(self) -> Activity: ...

    @property
    def is_busy(self) -> bool:
        """The occupant's commands must wait. The place calls ``catch_up`` when that is over."""

    @property
    def seated_at(self) -> str | None:
        """The id of the table, if this is a seat."""

    def handle(self, command: TableCommand) -> bool:
        """Answer the command, or return False if it means nothing here."""

    async def settle(self) -> None:
        """Wait until no other node can still begin a game for the occupant, who means to leave."""

    def silence_ended(self, seconds: float) -> None:
        """The occupant has been heard from after a notable silence."""

    def vacate(self, departure: Departure) -> None: ...


class Occupant:
    """Gives commands and hears events.

    - It is in at most one place, and that place holds it exactly as long as ``place`` says so.
    - Commands are answered in the order they came. While one is being answered, the others wait in ``backlog``.
      Only a move goes ahead, when its time runs out.
    - Once it is gone it has no place, and obeys nothing more.
    """

    __slots__ = (
        "_is_catching_up", "_is_working", "backlog", "hears_chat", "is_gone", "is_quitting", "is_ready", "is_watching",
        "kind", "last_game", "liveness", "peer", "place", "profile",
    )  # fmt: skip

    def __init__(self, peer: Peer, profile: Profile, kind: Kind) -> None:
        self.peer = peer
        self.profile = profile
        self.kind = kind
        self.place: Place | None = None
        self.liveness: Liveness | None = None
        self.backlog: list[Command] = []
        self.is_gone = self.is_watching = False
        self.hears_chat = True
        self.is_ready = True
        """False for a bot whose program is still starting. Its clock does not run until then."""
        self.last_game = ""
        """The id of the last game whose result it was told."""
        self.is_quitting = False
        """Whether it has quit, and stays only to hear the result."""
        self._is_working = self._is_catching_up = False

    @property
    def activity(self) -> Activity:
        return self.place.activity if self.place else Activity.IDLE

    def require(self, *allowed: Activity) -> None:
        if self.is_gone or self.activity not in allowed:
            raise Refused("state", self.activity.value)

    # What the peer calls

    def handle(self, command: Command) -> None:
        """Obey now, or once everything before this command has been answered."""
        place = self.place
        if self.backlog or self._is_working or (place is not None and place.is_busy):
            self.backlog.append(command)
            if len(self.backlog) > MAX_BACKLOG:
                self.dismiss(Farewell.FLOOD)
        elif not (place is not None and isinstance(command, TableCommand) and place.handle(command)):
            self._obey_elsewhere(command)

    def disconnect(self, departure: Departure = Departure.DISCONNECTED) -> None:
        if not self.is_gone:
            self.is_gone = True
            self.backlog.clear()
            self.leave_place(departure)
            self._went()

    def dismiss(self, reason: Farewell, departure: Departure = Departure.DISCONNECTED) -> None:
        if not self.is_gone:
            self.peer.send(events.Bye(reason))
            self.disconnect(departure)

    # What a place calls

    def enter(self, place: Place | None) -> None:
        self.place = place
        self.is_watching = place is not None and place.activity is Activity.WATCHING

    def leave_place(self, departure: Departure = Departure.CHOSEN) -> None:
        if place := self.place:
            self.enter(None)
            place.vacate(departure)

    def release(self, declined: bool = False) -> None:
        """The place has ended. ``declined`` says that it was a rematch that did not come about."""
        self.enter(None)
        if self.is_quitting:
            self.dismiss(Farewell.QUIT)
        else:
            self._released(declined)

    def catch_up(self) -> None:
        if not self.backlog or self._is_catching_up:
            return
        self._is_catching_up = True
        try:
            while self.backlog and not self._is_working and not ((place := self.place) and place.is_busy):
                command = self.backlog.pop(0)
                if not (place and isinstance(command, TableCommand) and place.handle(command)):
                    self._obey_elsewhere(command)
        finally:
            self._is_catching_up = False

    def hears(self, chat: events.Chat | events.Recalled) -> bool:
        return self.hears_chat

    def witness(self, event: events.Witnessed) -> None:
        """Note an event that a report may need later, even chat that the occupant is not shown."""

    def may_have_moved(self) -> bool:
        """Whether a move that was sent in time may still be on its way from another node."""
        return False

    def take_waiting_move(self) -> Move | None:
        for index, command in enumerate(self.backlog):
            if isinstance(command, Move):
                del self.backlog[index]
                return command
        return None

    # What differs between occupants

    def _obey_elsewhere(self, command: Command) -> None:
        """Answer a command that no place has taken."""
        if isinstance(command, Reply):
            self.peer.send(command.event)
        elif isinstance(command, Quit):
            self.dismiss(Farewell.QUIT)
        elif isinstance(command, EndOfInput):
            self.disconnect()
        elif isinstance(command, TableCommand | LobbyCommand):
            self.peer.send(Refused("state", self.activity.value))
        else:
            assert_never(command)

    def _released(self, declined: bool) -> None:
        self.disconnect()

    def _went(self) -> None:
        self.peer.close()
