"""``tictactoe admin``, beside a server that has the database open."""

import csv
import io
import sqlite3
import sys
from contextlib import closing
from datetime import datetime

import pytest

from tests.support.fake import World, play
from tests.support.lines import X_WINS
from tictactoe_tw import admin
from tictactoe_tw.storage import upkeep
from tictactoe_tw.storage.passwords import hasher


@pytest.fixture
def run(location, capsys):
    def run(*argv):
        assert admin.main([*map(str, argv), "--db", location]) == 0
        return capsys.readouterr().out

    return run


@pytest.fixture
def lessons(stored_world, monkeypatch):
    """Late on three days in 2020, a game in a room and one outside it."""
    monkeypatch.setattr(upkeep, "_STEP", 2)
    for day in 1, 2, 3:
        stored_world.restart(datetime(2020, 3, day, 23, 59).timestamp() - stored_world.clock.seconds())
        verb = "REGISTER" if day == 1 else "LOGIN"
        ada, minjun = stored_world.member("ada", verb), stored_world.member("민준", verb)
        stored_world.pair("omok room=Class-7b", ada, minjun)
        ada.say("RESIGN\nLEAVE")
        x, o = stored_world.pair()
        play(x, o, X_WINS)
    return stored_world


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_a_teacher_exports_a_room_by_date(lessons, run, tmp_path):
    assert len(rows(run("export"))) == 6
    [row] = rows(run("export", "--room", "class-7B", "--since", "2020-03-02", "--until", "2020/3/2"))
    assert list(row.values())[1:] == [
        *("2020-03-02 23:59:00", "2020-03-02 23:59:00", "Class-7b", "omok", "1", "ada", "민준"),
        *("0", "0", "민준", "resign", "1481", "1519", "", "", "ada"),
    ]
    run("export", "--output", tmp_path / "results.csv")
    assert (tmp_path / "results.csv").read_bytes().startswith(b"\xef\xbb\xbfgame,")


def test_no_cell_can_run_as_a_formula(lessons, run):
    with lessons.database.transaction(writes=True) as db:
        db.exec_driver_sql("UPDATE games SET a_name = '=1+1', b_name = '@x', room = '-2'")
    row = rows(run("export"))[0]
    assert ({row["first"], row["second"]}, row["room"]) == ({"'=1+1", "'@x"}, "'-2")


def test_pruning_keeps_ratings_and_recent_and_live_games(lessons, run):
    lessons.restart(datetime.now().timestamp() - lessons.clock.seconds())
    lessons.pair()[0].say("RESIGN")
    x, _ = lessons.pair()
    assert run("prune", "--older-than", "30") == "Games deleted: 6\n"
    assert len(rows(run("export"))) == 1
    assert x.say("2 2\nTOP omok")[::2] == ["MOVED x 2 2", "RANK 1 민준 1528", "END"]


def test_resetting_a_password_and_deleting_an_account(lessons, run, monkeypatch, tmp_path):
    (tmp_path / "password").write_bytes(b"\xef\xbb\xbfa new password\r\n")
    monkeypatch.setattr(sys, "stdin", (tmp_path / "password").open())
    assert run("reset-password", "ADA") == "ada has a new password.\n"
    [(stored,)] = lessons.query("SELECT password_hash FROM accounts WHERE name = 'ada'")
    assert hasher.verify(stored, "a new password")
    run("delete-account", "ada")
    assert rows(run("export", "--room", "class-7b"))[0]["first"] == "deleted"
    with pytest.raises(SystemExit, match="No account has the name or email ada"):
        run("delete-account", "ada")


def test_a_backup_holds_a_live_game_and_overwrites_nothing(tmp_path):
    world = World(str(tmp_path / "live.db"))
    x, o = world.pair()
    play(x, o, X_WINS[:2])
    argv = ["--db", str(tmp_path / "live.db"), "backup", str(tmp_path / "copy.db")]
    admin.main(argv)
    with pytest.raises(SystemExit, match="File exists"):
        admin.main(argv)
    restored = World(str(tmp_path / "copy.db")).guest()
    assert "BOARD xo./.../... 1 2" in restored.say(f"SET board line\nRESUME {x.last['TOKEN'][0]}")


def test_a_mistyped_path_makes_no_database(tmp_path):
    with pytest.raises(SystemExit, match="There is no data in"):
        admin.main(["export", "--db", str(tmp_path / "typo.db")])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("argv", [["export", "--since", "01/02/2024"], ["prune", "--older-than", "nan"]])
def test_an_unclear_value_is_refused(argv, capsys):
    with pytest.raises(SystemExit):
        admin.main(argv)
    assert "like" in capsys.readouterr().err


def test_all_accounts_as_text_for_a_spreadsheet(lessons, run):
    lessons.member("ada", "LOGIN").say("SET school==1+1")
    run("mute", "민준")
    assert [(row["name"], row["school"], row["muted"]) for row in rows(run("accounts"))] == [
        ("ada", "'=1+1", "no"),
        ("민준", "", "yes"),
    ]
    assert "password" not in run("accounts")


def test_restoring_a_backup(serve, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    server = serve()
    server.member("before")
    admin.main(["backup", "copy.db"])
    server.member("after")
    with pytest.raises(SystemExit, match="another server is running"):
        admin.main(["restore", "copy.db"])
    server.kill()
    (tmp_path / "notes.txt").write_text("Dear diary,\n" * 100)
    for wrong, cause in (
        ("notes.txt", "not a database"),
        ("missing.db", "not a backup"),
        ("tictactoe.db", "not a backup"),
    ):
        with pytest.raises(SystemExit, match=cause):
            admin.main(["restore", wrong])
    assert (tmp_path / "tictactoe.db-wal").stat().st_size
    admin.main(["restore", "copy.db"])
    assert not (tmp_path / "tictactoe.db-wal").exists()
    for path, names in ("tictactoe.db", ["before"]), ("tictactoe.db.before-restore-1", ["before", "after"]):
        with closing(sqlite3.connect(path)) as db:
            assert [name for (name,) in db.execute("SELECT name FROM accounts ORDER BY id")] == names
    server.start().member("before", "LOGIN")
    assert "Admin restore from" in server.log


def test_restoring_over_a_damaged_file_or_none(tmp_path):
    World(str(tmp_path / "copy.db")).member("ada")
    (tmp_path / "damaged.db").write_bytes(b"ruin" * 1000)
    for name in "damaged.db", "new.db":
        admin.main(["restore", str(tmp_path / "copy.db"), "--db", str(tmp_path / name)])
        World(str(tmp_path / name)).member("ada", "LOGIN")
