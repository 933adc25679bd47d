"""Time limits for searches that would otherwise go on for ever."""

from __future__ import annotations

from time import monotonic


class OutOfTime(Exception):
    """Unwinds a search. Whoever began it keeps the best answer so far."""


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = monotonic() + seconds

    def share(self, fraction: float) -> Deadline:
        """An earlier deadline, which allows this fraction of the time that is left."""
        return Deadline((self._end - monotonic()) * fraction)

    def check(self) -> None:
        if monotonic() >= self._end:
            raise OutOfTime
