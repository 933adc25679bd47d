"""Brings players to tables: by the queue, by a token, by their account, or as spectators."""

from __future__ import annotations

from dataclasses import replace
from itertools import count, islice
from random import Random
from typing import Protocol

from twisted.internet.interfaces import IReactorTime

from tictactoe_tw.core import events
from tictactoe_tw.core.accounts import Accounts
from tictactoe_tw.core.desk import Desk, require
from tictactoe_tw.core.events import Refused
from tictactoe_tw.core.game import Game, new_id
from tictactoe_tw.core.journal import Journal
from tictactoe_tw.core.player import Activity, Peer, Place, Player
from tictactoe_tw.core.queue import Queue, Ticket, join_on_hosts_terms
from tictactoe_tw.core.records import PERSON, SeatRecord, TableRecord, Writer
from tictactoe_tw.core.seat import Seat, hash_token, new_token
from tictactoe_tw.core.table import Table
from tictactoe_tw.core.terms import BOT_LEVELS, Settings, Terms, Wish
from tictactoe_tw.core.text import fold
from tictactoe_tw.core.timing import EndOfTurn
from tictactoe_tw.rules.rule_sets import RULE_SETS

MAX_LISTED = 50
MAX_SUGGESTED = 10


class Bots(Protocol):
    def has_room(self) -> bool: ...

    def create(self, lobby: Lobby, level: str) -> Player: ...


class Lobby:
    def __init__(
        self, settings: Settings, clock: IReactorTime, rng: Random, writer: Writer, accounts: Accounts, bots: Bots
    ) -> None:
        self.settings = settings
        self.clock = clock
        self.accounts = accounts
        self.turn = EndOfTurn(clock)
        self.journal = Journal(clock, self.turn, writer, self._outage_changed)
        self.desk = Desk(self)
        self.is_stopping = False
        self.players: dict[str, Player] = {}
        self.tables: dict[str, Table] = {}
        self.live_games: dict[str, Table] = {}
        self._rng = rng
        self._bots = bots
        self._queue = Queue()
        self._numbers = count()
        self._seats_by_token: dict[str, Seat] = {}
        self._tables_by_name: dict[str, Table] = {}
        self._places_by_account: dict[int, Place] = {}

    @property
    def takes_games(self) -> bool:
        return not (self.journal.is_down or self.is_stopping)

    def can_be_reached(self) -> bool:
        """Whether a player who has tried to come back would have got here."""
        return True

    async def settle(self, player: Player) -> None:
        """Wait until it is certain where a player is, before they leave that place. Here it always is."""

    def admit(self, peer: Peer, kind: str, address: str | None) -> Player:
        while (name := f"guest-{self._rng.randrange(100_000, 1_000_000)}") in self.players:
            pass
        self.players[name] = Player(self, peer, name, kind, address)
        return self.players[name]

    def forget(self, player: Player) -> None:
        if self.players.get(player.guest_name) is player:
            del self.players[player.guest_name]

    def new_id(self) -> str:
        return new_id(self.clock.seconds(), self._rng)

    def stop(self) -> None:
        """Tables go first: otherwise each closing connection would count against its player."""
        self.is_stopping = True
        self.abandon_tables()
        for player in list(self.players.values()):
            player.dismiss("restart")

    # Joining

    async def join(self, player: Player, wish: Wish, bot_level: str | None) -> None:
        ticket = self._issue_ticket(player, wish, bot_level)
        if wish.room and (host := self._queue.host_of(wish.room)):
            ticket.terms, ticket.room = join_on_hosts_terms(wish, host.terms), host.room
        self._hand_over(ticket)
        self._queue.add(ticket)
        self._fill_tables()
        if player.place is ticket:
            self._tell_waiting(ticket, self._open_games())

    def _issue_ticket(self, player: Player, wish: Wish, bot_level: str | None) -> Ticket:
        if not self.takes_games:
            raise events.unavailable()
        if self._places_by_account.get(player.profile.account or 0, player.place) is not player.place:
            raise account_is_busy()
        if bot_level and not self._bots.has_room():
            raise Refused("slow-down", "The computer has too many games. Try again soon.")
        return Ticket(next(self._numbers), player, self.settings.terms(wish), wish.room, bot_level, self._withdraw)

    def _hand_over(self, ticket: Ticket) -> None:
        player = ticket.player
        player.leave_place()
        player.enter(ticket)
        if player.profile.account:
            self._places_by_account[player.profile.account] = ticket

    def _withdraw(self, ticket: Ticket) -> None:
        self._queue.remove(ticket)
        self._free_account(ticket.player.profile.account, ticket)

    def _free_account(self, account: int | None, place: Place) -> None:
        if account and self._places_by_account.get(account) is place:
            del self._places_by_account[account]

    def _tell_waiting(self, ticket: Ticket, open_games: list[events.OpenGame]) -> None:
        others = [] if ticket.room else [game for game in open_games if game.terms != ticket.terms][:MAX_SUGGESTED]
        ticket.player.peer.send(events.Waiting(ticket.terms, ticket.room, others, not self.has_free_table()))

    def _open_games(self) -> list[events.OpenGame]:
        unpaired = islice(self._queue.unpaired(), MAX_LISTED)
        return [self._open_game(ticket.terms, ticket.player.profile.name) for ticket in unpaired]

    def _open_game(self, terms: Terms, name: str) -> events.OpenGame:
        return events.OpenGame(terms, self.settings.shortest_wish(terms), name)

    # Tables

    def has_free_table(self) -> bool:
        return self.settings.max_games is None or len(self.tables) < self.settings.max_games

    def has_pair_waiting(self) -> bool:
        return self._queue.has_pair

    def _fill_tables(self) -> None:
        while self._queue.has_pair and self.has_free_table() and not self.is_stopping:
            first, *rest = self._queue.take_pair()
            self.open_table(first, rest[0].player if rest else None)

    def open_table(self, first: Ticket, opponent: Player | None) -> None:
        players = first.player, opponent or self._bots.create(self, str(first.bot_level))
        tokens = [new_token(self._rng) if player.kind == PERSON else None for player in players]
        a, b = (
            SeatRecord(player.profile, player.kind, hash_token(token) if token else None)
            for player, token in zip(players, tokens, strict=True)
        )
        opener = self._rng.randrange(2) if RULE_SETS[first.terms.rules].random_opener else 0
        terms = first.terms if a.profile.account and b.profile.account else replace(first.terms, rated=False)
        game = Game.begin(self.new_id(), terms, opener)
        record = TableRecord(game.id, first.room, (a, b), game)
        table = self._add_table(record)
        for seat, player, token in zip(table.seats, players, tokens, strict=True):
            seat.token = token
            seat.take(player)
        table.open(record)

    def restore(self, record: TableRecord, app_grace: float = 0) -> None:
        table = self._add_table(record)
        for seat in table.seats:
            if seat.kind in BOT_LEVELS:
                seat.take(self._bots.create(self, seat.kind))
        table.restore(app_grace)

    def _add_table(self, record: TableRecord) -> Table:
        table = self.tables[record.id] = Table(self, record)
        for seat in table.seats:
            if seat.token_hash:
                self._seats_by_token[seat.token_hash] = seat
            if seat.profile.account:
                self._places_by_account[seat.profile.account] = seat
            if seat.kind not in BOT_LEVELS:
                self._tables_by_name[fold(seat.profile.name)] = table
        return table

    def _remove_table(self, table: Table) -> None:
        del self.tables[table.id]
        self.live_games.pop(table.game.id, None)
        for seat in table.seats:
            self._seats_by_token.pop(seat.token_hash or "", None)
            self._free_account(seat.profile.account, seat)
            if self._tables_by_name.get(name := fold(seat.profile.name)) is table:
                del self._tables_by_name[name]
            del seat.table  # Without the cycle, the memory is freed now and not at some later full collection.

    def game_began(self, table: Table) -> None:
        self.live_games[table.game.id] = table

    def game_ended(self, table: Table) -> None:
        del self.live_games[table.game.id]

    def table_closed(self, table: Table) -> None:
        self._remove_table(table)
        self._fill_tables()

    def abandon_tables(self) -> None:
        for table in list(self.tables.values()):
            bots = [seat.player for seat in table.seats if seat.player and seat.kind in BOT_LEVELS]
            table.abandon()
            self._remove_table(table)
            for bot in bots:
                bot.disconnect()

    def _outage_changed(self) -> None:
        for table in list(self.tables.values()):
            table.outage_changed()

    # Finding a game

    async def resume(self, player: Player, token: str) -> None:
        token_hash = hash_token(token)
        if seat := self._seats_by_token.get(token_hash):
            seat.table.attach(seat, player)
        elif ending := await self.accounts.records.recent_ending(token_hash):
            player.peer.send(events.GameEnded(ending))
            player.release()
        else:
            raise Refused("not-found", "No game has that token. Type JOIN to start a new one.")

    async def reclaim_seat(self, player: Player) -> None:
        """Give a player who has just logged in their account's game, if it has one going."""
        seat = self._places_by_account.get(player.profile.account or 0)
        if isinstance(seat, Seat) and seat.activity is Activity.PLAYING:
            seat.table.attach(seat, player)

    async def watch(self, player: Player, name_or_id: str) -> None:
        table = self._find_live_game(name_or_id)
        if table is None:
            raise Refused("not-found", "No such game is being played. Type LIST to see them.")
        require(player, Activity.IDLE, Activity.WATCHING)
        player.leave_place()
        table.add_spectator(player)

    def _find_live_game(self, name_or_id: str) -> Table | None:
        key = fold(name_or_id)
        table = self._tables_by_name.get(key)
        return self.live_games.get(table.game.id if table and not table.room else key)

    async def listing(self) -> events.Listing:
        live = []
        for table in islice((table for table in self.live_games.values() if not table.room), MAX_LISTED):
            game = table.game
            x, o = table.seats[game.x_seat], table.seats[1 - game.x_seat]
            live.append(events.LiveGame(game.id, game.terms.rules, x.profile.name, o.profile.name))
        return events.Listing(live, self._open_games())


def account_is_busy() -> Refused:
    return Refused("state", "This account is already waiting or playing. Finish that first.")
