"""Finding, checking and migrating the database. Nothing here knows of the reactor."""

import logging
import os
import re
import socket
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import sqlalchemy as sa
from filelock import BaseFileLock, FileLock, Timeout
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

MEMORY = "memory"
DEFAULT_LOCATION = "tictactoe.db"
MIGRATIONS = Path(__file__).with_name("migrations")
_VERSION = sa.table("alembic_version", sa.column("version_num"))
_MIGRATION_LOCK = 0x7474_7401
SERVER_LOCK = 0x7474_7402
"""The id of an advisory lock on PostgreSQL. A single server holds it alone, and the nodes of a cluster share it."""

_MISTYPED_URL = re.compile(r"://|password=|^\s*postgres\w*:|:[^\\]*@", re.IGNORECASE)
_SEVERAL_HOSTS = re.compile(r"([^:]+://(?:[^/]*@)?)([^/?@]*,[^/?@]*)((?:[/?].*)?)")
_POSTGRES_OPTIONS = {"connect_timeout": "5", "keepalives_idle": "10", "tcp_user_timeout": "10000"}
# These SQLSTATE classes mean that one of PostgreSQL's limits was exceeded, or that a trigger raised.
_REFUSING_STATES = ("54", "P0")
_OPERATORS_STATES = ("42501", "42P01")  # A missing privilege or table, which the operator can put right.
_OLDEST_SQLITE = (3, 35)  # For RETURNING.
_LONG_LOG_PAGES = 1000

# Both print a traceback for each connection that an outage breaks. The journal reports the outage once.
for _library in "psycopg", "sqlalchemy":
    logging.getLogger(_library).addHandler(logging.NullHandler())


class DatabaseProblem(Exception):
    """The database cannot be used as asked. The message is one line for the operator, and holds no password."""


def default_location() -> str:
    return os.environ.get("TICTACTOE_DB") or DEFAULT_LOCATION


def quote_password(url: str) -> str:
    """Percent-encodes the password in a URL.

    People paste passwords in as they are, and half of one could otherwise be reported as a host name.
    """
    return re.sub(r"^([^:]+://[^:/@]*:)(.*)(?=@)", lambda m: m[1] + quote(unquote(m[2]), safe=""), url.strip())


class Database:
    def __init__(self, location: str) -> None:
        """``location`` is what ``--db`` takes. No connection is made yet."""
        self.path: Path | None = None
        self.shortcoming = ""
        """What ``check`` found that the operator should know."""
        self.is_postgres = bool(re.match(r"\s*postgres(ql)?(\+psycopg)?://", location, re.IGNORECASE))
        if self.is_postgres:
            self.engine = _postgres_engine(location)
            url = self.engine.url
            self.name = f"PostgreSQL database {url.database} on {url.host or url.query.get('host', 'this machine')}"
        elif _MISTYPED_URL.search(location) or not location.strip():
            raise DatabaseProblem("The database must be a file's path, a postgresql:// URL or the word memory.")
        elif sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise DatabaseProblem(f"This Python has SQLite {sqlite3.sqlite_version}. Use 3.35 or later, or PostgreSQL.")
        elif location in (MEMORY, ":memory:"):
            self.engine = _sqlite_engine(None)
            self.name = "memory, so nothing outlasts this process"
        else:
            self.path = Path(location).expanduser().resolve()
            self.engine = _sqlite_engine(self.path)
            self.name = str(self.path)

    @contextmanager
    def transaction(self, writes: bool) -> Iterator[sa.Connection]:
        with self.engine.begin() as connection:
            if not self.is_postgres:
                # Only IMMEDIATE waits for the lock; a read that turns into a write fails at once.
                connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield connection

    @contextmanager
    def reporting_problems(self) -> Iterator[None]:
        try:
            yield
        except (SQLAlchemyError, self.engine.dialect.loaded_dbapi.Error, OSError) as error:
            cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
            raise DatabaseProblem(f"Cannot use {self.name}: {str(cause).strip().splitlines()[0]}") from None

    def is_at_fault(self, error: BaseException) -> bool:
        """Whether what was sent is to blame, so that sending it again would not help."""
        driver, cause = self.engine.dialect.loaded_dbapi, getattr(error, "orig", None) or error
        return isinstance(
            cause, driver.DataError | driver.IntegrityError | ValueError | TypeError | OverflowError
        ) or str(getattr(cause, "sqlstate", "")).startswith(_REFUSING_STATES)

    def is_programming_error(self, error: Exception) -> bool:
        """Whether our own code or SQL is wrong, as opposed to the database, the way to it or a value that was sent."""
        driver, state = self.engine.dialect.loaded_dbapi, getattr(error, "sqlstate", None)
        if not isinstance(error, driver.Error):
            return not isinstance(error, OSError | UnicodeError | OverflowError)
        if state:
            return state.startswith("42") and state not in _OPERATORS_STATES
        is_bad_sql = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
        return is_bad_sql or isinstance(error, driver.ProgrammingError)

    def reconnect(self) -> None:
        """Drops the idle connections. After a failover, they may lead to a server that answers but takes no writes."""
        if self.is_postgres:
            self.engine.dispose()

    def interrupt(self, connection: Any) -> None:
        """Make a driver's connection fail in whatever it is waiting for, on another thread."""
        with suppress(OSError, self.engine.dialect.loaded_dbapi.Error):
            if self.is_postgres:  # A cancel request would need the server to answer.
                with socket.socket(fileno=socket.dup(connection.fileno())) as same:
                    same.shutdown(socket.SHUT_RDWR)
            else:
                connection.interrupt()

    def lock_file(self) -> BaseFileLock | None:
        """Takes the lock that keeps a second server off an SQLite file. Returns None for any other database."""
        if self.path is None:
            return None
        lock = FileLock(f"{self.path}.lock", mode=0o600)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise DatabaseProblem(f"Cannot use {self.name}: another server is running on it.") from None
        return lock

    def sync_log(self) -> None:
        """Flushes SQLite's log to disk.

        SQLite does so only at a checkpoint, which on a quiet server may be days away.
        """
        with suppress(OSError), Path(f"{self.path}-wal").open("r+b") as log:
            os.fsync(log)

    def shorten_log(self) -> None:
        """Checkpoints SQLite's log, and restarts it if it has grown long.

        Call this after each piece of a long write, or the checkpoint would fall to a move's commit, on the reactor.

        SQLite starts its log afresh only if nobody wrote during a checkpoint, and a running server always does. A
        restart keeps writers out while it waits for readers, such as a backup, so it is given almost no time to wait.
        """
        if self.path is None:
            return
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(self.path, timeout=0.005)) as db:
            _, pages, copied = db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()  # This holds up nobody.
            if pages == copied > _LONG_LOG_PAGES:
                db.execute("PRAGMA wal_checkpoint(RESTART)")

    def check(self) -> str | None:
        """Returns the database's version, or None if it is empty, and raises if it is not ours. It writes nothing."""
        if self.path and not self.path.exists():
            return None
        with self.transaction(writes=False) as connection:
            version = self._version(connection)
            # Release 1.0 took any encoding, and what it stored must still open.
            if self.is_postgres and (encoding := connection.scalar(sa.text("SHOW server_encoding"))) != "UTF8":
                if version is None:
                    raise DatabaseProblem(
                        f"Cannot use {self.name}: its encoding is {encoding}. "
                        "Make it with: createdb --encoding=UTF8 --template=template0"
                    )
                self.shortcoming = f"The database's encoding is {encoding}, not UTF8, so it refuses some names"
            return version

    def is_current(self) -> bool:
        return self.check() == revisions()[-1]

    def migrate(self) -> None:
        """Apply each missing migration in a transaction of its own, and never under a running server."""
        if self.path:
            # Only a new file is opened here, because closing any descriptor of it would drop all of SQLite's locks.
            with suppress(FileExistsError):
                self.path.touch(mode=0o600, exist_ok=False)  # It will hold password hashes.
            with self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        while True:
            with self.transaction(writes=True) as connection:
                if self._version(connection) == revisions()[-1]:
                    return
                if self.is_postgres and not connection.scalar(
                    sa.select(sa.func.pg_try_advisory_xact_lock(SERVER_LOCK))
                ):
                    raise DatabaseProblem(
                        f"Cannot use {self.name}: an older version is running on it. "
                        "Stop all of its nodes, then start the new ones; live games are kept."
                    )
                _apply_next_migration(connection)

    def _version(self, connection: sa.Connection) -> str | None:
        if self.is_postgres:  # Nodes that start together take turns, and none sees a migration half done.
            connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '60s'")
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        tables = sa.inspect(connection).get_table_names()
        version: str | None = connection.scalar(sa.select(_VERSION.c.version_num)) if _VERSION.name in tables else None
        if version is None and tables:
            raise DatabaseProblem(f"Cannot use {self.name}: it holds another program's data. Name an empty database.")
        if version and version not in revisions():
            raise DatabaseProblem(f"Cannot use {self.name}: a newer version, or another program, made it. Upgrade.")
        return version


def revisions() -> list[str]:
    """Returns the migrations' ids, oldest first. Each id ends with the number that its file's name begins with."""
    return sorted(f"tictactoe_{path.name[:4]}" for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def _apply_next_migration(connection: sa.Connection) -> None:
    # Alembic is slow to import, and most starts and admin commands have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "+1")


def _sqlite_engine(path: Path | None) -> sa.Engine:
    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(path or ":memory:", timeout=2, isolation_level=None, check_same_thread=False)
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA journal_size_limit = 33554432")  # A log that once grew large shrinks again.
        connection.execute("PRAGMA wal_autocheckpoint = 4000")  # Each one holds up the reactor, so have fewer.
        return connection

    return sa.create_engine(
        "sqlite://", creator=connect, poolclass=sa.QueuePool if path else sa.StaticPool, hide_parameters=True
    )


def _postgres_url(location: str) -> sa.URL:
    """Parses a URL. Several hosts, as in ``host1:5432,host2:5432``, become parameters, which SQLAlchemy needs."""
    if not (several := _SEVERAL_HOSTS.fullmatch(location)):
        return sa.make_url(location)
    servers = [urlsplit(f"//{server}") for server in several[2].split(",")]
    hosts = ",".join(unquote(server.hostname or "") for server in servers)
    ports = ",".join(str(server.port or 5432) for server in servers)
    return sa.make_url(several[1] + several[3]).update_query_dict({"host": hosts, "port": ports})


def _postgres_engine(location: str) -> sa.Engine:
    try:
        url = _postgres_url(quote_password(location)).set(drivername="postgresql+psycopg")
    except (ArgumentError, ValueError):
        raise DatabaseProblem("Write the database URL like postgresql://user:password@host:5432/name.") from None
    url = url.set(query={**_POSTGRES_OPTIONS, **url.query, "client_encoding": "utf8"})
    try:
        engine = sa.create_engine(url, pool_use_lifo=True, hide_parameters=True)
    except ImportError:
        raise DatabaseProblem("PostgreSQL needs an extra: pip install '.[postgres]'") from None

    @sa.event.listens_for(engine, "connect")
    def bound_waits(connection: Any, _: object) -> None:
        # A process that freezes or vanishes must not keep its locks.
        connection.execute("SET idle_in_transaction_session_timeout = '3s'; SET statement_timeout = '30s'")
        connection.execute("SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 2")
        connection.commit()

    @sa.event.listens_for(engine, "checkout")
    def replace_if_closed(connection: Any, *_: object) -> None:
        # Reading without waiting finds a session that the server has ended, and saves a ping's round trip.
        try:
            connection.pgconn.consume_input()  # This reads the server's last message, if there is one.
            connection.pgconn.consume_input()  # This one then meets the end of the stream.
        except engine.dialect.loaded_dbapi.Error:
            raise sa.exc.DisconnectionError from None

    return engine
