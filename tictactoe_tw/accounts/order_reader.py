"""Carries out on this node the orders that the operator and the other nodes leave in the database."""

import operator
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import assert_never

from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater
from twisted.logger import Logger

from tictactoe_tw.accounts.eraser import SECONDS_BETWEEN_PIECES, Eraser
from tictactoe_tw.accounts.key_uses import KEYS_AT_ONCE
from tictactoe_tw.accounts.orders import NewOrders, Order, OrderKind, RollEntry
from tictactoe_tw.accounts.records import AccountRecords
from tictactoe_tw.accounts.sanctions import Sanctions
from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.lobby.player import Player
from tictactoe_tw.lobby.presence import Presence
from tictactoe_tw.lobby.status import Privacy
from tictactoe_tw.lobby.tables import Tables
from tictactoe_tw.protocol import events
from tictactoe_tw.protocol.events import Farewell
from tictactoe_tw.protocol.names import name_key
from tictactoe_tw.protocol.secrets import hash_secret
from tictactoe_tw.table.occupant import Departure
from tictactoe_tw.timing.rerun import Rerun

log = Logger(namespace="tictactoe")

_LONGEST_LOGIN_SECONDS = 120
_KEEP_KEYS_SECONDS = 24 * 3600
_FORGET_ANSWERS_SECONDS = 3600


class OrderReader:
    """Reads the orders in the order in which they were given, and carries each out once.

    A login that was being checked when its revocation came is caught by ``vet``. What must not wait for an order, such
    as setting a password, is checked against the account's generation in the database.
    """

    def __init__(
        self,
        tables: Tables,
        presence: Presence,
        records: AccountRecords,
        sanctions: Sanctions,
        complete_report: Callable[[Order], None],
    ) -> None:
        self._tables = tables
        self._presence = presence
        self._records = records
        self._sanctions = sanctions
        self._complete_report = complete_report
        self._eraser = Eraser(tables.clock, records)
        self._last_id: int | None = None
        self._revocations: deque[tuple[float, Order]] = deque()
        self._kept_keys_at = self._forget_answers_at = tables.clock.seconds()
        self._waiting: list[Deferred[None]] = []
        self._readings = Rerun(self._read, operator.call)

    def look(self) -> None:
        """Read and carry out new orders. This is called twice a second, and after this node has left an order."""
        self._readings.ask()

    def catch_up(self) -> Deferred[None]:
        """Fires once the orders given so far have been carried out here, or the database has failed to give them."""
        self._waiting.append(caught_up := Deferred[None]())
        self.look()
        return caught_up

    def vet(self, player: Player) -> None:
        """Dismiss a player who has just connected or logged in, if they are banned or their login was just revoked."""
        for _, order in self._revocations:
            if order.account == player.profile.account:
                self._revoke_logins(order, [player])
        self._shut_out_if_banned(player)

    async def _read(self) -> None:
        waiting, self._waiting = self._waiting, []
        with suppress(Refused):  # The database is away, which the journal reports. The orders will keep.
            try:
                await self._carry_out(await self._records.new_orders(self._last_id))
            finally:
                for caught_up in waiting:
                    self._tables.turn.add(partial(caught_up.callback, None))
            await self._keep_keys_in_use()
            await self._forget_unread_answers()

    async def _carry_out(self, new_orders: NewOrders) -> None:
        self._last_id = new_orders.last_id
        if new_orders.is_erasure_pending:
            self._eraser.carry_on()
        if new_orders.sanctions is not None:
            self._sanctions.replace(new_orders.sanctions)
            for player in self._presence:
                self._shut_out_if_banned(player)
        roll: dict[int, list[RollEntry]] = {}
        for order in new_orders.orders:
            match order.kind:
                case OrderKind.REVOKE | OrderKind.CANCEL_KEY:
                    self._revoke(order)
                case OrderKind.KICK:
                    for player in self._presence:
                        if name_key(player.profile.name) == order.text:
                            player.dismiss(Farewell.KICKED, Departure.REVOKED)
                case OrderKind.RENAME:
                    self._rename(order.account, order.text)
                case OrderKind.BLOCK | OrderKind.UNBLOCK | OrderKind.SHOW | OrderKind.HIDE:
                    for player in self._presence.of_account(order.account):
                        self._presence.set_privacy(player, _changed_by(order, player.status.privacy))
                case OrderKind.ANNOUNCE:
                    notice = events.Notice(order.text)
                    for player in self._presence:
                        player.peer.send(notice)
                case OrderKind.ROLL_CALL:
                    roll[order.id] = list(map(_roll_entry, self._presence))
                case OrderKind.COMPLETE_REPORT:
                    self._complete_report(order)
                case OrderKind.READ_SANCTIONS:
                    pass  # They came with the orders.
                case OrderKind.LOG:
                    log.info("{line}", line=order.text)
                case _:
                    assert_never(order.kind)
        if any(order.kind in (OrderKind.ROLL_CALL, OrderKind.LOG) for order in new_orders.orders):
            await self._records.acknowledge(new_orders.last_id, roll)

    def _revoke(self, order: Order) -> None:
        now = self._tables.clock.seconds()
        self._revocations.append((now, order))
        while self._revocations[0][0] < now - _LONGEST_LOGIN_SECONDS:
            self._revocations.popleft()
        self._revoke_logins(order, self._presence.of_account(order.account))
        for player in self._presence if order.kind is OrderKind.REVOKE else ():
            # A token is enough to stand in for an account in a tournament.
            if player.attendance and player.profile.account != player.attendance.account == order.account:
                player.dismiss(Farewell.REVOKED, Departure.REVOKED)
        for table, seat in self._tables.directory.seats_here(order.account):
            if seat.profile.generation < order.generation:
                table.revoke(seat, Farewell.BANNED if self._sanctions.bans(seat.profile) else Farewell.REVOKED)

    def _revoke_logins(self, order: Order, players: Iterable[Player]) -> None:
        for player in players:
            if order.kind is OrderKind.CANCEL_KEY:
                is_revoked = player.key is not None and hash_secret(player.key.secret) == order.text
            else:
                is_revoked = player.profile.generation < order.generation and player.guest_name != order.text
            if is_revoked:
                player.dismiss(Farewell.REVOKED, Departure.REVOKED)

    def _shut_out_if_banned(self, player: Player) -> None:
        if self._sanctions.bans(player.profile) or self._sanctions.bans_address(player.address):
            player.dismiss(Farewell.BANNED, Departure.REVOKED)

    def _rename(self, account: int | None, name: str) -> None:
        self._tables.directory.rename(account, name)
        for player in self._presence.of_account(account):
            self._presence.rename(player, name)
            player.peer.send(events.LoggedIn(name))

    async def _keep_keys_in_use(self) -> None:
        """Once a day, mark connected players' keys as used, so that a bot can come back after a month's connection."""
        if (now := self._tables.clock.seconds()) > self._kept_keys_at + _KEEP_KEYS_SECONDS:
            hashes = [hash_secret(player.key.secret) for player in self._presence if player.key]
            for start in range(0, len(hashes), KEYS_AT_ONCE):
                if start:
                    await deferLater(self._tables.clock, SECONDS_BETWEEN_PIECES)
                await self._records.keep_keys(hashes[start : start + KEYS_AT_ONCE])
            self._kept_keys_at = now

    async def _forget_unread_answers(self) -> None:
        """At the start and once an hour, delete leftover answers to roll calls, since they hold names and addresses."""
        if (now := self._tables.clock.seconds()) >= self._forget_answers_at:
            self._forget_answers_at = now + _FORGET_ANSWERS_SECONDS
            await self._records.forget_unread_answers()


def _changed_by(order: Order, privacy: Privacy) -> Privacy:
    if order.kind is OrderKind.BLOCK:
        return privacy.with_block(order.identity)
    if order.kind is OrderKind.UNBLOCK:
        return privacy.without({order.identity})
    return replace(privacy, is_visible=order.kind is OrderKind.SHOW)


def _roll_entry(player: Player) -> RollEntry:
    doing = player.activity.name.lower().replace("_", " ")
    return RollEntry(
        player.profile.name, player.address or "local", doing if player.kind.uses_lobby else f"{doing} (app)"
    )
