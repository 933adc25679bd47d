"""Games, clocks, rematches and lost connections, on the fake clock."""

import gc

import pytest

from tests.support.fake import World, keywords, play
from tests.support.lines import DRAWN, O_WINS, X_MAKES_FIVE, X_WINS, X_WINS_ON_THE_LAST_CELL
from tictactoe_tw.lobby.player import Player
from tictactoe_tw.net.connection import Connection
from tictactoe_tw.table.seat import Seat
from tictactoe_tw.table.table import Table

MOMENT = 0.001


def resume(world, old):
    client = world.guest()
    return client, client.say(f"RESUME {old.last['TOKEN'][0]}")


def test_a_game_begins(world):
    first, second = world.guest(), world.guest()
    assert first.say("JOIN") == ["WAIT tictactoe 1 10"]
    openings = {keywords(second.say("JOIN")), keywords(first.heard())}
    assert openings == {"TOKEN GAME START TURN", "TOKEN GAME START HOLD"}
    assert first.last["GAME"] == second.last["GAME"]
    assert first.last["GAME"][1:] == ["tictactoe", "3", "1", "10", "unrated"]
    assert first.last["START"][1:] == [second.name, "1", "0", "0"]
    assert first.last["TOKEN"] != second.last["TOKEN"]


@pytest.mark.parametrize(
    ("moves", "for_x", "for_o"),
    [
        (X_WINS, "WIN line", "LOSE line"),
        (O_WINS, "LOSE line", "WIN line"),
        (DRAWN, "DRAW full", "DRAW full"),
        (X_WINS_ON_THE_LAST_CELL, "WIN line", "LOSE line"),
    ],
)
def test_results(world, moves, for_x, for_o):
    heard_by_x, heard_by_o = play(*world.pair(), moves)
    assert (heard_by_x[1:], heard_by_o[1:]) == ([for_x, "AGAIN 30"], [for_o, "AGAIN 30"])


def test_a_refused_move_leaves_the_turn_and_the_clock(world):
    x, o = world.pair()
    play(x, o, [(2, 2)])
    world.advance(3.5)
    assert o.say("2 2") == ["ERR occupied", "TURN 7"]
    assert o.say("4 1") == o.say("-1 99999999999999999999") == ["ERR range", "TURN 7"]
    assert x.say("1 1") == ["ERR turn"]
    world.advance(6.5 - MOMENT)
    assert o.heard() == x.heard() == []
    world.advance(MOMENT)
    assert (o.heard(), x.heard()) == (["LOSE timeout", "AGAIN 30"], ["WIN timeout", "AGAIN 30"])


def test_a_move_at_the_last_moment_starts_a_whole_new_clock(world):
    x, o = world.pair()
    for mover, other, move in (x, o, (1, 1)), (o, x, (2, 2)):
        world.advance(10 - MOMENT)
        assert play(mover, other, [move])[1][-1] == "TURN 10"


@pytest.mark.parametrize("stall", [0.3, 3.9, 3.96, 4, 4.04, 60])
def test_a_stall_of_the_server_is_not_charged_to_the_mover(stall):
    world = World(stalls=True)
    x, _ = world.pair("time=5")
    world.advance(1)
    world.clock.advance(stall)
    world.advance(3.9)
    assert x.say("2 2") == ["MOVED x 2 2", "HOLD 5"]


def test_time_is_called_only_after_the_sockets_have_been_read_once_more(world):
    x, _ = world.pair()
    world.clock.rightNow += 10
    world.step()
    assert x.say("2 2") == ["MOVED x 2 2", "HOLD 10"]


def test_renju_refuses_x_and_keeps_the_clock(world):
    x, o = world.pair("renju")
    play(x, o, [(8, 6), (1, 1), (8, 7), (1, 3), (6, 8), (1, 5), (7, 8), (1, 7)])
    world.advance(20)
    assert x.say("8 8") == ["ERR forbidden", "TURN 40"]


def test_rounds_swap_marks_and_all_are_played(world):
    a, b = world.pair("rounds=3")
    assert play(a, b, X_WINS)[0][1:] == ["ROUND 1 win 1 0", f"START o {b.name} 2 1 0", "HOLD 10"]
    assert play(b, a, O_WINS)[0][1:] == ["ROUND 2 lose 0 2", f"START o {a.name} 3 0 2", "HOLD 10"]
    assert play(a, b, DRAWN)[0][1:] == ["ROUND 3 draw 2 0", "WIN score", "AGAIN 30"]


def test_a_level_score_is_a_draw(world):
    a, b = world.pair("omok rounds=2")
    play(a, b, X_MAKES_FIVE)
    assert play(b, a, X_MAKES_FIVE)[0][-2] == "DRAW score"


@pytest.mark.parametrize(
    ("command", "loser", "winner"),
    [
        ("RESIGN", ["LOSE resign", "AGAIN 30"], ["WIN resign", "AGAIN 30"]),
        ("QUIT", ["LOSE forfeit", "BYE quit"], ["WIN forfeit", "LOBBY"]),
    ],
)
def test_giving_up_loses_whatever_the_score(world, command, loser, winner):
    a, b = world.pair("rounds=2")
    play(a, b, X_WINS)
    assert (a.say(command), b.heard()) == (loser, winner)


@pytest.fixture
def finished(world):
    x, o = world.pair()
    play(x, o, X_WINS)
    return x, o


def test_a_rematch_swaps_marks_and_no_old_timer_ends_it(world, finished):
    x, o = finished
    first_game = x.last["GAME"][0]
    world.advance(29)
    assert x.say("AGAIN y") == ["OK again"]
    assert keywords(o.say("yes")) == "OFFER GAME START TURN"
    assert o.last["GAME"][0] != first_game
    world.advance(10 - MOMENT)
    assert o.heard() == []
    world.advance(MOMENT)
    assert o.heard()[0] == "LOSE timeout"


def test_one_player_voting_twice_is_not_two_votes(finished):
    x, o = finished
    assert x.say("y") == x.say("y") == ["OK again"]
    assert o.heard() == ["OFFER again"]


def test_two_votes_in_one_instant_start_one_game(finished):
    x, o = finished
    for client in x, o, x, o:
        client.feed(b"AGAIN y\n")
    assert keywords(x.heard()) == "OK GAME START HOLD ERR"
    assert keywords(o.heard()) == "OFFER GAME START TURN ERR"


@pytest.mark.parametrize(
    ("line", "own", "others"),
    [
        ("n", "BYE declined", "BYE declined"),
        ("QUIT", "BYE quit", "BYE declined"),
        ("LEAVE", "LOBBY", "LOBBY"),
        ("JOIN", "WAIT tictactoe 1 10", "LOBBY"),
        ("BOT omok", "TURN 60", "LOBBY"),
    ],
)
def test_ways_out_of_the_rematch_question(finished, line, own, others):
    x, o = finished
    o.say("y")
    assert (x.say(line)[-1], o.heard()) == (own, [others])
    assert (x.is_closed, o.is_closed) == (own.startswith("BYE"), others.startswith("BYE"))


def test_silence_declines_and_stay_keeps_the_connection(world, finished):
    x, o = finished
    x.say("SET stay on")
    world.advance(30 - MOMENT)
    assert x.heard() == o.heard() == []
    world.advance(MOMENT)
    assert (x.heard(), o.heard()) == (["LOBBY"], ["BYE declined"])


def test_a_lost_connection_at_the_question_declines(finished):
    x, o = finished
    x.drop()
    assert o.heard() == ["BYE declined"]


def test_two_endings_in_one_instant_give_one_result(stored_world):
    x, o = stored_world.pair("", stored_world.member("ada"), stored_world.member("bob"))
    x.feed(b"RESIGN\n")
    o.feed(b"RESIGN\n")
    assert x.heard() == ["LOSE resign", "RATING 1490 -10", "AGAIN 30"]
    assert o.heard() == ["WIN resign", "RATING 1510 +10", "AGAIN 30", "ERR state"]
    assert stored_world.query("SELECT count(*) FROM games") == [(1,)]


def test_without_grace_a_lost_connection_forfeits():
    x, o = World(grace=0).pair()
    x.drop()
    assert o.heard() == ["WIN forfeit", "LOBBY"]


def test_the_clock_stands_still_while_a_player_is_away(world):
    x, o = world.pair()
    world.advance(4)
    o.drop()
    assert x.heard() == ["AWAY 30"]
    assert x.say("2 2") == ["ERR paused"]
    world.advance(25)
    back, heard = resume(world, o)
    assert heard[1:] == [f"START o {x.name} 1 0 0", "GRACE 5 30", "HOLD 6"]
    assert x.heard() == ["BACK", "TURN 6"]

    back.drop()
    assert x.heard() == ["AWAY 5"]
    world.advance(5 - MOMENT)
    assert x.heard() == []
    world.advance(MOMENT)
    assert x.heard() == ["WIN forfeit", "LOBBY"]


def test_a_rematch_has_the_same_token_and_fresh_grace(world):
    x, o = world.pair()
    o.drop()
    world.advance(20)
    back, _ = resume(world, o)
    back.say("RESIGN")
    x.say("y")
    back.say("y")
    back.drop()
    assert x.heard()[-1] == "AWAY 30"
    assert resume(world, o)[1][-1] == "TURN 10"


def test_both_away_is_void_and_the_result_keeps_five_minutes(world):
    x, o = world.pair()
    x.drop()
    o.drop()
    world.advance(30 + 300 - MOMENT)
    assert resume(world, x)[1] == ["VOID abandoned", "LOBBY"]
    world.advance(MOMENT)
    assert resume(world, x)[1] == ["ERR not-found"]
    world.advance(1)
    world.tables.journal.commit_soon()
    world.advance(0)
    assert world.query("SELECT count(*) FROM tables") == [(0,)]


def test_a_takeover_does_not_touch_the_clock_or_the_opponent(world):
    x, o = world.pair()
    world.advance(3)
    new, heard = resume(world, x)
    assert (heard[-1], x.heard(), o.heard(), x.is_closed) == ("TURN 7", ["BYE replaced"], [], True)
    world.advance(7)
    assert new.heard()[0] == "LOSE timeout"


def test_resuming_at_the_question_gives_the_result(world, finished):
    x, o = finished
    assert resume(world, x)[1] == ["WIN line", "LOBBY"]
    assert (x.heard(), o.heard()) == (["BYE replaced"], ["BYE declined"])


def test_board_settings(world):
    x, o = world.pair()
    x.say("SET board line")
    o.say("SET board off")
    assert x.say("1 1") == ["MOVED x 1 1", "BOARD x../.../... 1 1", "HOLD 10"]
    assert [line.split()[0] for line in o.lines()] == ["MOVED", "TURN"]
    assert o.read("BOARD")[:2] == ["      1   2   3", "  1  [x]|   |   "]
    fan = world.guest()
    fan.say("SET board off")
    assert fan.say(f"WATCH {x.name}")[-2] == "BOARD x../.../... 1 1"
    assert play(o, x, X_WINS[1:])[1][1] == "BOARD xoo/.x./..x 3 3 1 1 3 3"


def test_a_large_board_fits_a_terminal_and_colour_is_asked_for(world):
    x, o = world.pair("renju")
    o.say("SET colour on")
    plain = x.read("8 8")
    assert len(plain) < 24
    assert all(len(line) < 80 and line.isascii() and line.isprintable() for line in plain)
    assert plain[9] == "   8  .  .  .  .  .  .  . [x] .  .  .  .  .  .  .  8"
    assert "\x1b[1;31;7m[x]\x1b[0m" in o.lines()[9]


def test_all_games_share_one_commit(world):
    movers = [world.pair()[0] for _ in range(5)]
    before = world.writer.commits
    for x in movers:
        x.feed(b"2 2\n")
    assert [x.heard()[0] for x in movers] == ["MOVED x 2 2"] * 5
    assert world.writer.commits == before + 1


def test_a_table_and_its_connections_are_freed_without_the_garbage_collector(world):
    def census():
        return sum(type(thing) in (Table, Seat, Player, Connection) for thing in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = census()
        x, o = world.pair()
        play(x, o, X_WINS)
        x.say("n")
        for client in x, o:
            client.protocol = client.transport.producer = client.transport._protocol = None
        assert census() == before
    finally:
        gc.enable()


@pytest.mark.parametrize(
    ("move", "heard"),
    [("6 6", ["MOVED x 6 6", "HOLD 60"]), ("0 0", ["ERR range", "TURN 0", "LOSE timeout", "AGAIN 30"])],
)
def test_a_move_that_waits_behind_a_slow_command_is_judged_when_time_runs_out(world, move, heard):
    x, _ = world.pair("omok", world.member("ada"))
    world.passwords.held = []
    x.say(f"SET password a new password\n{move}")
    world.advance(60)
    assert x.heard() == heard
    world.passwords.held.pop()()
    assert x.heard() == ["OK set"]
