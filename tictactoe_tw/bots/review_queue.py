"""Which piece of a review, or which trial of a move, is next."""

from dataclasses import dataclass
from typing import Any

from twisted.internet.defer import Deferred

from tictactoe_tw.engines.worker import Call


@dataclass(eq=False)
class ReviewJob:
    call: Call
    address: str | None
    due: float
    answer: Deferred[Any]

    @property
    def line(self) -> tuple[str | None, str]:
        """The line that this job waits in.

        An address has one for reviews and one for trials, since a class may share it.
        """
        return self.address, self.call.function


class ReviewQueue:
    """The lines take turns, so a crowd in one delays another by one job. A line is in the order of ``due``."""

    def __init__(self) -> None:
        self._lines: dict[tuple[str | None, str], list[ReviewJob]] = {}

    def __bool__(self) -> bool:
        return bool(self._lines)

    def add(self, job: ReviewJob) -> None:
        self._lines.setdefault(job.line, []).append(job)

    def discard(self, job: ReviewJob) -> None:
        if job in (jobs := self._lines.get(job.line, [])):
            jobs.remove(job)
            if not jobs:
                del self._lines[job.line]

    def take(self) -> ReviewJob:
        jobs = next(iter(self._lines.values()))
        jobs.remove(job := min(jobs, key=lambda job: job.due))
        self.end_turn(job)
        return job

    def end_turn(self, job: ReviewJob) -> None:
        """Sends the job's line to the back. Doing so again when the job is done lets in whoever came meanwhile."""
        if jobs := self._lines.pop(job.line, None):
            self._lines[job.line] = jobs
