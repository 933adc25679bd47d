"""A bounded pool of search processes, so that thinking never holds the reactor or its interpreter lock."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any

from twisted.internet.defer import Deferred, FirstError, gatherResults, succeed
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger
from twisted.python.failure import Failure

from tictactoe_tw.bots.review import MAX_REMARKS, in_pieces
from tictactoe_tw.bots.review_queue import ReviewJob, ReviewQueue
from tictactoe_tw.bots.search_queue import Search, SearchQueue
from tictactoe_tw.bots.trials import judge
from tictactoe_tw.bots.worker import numbers_for
from tictactoe_tw.coach.attempts import Finding, Trial
from tictactoe_tw.engines.background import Background
from tictactoe_tw.engines.worker import Call, Worker
from tictactoe_tw.game import remarks
from tictactoe_tw.game.refusal import Refused

log = Logger()

MAX_CORES = 8
MAX_REVIEWING = 4
"""This and ``MAX_CORES`` bound the processes. Each takes four of the descriptors that ``net/gate.py`` reserves."""
MAX_QUEUED = 64
"""With this many searches waiting, no new game against a bot begins."""
RESPAWN_SECONDS = 0.5
_HUNG_SECONDS = 10
_HUNG_REVIEW_SECONDS = 120
_PATIENCE_FOR_A_STONE = 0.2
"""The seconds by which each stone of a game puts its review back in the queue.

So a short game's review goes ahead of a long one's, until the long one has waited that much longer.
"""

SearchProcess = Background[Call, Any]


def search_process(reactor: Any) -> SearchProcess:
    """Returns a search process, which does not start until its first job."""
    complain = partial(reactor.callFromThread, _log_complaint)
    return Background(Worker("A bot's search process", "tictactoe_tw.bots.worker", complain), reactor.callFromThread)


class Pool:
    """Runs one search on each core, and reviews beside them, so that neither ever waits for the other.

    When both are busy, the system divides the cores. A search is limited in time, so it then sees less and is no later.
    A review is limited in positions, so it takes longer and is no worse. A trial of a move counts as a review.
    """

    def __init__(self, clock: IReactorTime, cores: int, new_worker: Callable[[], SearchProcess]) -> None:
        self._clock = clock
        self._cores = min(cores, MAX_CORES)
        self._workers = [new_worker() for _ in range(self._cores + min(cores, MAX_REVIEWING))]
        self._idle = list(self._workers)
        """The last to finish is the next to be used, so that a quiet server starts only one process."""
        self._searches = SearchQueue(self._cores)
        self._wanted: set[Search] = set()
        self._searching_until: dict[Search, float] = {}
        self._reviews = ReviewQueue()
        self._reviewing: set[ReviewJob] = set()
        self._is_stopped = False

    def has_room(self) -> bool:
        return len(self._searches) < MAX_QUEUED

    def submit(self, search: Search) -> None:
        if search.board.rules == "tictactoe":  # This is a look-up, which costs less than asking a worker would.
            self._clock.callLater(0, search.found, *numbers_for(search.level, search.board, 0))
        else:
            self._wanted.add(search)
            self._queue_if_wanted(search)

    def cancel(self, search: Search) -> None:
        self._wanted.discard(search)
        self._searches.discard(search)

    def review(self, rules: str, rounds: list[bytes], address: str | None) -> Deferred[str]:
        patience = sum(map(len, rounds)) * _PATIENCE_FOR_A_STONE
        in_hex = list(map(bytes.hex, rounds))
        pieces = [
            self._queue_review("review_rounds", [rules, in_hex, numbers], address, patience)
            for numbers in in_pieces(rules, len(rounds))
        ]

        def give_up(first: Failure) -> Failure:
            for piece in pieces:  # The review is refused as a whole, so nobody would read the rest.
                self._reviews.discard(piece)
            assert isinstance(first.value, FirstError)
            return first.value.subFailure

        return gatherResults([piece.answer for piece in pieces], consumeErrors=True).addCallbacks(_joined, give_up)

    def judge(self, trial: Trial, address: str | None) -> Deferred[Finding]:
        if trial.rules == "tictactoe":
            return succeed(judge(trial))
        return self._queue_review("judge_trial", list(trial), address, 0).answer.addCallback(Finding.from_json)

    def stop(self) -> None:
        self._is_stopped = True
        for worker in self._workers:
            worker.stop()

    def _queue_if_wanted(self, search: Search) -> None:
        if search in self._wanted:
            self._searches.add(search, self._clock.seconds())
            self._dispatch()

    def _queue_review(self, function: str, arguments: list[Any], address: str | None, patience: float) -> ReviewJob:
        call = Call(function, arguments, _HUNG_REVIEW_SECONDS)
        self._reviews.add(job := ReviewJob(call, address, self._clock.seconds() + patience, Deferred()))
        self._dispatch()
        return job

    def _dispatch(self) -> None:
        if self._is_stopped:
            return
        while self._idle and self._searches and len(self._searching_until) < self._cores:
            self._start_search()
        # Reviews may have the cores that no search is using, and can always run on half of them.
        most_reviews = min(max(self._cores - len(self._searching_until), self._cores // 2, 1), MAX_REVIEWING)
        while self._idle and self._reviews and len(self._reviewing) < most_reviews:
            self._reviewing.add(job := self._reviews.take())
            self._run(job.call, partial(self._reviewed, job))

    def _start_search(self) -> None:
        now = self._clock.seconds()
        search, seconds = self._searches.take(now, self._searching_until.values())
        self._searching_until[search] = now + seconds
        arguments = [search.level, search.board.rules, str(search.board), seconds, search.opening]
        self._run(Call("search", arguments, _HUNG_SECONDS), partial(self._searched, search))

    def _run(self, call: Call, on_result: Callable[[Any], None]) -> None:
        """Runs a call on an idle worker. ``on_result`` gets the result, or None if the worker fails."""
        worker = self._idle.pop()

        def succeeded(result: Any) -> None:
            self._idle.append(worker)
            finish(result)

        def failed(failure: Failure) -> None:
            if self._is_stopped:
                return
            if isinstance(failure.value, OSError):
                log.warn("Cannot start a search process: {error}", error=failure.value)
            else:
                log.warn("A bot's search process ended; another will take its place")
            self._clock.callLater(RESPAWN_SECONDS, self._bring_back, worker)
            finish(None)

        def finish(result: Any) -> None:
            try:
                on_result(result)
            finally:
                self._dispatch()

        worker.ask(call).addCallbacks(succeeded, failed)

    def _bring_back(self, worker: SearchProcess) -> None:
        self._idle.append(worker)
        self._dispatch()

    def _searched(self, search: Search, numbers: list[int] | None) -> None:
        del self._searching_until[search]
        if numbers is None:
            # The search may be what killed the worker, so it must not go straight on to kill the others.
            self._clock.callLater(RESPAWN_SECONDS, self._queue_if_wanted, search)
        elif search in self._wanted:
            self._wanted.remove(search)
            search.found(*numbers)

    def _reviewed(self, job: ReviewJob, result: Any) -> None:
        self._reviewing.remove(job)
        self._reviews.end_turn(job)
        if result is None:
            job.answer.errback(Refused("unavailable", "The review failed. Ask again."))
        else:
            job.answer.callback(result)


def _joined(pieces: list[str]) -> str:
    return remarks.written(list(chain.from_iterable(map(remarks.read, pieces)))[:MAX_REMARKS])


def _log_complaint(text: str) -> None:
    log.error("A bot's search process said: {text}", text=text)
