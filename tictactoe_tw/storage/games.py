"""Queries about games, live and finished."""

from typing import Any

import sqlalchemy as sa

from tictactoe_tw.core.kind import Kind
from tictactoe_tw.core.records import Ending, FinishedGame, PastGame, Profile, Rating, SeatRecord, TableRecord
from tictactoe_tw.game.game import Game
from tictactoe_tw.game.outcome import Outcome, Reason
from tictactoe_tw.game.terms import Terms
from tictactoe_tw.storage.schema import games, tables

RESULT_KEPT_SECONDS = 300
APP_RETRY_SECONDS = 35
"""The Omok app tries to connect again six times, five seconds apart."""
HISTORY_LENGTH = 20


def claim_all(db: sa.Connection, node: str) -> list[TableRecord]:
    """Every live game, for a server that has the database to itself. Rematch questions lapse."""
    db.execute(tables.update().where(tables.c.reason.is_not(None), tables.c.node.is_not(None)).values(node=None))
    return claim(db, node, sa.true())


def claim(db: sa.Connection, node: str, which: sa.ColumnElement[bool]) -> list[TableRecord]:
    rows = db.execute(tables.update().where(tables.c.reason.is_(None), which).values(node=node).returning(tables))
    return [table_record(row) for row in rows.all()]


def outcome_of(row: sa.Row[Any]) -> Outcome:
    return Outcome(row.winner, Reason(row.reason))


def game_of(table: sa.Row[Any]) -> Game:
    terms = Terms(table.rules, table.rounds, table.seconds, table.rated)
    return Game.restore(table.game, terms, table.opener, table.moves, outcome_of(table) if table.reason else None)


def table_record(row: sa.Row[Any]) -> TableRecord:
    a = _seat(Profile(row.a_name, row.a_account), row.a_kind, row.a_token)
    b = _seat(Profile(row.b_name, row.b_account), row.b_kind, row.b_token)
    return TableRecord(row.id, row.room, (a, b), game_of(row))


def stored_kind(seat: SeatRecord) -> str:
    """A bot's level stands in the column for its kind."""
    return seat.bot_level or seat.kind.value


def _seat(profile: Profile, kind: str, token_hash: str | None) -> SeatRecord:
    if kind in (Kind.PERSON.value, Kind.APP.value):
        return SeatRecord(profile, Kind(kind), None, token_hash)
    return SeatRecord(profile, Kind.BOT, kind, token_hash)


def recent_ending(db: sa.Connection, token_hash: str, now: float) -> Ending | None:
    has_token = (tables.c.a_token == token_hash) | (tables.c.b_token == token_hash)
    row = db.execute(sa.select(tables).where(has_token, tables.c.ended_at > now - RESULT_KEPT_SECONDS)).first()
    return None if row is None else ending(db, row, int(row.b_token == token_hash))


def interrupted_app_game(db: sa.Connection, account: int, now: float) -> str | None:
    """The id of a game that this account was playing in an app, and that a restart has just made void."""
    a, b = ((tables.c[f"{seat}_account"] == account) & (tables.c[f"{seat}_kind"] == Kind.APP.value) for seat in "ab")
    is_fresh = (tables.c.reason == Reason.RESTART.value) & (tables.c.ended_at > now - APP_RETRY_SECONDS)
    game: str | None = db.scalar(sa.select(sa.func.max(tables.c.game)).where(a | b, is_fresh))
    return game


def ending(db: sa.Connection, table: sa.Row[Any], seat: int) -> Ending:
    rated = db.execute(sa.select(games).where(games.c.id == table.game, games.c.a_change.is_not(None))).first()
    rating = None
    if rated:
        rating = Rating(rated.b_rating, -rated.a_change) if seat else Rating(rated.a_rating, rated.a_change)
    outcome = outcome_of(table)
    return Ending(outcome.verdict(seat), outcome.reason, rating)


def finished_game(db: sa.Connection, id: str) -> FinishedGame | None:
    row = db.execute(sa.select(games).where(games.c.id == id)).first()
    if row is None:
        return None
    outcome = outcome_of(row)
    return FinishedGame(row.id, row.rules, row.rounds, (row.a_name, row.b_name), row.opener, row.moves, outcome)


def history(db: sa.Connection, account: int) -> list[PastGame]:
    """One short index scan for each seat. A single query with OR would sort all of the account's games."""
    found = []
    for seat, (own, opponent) in enumerate([(games.c.a_account, games.c.b_name), (games.c.b_account, games.c.a_name)]):
        query = sa.select(games.c.ended_at, games.c.id, games.c.rules, opponent, games.c.winner, games.c.reason)
        rows = db.execute(query.where(own == account).order_by(games.c.ended_at.desc()).limit(HISTORY_LENGTH))
        for ended_at, id, rules, name, winner, reason in rows:
            outcome = Outcome(winner, Reason(reason))
            found.append((ended_at, PastGame(id, rules, name, outcome.verdict(seat), outcome.reason)))
    found.sort(key=lambda pair: (pair[0], pair[1].id), reverse=True)
    return [game for _, game in found[:HISTORY_LENGTH]]
