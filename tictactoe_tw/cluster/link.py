"""A player's place at a table on another node, or at one that is between nodes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from twisted.internet.defer import Deferred

from tictactoe_tw.cluster.directory import Whereabouts
from tictactoe_tw.cluster.relay import Conversation
from tictactoe_tw.core import events
from tictactoe_tw.core.audience import round_ending
from tictactoe_tw.core.commands import Move, Quit, TableCommand
from tictactoe_tw.core.player import Activity, Departure, Player
from tictactoe_tw.core.records import APP
from tictactoe_tw.rules import Board

if TYPE_CHECKING:
    from tictactoe_tw.cluster.lobby import ClusterLobby


class Link:
    """Forwards one command at a time, so that its answer keeps its place among those that the home gives itself.

    Without a conversation, a link is *adrift*: the lobby looks its table up on every tick and calls ``steer``.
    """

    def __init__(self, lobby: ClusterLobby, player: Player, table: str, seat: int | None, name: str = "") -> None:
        """``seat`` is None for a spectator. ``name`` tells the owner that two conversations are the same player."""
        self.table = table
        self.activity = Activity.WATCHING if seat is None else Activity.PLAYING
        self.conversation: Conversation | None = None
        self.is_busy = self.takes_over = False
        # What the player last saw, and a move on that board which an app will not send a second time.
        self.game = ""
        self.board: Board | None = None
        self.held_move: Move | None = None
        self._lobby = lobby
        self._player = player
        self._seat = seat
        self._name = name or lobby.new_id()
        self._withdrawn: Deferred[None] | None = None
        self._release: bool | None = None
        self._said_paused = False

    # As a place

    def handle(self, command: TableCommand) -> bool:
        is_held = isinstance(command, Move) and self._player.kind == APP
        if isinstance(command, Move) and is_held:
            self.held_move = command
        if self.conversation:
            self.is_busy = True
            self.conversation.say("command", command)
        elif isinstance(command, Quit) or self._seat is None:
            return False
        elif not is_held:
            self._player.peer.send(events.Refused("paused", "The game is paused. Try again when it goes on."))
        return True

    async def withdraw_vote(self) -> None:
        """Afterwards no rematch can begin, and if one already has, ``activity`` shows it."""
        if self.conversation and self.activity is Activity.ASKED_AGAIN:
            self.is_busy = True
            self._withdrawn = Deferred()
            self.conversation.say("withdraw")
            await self._withdrawn

    def vacate(self, departure: Departure) -> None:
        self._lobby.adrift.discard(self)
        if self.conversation:
            self.conversation.say("vacate", departure.name)
            self.conversation = None
        self._stop_waiting()

    # Finding the table

    def steer(self, where: Whereabouts | None) -> None:
        relay = self._lobby.relay
        if self.conversation:
            if where is None or where.owner != self.conversation.node:
                self.conversation.break_off()
        elif where is None or (self._seat is None and where.game.id != self.game):
            self._end()
        elif where.endings and not (self.takes_over and where.owner):
            self._report_ending(where)
            self._end()
        elif where.owner == relay.address and self.table in self._lobby.tables:
            self._come_home()
        elif where.owner and where.owner != relay.address and relay.bus.is_listening:
            self._lobby.adrift.discard(self)
            self.is_busy = True
            request = "attach", self.table, self._seat, self.takes_over
            self.conversation = relay.open(where.owner, self, self._name, self._player, *request)
        else:
            self.broken()

    def _report_ending(self, where: Whereabouts) -> None:
        game, send = where.game, self._player.peer.send
        # A different id means that a rematch was missed or, for a player who was in one, that it was never stored.
        if self.game and (game.id == self.game) == (self.activity is Activity.ASKED_AGAIN):
            return
        if game.board.is_over and game.id == self.game and game.board != self.board:
            send(events.Moved("x" if game.board.turn == "o" else "o", game.board))
            if self._seat is not None:
                send(round_ending(game, self._seat))
        if where.endings and where.game_over:
            send(where.game_over if self._seat is None else events.GameEnded(where.endings[self._seat]))

    def _come_home(self) -> None:
        player, board = self._player, self._lobby.tables[self.table].game.board
        player.leave_place()
        match self._lobby.attach(player, self._name, self.table, self._seat, self.takes_over):
            case "replaced":
                player.dismiss("replaced")
            case "gone":
                player.enter(self)
                self.broken()
            case _ if self.held_move and board == self.board:
                player.handle(self.held_move)
        player.catch_up()

    def _end(self, declined: bool = False) -> None:
        self._player.leave_place()
        self._player.release(declined)
        self._player.catch_up()

    # As one end of a conversation

    def broken(self) -> None:
        self.conversation = self._release = None
        self._stop_waiting()
        if self._player.place is self and not self._lobby.is_stopping:
            self._lobby.adrift.add(self)
            if not self._said_paused:
                self._said_paused = True
                self._player.peer.send(events.Paused())
            self._player.catch_up()

    def receive(self, verb: str, *arguments: Any) -> None:
        if verb == "event":
            self._pass_on(arguments[0])
        elif verb == "accept":
            self.takes_over = self._said_paused = self.is_busy = False
            self._lobby.turn.add(self._player.catch_up)  # Not before the events that came with this.
        elif verb == "reject" and arguments[0] == "replaced":
            self._player.dismiss("replaced")
        elif verb == "reject":
            self.broken()
        else:
            if verb == "done":
                self._stop_waiting()
            else:
                self._release = arguments[0]
            if self._release is not None and not self.is_busy:
                self._end(self._release)
            self._player.catch_up()

    def _stop_waiting(self) -> None:
        self.is_busy = False
        if withdrawn := self._withdrawn:
            self._withdrawn = None
            self._lobby.turn.add(lambda: withdrawn.callback(None))

    def _pass_on(self, event: events.Event) -> None:
        if isinstance(event, events.Bye):
            self._player.dismiss(event.reason)
            return
        self._player.peer.send(event)
        match event:
            case events.GameBegan(id=game) if self._seat is not None:
                self.game, self.activity = game, Activity.PLAYING
            case events.GameEnded():
                self.activity = Activity.ASKED_AGAIN
            case events.Position(board) if self.held_move and board == self.board:
                self.handle(self.held_move)
            case events.Position(board) | events.Moved(board=board):
                self.board, self.held_move = board, None
            case events.Refused():
                self.held_move = None
            case events.Paused():
                # The owner has lost the database, so another node may be about to take the table.
                self._lobby.adrift.add(self)
            case events.Turn() | events.Hold():
                self._lobby.adrift.discard(self)
