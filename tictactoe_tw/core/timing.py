"""Telling the time, and two ways to do something later, all on ``callLater``."""

from collections import deque
from collections.abc import Callable
from typing import Protocol

from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger

log = Logger()

_ROUNDING = 1e-6
_GLANCE_SECONDS = 0.1
_STALL_SECONDS = 0.2
_CHORES_PER_TURN = 32


class Time(Protocol):
    def seconds(self) -> float: ...

    def callLater(self, delay: float, callable: Callable[..., object], /) -> IDelayedCall: ...


class AwakeTime:
    """Time without the stretches for which this process stood still, when it could neither prompt nor hear anyone.

    It is read ten times a second at least, so a longer gap between two readings was a stall.
    """

    def __init__(self, clock: IReactorTime, read: Callable[[], float]) -> None:
        self.callLater = clock.callLater
        self._read = read
        self._read_at = read()
        self._stalled = 0.0
        self._glance()

    def seconds(self) -> float:
        now = self._read()
        if now - self._read_at > _STALL_SECONDS:
            self._stalled += now - self._read_at
        self._read_at = now
        return now - self._stalled

    def _glance(self) -> None:
        self.seconds()
        self.callLater(_GLANCE_SECONDS, self._glance)


class Countdown:
    """A timer that is cheap to restart.

    Cancelling and making a ``callLater`` for every move swamps the reactor's heap. This keeps one call and only
    moves a deadline; a call that fires too early arms itself again. It expires only after the reactor has read
    its sockets once more, so an answer that came in time always stops it.
    """

    __slots__ = ("_call", "_clock", "_deadline", "_due", "_expire", "_has_listened", "_started")

    def __init__(self, clock: Time, expire: Callable[[], None]) -> None:
        self._clock = clock
        self._expire: Callable[[], None] | None = expire
        self._call: IDelayedCall | None = None
        self._deadline: float | None = None
        self._started = self._due = 0.0
        self._has_listened = False

    def start(self, seconds: float) -> None:
        self._started = self._clock.seconds()
        self._deadline = deadline = self._started + seconds
        self._has_listened = False
        if self._call is None:
            self._arm(deadline, seconds)
        elif deadline < self._due:
            self._call.cancel()
            self._arm(deadline, seconds)

    def stop(self) -> None:
        self._deadline = None

    def elapsed(self) -> float:
        return 0.0 if self._deadline is None else self._clock.seconds() - self._started

    def close(self) -> None:
        if self._call is not None:
            self._call.cancel()
        self._call = self._deadline = self._expire = None

    def _arm(self, due: float, delay: float) -> None:
        self._due = due
        self._call = self._clock.callLater(delay, self._ring)

    def _ring(self) -> None:
        self._call = None
        if self._deadline is None or self._expire is None:
            return
        left = self._deadline - self._clock.seconds()
        if left > _ROUNDING:
            self._arm(self._deadline, left)
        elif not self._has_listened:
            self._has_listened = True
            self._arm(self._deadline, 0)
        else:
            self._expire()


class EndOfTurn:
    """Runs jobs once the reactor has read all that was ready: one commit for all games, one write for each peer."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._jobs: deque[Callable[[], object]] = deque()
        self._chores: deque[Callable[[], None]] = deque()
        self._scheduled = False

    def add(self, job: Callable[[], object]) -> None:
        self._jobs.append(job)
        if not self._scheduled:
            self._schedule()

    def add_first(self, job: Callable[[], object]) -> None:
        self._jobs.appendleft(job)
        if not self._scheduled:
            self._schedule()

    def add_chore(self, job: Callable[[], None]) -> None:
        """Chores run a few a turn, after the jobs, so that a crowd of them delays nobody else."""
        self._chores.append(job)
        if not self._scheduled:
            self._schedule()

    def _schedule(self) -> None:
        self._scheduled = True
        self._clock.callLater(0, self._run)

    def _run(self) -> None:
        jobs, chores_left = self._jobs, _CHORES_PER_TURN
        while jobs or (self._chores and chores_left):
            if not jobs:
                chores_left -= 1
                jobs.append(self._chores.popleft())
            try:
                jobs.popleft()()
            except Exception:
                log.failure("A job at the end of the turn failed")
        self._scheduled = False
        if self._chores:
            self._schedule()
