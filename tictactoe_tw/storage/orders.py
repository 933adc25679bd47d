"""Queries about the orders for all nodes, and about sanctions."""

import json
from math import inf

import sqlalchemy as sa

from tictactoe_tw.accounts.orders import NewOrders, Order, OrderKind, Penalty, RollEntry, Sanction
from tictactoe_tw.storage import erasure
from tictactoe_tw.storage.schema import leases, orders, roll_answers, sanctions

_ORDERS_LOCK = 0x7474_7404
_KEPT_SECONDS = 24 * 3600
_ROLL_CALL_SECONDS = 60
"""No roll call lasts this long, even if it was dated by another machine's clock."""
_AFTER = sa.select(orders).where(orders.c.id > sa.bindparam("after")).order_by(orders.c.id)


def give(db: sa.Connection, now: float, order: Order) -> int:
    """Stores an order for all nodes, and returns its id. Call it last in a transaction.

    On PostgreSQL it takes a lock until the commit, because orders must be committed in the order of their ids.
    """
    if db.dialect.name == "postgresql":
        db.execute(sa.select(sa.func.pg_advisory_xact_lock(_ORDERS_LOCK)))
    values = {"errand": order.kind.value, "text": order.text, "account": order.account, "given_at": now}
    added = orders.insert().values(generation=order.generation, is_unlogged=order.kind is OrderKind.LOG, **values)
    id: int = db.execute(added.returning(orders.c.id)).scalar_one()
    first_kept = sa.select(orders.c.id).where(orders.c.given_at > now - _KEPT_SECONDS).order_by(orders.c.id).limit(1)
    db.execute(orders.delete().where(orders.c.id < first_kept.scalar_subquery(), ~orders.c.is_unlogged))
    return id


def new_orders(db: sa.Connection, now: float, after: int | None) -> NewOrders:
    if after is None:
        last_id = db.scalar(sa.select(sa.func.max(orders.c.id))) or 0
        rows = db.execute(_AFTER.where(orders.c.is_unlogged, orders.c.id <= last_id), {"after": 0}).all()
    else:
        rows = db.execute(_AFTER, {"after": after}).all()
        last_id = rows[-1].id if rows else after
    known = [row for row in rows if row.errand in list(OrderKind)]  # A newer version may have given the others.
    found = [Order(OrderKind(row.errand), row.text, row.account, row.generation, row.id) for row in known]
    has_changed = after is None or any(order.kind is OrderKind.READ_SANCTIONS for order in found)
    return NewOrders(last_id, found, in_force(db, now) if has_changed else None, erasure.is_pending(db))


def acknowledge(db: sa.Connection, last_id: int, roll: dict[int, list[RollEntry]]) -> None:
    db.execute(orders.update().where(orders.c.is_unlogged, orders.c.id <= last_id).values(is_unlogged=False))
    for roll_call, attendees in roll.items():
        db.execute(roll_answers.insert().values(roll_call=roll_call, attendees=json.dumps(attendees)))


def answers_to(db: sa.Connection, roll_call: int) -> tuple[list[list[RollEntry]], int]:
    """Returns the players that each node has reported, and how many nodes should answer."""
    answers = db.scalars(sa.select(roll_answers.c.attendees).where(roll_answers.c.roll_call == roll_call)).all()
    nodes = db.scalar(sa.select(sa.func.count()).select_from(leases)) or 1
    return [[RollEntry(*fields[:3]) for fields in json.loads(answer)] for answer in answers], nodes


def forget_answers(db: sa.Connection, roll_call: int) -> None:
    """Deletes a roll call's answers, since they hold names and addresses."""
    db.execute(roll_answers.delete().where(roll_answers.c.roll_call == roll_call))


def forget_unread_answers(db: sa.Connection, now: float) -> None:
    """Deletes the answers that nobody is waiting for: they came too late, or whoever asked was interrupted."""
    recent = sa.select(orders.c.id).where(orders.c.given_at > now - _ROLL_CALL_SECONDS)
    db.execute(roll_answers.delete().where(roll_answers.c.roll_call.not_in(recent)))


def is_current(now: float) -> sa.ColumnElement[bool]:
    return sanctions.c.until.is_(None) | (sanctions.c.until > now)


def in_force(db: sa.Connection, now: float) -> list[Sanction]:
    rows = db.execute(sa.select(sanctions).where(is_current(now)).order_by(sanctions.c.penalty, sanctions.c.subject))
    return [
        Sanction(Penalty(row.penalty), row.subject, inf if row.until is None else row.until - now, row.account)
        for row in rows
    ]
