"""The places at a table. A seat outlives connections: coming back is attaching a new player to it."""

from __future__ import annotations

import hashlib
from base64 import b32encode
from random import Random
from typing import TYPE_CHECKING

from tictactoe_tw.core import events
from tictactoe_tw.core.commands import Move, ShowBoard, TableCommand
from tictactoe_tw.core.player import Activity, Departure, Player
from tictactoe_tw.core.records import SeatRecord

if TYPE_CHECKING:
    from tictactoe_tw.core.table import Table


def new_token(rng: Random) -> str:
    return b32encode(rng.randbytes(10)).decode().lower()


def hash_token(token: str) -> str:
    return hashlib.sha256(token.lower().encode()).hexdigest()[:32]


class Seat:
    __slots__ = (
        "agrees", "grace", "has_quit", "held_move", "index", "kind", "player", "profile", "restart_grace", "table",
        "token", "token_hash",
    )  # fmt: skip

    def __init__(self, table: Table, index: int, record: SeatRecord) -> None:
        self.table = table
        self.index = index
        self.profile = record.profile
        self.kind = record.kind
        self.token_hash = record.token_hash
        self.token: str | None = None
        """Held only until the player has been told it."""
        self.player: Player | None = None
        self.grace = 0.0
        self.restart_grace: float | None = None
        """Runs in place of ``grace`` while the absence is the server's fault."""
        self.held_move: Move | None = None
        self.agrees = self.has_quit = False

    @property
    def activity(self) -> Activity:
        return Activity.ASKED_AGAIN if self.table.game.outcome else Activity.PLAYING

    @property
    def is_busy(self) -> bool:
        return self.table.is_busy

    @property
    def time_to_return(self) -> float:
        return self.grace if self.restart_grace is None else self.restart_grace

    def charge_absence(self, seconds: float) -> None:
        if self.restart_grace is None:
            self.grace -= seconds
        else:
            self.restart_grace -= seconds

    def handle(self, command: TableCommand) -> bool:
        return self.table.handle(self, command)

    def vacate(self, departure: Departure) -> None:
        self.table.detach(self, departure)

    def send(self, event: events.Event) -> None:
        if self.player is not None:
            self.player.peer.send(event)

    def take(self, player: Player) -> None:
        self.player = player
        player.enter(self)

    def unseat(self) -> Player | None:
        """Part the seat and its player without telling either."""
        player, self.player = self.player, None
        if player:
            player.enter(None)
        return player


class Spectator:
    activity = Activity.WATCHING
    is_busy = False

    def __init__(self, table: Table, player: Player) -> None:
        self.table = table
        self.player = player

    def handle(self, command: TableCommand) -> bool:
        if isinstance(command, ShowBoard):
            self.player.peer.send(events.Position(self.table.game.board, "request"))
            return True
        return False

    def vacate(self, departure: Departure) -> None:
        del self.table.audience.spectators[self.player]
