"""The mover's time. A clock does not run by itself: it is told how much time has passed."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Clock:
    allowance: float
    """Seconds for each move."""
    left: float

    def after(self, seconds: float) -> Clock:
        return Clock(self.allowance, max(self.left - seconds, 0))

    def renewed(self) -> Clock:
        return self if self.left == self.allowance else Clock(self.allowance, self.allowance)
