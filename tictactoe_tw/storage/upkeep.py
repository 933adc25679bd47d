"""Backups, pruning and exports, in steps short enough for a running server not to notice."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sa

from tictactoe_tw.core.text import fold
from tictactoe_tw.storage.database import Database, DatabaseProblem
from tictactoe_tw.storage.games import outcome_of
from tictactoe_tw.storage.schema import games

_STEP = 500
_PAUSE_SECONDS = 0.02


class Result(NamedTuple):
    """``first`` is the player who began as x."""

    game: str
    started: str
    ended: str
    room: str | None
    rules: str
    rounds: int
    first: str
    second: str
    first_score: int
    second_score: int
    winner: str
    reason: str
    first_rating: int | None
    second_rating: int | None


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Never overwrites, and leaves nothing half written."""
    try:
        path.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise DatabaseProblem(f"Cannot write {path}: {error.strerror}") from None
    try:
        yield path
    except BaseException:
        path.unlink()
        raise


def back_up(database: Database, target: Path) -> None:
    if database.path is None:
        raise DatabaseProblem("Only an SQLite file can be backed up this way. For PostgreSQL, use pg_dump.")
    with new_file(target), closing(sqlite3.connect(database.path)) as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)


def prune(database: Database, before: float) -> int:
    old = sa.select(games.c.id).where(games.c.ended_at < before).limit(_STEP)
    total = 0
    while True:
        with database.transaction(writes=True) as db:
            deleted = db.execute(games.delete().where(games.c.id.in_(old))).rowcount
        total += deleted
        _empty_the_log(database)
        if deleted < _STEP:
            return total
        time.sleep(_PAUSE_SECONDS)


def _empty_the_log(database: Database) -> None:
    """SQLite starts its log afresh only if nobody wrote during a checkpoint, and a running server always does."""
    if database.path:
        with database.engine.connect() as db:
            db.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")  # Does most of the work, and holds up nobody.
            db.exec_driver_sql("PRAGMA wal_checkpoint(RESTART)")


def results(database: Database, room: str | None, since: float | None, before: float | None) -> Iterator[Result]:
    query = sa.select(games).order_by(games.c.ended_at, games.c.id).limit(_STEP)
    if room is not None:
        query = query.where(games.c.room_key == fold(room))
    if before is not None:
        query = query.where(games.c.ended_at < before)
    last_end, last_id = since or 0.0, ""
    while True:
        after_last = (games.c.ended_at > last_end) | (games.c.id > last_id)
        with database.transaction(writes=False) as db:
            rows = db.execute(query.where(games.c.ended_at >= last_end, after_last)).all()
        if not rows:
            return
        yield from map(_result, rows)
        last_end, last_id = rows[-1].ended_at, rows[-1].id


def _result(row: sa.Row[Any]) -> Result:
    seats = [(row.a_name, row.a_score, row.a_rating), (row.b_name, row.b_score, row.b_rating)]
    winner = outcome_of(row).winner_among(row.a_name, row.b_name)
    (first, first_score, first_rating), (second, second_score, second_rating) = seats[row.opener], seats[1 - row.opener]
    started, ended = (datetime.fromtimestamp(at).isoformat(" ", "seconds") for at in (row.started_at, row.ended_at))
    return Result(
        *(row.id, started, ended, row.room, row.rules, row.rounds, first, second),
        *(first_score, second_score, winner, row.reason, first_rating, second_rating),
    )
