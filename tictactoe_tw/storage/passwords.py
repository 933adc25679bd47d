"""argon2id, on a few threads of its own so that a storm of logins delays nothing else."""

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from twisted.internet.defer import Deferred, fail

from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.storage.threads import Runner

MAX_WAITING = 128

hasher = PasswordHasher(time_cost=2, memory_cost=19456, parallelism=1)


class Argon2Passwords:
    def __init__(self, threads: Runner) -> None:
        self._threads = threads

    def hash(self, password: str) -> Deferred[str]:
        return self._threads.run(hasher.hash, password) if self._has_room() else fail(_too_many())

    def verify(self, password: str, password_hash: str | None) -> Deferred[bool]:
        return self._threads.run(_matches, password, password_hash) if self._has_room() else fail(_too_many())

    def _has_room(self) -> bool:
        return self._threads.waiting < MAX_WAITING


def _too_many() -> Refused:
    return Refused("slow-down", "Many people are logging in. Try again in a few seconds.")


def _matches(password: str, password_hash: str | None) -> bool:
    if password_hash is None:
        hasher.hash(password)  # The time taken must not tell whether the account exists.
        return False
    try:
        return hasher.verify(password_hash, password)
    except (VerificationError, InvalidHashError):
        return False
