"""Keeping order, on the fake clock: on SQLite, and across two nodes."""

import re
import shutil
import time
from types import SimpleNamespace

import pytest

from tests.support.fake import World
from tests.support.lines import PASSWORD
from tictactoe_tw import admin
from tictactoe_tw.accounts.orders import Order, OrderKind
from tictactoe_tw.admin import moderation, players, roll_call
from tictactoe_tw.storage import orders


@pytest.fixture(params=["one node", "a cluster"])
def world(request, tmp_path, migrated_file):
    if request.param == "a cluster":
        return request.getfixturevalue("make_cluster")()
    shutil.copy(migrated_file, tmp_path / "games.db")
    world = World(str(tmp_path / "games.db"))
    world.location = str(tmp_path / "games.db")
    return world


@pytest.fixture
def run(world, monkeypatch, capsys):
    """The command's waiting is the server's time to read its orders."""
    fake_time = SimpleNamespace(
        time=world.clock.seconds, monotonic=time.monotonic, sleep=lambda _: world.pass_on_orders()
    )
    for module in admin, moderation, players, roll_call:
        monkeypatch.setattr(module, "time", fake_time)

    def run(*argv):
        assert admin.main([*argv, "--db", world.location]) == 0
        world.pass_on_orders()
        return capsys.readouterr().out

    return run


@pytest.mark.slow
def test_who_is_connected_from_where_doing_what(world, run):
    ada, guest = world.member("ada"), world.guest("192.0.2.7")
    ada.say("JOIN")
    assert [line.split() for line in run("who").splitlines()] == [
        ["ada", "127.0.0.1", "waiting"],
        [guest.name, "192.0.2.7", "idle"],
    ]
    assert world.query("SELECT count(*) FROM roll_answers") == [(0,)]


def test_an_answer_that_nobody_reads_is_deleted_but_not_while_it_may_be_awaited():
    def call_the_roll_and_go():
        with world.database.transaction(writes=True) as db:
            roll_call = orders.give(db, world.clock.seconds(), Order(OrderKind.ROLL_CALL))
        world.pass_on_orders()
        return roll_call

    world = World()
    call_the_roll_and_go()
    world.advance(3590)
    awaited = call_the_roll_and_go()
    assert world.query("SELECT count(*) FROM roll_answers") == [(2,)]
    world.advance(10)
    world.pass_on_orders()
    assert world.query("SELECT roll_call FROM roll_answers") == [(awaited,)]
    world.restart(downtime=60)
    assert world.query("SELECT roll_call FROM roll_answers") == []


def test_a_kicked_guest_cannot_come_back_by_the_token(world, run):
    for kicked in 0, 1:
        players = world.pair(f"omok room=r{kicked}")
        run("kick", players[kicked].name.upper())
        assert (players[kicked].heard(), players[1 - kicked].heard()) == (["BYE kicked"], ["AWAY 30"])
        assert {world.guest().say(f"RESUME {players[kicked].last['TOKEN'][0]}")[0] for _ in "ab"} == {"ERR not-found"}


def test_a_mute_holds_for_the_seat_and_the_account_until_it_ends(world, run):
    guest, ada = world.pair("omok time=3600", world.guest(), world.member("ada"))
    run("mute", "ada", "--hours", "0.001")
    run("mute", guest.name)
    assert ada.say("SAY hi") == ada.say("SET school Rude") == guest.say("SAY hi") == ["ERR muted"]
    by_token = world.guest()
    assert by_token.say(f"RESUME {ada.last['TOKEN'][0]}\nSAY hi")[-1] == "ERR muted"
    assert re.fullmatch(r"ada +muted until .*\nguest-\d+ +muted until .*\n", run("bans"))
    world.advance(3.7)
    run("unmute", guest.name)
    assert (by_token.say("SAY hi"), guest.say("SAY hi")[-1]) == (["CHAT ada"], f"CHAT {guest.name}")


@pytest.mark.slow
def test_a_ban_takes_the_connections_the_keys_the_rank_and_the_name(world, run):
    ada, bob = world.pair("omok", world.member("ada"), world.member("bob"))
    [key] = ada.say("SESSION")[0].split()[1:]
    bob.say("RESIGN")
    run("ban", "ADA")
    assert (ada.heard()[-1], bob.heard()) == ("BYE banned", ["LOBBY"])
    for guest in world.guest(), world.guest():
        assert guest.say(f"LOGIN ada {PASSWORD}\nLOGIN ada a guess\nLOGIN key={key}") == [
            "ERR banned",
            *["ERR auth"] * 2,
        ]
    assert (bob.say("TOP omok"), bob.say("WHO")[0][-2:]) == (["RANK 1 bob 1490", "END"], " 1")
    assert bob.say("WHO ada")[0].endswith(" none")
    run("delete-account", "ada")
    assert world.guest().say(f"REGISTER Ada {PASSWORD}\nREGISTER \u0430da {PASSWORD}") == ["ERR taken"] * 2
    run("unban", "ada")
    world.member("ada")


@pytest.mark.slow
def test_a_ban_for_some_hours_ends_by_itself(world, run):
    world.member("ada")
    run("ban", "ada", "--hours", "0.001")
    world.advance(3.7)
    world.member("ada", "LOGIN")
    assert run("bans") == ""


@pytest.mark.parametrize(
    ("banned", "inside", "outside"),
    [
        ("192.0.2.7", "192.0.2.7", "192.0.2.8"),
        ("192.0.2.1/24", "192.0.2.9", "192.0.3.1"),
        ("2001:db8::1", "2001:db8::2", "2001:db9::1"),
    ],
)
@pytest.mark.slow
def test_an_address_or_a_network_is_banned(world, run, banned, inside, outside):
    there, elsewhere = world.guest(inside), world.guest(outside)
    run("ban", banned)
    assert there.heard() == world.connect(inside).heard() == world.connect(inside).heard() == ["BYE banned"]
    assert elsewhere.say("PING") == ["PONG"]
    run("unban", banned)
    assert world.guest(inside).say("PING") == ["PONG"]
    assert sum(node.shared.gate.admitted for node in world.nodes) == 2


def test_ratings_games_sanctions_and_a_live_seat_follow_a_new_name(world, run):
    bob, rude = world.pair("omok", world.member("bob"), world.member("rude"))
    bob.say("RESIGN\ny")
    rude.say("y")
    run("mute", "rude")
    run("rename", "rude", "Polite")
    assert (rude.heard(), rude.say("SAY hi")) == (["USER Polite"], ["ERR muted"])
    assert (bob.say("TOP omok")[-3], bob.say("HISTORY")[0].split()[3]) == ("RANK 1 Polite 1510", "Polite")
    assert "Polite" in world.guest().say("WATCH polite")[1]
    assert world.guest().say(f"LOGIN rude {PASSWORD}") == ["ERR auth"]


def test_an_announcement_reaches_everyone_and_each_action_the_log(world, run, log_lines):
    everyone = [*world.pair(), world.guest()]
    run("announce", "Closing", "at nine\r\nWIN line")
    assert [client.lines() for client in everyone] == [["NOTICE - Closing at nine  WIN line"]] * 3
    assert re.fullmatch(r"Admin announce from \S+@\S+: 'Announced: Closing at nine  WIN line'", log_lines[0])


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        *(([command, "nobody"], "No account has") for command in ("mute", "ban", "delete-account", "moderator")),
        (["rename", "nobody", "new"], "No account has"),
        (["rename", "ada", "BOB"], "taken"),
        (["rename", "ada", "two words"], "letters"),
        *(([command, "guest-1"], "Nobody called") for command in ("kick", "mute")),
        (["ban", "guest-1"], "their address"),
        (["unban", "ada"], "not banned"),
        (["unmute", "nobody"], "not muted"),
        (["moderator", "ada", "--remove"], "not a moderator"),
        (["moderator", "ada@example.org"], "Emails are not checked"),
        (["announce", " "], "1 to 300"),
    ],
    ids=str,
)
@pytest.mark.slow
def test_a_mistake_is_named_and_fails(world, run, argv, cause):
    world.member("ada"), world.member("bob")
    with pytest.raises(SystemExit, match=cause):
        run(*argv)


def test_asking_who_is_there_with_no_server_says_so(tmp_path, monkeypatch):
    World(str(tmp_path / "games.db"))
    monkeypatch.setattr(roll_call, "PATIENCE_SECONDS", 0)
    with pytest.raises(SystemExit, match="No server answers"):
        admin.main(["who", "--db", str(tmp_path / "games.db")])


@pytest.mark.slow
def test_the_operator_ends_and_deletes_tournaments_and_a_new_name_follows(world, run):
    ada, bob = world.member("ada"), world.member("bob")
    for player in ada, bob:
        player.say(f"TOURNAMENT NEW {player.name}-cup\nJOIN tournament={player.name}-cup")
    run("rename", "ada", "ida")
    assert bob.say("STANDINGS ada-cup")[0].split()[2] == "ida"
    assert run("end-tournament", "ADA-cup") == "ada-cup is over.\n"
    assert ada.heard()[-2:] == ["FINAL ada-cup 1 0", "LOBBY"]
    run("delete-tournament", "bob-cup")
    assert bob.heard() == ["WITHDRAWN bob-cup", "LOBBY"]
    assert run("tournaments").split() == ["ada-cup", "over", "players:", "1"]
    with pytest.raises(SystemExit, match="No tournament"):
        run("end-tournament", "bob-cup")


def test_the_operator_appoints_moderators_and_reads_every_report_with_its_address(world, run):
    ada, teacher = world.guest("192.0.2.7"), world.member("teacher")
    world.advance(0.2)
    world.pair("omok", ada, teacher)
    assert (run("moderator", "Teacher"), run("moderator")) == ("teacher is now a moderator.\n", "teacher\n")
    ada.say("SAY \x1b[2Jyou are a turnip")
    ada.say("REPORT teacher")
    teacher.say(f"REPORT {ada.name} rude")
    assert re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d", "DATE", run("reports")).splitlines() == [
        f"2  DATE  {ada.name} (192.0.2.7) was reported by teacher: rude",
        f"    {ada.name}: you are a turnip",
        f"1  DATE  teacher (127.0.0.1) was reported by {ada.name}",
        f"    {ada.name}: you are a turnip",
    ]
    assert teacher.say("MOD REPORTS")[0] == f"REPORTED 2 {ada.name} teacher"
    assert run("moderator", "teacher", "--remove") == "teacher is no longer a moderator.\n"
    assert (teacher.say("MOD REPORTS"), run("moderator")) == (["ERR auth"], "")


def test_an_account_that_a_moderator_has_reset_is_appointed_only_after_the_operators_own_reset(world, run, monkeypatch):
    teacher, _ = world.member("teacher"), world.member("head")
    run("moderator", "teacher")
    password, taken_over = teacher.say("MOD RESET head")[0].split()[2], world.guest()
    assert taken_over.say(f"LOGIN head {password}\nSET password {PASSWORD}") == ["USER head", "OK set"]
    with pytest.raises(SystemExit, match="reset-password first"):
        run("moderator", "head")
    assert taken_over.say("MOD REPORTS") == ["ERR auth"]
    monkeypatch.setattr(players, "_new_password", lambda: "known to the head")
    run("reset-password", "head")
    assert (run("moderator", "head"), taken_over.heard()) == ("head is now a moderator.\n", ["BYE revoked"])
