"""What accounts need from storage."""

from __future__ import annotations

from collections.abc import Collection
from typing import Protocol

from twisted.internet.defer import Deferred

from tictactoe_tw.accounts.orders import NewOrders, RollEntry
from tictactoe_tw.protocol.meeting import Identity
from tictactoe_tw.protocol.records import Account, Login, Profile


class AccountRecords(Protocol):
    """Any method may fail with ``Refused``: ``unavailable`` always, and ``taken`` where a value must be unique.

    A method that is given a ``Profile`` acts for that login, and fails with ``Revoked`` if it has been taken away.
    ``spared`` is the guest name of the one connection that such a revocation leaves open.
    """

    def create_account(
        self, name: str, email: str | None, school: str, password_hash: str | None
    ) -> Deferred[Account]: ...

    def find_account(self, name_or_email: str) -> Deferred[Account | None]: ...

    def change_account(self, login: Profile, column: str, value: str | bool | None) -> Deferred[None]: ...

    def change_privacy(self, login: Profile, column: str, value: bool) -> Deferred[None]:
        """Store a privacy setting, and order every node to show or hide the account accordingly."""

    def blocked_by(self, account: int) -> Deferred[frozenset[int]]: ...

    def change_blocks(self, login: Profile, others: Collection[Identity], is_blocked: bool) -> Deferred[None]:
        """Make or lift blocks. Only blocks on accounts are stored, but each change leaves an order."""

    def account_names(self, ids: Collection[int]) -> Deferred[dict[int, str]]: ...

    def change_password(self, login: Profile, password_hash: str, spared: str) -> Deferred[int]:
        """Store a new password, and return the account's new generation."""

    def delete_account(self, account: int, spared: str) -> Deferred[None]:
        """Delete an account, so that nothing of it shows. Its name may stay in stored games until ``erase_a_piece``."""

    def erase_a_piece(self) -> Deferred[bool]:
        """Takes a deleted account's name out of a few of its games. Gives whether there was anything to do."""

    def add_key(self, login: Profile, key_hash: str) -> Deferred[None]: ...

    def find_keys(self, key_hashes: list[str]) -> Deferred[dict[str, Login]]:
        """The login for each of these keys. Keys that are not valid are left out."""

    def note_logins(self, key_hashes: list[str]) -> Deferred[None]: ...

    def keep_keys(self, key_hashes: list[str]) -> Deferred[int]:
        """Count these as used now. Gives how many are still valid."""

    def cancel_key(self, key_hash: str) -> Deferred[None]: ...

    def new_orders(self, after: int | None) -> Deferred[NewOrders]:
        """The orders since that one. With None, only those for the log that no server has seen."""

    def acknowledge(self, last_id: int, roll: dict[int, list[RollEntry]]) -> Deferred[None]:
        """Record that the orders up to ``last_id`` were carried out. ``roll`` has the answer to each roll call."""

    def forget_unread_answers(self) -> Deferred[None]:
        """Delete what is left of the answers to roll calls that are over."""
