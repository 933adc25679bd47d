"""A bounded pool of search processes, so that thinking never holds the reactor or its interpreter lock."""

from __future__ import annotations

import os
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.error import ProcessExitedAlready
from twisted.internet.protocol import ProcessProtocol
from twisted.logger import Logger
from twisted.python.failure import Failure

from tictactoe_tw.bots.worker import REVIEW
from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.rules import Board

log = Logger()

MAX_WORKERS = 4
MAX_QUEUED = 64
"""With this many searches waiting, no new game against a bot begins."""
THINKING_SECONDS = 1.0
_LEAST_THINKING = 0.02
_HUNG_SECONDS = 10
_HUNG_REVIEW_SECONDS = 120
_RESPAWN_SECONDS = 0.5


@dataclass(eq=False)
class Search:
    board: Board
    level: str
    deadline: float
    found: Callable[..., None]
    """Gets the numbers of the answer."""


@dataclass(eq=False)
class Reviewing:
    question: str
    answer: Deferred[str]


class Pool:
    """Workers start when first needed. The search whose clock runs out first goes first.

    A review begins only when no search waits, and one at a time, so that searches always have a worker.
    """

    def __init__(self, reactor: Any) -> None:
        self.reactor = reactor
        self.workers: list[Worker] = []
        self._size = max(2, min((os.cpu_count() or 1) - 1, MAX_WORKERS))
        self._queue: list[Search] = []
        self._reviews: deque[Reviewing] = deque()
        self._is_stopped = False

    def has_room(self) -> bool:
        return len(self._queue) < MAX_QUEUED

    def submit(self, search: Search) -> None:
        self._queue.append(search)
        self.dispatch()

    def cancel(self, search: Search) -> None:
        if search in self._queue:
            self._queue.remove(search)

    def review(self, rules: str, rounds: list[bytes]) -> Deferred[str]:
        self._reviews.append(job := Reviewing(f"{REVIEW} {rules} {','.join(map(bytes.hex, rounds))}", Deferred()))
        self.dispatch()
        return job.answer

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
            seconds = max(min(share, THINKING_SECONDS), _LEAST_THINKING)
            worker.ask(search, f"{search.level} {search.board.rules} {search.board} {seconds}", _HUNG_SECONDS)
        is_reviewing = any(isinstance(worker.job, Reviewing) for worker in self.workers)
        if self._reviews and not (is_reviewing or self._is_stopped) and (worker := self._idle_worker()):
            job = self._reviews.popleft()
            worker.ask(job, job.question, _HUNG_REVIEW_SECONDS)

    def worker_ended(self, worker: Worker, unfinished: Search | Reviewing | None) -> None:
        self.workers.remove(worker)
        if not self._is_stopped:
            log.warn("A bot's search process ended; another will take its place")
            if isinstance(unfinished, Reviewing):
                unfinished.answer.errback(Refused("unavailable", "The review failed. Ask again."))
            elif unfinished and unfinished.deadline > self.reactor.seconds():
                self._queue.append(unfinished)
            self.reactor.callLater(_RESPAWN_SECONDS, self.dispatch)

    def _idle_worker(self) -> Worker | None:
        for worker in self.workers:
            if worker.job is None:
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
        self.job: Search | Reviewing | None = None
        self._pool = pool
        self._answer = b""

    def ask(self, job: Search | Reviewing, question: str, patience: float) -> None:
        self.job = job
        self._watchdog = self._pool.reactor.callLater(patience, self.kill)
        self.transport.write(f"{question}\n".encode())

    def kill(self) -> None:
        with suppress(ProcessExitedAlready):
            self.transport.signalProcess("KILL")

    def outReceived(self, data: bytes) -> None:
        self._answer += data
        if self._answer.endswith(b"\n") and (job := self._take_job()):
            answer, self._answer = self._answer, b""
            if isinstance(job, Search):
                job.found(*map(int, answer.split()))
            else:
                job.answer.callback(answer.decode().strip())
            self._pool.dispatch()

    def errReceived(self, data: bytes) -> None:
        log.error("A bot's search process said: {text}", text=data.decode(errors="replace"))

    def processEnded(self, reason: Failure) -> None:
        self._pool.worker_ended(self, self._take_job())

    def _take_job(self) -> Search | Reviewing | None:
        job, self.job = self.job, None
        if job and self._watchdog.active():
            self._watchdog.cancel()
        return job
