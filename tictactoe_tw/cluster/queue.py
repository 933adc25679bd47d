"""The queue as a PostgreSQL table that all nodes share.

Only a ticket's own node adds or removes it. Every node reads its lines and works out the same pairs. The node of the
second player then offers them to the node of the first, which opens the table if that player is still waiting.
"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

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
        self._lobby = lobby
        self._tickets: dict[int, Ticket] = {}
        self._offers: dict[Ticket, Deferred[None]] = {}
        # Each transaction deletes this node's rows that are not in _tickets, so none may overtake a booking.
        self._lock = DeferredLock()
        self._has_dropped = False
        self._turned_away_at = float("-inf")

    @property
    def has_pair(self) -> bool:
        """A pair that finds no table asks again on every tick."""
        return self._lobby.clock.seconds() - self._turned_away_at < _PAIR_PATIENCE_SECONDS

    async def book(self, ticket: Ticket, wish: Wish, leaving: str | None) -> None:
        async with self._lock:
            kept = [number for number, other in self._tickets.items() if other is not ticket.player.place]
            self._has_dropped = True  # If the commit is in doubt, the next tick clears up.
            booking = self._lobby.write(directory.book, self._lobby.lease, kept, ticket, wish, leaving)
            ticket.number, ticket.terms, ticket.room = await booking
            self._tickets[ticket.number] = ticket

    def remove(self, ticket: Ticket) -> None:
        self._tickets.pop(ticket.number, None)
        self._has_dropped = True

    def join_again(self) -> None:
        """The tickets went with the lease."""
        for ticket in list(self._tickets.values()):
            self.remove(ticket)
            if ticket.player.place is ticket:
                terms = ticket.terms
                ticket.player.leave_place()
                wish = Wish(terms.rules, terms.rounds, terms.seconds, terms.rated, ticket.room)
                ticket.player.handle(Join(wish, ticket.bot_level))

    async def match(self) -> None:
        async with self._lock:
            if not (self._tickets or self._has_dropped):
                return
            self._has_dropped = False
            try:
                pairs = await self._lobby.write(directory.pairs, self._lobby.lease, list(self._tickets))
            except Refused:
                self._has_dropped = True
                return
        for host, node, number in pairs:
            if guest := self._waiting(number):
                if node == self._lobby.relay.address:
                    if self.seat(host, guest.player):
                        self._remove_once_stored(guest)
                elif self._lobby.relay.bus.is_listening:
                    self._offer(guest, node, host)
        for ticket in list(self._tickets.values()):
            if ticket.bot_level:
                self.seat(ticket.number, None)

    async def answer_for(self, ticket: Ticket) -> None:
        if offer := self._offers.get(ticket):
            await offer

    def seat(self, number: int, opponent: Player | None) -> bool:
        host = self._waiting(number)
        if host is None or not self._lobby.takes_games:
            return False
        if not self._lobby.has_free_table():
            self._turned_away_at = self._lobby.clock.seconds()
            return False
        self._turned_away_at = float("-inf")
        self._lobby.open_table(host, opponent)
        self._remove_once_stored(host)
        return True

    def _remove_once_stored(self, ticket: Ticket) -> None:
        """Until its table is stored, the ticket is what keeps an account from joining on another node."""
        self._lobby.journal.flushed().addCallback(lambda _: self.remove(ticket))

    def _waiting(self, number: int) -> Ticket | None:
        ticket = self._tickets.get(number)
        return ticket if ticket and ticket.player.place is ticket and not ticket.is_busy else None

    def _offer(self, ticket: Ticket, node: str, host: int) -> None:
        ticket.is_busy = True
        self._offers[ticket] = Deferred()
        link = Link(self._lobby, ticket.player, "", 0)
        link.offer(node, host, partial(self._answered, ticket, link))

    def _answered(self, ticket: Ticket, link: Link, is_accepted: bool) -> None:
        player = ticket.player
        ticket.is_busy = False
        if is_accepted and player.place is ticket:
            player.leave_place()
            player.enter(link)
        elif is_accepted:
            link.vacate(Departure.DISCONNECTED)
        # At the end of the turn, so that what the table said along with its answer comes first.
        self._lobby.turn.add(partial(self._offers.pop(ticket).callback, None))
        self._lobby.turn.add(player.catch_up)
