"""Hashes passwords with argon2id, on a few threads of its own so that a storm of logins delays nothing else."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from twisted.internet.defer import Deferred, fail

from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.limits.machine import usable_cores
from tictactoe_tw.storage.threads import Runner

T = TypeVar("T")

THREADS = min(usable_cores(), 2)
"""Two threads on one core would hash no faster, and would leave the reactor only a third of it."""
NICENESS = 10
"""Moves go first on a shared core. The computer's searches have the same priority, so they cannot starve a login."""
MAX_WAITING = 1024
MAX_WAITING_FROM_ONE = 256

hasher = PasswordHasher(time_cost=2, memory_cost=19456, parallelism=1)


class Argon2Passwords:
    """Hashes and checks passwords. Addresses take turns, so a crowd behind one of them delays another by one hash."""

    def __init__(self, threads: Runner) -> None:
        self._threads = threads
        self._waiting: dict[str | None, deque[tuple[Callable[[], Any], Deferred[Any]]]] = {}
        self._running = 0

    def hash(self, password: str, address: str | None) -> Deferred[str]:
        return self._wait_for(partial(hasher.hash, password), address)

    def verify(self, password: str, password_hash: str | None, address: str | None) -> Deferred[bool]:
        return self._wait_for(partial(_matches, password, password_hash), address)

    def _wait_for(self, work: Callable[[], T], address: str | None) -> Deferred[T]:
        from_there = self._waiting.get(address, ())
        if len(from_there) >= MAX_WAITING_FROM_ONE or sum(map(len, self._waiting.values())) >= MAX_WAITING:
            return fail(Refused("slow-down", "Many people are logging in. Try again in a few seconds."))
        result: Deferred[T] = Deferred()
        self._waiting.setdefault(address, deque()).append((work, result))
        self._start_next()
        return result

    def _start_next(self) -> None:
        if self._waiting and self._running < THREADS:
            address = next(iter(self._waiting))
            from_there = self._waiting.pop(address)
            work, result = from_there.popleft()
            if from_there:
                self._waiting[address] = from_there
            self._running += 1
            self._threads.run(work).addBoth(self._finished).chainDeferred(result)

    def _finished(self, outcome: T) -> T:
        self._running -= 1
        self._start_next()
        return outcome


def _matches(password: str, password_hash: str | None) -> bool:
    if password_hash is None:
        hasher.hash(password)  # The time taken must not tell whether the account exists.
        return False
    try:
        return hasher.verify(password_hash, password)
    except (VerificationError, InvalidHashError):
        return False
