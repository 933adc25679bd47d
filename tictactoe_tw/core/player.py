"""One connection's life in the core: who it is, where it is, and its commands in the order they came."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING, Protocol

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from tictactoe_tw.core import events
from tictactoe_tw.core.commands import Command, Move, TableCommand
from tictactoe_tw.core.records import PERSON, Profile

if TYPE_CHECKING:
    from tictactoe_tw.core.lobby import Lobby

log = Logger()

MAX_BACKLOG = 1000


class Peer(Protocol):
    """A connection, a bot or another node. Neither method may block, raise or call back into the core."""

    def send(self, event: events.Event) -> None: ...

    def close(self) -> None: ...


class Activity(Enum):
    IDLE = auto()
    WAITING = auto()
    WATCHING = auto()
    PLAYING = auto()
    ASKED_AGAIN = auto()


class Departure(Enum):
    CHOSEN = auto()
    DISCONNECTED = auto()
    STRANDED = auto()
    """Cut off by a failure of the server, which must not cost them the game."""
    STRANDED_FOR_GOOD = auto()
    """The same, for someone who cannot come back: an app, or a player who had not yet heard of the game."""


class Place(Protocol):
    """Where a player can be other than in the lobby: in the queue, in a seat, or looking on."""

    @property
    def activity(self) -> Activity: ...

    @property
    def is_busy(self) -> bool:
        """The player's commands must wait. The place calls ``catch_up`` when that is over."""

    def handle(self, command: TableCommand) -> bool:
        """Answer the command, or return False if it means nothing here."""

    def vacate(self, departure: Departure) -> None: ...


class Player:
    __slots__ = (
        "_catching_up", "_working", "address", "backlog", "guest_name", "is_gone", "is_watching", "kind", "lobby",
        "peer", "place", "profile", "stays",
    )  # fmt: skip

    def __init__(self, lobby: Lobby, peer: Peer, name: str, kind: str = PERSON, address: str | None = None) -> None:
        """``address`` is what password limits are counted against."""
        self.lobby = lobby
        self.peer = peer
        self.kind = kind
        self.address = address
        self.guest_name = name
        self.profile = Profile(name)
        self.place: Place | None = None
        self.stays = self.is_gone = self.is_watching = False
        self.backlog: list[Command] = []
        self._working = self._catching_up = False

    @property
    def activity(self) -> Activity:
        return self.place.activity if self.place else Activity.IDLE

    # What the peer calls

    def handle(self, command: Command) -> None:
        """Obey now, or once everything before this command has been answered."""
        place = self.place
        if self.backlog or self._working or (place is not None and place.is_busy):
            self.backlog.append(command)
            if len(self.backlog) > MAX_BACKLOG:
                self.dismiss("flood")
        else:
            self._obey(command)

    def disconnect(self) -> None:
        if not self.is_gone:
            self.is_gone = True
            self.backlog.clear()
            self.leave_place(Departure.DISCONNECTED)
            self.lobby.forget(self)
            self.peer.close()

    def dismiss(self, reason: str) -> None:
        if not self.is_gone:
            self.peer.send(events.Bye(reason))
            self.disconnect()

    # What a place calls

    def enter(self, place: Place | None) -> None:
        self.place = place
        self.is_watching = place is not None and place.activity is Activity.WATCHING

    def release(self, declined: bool = False) -> None:
        """The place has ended. ``declined`` says that it was a rematch that did not come about."""
        self.enter(None)
        if self.is_done():
            self.disconnect()
        elif declined and not self.stays:
            self.dismiss("declined")
        else:
            self.peer.send(events.InLobby())

    def catch_up(self) -> None:
        if not self.backlog or self._catching_up:
            return
        self._catching_up = True
        try:
            while self.backlog and not self._working and not (self.place and self.place.is_busy):
                self._obey(self.backlog.pop(0))
        finally:
            self._catching_up = False

    def is_done(self) -> bool:
        """Apps and bots come for one table, and have no use for the lobby."""
        return self.kind != PERSON and self.place is None

    def may_have_moved(self) -> bool:
        """Whether a move that was sent in time may still be held up by the server."""
        return any(isinstance(command, Move) for command in self.backlog)

    def leave_place(self, departure: Departure = Departure.CHOSEN) -> None:
        if place := self.place:
            self.enter(None)
            place.vacate(departure)

    def _obey(self, command: Command) -> None:
        is_answered = self.place is not None and isinstance(command, TableCommand) and self.place.handle(command)
        if not (is_answered or self.is_gone):
            self._working = True
            Deferred.fromCoroutine(self._work(command))

    async def _work(self, command: Command) -> None:
        try:
            await self.lobby.desk.obey(self, command)
        except events.Refused as refusal:
            self.peer.send(refusal)
        except Exception:
            log.failure("{verb} failed", verb=type(command).__name__)
            self.peer.send(events.Refused("unavailable", "The server failed at that. Try again."))
        self._working = False
        if self.is_done():
            self.disconnect()
        self.catch_up()
