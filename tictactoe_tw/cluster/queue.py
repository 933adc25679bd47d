"""The queue as a PostgreSQL table that all nodes share.

Every node reads the lines that it has tickets in, and works out the same pairs. The node of the second player then
offers them to the node of the first, which opens the table if that player is still waiting.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from twisted.internet.defer import Deferred, DeferredLock

from tictactoe_tw.cluster import directory
from tictactoe_tw.cluster.link import Link
from tictactoe_tw.core.commands import Join
from tictactoe_tw.core.events import Refused
from tictactoe_tw.core.player import Departure, Player
from tictactoe_tw.core.queue import Ticket
from tictactoe_tw.core.terms import Wish

if TYPE_CHECKING:
    from tictactoe_tw.cluster.lobby import ClusterLobby

_PAIR_PATIENCE_SECONDS = 1


class SharedQueue:
    def __init__(self, lobby: ClusterLobby) -> None:
        self.offers: dict[Ticket, Offer] = {}
        self._lobby = lobby
        self._tickets: dict[int, Ticket] = {}
        self._dropped: set[int] = set()
        # Each transaction deletes this node's rows that are not in _tickets, so none may overtake a booking.
        self._lock = DeferredLock()
        self._may_have_rows = False
        self._turned_away_at = float("-inf")

    @property
    def has_pair(self) -> bool:
        """A pair that finds no table asks again on every tick."""
        return self._lobby.clock.seconds() - self._turned_away_at < _PAIR_PATIENCE_SECONDS

    async def book(self, ticket: Ticket, wish: Wish, leaving: str | None) -> None:
        async with self._lock:
            kept = [number for number, other in self._tickets.items() if other is not ticket.player.place]
            holdings = directory.Holdings(self._lobby.lease, kept, list(self._dropped))
            self._may_have_rows = True
            booking = await self._lobby.write(directory.book, holdings, ticket, wish, leaving)
            ticket.number, ticket.terms, ticket.room = booking
            self._tickets[ticket.number] = ticket

    def remove(self, *numbers: int) -> None:
        """A pair's tickets must go together, whichever node has them, or those behind would be paired off by one."""
        for number in numbers:
            self._tickets.pop(number, None)
            self._dropped.add(number)

    async def match(self) -> None:
        async with self._lock:
            if not (self._tickets or self._may_have_rows):
                return
            holdings = directory.Holdings(self._lobby.lease, list(self._tickets), list(self._dropped))
            try:
                pairs, missing = await self._lobby.write(directory.pairs, holdings)
            except Refused:
                return
            self._dropped.difference_update(holdings.dropped)
            self._may_have_rows = bool(holdings.kept)
        for host, node, number in pairs:
            if guest := self._waiting(number):
                if node == self._lobby.relay.address:
                    self.seat(host, number, guest.player)
                elif self._lobby.relay.bus.is_listening:
                    self.offers[guest] = Offer(self._lobby, guest, node, host)
        for ticket in list(self._tickets.values()):
            if ticket.number in missing:
                self._join_again(ticket)
            elif ticket.bot_level:
                self.seat(ticket.number, ticket.number, None)

    async def answer_for(self, ticket: Ticket) -> None:
        while offer := self.offers.get(ticket):
            await offer.answered

    def seat(self, host_number: int, guest_number: int, guest: Player | None) -> bool:
        host = self._waiting(host_number)
        if host is None or not self._lobby.takes_games:
            return False
        if not self._lobby.has_free_table():
            self._turned_away_at = self._lobby.clock.seconds()
            return False
        self._turned_away_at = float("-inf")
        self._lobby.open_table(host, guest)
        # Until the table is stored, the tickets are what keeps their accounts from joining on another node.
        self._lobby.journal.flushed().addCallback(lambda _: self.remove(host_number, guest_number))
        return True

    def _join_again(self, ticket: Ticket) -> None:
        """Its row went with a lease, or with a pairing that this node never heard had been made."""
        if self._waiting(ticket.number) and self._lobby.takes_games:
            terms = ticket.terms
            ticket.player.leave_place()
            wish = Wish(terms.rules, terms.rounds, terms.seconds, terms.rated, ticket.room)
            ticket.player.handle(Join(wish, ticket.bot_level))

    def _waiting(self, number: int) -> Ticket | None:
        ticket = self._tickets.get(number)
        return ticket if ticket and ticket.player.place is ticket and not ticket.is_busy else None


class Offer:
    """A conversation that asks another node to pair a ticket with its ``host``. If it agrees, a link takes over."""

    def __init__(self, lobby: ClusterLobby, ticket: Ticket, node: str, host: int) -> None:
        self.answered: Deferred[None] = Deferred()
        self._lobby = lobby
        self._ticket = ticket
        self._host = host
        self._name = lobby.new_id()
        ticket.is_busy = True
        self._conversation = lobby.relay.open(node, self, self._name, ticket.player, "pair", host, ticket.number)

    def receive(self, verb: str, *arguments: Any) -> None:
        player, conversation = self._ticket.player, self._conversation
        if verb == "accept":
            self._lobby.shared_queue.remove(self._host, self._ticket.number)
            conversation.say("confirm")
            if player.place is self._ticket:
                conversation.end = link = Link(self._lobby, player, arguments[0], arguments[1], self._name)
                link.conversation = conversation
                player.leave_place()
                player.enter(link)
            else:
                conversation.say("vacate", Departure.DISCONNECTED.name)
        elif arguments[0] == "replaced":
            player.dismiss("replaced")
        self.broken()

    def broken(self) -> None:
        self._ticket.is_busy = False
        del self._lobby.shared_queue.offers[self._ticket]
        # At the end of the turn, so that what the table said along with its answer comes first.
        self._lobby.turn.add(lambda: self.answered.callback(None))
        self._lobby.turn.add(self._ticket.player.catch_up)
