"""A real server on a PostgreSQL that hangs, turns read-only or moves, and beside a large prune."""

import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from tests.support.lines import X_WINS
from tests.support.real import HOST, TICTACTOE, eventually, pair, play
from tests.support.services import Postgres
from tictactoe_tw.storage.database import Database


def health(server):
    return server.request("GET", "/healthz").status


def test_every_query_is_answered_while_postgres_hangs(serve, postgres):
    server = serve("--db", postgres.new_database())
    ada, fan = server.member("ada"), server.guest()
    postgres.signal(signal.SIGSTOP)
    try:
        ada.send("JOIN\r\nQUIT")
        fan.send("TOP\r\n" * 20 + "QUIT")
        assert server.request("GET", "/leaderboard").status == 503
        assert ada.until("ERR") == ["unavailable"]
        assert ada.until("BYE") == ["quit"]
        assert [line.split()[1] for line in fan.read_to_end()[1:]] == ["unavailable"] * 20 + ["quit"]
    finally:
        postgres.signal(signal.SIGCONT)
    eventually(lambda: server.request("GET", "/leaderboard").status == health(server) == 200)


def test_a_read_only_spell_shows_and_ends(serve, postgres):
    url = postgres.new_database()
    server = serve("--db", url)
    x, o = pair(server.member("ada"), server.member("bob"), "time=60")
    with psycopg.connect(url, autocommit=True) as admin:
        setting = f"ALTER DATABASE {admin.info.dbname} SET default_transaction_read_only = "
        admin.execute(setting + "on")
        others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        admin.execute(f"SELECT pg_terminate_backend(pid) {others}")
        eventually(lambda: health(server) == 503)
        x.ask("TOP", "END")  # The pool now has a read-only session too.
        admin.execute(setting + "off")
    x.until("TURN")
    play(x, o, X_WINS)
    assert x.ask("SET school Hill", "OK") == ["set"]


@pytest.mark.parametrize("how", ["stops", "hangs"])
def test_a_failover_url_leads_to_whichever_server_takes_writes(serve, how):
    with closing(Postgres()) as primary:
        name = primary.new_database().rpartition("/")[2]
        with closing(Postgres(standby_of=primary)) as standby:
            hosts = f"{HOST}:{standby.port},{HOST}:{primary.port}"
            server = serve("--db", f"postgresql://tests@{hosts}/{name}?target_session_attrs=read-write")
            x, o = pair(server.member("ada"), server.member("bob"), "time=60")
            standby.catch_up_with(primary)
            primary.stop() if how == "stops" else primary.signal(signal.SIGSTOP)
            x.until("PAUSED")
            standby.promote()
            x.until("TURN")
            play(x, o, X_WINS)
            assert x.until("RATING") == ["1510", "+10"]
            primary.start() if how == "stops" else primary.signal(signal.SIGCONT)


def test_pruning_beside_a_busy_server_keeps_the_log_small(serve, tmp_path):
    database = Database(str(tmp_path / "tictactoe.db"))
    database.migrate()
    with database.transaction(writes=True) as db:
        db.exec_driver_sql("""
            WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 80000)
            INSERT INTO games
                (id, rules, rounds, seconds, a_name, b_name, room_key, opener, started_at, moves, ended_at)
            SELECT hex(randomblob(18)), 'omok', 1, 60, 'a', 'b', hex(randomblob(15)), 0, n, zeroblob(200), n
            FROM numbers""")
    database.engine.dispose()
    server, largest = serve(), 0
    x, o = pair(server.guest(), server.guest(), "time=60")
    with ThreadPoolExecutor() as threads:
        argv = [TICTACTOE, "admin", "prune", "--older-than", "1"]
        pruning = threads.submit(subprocess.check_output, argv, cwd=tmp_path, text=True)
        while not pruning.done():
            play(x, o, X_WINS)
            x.ask("y", "OK")
            o.ask("y", "TURN")
            x, o, largest = o, x, max(largest, (tmp_path / "tictactoe.db-wal").stat().st_size)
    assert (pruning.result(), largest < 24 << 20) == ("Games deleted: 80000\n", True), largest
