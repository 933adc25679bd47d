"""A player's place at a table on another node, or at one that is between nodes."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from tictactoe_tw.cluster.directory import Whereabouts
from tictactoe_tw.cluster.relay import Conversation
from tictactoe_tw.core import events
from tictactoe_tw.core.commands import Move, Quit, TableCommand
from tictactoe_tw.core.player import Activity, Departure, Player
from tictactoe_tw.core.records import APP

if TYPE_CHECKING:
    from tictactoe_tw.cluster.lobby import ClusterLobby


class Link:
    """Forwards one command at a time, so that its answer keeps its place among those that the home gives itself.

    Without a conversation, a link is *adrift*: the lobby looks its table up on every tick and calls ``steer``.
    """

    def __init__(self, lobby: ClusterLobby, player: Player, table: str, seat: int | None, game: str = "") -> None:
        """``seat`` is None for a spectator, who follows only ``game``."""
        self.table = table
        self.activity = Activity.WATCHING if seat is None else Activity.PLAYING
        self.is_busy = self.takes_over = False
        self._lobby = lobby
        self._player = player
        self._seat = seat
        self._game = game
        self._name = lobby.new_id()
        self._conversation: Conversation | None = None
        self._on_answer: Callable[[bool], None] | None = None
        self._held_move: Move | None = None
        self._release: bool | None = None
        self._said_paused = False

    # As a place

    def handle(self, command: TableCommand) -> bool:
        if self._conversation:
            self.is_busy = True
            self._conversation.say("command", command)
        elif isinstance(command, Quit) or self._seat is None:
            return False
        elif isinstance(command, Move) and self._player.kind == APP:
            self._held_move = command
        else:
            self._player.peer.send(events.Refused("paused", "The game is paused. Try again when it goes on."))
        return True

    def vacate(self, departure: Departure) -> None:
        self._lobby.adrift.discard(self)
        if self._conversation:
            self._conversation.say("vacate", departure.name)
            self._conversation = None

    # Finding the table

    def offer(self, node: str, ticket: int, on_answer: Callable[[bool], None]) -> None:
        """Ask to be paired with the holder of ``ticket``. The link is no place until that is accepted."""
        self._on_answer = on_answer
        self._open(node, "pair", ticket)

    def steer(self, where: Whereabouts | None) -> None:
        if self._conversation:
            if where is None or where.owner != self._conversation.node:
                self._conversation.break_off()
        elif where is None or (self._seat is None and where.game != self._game):
            self._end()
        elif where.endings and where.game_over:
            if self._seat is None:
                self._player.peer.send(where.game_over)
            elif self.activity is Activity.PLAYING or where.game != self._game:
                self._player.peer.send(events.GameEnded(where.endings[self._seat]))
            self._end()
        elif where.owner == self._lobby.relay.address and self.table in self._lobby.tables:
            self._come_home()
        elif where.owner not in (None, self._lobby.relay.address) and self._lobby.relay.bus.is_listening:
            self._open(str(where.owner), "attach", self.table, self._seat, self.takes_over)
        else:
            self.broken()

    def _open(self, node: str, *request: object) -> None:
        self._lobby.adrift.discard(self)
        self.is_busy = True
        self._conversation = self._lobby.relay.open(
            node, self, self._name, self._player.kind, self._player.profile, *request
        )

    def _come_home(self) -> None:
        self._player.leave_place()
        match self._lobby.attach(self._player, self._name, self.table, self._seat, self.takes_over):
            case "replaced":
                self._player.dismiss("replaced")
            case "gone":
                self._player.enter(self)
                self.broken()
            case _ if self._held_move:
                self._player.handle(self._held_move)
        self._player.catch_up()

    def _end(self, declined: bool = False) -> None:
        self._player.leave_place()
        self._player.release(declined)
        self._player.catch_up()

    # As one end of a conversation

    def broken(self) -> None:
        self._conversation = self._release = None
        self.is_busy = False
        if self._on_answer:
            self._on_answer(False)
        elif self._player.place is self and not self._lobby.is_stopping:
            self._lobby.adrift.add(self)
            if not self._said_paused:
                self._said_paused = True
                self._player.peer.send(events.Paused())
            self._player.catch_up()

    def receive(self, verb: str, *arguments: Any) -> None:
        if verb == "event":
            self._pass_on(arguments[0])
        elif verb == "accept":
            self._accepted(*arguments)
        elif verb == "reject":
            self._conversation = None
            if arguments[0] == "replaced":
                self._player.dismiss("replaced")
            else:
                self.broken()
        else:
            self.is_busy = self.is_busy and verb != "done"
            self._release = arguments[0] if verb == "release" else self._release
            if self._release is not None and not self.is_busy:
                self._end(self._release)
            self._player.catch_up()

    def _accepted(self, *table_and_seat: Any) -> None:
        self.takes_over = self._said_paused = False
        if self._conversation and (on_answer := self._on_answer):
            self._on_answer = None
            self._conversation.say("confirm")
            self.table, self._seat = table_and_seat
            on_answer(True)
        move, self._held_move = self._held_move, None
        self.is_busy = False
        if move:
            self.handle(move)
        self._lobby.turn.add(self._player.catch_up)  # Not before the events that came with this.

    def _pass_on(self, event: events.Event) -> None:
        match event:
            case events.Bye(reason):
                self._player.dismiss(reason)
                return
            case events.GameBegan(id=game) if self._seat is not None:
                self._game, self.activity = game, Activity.PLAYING
            case events.GameEnded():
                self.activity = Activity.ASKED_AGAIN
            case events.Paused():
                # The owner has lost the database, so another node may be about to take the table.
                self._lobby.adrift.add(self)
            case events.Turn() | events.Hold():
                self._lobby.adrift.discard(self)
        self._player.peer.send(event)
