"""Registering and logging in, with the limits that make guessing and flooding pointless."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Literal, Protocol

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime

from tictactoe_tw.core import text
from tictactoe_tw.core.addresses import is_local
from tictactoe_tw.core.records import Account, Records
from tictactoe_tw.game.refusal import Refused

WRONG_PASSWORDS_A_MINUTE = 5
HASHES_A_MINUTE = 120


class Passwords(Protocol):
    """Both methods fail with ``slow-down`` when too many hashes are waiting."""

    def hash(self, password: str) -> Deferred[str]: ...

    def verify(self, password: str, password_hash: str | None) -> Deferred[bool]:
        """With no hash, this does the same work and says no."""


class Throttle:
    """Counts what each key did in the last minute, and forgets keys that did nothing."""

    def __init__(self, clock: IReactorTime, limit: int, advice: str) -> None:
        self._clock = clock
        self._limit = limit
        self._advice = advice
        self._times: OrderedDict[Hashable, list[float]] = OrderedDict()

    def check(self, key: Hashable) -> None:
        times = self._times.get(key, [])
        if len(times) == self._limit and times[0] > self._clock.seconds() - 60:
            raise Refused("slow-down", self._advice)

    def count(self, key: Hashable) -> None:
        now = self._clock.seconds()
        self._times[key] = [*self._times.pop(key, []), now][-self._limit :]
        while next(iter(self._times.values()))[-1] <= now - 60:
            self._times.popitem(last=False)


class Accounts:
    def __init__(self, clock: IReactorTime, records: Records, passwords: Passwords) -> None:
        self.records = records
        self._passwords = passwords
        self._guesses = Throttle(clock, WRONG_PASSWORDS_A_MINUTE, "Too many wrong passwords. Wait a minute.")
        self._hashes = Throttle(clock, HASHES_A_MINUTE, "Too many logins from your address. Wait a minute.")

    async def register(
        self, name: str, password: str | None, address: str | None, email: str | None = None, school: str = ""
    ) -> Account:
        name, school = text.valid_name(name), text.valid_school(school)
        email = None if email is None else text.valid_email(email)
        if password is None:
            self._charge_hash(address)  # An account without a password still takes up a row.
        password_hash = None if password is None else await self._hash(password, address)
        return await self.records.create_account(name, email, school, password_hash)

    async def authenticate(self, name_or_email: str, password: str, address: str | None) -> Account:
        account = await self.records.find_account(name_or_email)
        guesser = address, account.id if account else text.fold(name_or_email)
        self._guesses.check(guesser)
        self._charge_hash(address)
        password_hash = account.password_hash if account else None
        matches = await self._passwords.verify(text.normal_password(password), password_hash)
        self._guesses.check(guesser)  # Guesses made side by side count as if they had been made in turn.
        if not (account and matches):
            self._guesses.count(guesser)
            raise Refused("auth", "Wrong name or password. Try again, or type REGISTER name.")
        return account

    async def change(
        self, account: int, key: Literal["school", "email", "password"], value: str, address: str | None
    ) -> bool:
        """Set the school, the email or the password. False if the account no longer exists."""
        if key == "password":
            return await self.records.change_account(account, "password_hash", await self._hash(value, address))
        if key == "email":
            return await self.records.change_account(account, key, text.valid_email(value) if value else None)
        return await self.records.change_account(account, key, text.valid_school(value))

    async def find_by_name(self, name: str) -> Account | None:
        """Never by email: whose an email is, is private."""
        return None if "@" in text.fold(name) else await self.records.find_account(name)

    async def _hash(self, password: str, address: str | None) -> str:
        password = text.valid_password(password)
        self._charge_hash(address)
        return await self._passwords.hash(password)

    def _charge_hash(self, address: str | None) -> None:
        if not is_local(address):
            self._hashes.check(address)
            self._hashes.count(address)
