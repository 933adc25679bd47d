"""Opening a database: migrations, and what is refused."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from twisted.internet.task import Clock

from tests.support.fake import World
from tests.support.lines import PASSWORD
from tests.support.real import HOST, unused_port
from tictactoe_tw.protocol.text import fold
from tictactoe_tw.storage import accounts, games, keys, privacy, rankings
from tictactoe_tw.storage import database as database_module
from tictactoe_tw.storage.database import Database, DatabaseProblem
from tictactoe_tw.storage.schema import metadata
from tictactoe_tw.storage.store import Store
from tictactoe_tw.storage.writer import BatchWriter


def opened(location):
    database = Database(str(location))
    store = Store(database, BatchWriter(database), Clock())
    try:
        store.open()
    except BaseException:
        store.close()
        raise
    return closing(store)


def refusal(location):
    with pytest.raises(DatabaseProblem) as problem:
        opened(location)
    assert "\n" not in str(problem.value)
    return str(problem.value)


def execute(location, sql):
    database = Database(location)
    with database.transaction(writes=True) as db:
        db.exec_driver_sql(sql)
        names = sa.inspect(db).get_table_names()
    database.engine.dispose()
    return names


def test_the_migrations_make_the_schema(location):
    with opened(location) as store, store.database.transaction(writes=False) as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def test_the_names_of_the_migrations_files_give_their_ids_in_order():
    newest_first = ScriptDirectory(str(database_module.MIGRATIONS)).walk_revisions()
    assert database_module.revisions() == [script.revision for script in newest_first][::-1]


def test_a_migration_that_fails_leaves_nothing_of_itself(location, tmp_path, monkeypatch):
    migrations = shutil.copytree(database_module.MIGRATIONS, tmp_path / "migrations")
    head = Database("memory")
    head.migrate()
    (migrations / "versions" / "9999_next.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'tictactoe_9999', '{head.check()}'\n"
        "def upgrade():\n    op.execute('CREATE TABLE half (done INTEGER)')\n    op.execute('nonsense')\n"
    )
    monkeypatch.setattr(database_module, "MIGRATIONS", migrations)
    assert "syntax error" in refusal(location)
    monkeypatch.undo()
    assert "half" not in execute(location, "SELECT 1")
    with opened(location) as store:
        assert store.database.is_current()


def test_a_newer_database_is_refused(location):
    with opened(location):
        pass
    execute(location, "UPDATE alembic_version SET version_num = 'from_the_future'")
    assert "newer version" in refusal(location)


def test_another_programs_database_is_refused(location):
    execute(location, "CREATE TABLE recipes (name TEXT)")
    assert "another program" in refusal(location)
    assert execute(location, "SELECT 1") == ["recipes"]


def test_a_second_server_is_refused_until_the_first_has_gone(location):
    with opened(location):
        assert "another server" in refusal(location)
    with opened(location) as store:
        assert store.claim_live_tables() == []


@pytest.mark.parametrize("kind", ["text", "sqlite"])
def test_a_file_that_is_not_ours_is_left_as_it_is(tmp_path, kind):
    path = tmp_path / "precious"
    if kind == "text":
        path.write_text("Dear diary,\n" * 100)
    else:
        with closing(sqlite3.connect(path)) as db:
            db.execute("CREATE TABLE accounts (balance INTEGER)")
    before = path.read_bytes()
    assert str(path) in refusal(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_cannot_hold_every_name_is_refused(postgres, encoding):
    assert f"its encoding is {encoding}" in refusal(postgres.new_database(f"TEMPLATE template0 ENCODING {encoding}"))


def test_one_that_release_1_0_has_used_still_opens(postgres):
    location = postgres.new_database("TEMPLATE template0 ENCODING LATIN1")
    Database(location).migrate()
    world = World(location)
    assert "LATIN1" in world.database.shortcoming
    assert world.guest().say(f"REGISTER 민수 {PASSWORD}") == ["ERR syntax"]
    world.guest().say("JOIN room=오목")
    second = world.guest()
    second.say("JOIN room=오목")
    world.advance(2)
    assert (second.heard(), world.tables.takes_games) == (["ERR unavailable", "LOBBY"], True)
    world.store.close()


def test_an_sqlite_that_is_too_old_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "3.35" in refusal(tmp_path / "games.db")


def test_names_that_release_1_0_told_apart_by_a_dot_keep_their_logins(location):
    database, config = Database(location), Config()
    config.set_main_option("script_location", str(database_module.MIGRATIONS))
    names = ["İpek", "ipek", "İlker", "S\u0131la", "SİLA", "\u110f\ud050\u1172"]
    with database.transaction(writes=True) as db:
        config.attributes["connection"] = db
        command.upgrade(config, "tictactoe_0001")
        insert = "INSERT INTO accounts (name, name_key, school, school_key, created_at) VALUES (:name, :key, '', '', 0)"
        db.execute(sa.text(insert), [{"name": name, "key": fold(name)} for name in names])
    with opened(location) as store:
        found = [store.find_account(typed).result.name for typed in [*names, "ilker", "ㅋㅋㅠㅠ"]]
    assert found == [*names, "İlker", names[-1]]


def test_paths(tmp_path):
    assert "folder does not exist" in refusal(tmp_path / "missing" / "games.db")
    assert "unable to open" in refusal(tmp_path)
    odd = tmp_path / "100% my ?games #1 게임.db"
    with opened(odd):
        assert odd.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ada:hunter2@{where}/games",
        "postgres://ada:hunter@hunter/hunter#hunter@{where}/games",
        "postgresql://ada@{where}/games?password=hunter2",
        "postgresql://ada:hunter2",
        "postgresql:/ada:hunter2@{where}/games",
        "ada:hunter2@{where}/games",
        "postgresql://ada:hunter2@{where},{where}/games",
        "postgresql://ada:hunter2@{where},host:port/games",
        "mysql://ada:hunter2@{where}/games",
        "host=localhost password=hunter2",
    ],
)
def test_no_refusal_shows_a_password(url):
    assert "hunter" not in refusal(url.format(where=f"{HOST}:{unused_port()}"))


@pytest.mark.parametrize(
    ("query", "arguments"),
    [
        (accounts.find_account, ["ada"]),
        (accounts.find_account, ["ada@example.org"]),
        (rankings.profile, [1, "omok"]),
        (rankings.standings, [0, 1]),
        (rankings.leaders, [0, "omok", None, 21]),
        (rankings.leaders_and_newcomers, [0, "omok", "hill"]),
        (accounts.delete_account, [0, 1]),
        (games.history, [1, None]),
        (games.recent_ending, [0, "token"]),
        (keys.find_keys, [0, ["key", "another"]]),
        (keys.note_logins, [0, ["key"]]),
        (privacy.blocked_by, [1]),
    ],
)
def test_queries_use_indexes(world, query, arguments):
    plans = []
    world.member("ada").say("SET school Hill")

    @sa.event.listens_for(world.database.engine, "before_cursor_execute")
    def explain(connection, cursor, statement, parameters, context, many):
        plans.extend(row[3] for row in cursor.execute(f"EXPLAIN QUERY PLAN {statement}", parameters).fetchall())

    with world.database.transaction(writes=True) as db:
        query(db, *arguments)
    assert any(step.startswith("SEARCH") for step in plans)
    slow = [step for step in plans if step.startswith("SCAN") or step.endswith("TEMP B-TREE FOR ORDER BY")]
    assert [
        step for step in slow if not re.search("sanctions|orders|CONSTANT|subquery", step)
    ] == []  # Those are short.


def test_the_work_of_a_rated_result_does_not_grow_with_the_number_of_ratings(world):
    steps = []

    def count_steps_of_a_result():
        x, o = world.pair("", ada, bob)
        steps.append(0)
        x.say("RESIGN\nLEAVE")
        o.heard()
        return steps[-1]

    def step():
        steps[-1:] = [sum(steps[-1:]) + 1]

    ada, bob = world.member("ada"), world.member("bob")
    world.database.engine.raw_connection().set_progress_handler(step, 1)
    with_few = count_steps_of_a_result()
    with world.database.transaction(writes=True) as db:
        for number in range(300):
            account = accounts.create_account(db, f"p{number}", None, "", None)
            db.exec_driver_sql(f"INSERT INTO ratings VALUES ({account.id}, 'tictactoe', 1500, 0, 0, 1, '')")
    assert 0 < count_steps_of_a_result() < with_few + 100
