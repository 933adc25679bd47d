"""The queue and the directory, as players meet them: the same on one node and in a cluster.

In the cluster, connections alternate between two nodes.
"""

import pytest

from tests.support.fake import keywords, play
from tests.support.lines import X_WINS


def test_pairs_form_in_joining_order_with_random_marks(either):
    players = [either.guest() for _ in range(60)]
    for player in players:
        player.say("JOIN", keep=True)
    for player in players:
        player.heard()
    assert [first.last["START"][1] for first in players[::2]] == [second.name for second in players[1::2]]
    assert {first.last["START"][0] for first in players[::2]} == {"x", "o"}


@pytest.mark.parametrize("rules", ["omok", "standard", "freestyle", "renju"])
def test_whoever_waited_first_plays_black(either, rules):
    for _ in range(5):
        first = either.guest()
        assert either.pair(rules, first)[0] is first


def test_a_double_join_is_no_pair(either):
    player = either.guest()
    assert player.say("JOIN\nJOIN") == ["WAIT tictactoe 1 10", "ERR state"]


@pytest.mark.parametrize("leave", [lambda p: p.drop(), lambda p: p.say("LEAVE"), lambda p: p.say("QUIT")])
def test_a_player_who_left_is_not_paired(either, leave):
    gone = either.guest()
    gone.say("JOIN")
    leave(gone)
    assert either.guest().say("JOIN") == ["WAIT tictactoe 1 10"]


def test_terms_match_with_defaults_filled_in(make_either):
    world = make_either(rules="standard", move_time=2.5)
    assert world.guest().say("JOIN") == ["WAIT standard 1 3"]
    assert world.guest().say("JOIN Gomoku rounds = 1 rated=yes")[-1] == "HOLD 3"


def test_people_on_other_terms_are_told_how_to_meet(either):
    either.guest().say("JOIN omok rounds=3 time=90 rated=no")
    either.guest().say("JOIN renju room=secret")
    newcomer = either.guest()
    [advice] = [line.strip() for line in newcomer.read("JOIN") if line.startswith("    ")]
    assert advice == "JOIN omok rounds=3 time=90 rated=no"
    newcomer.say("LEAVE")
    assert newcomer.say(advice)[-1] == "HOLD 90"


def test_a_room_is_private_and_on_its_hosts_terms(either):
    host, friend, fan = either.guest(), either.guest(), either.guest()
    host.say("JOIN omok time=90 room=Straße")
    assert either.guest().say("JOIN omok time=90") == ["WAIT omok 1 90"]
    assert friend.say("JOIN renju room=strasse") == ["ERR state"]
    assert friend.say("JOIN omok room=STRASSE")[-1] == "HOLD 90"
    assert keywords(fan.say("LIST")) == "OPEN UNLISTED END"
    assert fan.say(f"WATCH {host.name}") == ["ERR not-found"]
    assert keywords(fan.say(f"WATCH {friend.last['GAME'][0].upper()}")) == "GAME PLAYERS CLOCK"
    assert either.guest().say("JOIN room=strasse") == ["WAIT tictactoe 1 10"]


def test_a_refused_join_leaves_the_rematch_question_open(either):
    either.guest().say("JOIN omok room=club")
    x, o = either.pair()
    play(x, o, X_WINS)
    assert (x.say("JOIN renju room=club"), o.heard(), x.say("y")) == (["ERR state"], [], ["OK again"])


def test_a_single_table(make_either):
    world = make_either(max_games=1).on(0)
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


def test_list_stops_at_fifty_of_each(either):
    for seconds in range(1, 53):
        either.pair()
        either.guest().say(f"JOIN omok time={seconds}")
    assert keywords(either.guest().say("LIST")) == "LIVE " * 50 + "OPEN " * 50 + "MORE MORE END"


def test_a_spectator_follows_every_round(either):
    a, b = either.pair("rounds=2")
    fan = either.guest()
    assert fan.say(f"WATCH {b.name}")[1] == f"PLAYERS {a.name} {b.name} 1 0 0"
    a.say("SAY not for the gallery")
    b.heard()
    play(a, b, X_WINS)
    assert fan.heard()[8:] == ["MOVED x 3 3", f"PLAYERS {b.name} {a.name} 2 0 1", "CLOCK x 10 10"]
    b.say("RESIGN")
    assert fan.heard() == [f"OVER {a.name} resign", "LOBBY"]


def test_a_bot_keeps_the_waiting_players_terms_and_always_plays_again(either):
    person = either.guest()
    person.say("JOIN omok rounds=2 time=20")
    person.say("BOT hard")
    assert person.last["GAME"][1:] == ["omok", "11", "2", "20", "unrated"]
    assert person.last["START"][:2] == ["x", "bot-hard"]
    assert either.guest().say("JOIN omok rounds=2 time=20") == ["WAIT omok 2 20"]
    person.say("6 6")
    either.pool.answer()
    assert person.heard() == ["MOVED o 1 1", "TURN 20"]
    person.say("RESIGN")
    assert keywords(person.say("y")) == "GAME START HOLD"


def test_a_full_pool_refuses_new_bot_games(either):
    person = either.guest()
    person.say("JOIN")
    either.pool.is_full = True
    assert person.say("BOT") == ["ERR slow-down"]
    assert keywords(either.guest().say("JOIN")).startswith("TOKEN")


def test_a_room_never_pairs_different_terms(make_either):
    world = make_either(max_games=1).on(0)
    x, _ = world.pair()
    leaver, stayer, other, friend = (world.guest() for _ in range(4))
    for player, line in (leaver, "JOIN room=r"), (stayer, "JOIN room=r"), (other, "JOIN omok room=r"):
        player.say(line)
    leaver.say("LEAVE")
    x.say("QUIT")
    assert stayer.heard() == other.heard() == []
    assert friend.say("JOIN room=r")[1].split()[2] == "tictactoe"


def test_an_account_holds_one_place(either):
    first, second = either.member("ada"), either.member("ada", "LOGIN")

    def refused(line):
        heard = second.say(line)
        either.advance(0.1)
        return heard + second.heard() == ["ERR state"]

    first.say("JOIN")
    assert refused("JOIN") and refused("BOT")
    rival = either.guest()
    rival.say("JOIN")
    assert refused("JOIN")
    rival.say("RESIGN")
    assert refused("JOIN")
    assert first.say("JOIN omok")[-1] == "WAIT omok 1 60"
    first.say("LEAVE")
    assert second.say("JOIN") == ["WAIT tictactoe 1 10"]


def test_a_game_is_found_by_token_account_name_and_id(either):
    x, o = either.pair("omok", either.member("Ada"))
    game = x.last["GAME"][0]
    for line in "WATCH ADA", f"WATCH {o.name}", f"WATCH {game.upper()}", f"RESUME {o.last['TOKEN'][0]}":
        assert {either.guest().say(line)[0].split()[1] for _ in range(2)} == {game}
    assert {either.member("Ada", "LOGIN").heard()[0].split()[1] for _ in range(2)} == {game}
    assert either.guest().say("WATCH nobody") == either.guest().say("RESUME nothing") == ["ERR not-found"]


def test_a_finished_game_cannot_be_watched_and_is_not_listed(either):
    x, _ = either.pair()
    x.say("RESIGN")
    for _ in range(2):
        assert either.guest().say(f"WATCH {x.name}\nWATCH {x.last['GAME'][0]}\nLIST") == ["ERR not-found"] * 2 + ["END"]


def test_a_bot_is_watched_in_its_oldest_game(either):
    players = [either.guest() for _ in range(3)]
    for player in players:
        player.say("BOT omok easy")
        either.advance(0.01)
    players[0].say("RESIGN")
    players[2].say("RESIGN")
    assert {either.guest().say("WATCH bot-easy")[0].split()[1] for _ in range(2)} == {players[1].last["GAME"][0]}


def test_the_list_names_x_first_in_every_round(either):
    a, b = either.pair("rounds=2")
    play(a, b, X_WINS)
    assert {tuple(either.guest().say("LIST")[0].split()[3:]) for _ in range(2)} == {(b.name, a.name)}


def test_a_crowd_joins_in_one_instant_and_another_leaves_in_one(either):
    either.on(0)
    pairing, waiting = ([either.guest() for _ in range(400)] for _ in range(2))
    for number, (player, host) in enumerate(zip(pairing, waiting, strict=True)):
        player.feed(b"JOIN omok\n")
        host.feed(b"JOIN room=r%d\n" % number)
    assert {player.heard()[-1] for player in pairing} == {"TURN 60", "HOLD 60"}
    assert [x.last["START"][1] for x in pairing[::2]] == [o.name for o in pairing[1::2]]
    for host in waiting:
        host.transport.drop()
    assert pairing[0].say("1 1")[0] == "MOVED x 1 1"
    assert play(*either.pair("room=r7"), X_WINS)[0][1] == "WIN line"


@pytest.mark.parametrize("leaver", [0, 1])
def test_leaving_at_the_moment_of_pairing_is_not_blamed_on_the_server(either, leaver):
    players = either.guest(), either.guest()
    players[0].say("JOIN")
    either.nodes[0].writer.is_down = True  # For an instant, in which the table is open and nobody has heard of it.
    players[1].say("JOIN")
    players[leaver].drop()
    either.nodes[0].writer.is_down = False
    either.advance(0.01)
    assert players[1 - leaver].heard()[-2:] == ["VOID aborted", "LOBBY"]
