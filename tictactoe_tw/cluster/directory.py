"""What nodes look up about each other in PostgreSQL: the shared queue, and where a table is."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY, insert

from tictactoe_tw.cluster.leases import address_of, is_expired
from tictactoe_tw.core.events import GameOver, LiveGame
from tictactoe_tw.core.game import END_OF_ROUND, Game, Outcome
from tictactoe_tw.core.lobby import MAX_LISTED, account_is_busy
from tictactoe_tw.core.queue import Ticket, join_on_hosts_terms
from tictactoe_tw.core.records import Ending
from tictactoe_tw.core.terms import Terms, Wish
from tictactoe_tw.core.text import fold
from tictactoe_tw.storage import games
from tictactoe_tw.storage.schema import accounts, nodes, tables, tickets

_BOT_LINE = "bot"
_is_live = tables.c.reason.is_(None)
_is_open = tables.c.node.is_not(None)
_is_current = tickets.c.node.in_(sa.select(nodes.c.id).where(~is_expired))


@dataclass
class Holdings:
    """A node states which tickets it has, so a transaction whose outcome it never learned needs no repair."""

    lease: str
    kept: list[int]
    dropped: list[int]


@dataclass
class Whereabouts:
    game: Game
    owner: str | None
    """An address on the bus, or None while the table waits for a node to adopt it."""
    endings: tuple[Ending, Ending] | None
    game_over: GameOver | None


def _drop_withdrawn(db: sa.Connection, holdings: Holdings) -> None:
    not_kept = tickets.c.id != sa.all_(sa.literal(holdings.kept, ARRAY(sa.BigInteger)))
    db.execute(
        tickets.delete().where((tickets.c.node == holdings.lease) & not_kept | tickets.c.id.in_(holdings.dropped))
    )


def book(
    db: sa.Connection, holdings: Holdings, ticket: Ticket, wish: Wish, leaving: str | None
) -> tuple[int, Terms, str | None]:
    """Returns the ticket's number, terms and room. ``leaving`` is a table that the player is about to leave."""
    terms, room, profile = ticket.terms, ticket.room, ticket.player.profile
    place = f"room {fold(room)} " if room else ""
    _drop_withdrawn(db, holdings)
    db.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.func.hashtextextended(place or repr(terms), 0))))
    if room and (host := db.execute(_unpaired(tickets.c.line.startswith(place, autoescape=True))).first()):
        terms, room = join_on_hosts_terms(wish, games.terms_of(host)), host.room
    line = _BOT_LINE if ticket.bot_level else f"{place}{terms.rules} {terms.rounds} {terms.seconds:g} {terms.rated}"
    if profile.account:
        db.execute(tickets.delete().where(tickets.c.account == profile.account, ~_is_current))
    values = {"node": holdings.lease, "line": line, "name": profile.name, "account": profile.account, "room": room}
    number = db.scalar(insert(tickets).values(values | asdict(terms)).on_conflict_do_nothing().returning(tickets.c.id))
    # In this order: a ticket goes only after its table is stored, so one of the two checks sees the account.
    if number is None or (profile.account and _holds_seat(db, profile.account, leaving)):
        raise account_is_busy()
    return number, terms, room


def _holds_seat(db: sa.Connection, account: int, leaving: str | None) -> bool:
    seated = (tables.c.a_account == account) | (tables.c.b_account == account)
    held = _is_live | (_is_open & (tables.c.id != (leaving or "")))
    return db.scalar(sa.select(tables.c.id).where(seated, held)) is not None


def pairs(db: sa.Connection, holdings: Holdings) -> tuple[list[tuple[int, str, int]], set[int]]:
    """First with second, third with fourth, as (host, host's address, guest); and the kept tickets that have no row."""
    _drop_withdrawn(db, holdings)
    ours = sa.select(tickets.c.line).where(tickets.c.node == holdings.lease, tickets.c.line != _BOT_LINE)
    query = sa.select(tickets.c.line, tickets.c.id, tickets.c.node).where(tickets.c.line.in_(ours), _is_current)
    found = []
    for _, rows in groupby(db.execute(query.order_by(tickets.c.line, tickets.c.id)), key=lambda row: row.line):
        line = list(rows)
        found += [
            (host.id, address_of(host.node), guest.id) for host, guest in zip(line[::2], line[1::2], strict=False)
        ]
    present = db.scalars(sa.select(tickets.c.id).where(tickets.c.node == holdings.lease))
    return sorted(found, key=lambda pair: pair[2]), set(holdings.kept).difference(present)


def _unpaired(which: sa.ColumnElement[bool]) -> sa.Select[Any]:
    """The last ticket of each line that has an odd number of them."""
    lines = sa.select(sa.func.max(tickets.c.id)).where(which, _is_current).group_by(tickets.c.line)
    return sa.select(tickets).where(tickets.c.id.in_(lines.having(sa.func.count() % 2 == 1))).order_by(tickets.c.id)


def open_games(db: sa.Connection) -> list[tuple[Terms, str]]:
    rows = db.execute(_unpaired(tickets.c.room.is_(None) & (tickets.c.line != _BOT_LINE)).limit(MAX_LISTED))
    return [(games.terms_of(row), row.name) for row in rows]


def live_games(db: sa.Connection) -> list[LiveGame]:
    found = []
    for row in db.execute(sa.select(tables).where(_is_live, tables.c.room.is_(None)).limit(MAX_LISTED)):
        names, x = (row.a_name, row.b_name), (row.opener + row.moves.count(END_OF_ROUND)) % 2
        found.append(LiveGame(row.game, row.rules, names[x], names[1 - x]))
    return found


def find_seat(db: sa.Connection, key: str, value: str | int) -> tuple[str, int] | None:
    """The table and the seat that has this ``token``, or this ``account`` in a live game."""
    a, b = (tables.c[f"{seat}_{key}"] == value for seat in "ab")
    row = db.execute(
        sa.select(tables.c.id, b).where(_is_live | _is_open if key == "token" else _is_live, a | b)
    ).first()
    return None if row is None else (row[0], int(bool(row[1])))


def find_game(db: sa.Connection, name_or_id: str) -> tuple[str, str] | None:
    """The ids of the table and of its live game."""
    key = fold(name_or_id)
    name = db.scalar(sa.select(accounts.c.name).where(accounts.c.name_key == key)) or key
    is_named = tables.c.room.is_(None) & ((tables.c.a_name == name) | (tables.c.b_name == name))
    row = db.execute(sa.select(tables.c.id, tables.c.game).where(_is_live, is_named | (tables.c.game == key))).first()
    return None if row is None else (row.id, row.game)


def locate(db: sa.Connection, table_ids: Collection[str]) -> dict[str, Whereabouts]:
    found = {}
    for row in db.execute(sa.select(tables).where(tables.c.id.in_(table_ids))).all():
        found[row.id] = where = Whereabouts(games.table_record(row).game, row.node and address_of(row.node), None, None)
        if row.reason:
            where.endings = games.ending(db, row, 0), games.ending(db, row, 1)
            where.game_over = GameOver(Outcome(row.winner, row.reason).winner_among(row.a_name, row.b_name), row.reason)
    return found
