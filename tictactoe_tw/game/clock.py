"""The mover's time. A clock does not run by itself: it is told how much time has passed."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True, slots=True)
class Clock:
    allowance: float
    """Seconds for each move."""
    left: float

    @property
    def spent(self) -> float:
        """On this turn."""
        return self.allowance - self.left

    def after(self, seconds: float) -> Clock:
        return Clock(self.allowance, min(max(self.left - seconds, 0), self.allowance))

    def renewed(self) -> Clock:
        return self if self.left == self.allowance else full_clock(self.allowance)


@cache
def full_clock(allowance: float) -> Clock:
    """Shared by all games on that time, so that a move makes no new one."""
    return Clock(allowance, allowance)
