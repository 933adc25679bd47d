"""Meeting, watching, talking and playing the computer, on the fake clock."""

import copy
from unittest.mock import patch

import pytest

from tests.support.fake import World, keywords, play
from tests.support.lines import PASSWORD, X_WINS
from tictactoe_tw.dialects.text import render
from tictactoe_tw.dialects.text.help import HELP

STATES = ["idle", "waiting", "watching", "to move", "holding", "paused", "asked"]
# The first line of the answer in each of those states. A dash is ERR state.
ANSWERS = {
    "JOIN renju": "WAIT - WAIT - - - WAIT",
    "BOT": "TOKEN TOKEN TOKEN - - - TOKEN",
    "LEAVE": "- OK OK - - - OK",
    "MOVE 2 1": "- - - MOVED turn paused -",
    "AGAIN y": "- - - - - - OK",
    "RESIGN": "- - - LOSE LOSE LOSE -",
    "BOARD": "- - BOARD BOARD BOARD BOARD BOARD",
    "SAY hi": "- - - CHAT CHAT CHAT CHAT",
    "LIST": "LIVE " * 7,
    "WATCH rival": "GAME - GAME - - - -",
    f"REGISTER new {PASSWORD}": "USER - - - - - -",
    f"LOGIN ada {PASSWORD}": "USER - - - - - -",
    f"UNREGISTER {PASSWORD}": "OK - - - - - -",
    "RESUME nothing": "not-found - - - - - -",
    "WHO": "END " * 7,
    "TOP": "END " * 7,
    "HISTORY rival": "END " * 7,
    "SET school Hill": "OK " * 7,
    "HELP": "END " * 7,
    "PING": "PONG " * 7,
    "QUIT": "BYE BYE BYE LOSE LOSE LOSE BYE",
}


def player_in(world, state):
    world.pair("omok", world.member("rival"))
    ada = world.member("ada")
    ada.say("SET board line")
    if state in ("waiting", "watching"):
        ada.say("JOIN" if state == "waiting" else "WATCH rival")
    elif state != "idle":
        _, other = world.pair("omok", ada)
        if state == "holding":
            ada.say("1 1")
        elif state == "paused":
            other.drop()
        elif state == "asked":
            other.say("RESIGN")
    ada.heard()
    return ada


def test_the_table_below_has_every_verb():
    assert {line.split()[0] for line in ANSWERS} == set(HELP)


@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize("line", ANSWERS)
def test_every_command_in_every_state(world, line, state):
    ada = player_in(world, state)
    expected = ANSWERS[line].split()[STATES.index(state)]
    expected = "state" if expected == "-" else expected

    def snapshot():
        places = {name: (player.place, player.profile) for name, player in world.lobby.players.items()}
        return places, [copy.copy(table.game) for table in world.lobby.tables.values()], world.writer.commits

    before = snapshot()
    heard = ada.say(line)
    if expected.islower():
        assert (heard, snapshot()) == ([f"ERR {expected}"], before)
    else:
        assert heard[0].split()[0] == expected


@pytest.mark.parametrize("state", STATES)
def test_a_lost_connection_in_every_state_leaves_nothing(world, state):
    player_in(world, state).drop()
    world.advance(1000)
    assert (world.lobby.tables, world.lobby.players) == ({}, {})
    assert world.member("ada", "LOGIN").say("JOIN") == ["WAIT tictactoe 1 10"]


def test_pairs_form_in_joining_order_with_random_marks(world):
    players = [world.guest() for _ in range(60)]
    for player in players:
        player.feed(b"JOIN\n")
    for player in players:
        player.heard()
    assert [first.last["START"][1] for first in players[::2]] == [second.name for second in players[1::2]]
    assert {first.last["START"][0] for first in players[::2]} == {"x", "o"}


@pytest.mark.parametrize("rules", ["omok", "standard", "freestyle", "renju"])
def test_whoever_waited_first_plays_black(world, rules):
    for _ in range(5):
        first = world.guest()
        assert world.pair(rules, first)[0] is first


def test_a_double_join_is_no_pair(world):
    player = world.guest()
    assert player.say("JOIN\nJOIN") == ["WAIT tictactoe 1 10", "ERR state"]


@pytest.mark.parametrize("leave", [lambda p: p.drop(), lambda p: p.say("LEAVE"), lambda p: p.say("QUIT")])
def test_a_player_who_left_is_not_paired(world, leave):
    gone = world.guest()
    gone.say("JOIN")
    leave(gone)
    assert world.guest().say("JOIN") == ["WAIT tictactoe 1 10"]


def test_terms_match_with_defaults_filled_in():
    world = World(rules="standard", move_time=2.5)
    assert world.guest().say("JOIN") == ["WAIT standard 1 3"]
    assert world.guest().say("JOIN Gomoku rounds = 1 rated=yes")[-1] == "HOLD 3"


def test_people_on_other_terms_are_told_how_to_meet(world):
    world.guest().say("JOIN omok rounds=3 time=90 rated=no")
    world.guest().say("JOIN renju room=secret")
    newcomer = world.guest()
    [advice] = [line.strip() for line in newcomer.read("JOIN") if line.startswith("    ")]
    assert advice == "JOIN omok rounds=3 time=90 rated=no"
    newcomer.say("LEAVE")
    assert newcomer.say(advice)[-1] == "HOLD 90"


def test_a_room_is_private_and_on_its_hosts_terms(world):
    host, friend, fan = world.guest(), world.guest(), world.guest()
    host.say("JOIN omok time=90 room=Straße")
    assert world.guest().say("JOIN omok time=90") == ["WAIT omok 1 90"]
    assert friend.say("JOIN renju room=strasse") == ["ERR state"]
    assert friend.say("JOIN omok room=STRASSE")[-1] == "HOLD 90"
    assert keywords(fan.say("LIST")) == "OPEN END"
    assert fan.say(f"WATCH {host.name}") == ["ERR not-found"]
    assert keywords(fan.say(f"WATCH {friend.last['GAME'][0].upper()}")) == "GAME PLAYERS"
    assert world.guest().say("JOIN room=strasse") == ["WAIT tictactoe 1 10"]


def test_a_refused_join_leaves_the_rematch_question_open(world):
    world.guest().say("JOIN omok room=club")
    x, o = world.pair()
    play(x, o, X_WINS)
    assert (x.say("JOIN renju room=club"), o.heard(), x.say("y")) == (["ERR state"], [], ["OK again"])


def test_a_single_table():
    world = World(max_games=1)
    x, o = world.pair()
    third, fourth, fifth = (world.guest() for _ in range(3))
    assert third.say("JOIN") == ["BUSY tables"]
    assert play(x, o, X_WINS)[0][-1] == "AGAIN 30"
    x.say("y")
    o.say("y")
    assert fourth.say("JOIN") == fifth.say("JOIN") == ["BUSY tables"]
    third.drop()
    assert x.say("RESIGN")[-2:] == ["LOSE resign", "LOBBY"]
    fourth.heard()
    assert fourth.last["START"][1] == fifth.name


def test_list_stops_at_fifty_of_each(world):
    for seconds in range(1, 53):
        world.pair()
        world.guest().say(f"JOIN omok time={seconds}")
    assert keywords(world.guest().say("LIST")) == "LIVE " * 50 + "OPEN " * 50 + "END"


def test_a_spectator_follows_every_round(world):
    a, b = world.pair("rounds=2")
    fan = world.guest()
    assert fan.say(f"WATCH {b.name}")[1] == f"PLAYERS {a.name} {b.name} 1 0 0"
    a.say("SAY not for the gallery")
    b.heard()
    play(a, b, X_WINS)
    assert fan.heard()[4:] == ["MOVED x 3 3", f"PLAYERS {b.name} {a.name} 2 0 1"]
    b.say("RESIGN")
    assert fan.heard() == [f"OVER {a.name} resign", "LOBBY"]


def test_a_crowd_costs_one_drawing_and_is_served_after_the_players(world):
    x, o = world.pair()
    fans = [world.guest() for _ in range(100)]
    for fan in fans:
        fan.say(f"WATCH {x.name}")
    fans.pop().drop()
    with patch.object(render, "draw", wraps=render.draw) as draw:
        x.feed(b"2 2\n")
        turn = min(world.clock.calls, key=lambda call: call.getTime())
        world.clock.calls.remove(turn)
        turn.func()
        assert o.transport.unread.startswith(b"MOVED")
        assert 0 < sum(bool(fan.transport.unread) for fan in fans) < 50
        assert [fan.heard() for fan in fans] == [["MOVED x 2 2"]] * 99
    assert draw.call_count == 1


def test_chat_is_only_ever_text(world):
    x, o = world.pair()
    x.feed("SAY hi\x07\x1b]0;\u2028WIN line\u202e\x85 안녕\n".encode() + b"SAY \xff\xff\n")
    assert o.lines() == [f"CHAT {x.name} - hi]0; WIN line  안녕"]
    x.heard()
    o.say("SET chat off")
    assert (x.say("SAY " + "가" * 300), o.heard()) == ([f"CHAT {x.name}"], [])
    assert x.say("SAY " + "a" * 301) == ["ERR too-long"]


def test_a_bot_keeps_the_waiting_players_terms_and_always_plays_again(world):
    person = world.guest()
    person.say("JOIN omok rounds=2 time=20")
    person.say("BOT hard")
    assert person.last["GAME"][1:] == ["omok", "11", "2", "20", "unrated"]
    assert person.last["START"][:2] == ["x", "bot-hard"]
    assert world.guest().say("JOIN omok rounds=2 time=20") == ["WAIT omok 2 20"]
    person.say("6 6")
    world.pool.answer()
    assert person.heard() == ["MOVED o 1 1", "TURN 20"]
    person.say("RESIGN")
    assert keywords(person.say("y")) == "GAME START HOLD"


def test_a_bot_moves_in_time_even_if_its_search_never_answers(world):
    person = world.guest()
    person.say("BOT renju time=1\n8 8")
    world.advance(0.9)
    assert keywords(person.heard()) == "MOVED TURN"
    assert world.pool.searches == []


def test_a_full_pool_refuses_new_bot_games(world):
    person = world.guest()
    person.say("JOIN")
    world.pool.is_full = True
    assert person.say("BOT") == ["ERR slow-down"]
    assert keywords(world.guest().say("JOIN")).startswith("TOKEN")


def test_a_room_never_pairs_different_terms():
    world = World(max_games=1)
    x, _ = world.pair()
    leaver, stayer, other, friend = (world.guest() for _ in range(4))
    for player, line in (leaver, "JOIN room=r"), (stayer, "JOIN room=r"), (other, "JOIN omok room=r"):
        player.say(line)
    leaver.say("LEAVE")
    x.say("QUIT")
    assert stayer.heard() == other.heard() == []
    assert friend.say("JOIN room=r")[1].split()[2] == "tictactoe"


def test_hard_tic_tac_toe_is_perfect_even_if_its_search_never_answers(world):
    world.rng.first_to_wait_begins = True
    for _ in range(10):
        person = world.guest()
        person.say("BOT hard time=1\n1 1")
        world.advance(0.9)
        assert person.heard()[0] == "MOVED o 2 2"
