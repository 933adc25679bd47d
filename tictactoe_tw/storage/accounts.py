"""Queries about accounts and ratings."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from tictactoe_tw.core.names import DELETED, lookalikes, name_key
from tictactoe_tw.core.records import Account, Profile, Standing
from tictactoe_tw.core.text import fold
from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.rules import elo
from tictactoe_tw.storage.schema import accounts, games, ratings, tables

LEADERBOARD_LENGTH = 20
_KEYS: dict[str, Callable[[str], str]] = {"name": name_key, "email": fold, "school": fold}


@contextmanager
def _unique() -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        what = "email" if "email" in str(error.orig).splitlines()[0] else "name"
        raise Refused("taken", f"That {what} is taken. Choose another, or LOGIN if it is yours.") from None


def _with_keys(**values: str | None) -> dict[str, str | None]:
    return values | {f"{key}_key": value and _KEYS[key](value) for key, value in values.items() if key in _KEYS}


def create_account(db: sa.Connection, name: str, email: str | None, school: str, password_hash: str | None) -> Account:
    require_unlike_others(db, name)
    values = _with_keys(name=name, email=email, school=school, password_hash=password_hash)
    with _unique():
        new_id = db.execute(accounts.insert().values(created_at=time.time(), **values).returning(accounts.c.id))
        return Account(new_id.scalar_one(), name, email, school, password_hash)


def require_unlike_others(db: sa.Connection, name: str) -> None:
    keys = {fold(name), *lookalikes(name)} - {name_key(name)}
    if keys and db.scalar(sa.select(accounts.c.id).where(accounts.c.name_key.in_(keys)).limit(1)):
        raise Refused("taken", "That name looks too much like another player's. Choose another.")


def find_account(db: sa.Connection, name_or_email: str) -> Account | None:
    """Two accounts of release 1.0 may differ only in the dot of an i. One of them then has a merely folded key."""
    folded = fold(name_or_email)
    if "\0" in folded:  # PostgreSQL refuses to look for one.
        return None
    column = accounts.c.email_key if "@" in folded else accounts.c.name_key
    for key in dict.fromkeys([folded, folded if "@" in folded else name_key(folded)]):
        if row := db.execute(sa.select(accounts).where(column == key)).first():
            return Account(row.id, row.name, row.email, row.school, row.password_hash)
    return None


def change_account(db: sa.Connection, account: int, key: str, value: str | None) -> bool:
    with _unique():
        changed = db.execute(accounts.update().where(accounts.c.id == account).values(_with_keys(**{key: value})))
    if key == "school":
        db.execute(ratings.update().where(ratings.c.account == account).values(school_key=fold(value or "")))
    return changed.rowcount == 1


def delete_account(db: sa.Connection, account: int) -> None:
    db.execute(sa.select(accounts.c.id).where(accounts.c.id == account).with_for_update())
    for table in tables, games:
        for seat in "ab":
            nameless = {f"{seat}_name": DELETED, f"{seat}_account": None}
            db.execute(table.update().where(table.c[f"{seat}_account"] == account).values(nameless))
    db.execute(ratings.delete().where(ratings.c.account == account))
    db.execute(accounts.delete().where(accounts.c.id == account))


def _profiles(rules: str) -> sa.Select[str, int, str, int]:
    rating = sa.func.coalesce(ratings.c.rating, elo.START)
    rated = (ratings.c.account == accounts.c.id) & (ratings.c.rules == rules)
    return sa.select(accounts.c.name, accounts.c.id, accounts.c.school, rating).outerjoin(ratings, rated)


def profile(db: sa.Connection, account: int, rules: str) -> Profile | None:
    row = db.execute(_profiles(rules).where(accounts.c.id == account)).first()
    return None if row is None else Profile(*row)


def standings(db: sa.Connection, account: int) -> list[Standing]:
    query = sa.select(*ratings.c["rules", "rating", "wins", "losses", "draws"]).where(ratings.c.account == account)
    return [Standing(*row) for row in db.execute(query.order_by(ratings.c.rules))]


def leaders(db: sa.Connection, rules: str, school: str | None, with_unrated: bool) -> list[Profile]:
    """The best first. ``with_unrated`` fills a short list with accounts that have no rated game, oldest first."""
    rated = sa.select(accounts.c.name, accounts.c.id, accounts.c.school, ratings.c.rating).join_from(ratings, accounts)
    rated = rated.where(ratings.c.rules == rules).order_by(ratings.c.rating.desc(), ratings.c.account.desc())
    unrated = _profiles(rules).where(ratings.c.account.is_(None)).order_by(accounts.c.id)
    if school is not None:
        if "\0" in school or not fold(school):
            return []
        rated = rated.where(ratings.c.school_key == fold(school))
        unrated = unrated.where(accounts.c.school_key == fold(school))
    rows = list(db.execute(rated.limit(LEADERBOARD_LENGTH)))
    if with_unrated and len(rows) < LEADERBOARD_LENGTH:
        rows += db.execute(unrated.limit(LEADERBOARD_LENGTH - len(rows)))
    return [Profile(*row) for row in rows]
