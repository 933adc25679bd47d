"""PostgreSQL and Redis servers of the tests' own, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path

import psycopg

from tests.support.real import HOST, eventually, need, unused_port
from tictactoe_tw.storage.database import Database

WITHOUT_UPKEEP = ("fsync=off", "full_page_writes=off", "autovacuum=off")
"""Settings that save time. A commit still survives a crash of PostgreSQL, though not one of the machine."""


class Postgres:
    def __init__(self, standby_of=None, settings=()):
        self._bin = Path(need("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin")))).resolve().parent
        self._folder = Path(tempfile.mkdtemp(prefix="tictactoe-postgres-"))
        self._settings = [f"listen_addresses={HOST}", f"unix_socket_directories={self._folder}", *settings]
        self._user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self._user:
            shutil.chown(self._folder, self._user)
        self._names = count()
        self._databases = []
        self.port = unused_port()
        if standby_of:
            self._run("pg_basebackup", "-d", standby_of._url(""), "--write-recovery-conf", "-c", "fast", "--no-sync")
        else:
            self._run("initdb", "--username=tests", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()

    def start(self):
        options = " -c ".join([f"-p {self.port}", *self._settings])
        self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def catch_up_with(self, primary):
        with psycopg.connect(primary._url("postgres")) as theirs, psycopg.connect(self._url("postgres")) as ours:
            [position] = theirs.execute("SELECT pg_current_wal_lsn()::text").fetchone()
            eventually(lambda: ours.execute("SELECT pg_last_wal_replay_lsn() >= %s::pg_lsn", [position]).fetchone()[0])

    def promote(self):
        self._run("pg_ctl", "promote", "--wait")

    def signal(self, number):
        """To the server and each of its sessions."""
        pid = int((self._folder / "data" / "postmaster.pid").read_text().split()[0])
        os.kill(pid, number)
        for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
            with suppress(ProcessLookupError):
                os.kill(int(child), number)

    def new_database(self, options=""):
        """Returns the URL of an empty database."""
        return self._url(self._create(options))

    def new_migrated_database(self):
        """Returns the URL of a database that has our tables and no rows."""
        return self.new_database(f"TEMPLATE {self._migrated_template}")

    def migrated_database(self):
        """The same by a Unix socket, which makes the thousands of round trips in a simulation cheaper."""
        name = self._create(f"TEMPLATE {self._migrated_template}")
        return f"postgresql://tests@/{name}?host={self._folder}&port={self.port}"

    def drop_databases(self):
        """Deleting a database is many times cheaper while its files have not yet reached the disk."""
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            while self._databases:
                connection.execute(f"DROP DATABASE IF EXISTS {self._databases.pop()} WITH (FORCE)")

    def close(self):
        self.stop()
        shutil.rmtree(self._folder)

    @cached_property
    def _migrated_template(self):
        database = Database(self.new_database())
        database.migrate()
        database.engine.dispose()
        return self._databases.pop()  # It is kept for as long as the server runs.

    def _create(self, options):
        name = f"test{next(self._names)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options} STRATEGY FILE_COPY")
        self._databases.append(name)
        return name

    def _url(self, name):
        return f"postgresql://tests@{HOST}:{self.port}/{name}"

    def _run(self, program, *arguments):
        argv = [self._bin / program, "-D", self._folder / "data", *arguments]
        subprocess.run(argv, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)


class Redis:
    def __init__(self):
        self._program = need("redis-server")
        self.port = unused_port()
        self.url = f"redis://{HOST}:{self.port}"
        self.start()

    def start(self, *arguments):
        argv = [self._program, "--bind", HOST, "--port", str(self.port), "--save", "", *arguments]
        self.process = subprocess.Popen(argv, stdout=subprocess.DEVNULL)
        eventually(self._is_listening)

    def stop(self):
        self.process.kill()
        self.process.wait()

    close = stop

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0
