"""Where blocking work runs: on a few threads, or right here when it does not really block."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import Any, TypeVar

from twisted.internet.defer import Deferred, execute
from twisted.internet.threads import deferToThreadPool
from twisted.python.threadpool import ThreadPool

T = TypeVar("T")


class Runner:
    """Runs work on the caller's thread."""

    waiting = 0

    def run(self, work: Callable[..., T], *args: object) -> Deferred[T]:
        return execute(work, *args)

    def stop(self) -> None:
        """Wait for the work under way."""


class Threads(Runner):
    def __init__(self, reactor: Any, count: int, niceness: int = 0) -> None:
        """With ``niceness``, the threads give way to the reactor on a core that they share with it."""
        self._reactor = reactor
        self._pool = ThreadPool(0, count)
        self._pool.threadFactory = partial(_new_thread, niceness)  # type: ignore[assignment]
        self._pool.start()

    def run(self, work: Callable[..., T], *args: object) -> Deferred[T]:
        self.waiting += 1
        return deferToThreadPool(self._reactor, self._pool, work, *args).addBoth(self._finished)

    def stop(self) -> None:
        if not self.waiting:
            self._pool.stop()

    def _finished(self, result: T) -> T:
        self.waiting -= 1
        return result


def _new_thread(niceness: int, target: Callable[[], None], name: str) -> Thread:
    def run() -> None:
        if niceness and sys.platform == "linux":  # Elsewhere this would lower the priority of the whole process.
            with suppress(OSError):  # A sandbox may forbid it.
                os.nice(niceness)
        target()

    # A thread that is stuck on a dead database must not keep the process from ending.
    return Thread(target=run, name=name, daemon=True)
