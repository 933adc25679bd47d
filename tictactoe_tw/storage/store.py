"""The database as the server sees it: one server's lock on it, the writer of batches, and queries off the reactor."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, TypeVar

from filelock import BaseFileLock
from sqlalchemy import Connection, true
from twisted.internet.defer import Deferred, fail
from twisted.internet.interfaces import IDelayedCall, IReactorTime

from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.storage import (
    accounts,
    erasure,
    games,
    keys,
    moderators,
    orders,
    privacy,
    rankings,
    reports,
    tournaments,
)
from tictactoe_tw.storage.database import Database, DatabaseProblem
from tictactoe_tw.storage.latest_tournaments import LatestTournaments
from tictactoe_tw.storage.queries import Queries
from tictactoe_tw.storage.threads import Runner, Threads
from tictactoe_tw.storage.writer import BatchWriter
from tictactoe_tw.table.batch import Batch, RatingsByGame, TableRecord
from tictactoe_tw.tournament.changes import Change, Revision
from tictactoe_tw.tournament.tournament import Tournament

P = ParamSpec("P")
T = TypeVar("T")

MAX_QUERIES_WAITING = 2000
WRITE_SECONDS = 10
"""After a write has taken this long its connection is given up, since the database may have moved to another host."""
_QUERY_THREADS = 3
_SYNC_SECONDS = 0.4
"""The least time between two syncs of SQLite's log.

The service writes a batch, if only an empty one, twice a second, so a commit is on disk within a second.
"""


def _method(
    query: Callable[Concatenate[Connection, P], T], writes: bool = False
) -> Callable[Concatenate[Store, P], Deferred[T]]:
    def method(self: Store, /, *args: P.args, **kwargs: P.kwargs) -> Deferred[T]:
        return self._for_a_peer(lambda db: query(db, *args, **kwargs), writes)

    return method


def _dated_method(
    query: Callable[Concatenate[Connection, float, P], T], writes: bool = False
) -> Callable[Concatenate[Store, P], Deferred[T]]:
    def method(self: Store, /, *args: P.args, **kwargs: P.kwargs) -> Deferred[T]:
        return self._for_a_peer(lambda db: query(db, self._now(), *args, **kwargs), writes)

    return method


class Store:
    def __init__(
        self, database: Database, writer: BatchWriter, clock: IReactorTime, now: Callable[[], float] = time.time
    ) -> None:
        """``clock`` times the deadlines, and ``now`` tells the date."""
        self.database = database
        self._writer = writer
        self.clock = clock
        self._now = now
        self._lock: BaseFileLock | None = None
        self._sync_due = 0.0
        self._writes: Runner | None = None
        self._queries = Queries(database, clock, Runner())
        self._latest = LatestTournaments()

    def open(self) -> None:
        """Checks, locks and migrates the database. If it raises ``DatabaseProblem``, it has changed nothing."""
        database = self.database
        with database.reporting_problems():
            if database.path and not database.path.parent.is_dir():
                raise DatabaseProblem(f"Cannot use {database.name}: its folder does not exist.")
            database.check()
            self._lock = database.lock_file()
            _patiently(database.migrate)
            if database.is_postgres:
                _patiently(self._writer.connect)

    def start_threads(self, reactor: Any) -> None:
        """Starts the threads.

        An SQLite commit stays on the reactor, since it is quicker than a hand-over to a thread.
        """
        if self.database.is_postgres:
            self._writes = Threads(reactor, 1)
        if self.database.is_postgres or self.database.path:
            self._queries.runner = Threads(reactor, _QUERY_THREADS)

    def close(self) -> None:
        self._queries.runner.stop()
        if self._writes:
            self._writes.stop()
        if not (self._writes and self._writes.waiting):
            self._writer.close()
        self.database.engine.dispose()
        if self._lock:
            self._lock.release()
            self._lock = None

    def claim_live_tables(self) -> list[TableRecord]:
        with self.database.reporting_problems(), self.database.transaction(writes=True) as db:
            tournaments.strand_players(db, true())
            return games.claim_all(db, self._writer.node)

    def write(self, batch: Batch) -> RatingsByGame | Deferred[RatingsByGame]:
        if self.database.path and time.monotonic() >= self._sync_due:
            self._sync_due = float("inf")
            self._queries.runner.run(self.database.sync_log).addCallback(self._synced)
        if self._writes is None:
            return self._writer.write(batch)
        deadline = self.clock.callLater(WRITE_SECONDS, self._writer.interrupt)
        return self._writes.run(self._writer.write, batch).addBoth(_in_time, deadline)

    def _synced(self, _: None) -> None:
        self._sync_due = time.monotonic() + _SYNC_SECONDS

    def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> Deferred[T]:
        return self._for_a_peer(lambda db: query(db, *args, **kwargs), writes=False)

    def change(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> Deferred[T]:
        """Runs a write for the server's own upkeep. Unlike a peer's query, it is not refused when many are waiting."""
        return self._queries.run(lambda db: query(db, *args, **kwargs), True)

    def _for_a_peer(self, query: Callable[[Connection], T], writes: bool) -> Deferred[T]:
        if self._queries.runner.waiting >= MAX_QUERIES_WAITING:
            return fail(Refused("slow-down", "The server is busy. Try again in a few seconds."))
        return self._queries.run(query, writes)

    def erase_a_piece(self) -> Deferred[bool]:
        def shorten_log(has_erased: bool) -> Deferred[bool]:
            return self._queries.runner.run(self.database.shorten_log).addCallback(lambda _: has_erased)

        erased = self.change(erasure.erase_a_piece)
        return erased.addCallback(shorten_log) if self.database.path else erased

    def tournament(self, name: str, known: Tournament | None) -> Deferred[Tournament | None]:
        latest = known and (self._latest.get(known.id) or known)
        found = self.read(tournaments.find, name, latest)
        return found.addCallback(lambda tournament: tournament and self._latest.note(tournament, latest))

    def change_tournament(self, id: int, changes: list[Change]) -> Deferred[Revision | None]:
        def note(revision: Revision | None) -> Revision | None:
            return revision and replace(revision, tournament=self._latest.note(revision.tournament, latest))

        latest = self._latest.get(id)
        return self._for_a_peer(lambda db: tournaments.change(db, id, changes, latest), writes=True).addCallback(note)

    create_account = _method(accounts.create_account, writes=True)
    find_account = _method(accounts.find_account)
    change_account = _method(accounts.change_account, writes=True)
    change_password = _dated_method(accounts.change_password, writes=True)
    delete_account = _dated_method(accounts.delete_account, writes=True)
    change_privacy = _dated_method(privacy.change_privacy, writes=True)
    change_blocks = _dated_method(privacy.change_blocks, writes=True)
    blocked_by = _method(privacy.blocked_by)
    account_names = _method(privacy.account_names)
    add_key = _dated_method(keys.add_key, writes=True)
    find_keys = _dated_method(keys.find_keys)
    note_logins = _dated_method(keys.note_logins, writes=True)
    keep_keys = _dated_method(keys.keep_keys, writes=True)
    cancel_key = _dated_method(keys.cancel_key, writes=True)
    new_orders = _dated_method(orders.new_orders)
    acknowledge = _method(orders.acknowledge, writes=True)
    forget_unread_answers = _dated_method(orders.forget_unread_answers, writes=True)
    add_report = _dated_method(reports.add, writes=True)
    complete_report = _method(reports.complete, writes=True)
    drop_lapsed_reports = _dated_method(reports.drop_lapsed, writes=True)
    require_moderator = _dated_method(moderators.require_moderator)
    reports_for = _dated_method(moderators.reports_for)
    apply_ruling = _dated_method(moderators.apply_ruling, writes=True)
    profile = _method(rankings.profile)
    standings = _dated_method(rankings.standings)
    position = _dated_method(rankings.position)
    leaders = _dated_method(rankings.leaders)
    leaders_and_newcomers = _dated_method(rankings.leaders_and_newcomers)
    history = _method(games.history)
    finished_game = _method(games.finished_game)
    finished_games = _method(games.finished_games)
    keep_review = _method(games.keep_review, writes=True)
    games_so_far = _method(games.games_so_far)
    last_game_in = _method(games.last_game_in)
    recent_ending = _dated_method(games.recent_ending)
    create_tournament = _dated_method(tournaments.create, writes=True)
    tournament_versions = _method(tournaments.versions)
    tournaments_entered = _method(tournaments.entered_by)
    list_tournaments = _method(tournaments.summaries)


def _patiently(take_lock: Callable[[], None]) -> None:
    for _ in range(5):  # The PostgreSQL session of a server that has just ended takes a moment to go.
        with suppress(DatabaseProblem):
            return take_lock()
        time.sleep(0.2)
    return take_lock()


def _in_time(result: T, deadline: IDelayedCall) -> T:
    if deadline.active():
        deadline.cancel()
    return result
