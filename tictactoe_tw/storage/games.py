"""Queries about games, live and finished."""

from typing import Any

import sqlalchemy as sa

from tictactoe_tw.core.game import Game, Outcome
from tictactoe_tw.core.records import APP, Ending, FinishedGame, PastGame, Profile, Rating, SeatRecord, TableRecord
from tictactoe_tw.core.terms import Terms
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


def terms_of(row: sa.Row[Any]) -> Terms:
    return Terms(row.rules, row.rounds, row.seconds, row.rated)


def table_record(row: sa.Row[Any]) -> TableRecord:
    a = SeatRecord(Profile(row.a_name, row.a_account), row.a_kind, row.a_token)
    b = SeatRecord(Profile(row.b_name, row.b_account), row.b_kind, row.b_token)
    game = Game.begin(row.game, terms_of(row), row.opener)
    return TableRecord(row.id, row.room, (a, b), game.replay(row.moves))


def recent_ending(db: sa.Connection, token_hash: str, now: float) -> Ending | None:
    has_token = (tables.c.a_token == token_hash) | (tables.c.b_token == token_hash)
    row = db.execute(sa.select(tables).where(has_token, tables.c.ended_at > now - RESULT_KEPT_SECONDS)).first()
    return None if row is None else ending(db, row, int(row.b_token == token_hash))


def interrupted_app_game(db: sa.Connection, account: int, now: float) -> str | None:
    """The id of a game that this account was playing in an app, and that a restart has just made void."""
    a, b = ((tables.c[f"{seat}_account"] == account) & (tables.c[f"{seat}_kind"] == APP) for seat in "ab")
    is_fresh = (tables.c.reason == "restart") & (tables.c.ended_at > now - APP_RETRY_SECONDS)
    game: str | None = db.scalar(sa.select(sa.func.max(tables.c.game)).where(a | b, is_fresh))
    return game


def ending(db: sa.Connection, table: sa.Row[Any], seat: int) -> Ending:
    rated = db.execute(sa.select(games).where(games.c.id == table.game, games.c.a_change.is_not(None))).first()
    rating = None
    if rated:
        rating = Rating(rated.b_rating, -rated.a_change) if seat else Rating(rated.a_rating, rated.a_change)
    return Ending(Outcome(table.winner, table.reason).verdict(seat), table.reason, rating)


def finished_game(db: sa.Connection, id: str) -> FinishedGame | None:
    row = db.execute(sa.select(games).where(games.c.id == id)).first()
    if row is None:
        return None
    outcome = Outcome(row.winner, row.reason)
    return FinishedGame(row.id, row.rules, row.rounds, (row.a_name, row.b_name), row.opener, row.moves, outcome)


def history(db: sa.Connection, account: int) -> list[PastGame]:
    """One short index scan for each seat. A single query with OR would sort all of the account's games."""
    found = []
    for seat, (own, opponent) in enumerate([(games.c.a_account, games.c.b_name), (games.c.b_account, games.c.a_name)]):
        query = sa.select(games.c.ended_at, games.c.id, games.c.rules, opponent, games.c.winner, games.c.reason)
        rows = db.execute(query.where(own == account).order_by(games.c.ended_at.desc()).limit(HISTORY_LENGTH))
        for ended_at, id, rules, name, winner, reason in rows:
            found.append((ended_at, PastGame(id, rules, name, Outcome(winner, reason).verdict(seat), reason)))
    found.sort(key=lambda pair: (pair[0], pair[1].id), reverse=True)
    return [game for _, game in found[:HISTORY_LENGTH]]
