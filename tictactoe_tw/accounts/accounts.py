"""Registering and logging in, with the limits that make guessing and flooding pointless."""

from dataclasses import replace
from typing import Protocol

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime

from tictactoe_tw.accounts.key_lookups import KeyLookups
from tictactoe_tw.accounts.key_uses import KeyUses
from tictactoe_tw.accounts.records import AccountRecords
from tictactoe_tw.accounts.sanctions import Sanctions
from tictactoe_tw.game.causes import Cause
from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.limits.addresses import is_local
from tictactoe_tw.limits.logbook import Logbook
from tictactoe_tw.limits.throttle import Throttle
from tictactoe_tw.protocol import names, text
from tictactoe_tw.protocol.records import Account, Credentials, Login, Password, Profile
from tictactoe_tw.protocol.secrets import hash_secret

# Each limit counts what one address does in a minute. Only the first applies to loopback.
GUESSES_AT_AN_ACCOUNT = 5
GUESSES = 120
SIGN_UPS = 300
HASHES = 1500


class Passwords(Protocol):
    """Both methods fail with ``slow-down`` when too many hashes are waiting."""

    def hash(self, password: str, address: str | None) -> Deferred[str]: ...

    def verify(self, password: str, password_hash: str | None, address: str | None) -> Deferred[bool]:
        """Check a password. With no hash, this does the same work and says no, so its timing gives nothing away."""


class Accounts:
    """Registers accounts and logs them in, within the limits for each address.

    A whole school may share one address. So only wrong passwords count as guesses, and the address is forgiven a typo
    once the right password follows.
    """

    def __init__(
        self, clock: IReactorTime, records: AccountRecords, passwords: Passwords, logbook: Logbook, is_open: bool = True
    ) -> None:
        """``is_open`` says whether anyone may register."""
        self.records = records
        self.sanctions = Sanctions(clock)
        self._passwords = passwords
        self._key_lookups = KeyLookups(records)
        self._key_uses = KeyUses(clock, records)
        self.logbook = logbook
        self.is_open = is_open
        self._guesses_at_name = Throttle(clock, GUESSES_AT_AN_ACCOUNT)
        self._guesses_at_account = Throttle(clock, GUESSES_AT_AN_ACCOUNT)
        self._guesses = Throttle(clock, GUESSES)
        self._sign_ups = Throttle(clock, SIGN_UPS)
        self._hashes = Throttle(clock, HASHES)

    async def register(
        self, name: str, password: str | None, address: str | None, email: str | None = None, school: str = ""
    ) -> Account:
        if not self.is_open:
            raise Refused("closed", "Only the operator makes accounts here.")
        name, school = names.valid_name(name), text.valid_school(school)
        if any(self.sanctions.bans(Profile(each)) for each in {name, *names.lookalikes(name)}):
            raise Refused("taken", "That name is taken. Choose another.")
        email = None if email is None else text.valid_email(email)
        _require_under(self._sign_ups, address, "Too many new accounts from your address. Wait a minute.")
        self._sign_ups.count(address, attempt := object())
        try:
            password_hash = None if password is None else await self.hash_password(password, address)
            account = await self.records.create_account(name, email, school, password_hash)
        except Refused:
            self._sign_ups.forgive(address, attempt)
            raise
        self.logbook.note("Registration", address, name)
        return account

    async def log_in(self, credentials: Credentials, address: str | None) -> Login:
        """Check a password or a key. Both the text protocol and HTTP log in through here."""
        if isinstance(credentials, Password):
            return await self.let_in(
                await self._check_password(credentials.name_or_email, credentials.password, address)
            )
        if login := await self._key_lookups.find(key_hash := hash_secret(credentials.secret)):
            self._require_not_banned(login.account)
            self._key_uses.note(key_hash)
            return replace(login, key=credentials)
        self.logbook.note("Unknown key", address)
        raise Cause.INVALID_KEY.refusal()

    async def let_in(self, account: Account) -> Login:
        """Log in an account whose password has been checked, or that has none, unless it is banned."""
        self._require_not_banned(account)
        return Login(account, blocked=await self.records.blocked_by(account.id))

    async def change_password(self, login: Profile, password: str, address: str | None, spared: str) -> int:
        """Set a new password, and return the account's new generation."""
        generation = await self.records.change_password(login, await self.hash_password(password, address), spared)
        self.logbook.note("Password change", address, login.name)
        return generation

    async def delete(self, account: Account, address: str | None, spared: str = "") -> None:
        await self.records.delete_account(account.id, spared)
        self.logbook.note("Account deletion", address, account.name)

    async def find_by_name(self, name: str) -> Account | None:
        """Find an account by its name. It is never found by its email, since who owns an email is private."""
        return None if "@" in text.fold(name) else await self.records.find_account(name)

    async def hash_password(self, password: str, address: str | None) -> str:
        password = text.valid_password(password)
        self._charge_hash(address)
        return await self._passwords.hash(password, address)

    def _require_not_banned(self, account: Account) -> None:
        if self.sanctions.bans(account.profile):
            raise Refused("banned", "This account is banned.")

    async def _check_password(self, name_or_email: str, password: str, address: str | None) -> Account:
        account = await self.records.find_account(name_or_email)
        typed, target = (address, names.name_key(name_or_email)), (address, account and account.id)
        self._require_guesses_left(typed, address)
        self._charge_hash(address)
        password_hash = account.password_hash if account else None
        matches = await self._passwords.verify(text.normal_password(password), password_hash, address)
        self._require_guesses_left(typed, address)  # Guesses made side by side count as if they had been made in turn.
        # An account's name and email share a limit. Saying so would tell that they belong together.
        if account and matches and not self._guesses_at_account.is_reached(target):
            self._guesses.forgive(address, target)
            return account
        self._guesses_at_name.count(typed)
        self._guesses_at_account.count(target)
        self._guesses.count(address, target)
        # The log never gets what was typed, since people type their password where the name belongs.
        self.logbook.note("Failed login", address, account.name if account else "")
        otherwise = "type REGISTER name" if self.is_open else "ask the operator"
        raise Cause.WRONG_PASSWORD.refusal(f"Try again, or {otherwise}.")

    def _require_guesses_left(self, typed: tuple[str | None, str], address: str | None) -> None:
        if self._guesses_at_name.is_reached(typed):
            raise Refused("slow-down", "Too many wrong passwords. Wait a minute.")
        _require_under(self._guesses, address, "Too many wrong passwords from your address. Wait a minute.")

    def _charge_hash(self, address: str | None) -> None:
        _require_under(self._hashes, address, "Too many logins from your address. Wait a minute.")
        self._hashes.count(address)


def _require_under(limit: Throttle, address: str | None, advice: str) -> None:
    if limit.is_reached(address) and not is_local(address):
        raise Refused("slow-down", advice)
