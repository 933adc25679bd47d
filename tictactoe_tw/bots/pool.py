"""A bounded pool of search processes, so that thinking never holds the reactor or its interpreter lock."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from twisted.internet.error import ProcessExitedAlready
from twisted.internet.protocol import ProcessProtocol
from twisted.logger import Logger
from twisted.python.failure import Failure

from tictactoe_tw.rules import Board

log = Logger()

MAX_WORKERS = 4
MAX_QUEUED = 64
"""With this many searches waiting, no new game against a bot begins."""
THINKING_SECONDS = 1.0
_LEAST_THINKING = 0.02
_HUNG_SECONDS = 10
_RESPAWN_SECONDS = 0.5


@dataclass(eq=False)
class Search:
    board: Board
    level: str
    deadline: float
    found: Callable[..., None]
    """Gets the numbers of the answer."""


class Pool:
    """Workers start when first needed. The search whose clock runs out first goes first."""

    def __init__(self, reactor: Any) -> None:
        self.reactor = reactor
        self.workers: list[Worker] = []
        self._size = max(2, min((os.cpu_count() or 1) - 1, MAX_WORKERS))
        self._queue: list[Search] = []
        self._is_stopped = False

    def has_room(self) -> bool:
        return len(self._queue) < MAX_QUEUED

    def submit(self, search: Search) -> None:
        self._queue.append(search)
        self.dispatch()

    def cancel(self, search: Search) -> None:
        if search in self._queue:
            self._queue.remove(search)

    def stop(self) -> None:
        self._is_stopped = True
        for worker in self.workers:
            worker.kill()

    def dispatch(self) -> None:
        while self._queue and not self._is_stopped and (worker := self._idle_worker()):
            search = min(self._queue, key=lambda search: search.deadline)
            # Leave time for the others in the queue too.
            share = (search.deadline - self.reactor.seconds()) / 2 / max(len(self._queue) / self._size, 1)
            self._queue.remove(search)
            worker.ask(search, max(min(share, THINKING_SECONDS), _LEAST_THINKING))

    def worker_ended(self, worker: Worker, unfinished: Search | None) -> None:
        self.workers.remove(worker)
        if not self._is_stopped:
            log.warn("A bot's search process ended; another will take its place")
            if unfinished and unfinished.deadline > self.reactor.seconds():
                self._queue.append(unfinished)
            self.reactor.callLater(_RESPAWN_SECONDS, self.dispatch)

    def _idle_worker(self) -> Worker | None:
        for worker in self.workers:
            if worker.search is None:
                return worker
        if len(self.workers) == self._size:
            return None
        worker = Worker(self)
        try:
            argv = [sys.executable, "-P", "-m", "tictactoe_tw.bots.worker"]
            self.reactor.spawnProcess(worker, sys.executable, argv, env=os.environ)
        except (OSError, NotImplementedError) as error:  # The second on Windows without pywin32.
            log.warn("Cannot start a search process: {error}", error=error)
            return None
        self.workers.append(worker)
        return worker


class Worker(ProcessProtocol):
    transport: Any

    def __init__(self, pool: Pool) -> None:
        self.search: Search | None = None
        self._pool = pool
        self._answer = b""

    def ask(self, search: Search, seconds: float) -> None:
        self.search = search
        self._watchdog = self._pool.reactor.callLater(_HUNG_SECONDS, self.kill)
        self.transport.write(f"{search.board.rules} {search.board} {search.level} {seconds}\n".encode())

    def kill(self) -> None:
        with suppress(ProcessExitedAlready):
            self.transport.signalProcess("KILL")

    def outReceived(self, data: bytes) -> None:
        self._answer += data
        if self._answer.endswith(b"\n") and (search := self._take_search()):
            answer, self._answer = self._answer, b""
            search.found(*map(int, answer.split()))
            self._pool.dispatch()

    def errReceived(self, data: bytes) -> None:
        log.error("A bot's search process said: {text}", text=data.decode(errors="replace"))

    def processEnded(self, reason: Failure) -> None:
        self._pool.worker_ended(self, self._take_search())

    def _take_search(self) -> Search | None:
        search, self.search = self.search, None
        if search and self._watchdog.active():
            self._watchdog.cancel()
        return search
