"""The lobby of one node: whatever is not found here is looked up in the database and reached over the relay."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

from tictactoe_tw.cluster import directory
from tictactoe_tw.cluster.bus import SILENCE_SECONDS
from tictactoe_tw.cluster.link import Link
from tictactoe_tw.cluster.queue import SharedQueue
from tictactoe_tw.cluster.relay import Relay
from tictactoe_tw.cluster.stand_in import StandIn
from tictactoe_tw.core import events
from tictactoe_tw.core.desk import require, require_free_to_join
from tictactoe_tw.core.events import Refused
from tictactoe_tw.core.lobby import Lobby, account_is_busy
from tictactoe_tw.core.player import Activity, Departure, Player
from tictactoe_tw.core.queue import Ticket
from tictactoe_tw.core.records import APP, Profile
from tictactoe_tw.core.seat import Seat, Spectator, hash_token
from tictactoe_tw.core.terms import Wish
from tictactoe_tw.storage.store import Store

T = TypeVar("T")

_PARTING_SECONDS = 0.1


class ClusterLobby(Lobby):
    relay: Relay
    lease: str

    def __init__(self, store: Store, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.adrift: set[Link] = set()
        self.shared_queue = SharedQueue(self)
        self._store = store

    def read(self, query: Callable[..., T], *arguments: object) -> Deferred[T]:
        return self._store.transact(lambda db: query(db, *arguments), writes=False)

    def write(self, query: Callable[..., T], *arguments: object) -> Deferred[T]:
        return self._store.transact(lambda db: query(db, *arguments), writes=True)

    def stop(self) -> None:
        """Conversations end before connections do, so that other nodes count these players as stranded."""
        self.is_stopping = True
        self.abandon_tables()
        for player in self.players.values():
            if player.kind == APP:
                player.leave_place(Departure.STRANDED_FOR_GOOD)
        self.relay.break_off(None)
        super().stop()

    def can_be_reached(self) -> bool:
        bus = self.relay.bus
        return bus.is_listening and self.clock.seconds() - bus.listening_since > SILENCE_SECONDS

    def lose_tables(self) -> None:
        """They are another node's now, or will be. Whoever is connected here follows them."""
        links = {}
        for player in self.players.values():
            if isinstance(place := player.place, Seat | Spectator):
                seat = place.index if isinstance(place, Seat) else None
                links[player] = link = Link(self, player, place.table.id, seat)
                link.activity, link.game, link.board = place.activity, place.table.game.id, place.table.game.board
                if isinstance(place, Seat) and player.kind == APP:
                    link.held_move = place.table.unannounced_move(place)
        self.journal.discard()
        self.abandon_tables()
        self.relay.break_off(None)
        for player, link in links.items():
            player.enter(link)
            link.broken()

    # Joining

    async def join(self, player: Player, wish: Wish, bot_level: str | None) -> None:
        ticket = self._issue_ticket(player, wish, bot_level)
        place = player.place
        leaving = place.table.id if isinstance(place, Seat) else place.table if isinstance(place, Link) else None
        try:
            await self.shared_queue.book(ticket, wish, leaving)
        except Refused as refusal:
            if refusal.advice != account_is_busy().advice:
                raise
            # The database may not have heard yet that this player has just left a table or the queue.
            await deferLater(self.clock, _PARTING_SECONDS)
            await self.shared_queue.book(ticket, wish, leaving)
        await self.settle(player)
        try:
            require_free_to_join(player, bot_level)
        except Refused:
            self.shared_queue.remove(ticket.number)
            raise
        self._hand_over(ticket)
        await self.shared_queue.match()
        await self.shared_queue.answer_for(ticket)
        others: list[events.OpenGame] = []
        if player.place is ticket and not ticket.room:
            with suppress(Refused):
                others = await self._open_games_everywhere()
        if player.place is ticket:
            self._tell_waiting(ticket, others)

    async def settle(self, player: Player) -> None:
        if isinstance(player.place, Link):
            await player.place.withdraw_vote()
        elif isinstance(player.place, Ticket):
            await self.shared_queue.answer_for(player.place)

    def _withdraw(self, ticket: Ticket) -> None:
        self.shared_queue.remove(ticket.number)
        self._free_account(ticket.player.profile.account, ticket)
        Deferred.fromCoroutine(self.shared_queue.match())

    def has_pair_waiting(self) -> bool:
        return self.shared_queue.has_pair

    async def _open_games_everywhere(self) -> list[events.OpenGame]:
        return [self._open_game(terms, name) for terms, name in await self.read(directory.open_games)]

    # Finding a game from the player's home

    async def listing(self) -> events.Listing:
        return events.Listing(await self.read(directory.live_games), await self._open_games_everywhere())

    async def resume(self, player: Player, token: str) -> None:
        token_hash = hash_token(token)
        if token_hash in self._seats_by_token or not await self._take_seat(player, "token", token_hash):
            await super().resume(player, token)

    async def reclaim_seat(self, player: Player) -> None:
        await super().reclaim_seat(player)
        if player.place is None and player.profile.account:
            await self._take_seat(player, "account", player.profile.account)

    async def watch(self, player: Player, name_or_id: str) -> None:
        if self._find_live_game(name_or_id) or not (found := await self.read(directory.find_game, name_or_id)):
            await super().watch(player, name_or_id)
        else:
            require(player, Activity.IDLE, Activity.WATCHING)
            player.leave_place()
            link = Link(self, player, found[0], None)
            link.game = found[1]
            await self._follow(player, link)

    async def _take_seat(self, player: Player, key: str, value: str | int) -> bool:
        found = await self.read(directory.find_seat, key, value)
        if found:
            require(player, Activity.IDLE)
            link = Link(self, player, *found)
            link.takes_over = True
            await self._follow(player, link)
        return bool(found)

    async def _follow(self, player: Player, link: Link) -> None:
        player.enter(link)
        self.adrift.add(link)
        await self.steer([link])

    async def steer(self, links: list[Link]) -> None:
        with suppress(Refused):
            found = await self.read(directory.locate, {link.table for link in links}) if links else {}
            for link in links:
                if link in self.adrift:
                    link.steer(found.get(link.table))

    # At the table's owner

    def receive_player(self, node: str, id: str, link: str, kind: str, profile: Profile, *request: Any) -> None:
        stand_in = StandIn(self, self.relay, node, id, link, kind, profile)
        verb, *arguments = request
        if verb == "pair":
            stand_in.knows_of_game = False
            refusal = None if self.shared_queue.seat(arguments[0], arguments[1], stand_in) else "gone"
        else:
            refusal = self.attach(stand_in, link, *arguments)
        if refusal:
            stand_in.conversation.say("reject", refusal)

    def attach(self, player: Player, link: str, table_id: str, index: int | None, takes_over: bool) -> str | None:
        """Returns why not: ``gone`` from this node, or ``replaced`` by a newer connection while the link was down."""
        table = self.tables.get(table_id)
        if table is None or (table.game.outcome and not takes_over):
            return "gone"
        if index is None:
            table.add_spectator(player)
            return None
        seat = table.seats[index]
        if isinstance(seat.player, StandIn) and seat.player.link == link:
            seat.player.conversation.break_off()
        if seat.player and not takes_over:
            return "replaced"
        table.attach(seat, player)
        return None
