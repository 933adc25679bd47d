"""Who is here, and challenges by name: the same on one node and in a cluster, whose connections alternate."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.fake import keywords, play
from tests.support.lines import PASSWORD, X_WINS
from tests.support.meeting import gather, off, online, rename, tell
from tictactoe_tw.lobby.people import People
from tictactoe_tw.lobby.status import Privacy, Status

OFF = ["DECLINED challenge", "LOBBY"]


def test_online_lists_each_named_person_once_with_what_they_are_doing(either):
    ada, bob, cat, dan, eve = gather(either, "ada", "Bob", "cat", "dan", "eve")
    second_tab, nicked, plain = either.member("Bob", "LOGIN"), either.guest(), either.guest()
    either.phone()
    tell(nicked, "NICK Zed")
    tell(second_tab, "JOIN omok")
    either.pair("renju", cat, plain)
    tell(dan, "WATCH cat")
    tell(bob, "WATCH cat")
    tell(eve, "TOURNAMENT NEW cup\nJOIN tournament=cup")
    assert (
        online(ada) == online(plain) == "ada idle, Bob waiting, cat playing, dan watching, eve playing, guest-Zed idle"
    )
    tell(plain, "RESIGN")
    tell(eve, "LEAVE")
    tell(nicked, f"REGISTER abe {PASSWORD}")
    tell(ada, "LOGOUT")
    off(second_tab)
    assert online(ada) == "abe idle, Bob idle, cat playing, dan idle, eve idle"


def test_an_entrant_who_is_between_games_is_not_said_to_be_playing(world):
    ada, eve = gather(world, "ada", "eve")
    tell(eve, "TOURNAMENT NEW cup\nJOIN tournament=cup")
    assert ada.read("CHALLENGE eve")[0].startswith("ERR state - eve is in a game or a tournament.")


def test_online_comes_in_pages_that_leave_no_gap_for_the_hidden(world):
    guests = [world.guest() for _ in range(102)]
    for number, guest in enumerate(guests):
        guest.say(f"NICK p{number:03}")
    guests[3].say("SET visible off")
    guests[4].say("BLOCK guest-p000")
    first, second = guests[0].say("ONLINE"), guests[0].say("ONLINE from=51")
    assert (first[50:], second[50:]) == (["MORE from=51", "END"], ["END"])
    assert first[:50] + second[:50] == [f"HERE guest-p{n:03} idle" for n in range(102) if n not in (3, 4)]
    assert guests[0].say("ONLINE from=101\nONLINE from=0\nONLINE ada") == ["END", "ERR syntax", "ERR syntax"]


@given(st.sets(st.integers(1, 11)), st.integers(0, 13))
def test_any_page_is_that_part_of_the_whole_list(blockers, skipped):
    people = People()
    for account in range(1, 13):
        privacy = Privacy(stored_blocks=frozenset([12] if account in blockers else []))
        people.update(Status(f"here/{account}", f"p{account:02}", account, privacy=privacy))
    whole = [f"p{account:02}" for account in range(1, 13) if account not in blockers]
    assert [row.name for row in people.page(12, skipped, 3)] == whole[skipped : skipped + 3]


def test_list_mentions_online_only_when_another_who_is_listed_is_idle(either):
    ada, bob = gather(either, "ada", "bob")
    either.guest()

    def is_mentioned():
        return "ONLINE" in "".join(ada.read("LIST"))

    assert is_mentioned()
    for line, undo in ("JOIN", "LEAVE"), ("SET visible off", "SET visible on"), ("BLOCK ada", "UNBLOCK ada"):
        tell(bob, line)
        assert not is_mentioned()
        tell(bob, undo)


def test_an_accepted_challenge_is_a_game_like_any_other(either):
    ada, bob, cat = gather(either, "ada", "bob", "cat")
    other_tab = either.member("bob", "LOGIN")
    assert tell(ada, "CHALLENGE BOB time=30") == ["WAIT tictactoe 1 30"]
    assert bob.heard() == other_tab.heard() == ["CHALLENGED ada tictactoe 1 30"]
    assert tell(cat, "LIST\nJOIN time=30\nLEAVE\nACCEPT ada")[:2] == ["END", "WAIT tictactoe 1 30"]
    assert "LAPSED" not in keywords(tell(bob, "ACCEPT"))
    assert "DECLINED" not in keywords(ada.heard())
    assert other_tab.heard() == ["LAPSED ada"]
    assert keywords(tell(cat, "LIST\nCHALLENGE ada")) == "LIVE END ERR"
    x, o = (ada, bob) if ada.last["START"][0] == "x" else (bob, ada)
    assert "RATING 1510 +10" in play(x, o, X_WINS)[0]


def test_a_challenge_shows_its_terms_and_is_unrated_with_a_guest(either):
    [ada], guest = gather(either, "ada"), either.guest()
    tell(guest, "CHALLENGE ada omok rounds=2 clock=5+3 swap2")
    assert ada.heard() == [f"CHALLENGED {guest.name} omok 2 300 clock=5+3 opening=swap2 rated=no"]
    tell(ada, f"CHALLENGE {guest.name} omok rounds=2 clock=5+3 swap2")
    assert ada.last["START"][:2] == ["o", guest.name]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("CHALLENGE", "syntax"),
        ("CHALLENGE time=5", "syntax"),
        ("CHALLENGE bob room=a", "syntax"),
        ("CHALLENGE bob swap2", "syntax"),
        ("CHALLENGE ada", "state"),
        ("CHALLENGE away", "not-found"),
        ("CHALLENGE bob@example.org", "not-found"),
        ("CHALLENGE bot-hard", "not-found"),
    ],
)
def test_a_challenge_that_cannot_be_made(world, line, code):
    ada, bob, away = gather(world, "ada", "bob", "away")
    tell(bob, "SET email bob@example.org")
    off(away)
    assert (tell(ada, line), bob.heard()) == ([f"ERR {code}"], [])


def test_a_nick_without_its_prefix_is_pointed_out_unless_its_guest_is_hidden(world):
    ada, ann = world.member("ada"), world.guest()
    ann.say("NICK Ann")
    assert ada.read("CHALLENGE ann") == ["ERR not-found - Did you mean guest-Ann?"]
    ann.say("SET visible off")
    assert ada.read("CHALLENGE ann") == ada.read("CHALLENGE nobody")


def test_a_phone_app_cannot_be_challenged(world):
    world.phone()
    [app] = world.server.presence
    assert world.guest().say(f"CHALLENGE {app.profile.name}") == ["ERR not-found"]


def test_the_newest_challenge_is_answered_unless_one_is_named(either):
    ada, bob, cat, dan = gather(either, "ada", "bob", "cat", "dan")
    for challenger in bob, cat, dan:
        tell(challenger, "CHALLENGE ada")
    other_tab = either.member("ada", "LOGIN")
    assert ada.heard() == other_tab.heard() == [f"CHALLENGED {name} tictactoe 1 10" for name in ("bob", "cat", "dan")]
    assert (tell(ada, "DECLINE"), dan.heard(), other_tab.heard()) == (["OK decline"], OFF, ["LAPSED dan"])
    assert [line for line in tell(ada, "ACCEPT Bob") if "LAPSED" in line] == ["LAPSED cat"]
    assert (ada.last["START"][1], cat.heard(), sorted(other_tab.heard())) == ("bob", OFF, ["LAPSED bob", "LAPSED cat"])


def test_every_way_in_which_a_challenge_ends_is_told_to_both(either):
    def ending(number, by_challenger=None, by_challenged=None):
        one, other = gather(either, f"a{number}", f"b{number}")
        tell(one, f"CHALLENGE {other.name}")
        other.heard()
        for person, deed in (one, by_challenger), (other, by_challenged):
            if deed:
                off(person) if deed == "drop" else person.feed(f"{deed}\n".encode())
        either.advance(0.2)
        return one.heard() == OFF, f"LAPSED a{number}" in other.heard()

    for number, deed in enumerate(["LEAVE", "BOT", "QUIT", "drop"]):
        assert ending(number, by_challenger=deed) == (False, True)
    assert ending(4, by_challenged="drop") == (True, False)
    for number, deed in enumerate(["BOT", "LOGOUT", "BLOCK a7", "TOURNAMENT NEW cup\nJOIN tournament=cup"], 5):
        assert ending(number, by_challenged=deed) == (True, True)
    assert ending(9, by_challenged="JOIN omok") == ending(10, by_challenged="SET visible off") == (False, False)


def test_a_challenge_lapses_after_two_minutes(world):
    ada, bob = gather(world, "ada", "bob")
    ada.say("CHALLENGE bob")
    world.advance(119)
    assert (ada.heard(), keywords(bob.heard())) == ([], "CHALLENGED")
    world.advance(1)
    assert (ada.heard(), bob.heard(), bob.say("ACCEPT")) == (OFF, ["LAPSED ada"], ["ERR not-found"])


def test_a_challenge_stands_until_the_last_connection_closes(either):
    ada, bob = gather(either, "ada", "bob")
    other_tab = either.member("bob", "LOGIN")
    tell(ada, "CHALLENGE bob")
    off(bob)
    assert ada.heard() == []
    off(other_tab)
    assert ada.heard() == OFF


def test_accepting_ends_a_wait_but_an_account_still_has_one_seat(either):
    ada, bob, cat = gather(either, "ada", "bob", "cat")
    other_tab = either.member("bob", "LOGIN")
    tell(bob, "CHALLENGE cat omok")
    tell(ada, "CHALLENGE bob")
    assert tell(other_tab, "ACCEPT") == ["CHALLENGED ada tictactoe 1 10", "ERR state"]
    tell(bob, "ACCEPT")
    assert (bob.last["GAME"][1], bob.last["START"][1]) == ("tictactoe", "ada")
    assert (cat.heard()[-1], other_tab.heard()) == ("LAPSED bob", ["LAPSED ada"])


def test_challenges_that_cross_in_one_instant_make_one_game(either):
    ada, bob = gather(either, "ada", "bob")
    ada.feed(b"CHALLENGE bob\n")
    bob.feed(b"CHALLENGE ada\n")
    either.advance(1)
    assert "DECLINED" not in keywords(ada.heard() + bob.heard())
    assert (ada.last["GAME"], len(either.all_tables)) == (bob.last["GAME"], 1)


def test_challenges_that_cross_on_other_terms_both_stand(either):
    ada, bob = gather(either, "ada", "bob")
    tell(ada, "CHALLENGE bob omok")
    assert tell(bob, "CHALLENGE ada renju") == ["CHALLENGED ada omok 1 60", "WAIT renju 1 60"]
    tell(ada, "ACCEPT")
    assert ada.last["GAME"][1] == "renju" and "LAPSED ada" in bob.heard()


def test_an_acceptance_that_crosses_a_withdrawal_leaves_nobody_waiting(either):
    ada, bob = gather(either, "ada", "bob")
    tell(ada, "CHALLENGE bob")
    bob.feed(b"ACCEPT\n")
    ada.feed(b"LEAVE\n")
    either.advance(1)
    assert online(ada) == "ada idle, bob idle"


def test_an_accepted_challenge_waits_for_a_table_however_long(make_either):
    world = make_either(max_games=1).on(0)
    x, _ = world.pair("time=600")
    ada, bob, cat, dan = gather(world, "ada", "bob", "cat", "dan")
    for challenger, challenged in (ada, bob), (cat, dan):
        assert tell(challenger, f"CHALLENGE {challenged.name}") == ["BUSY tables"]
        assert tell(challenged, "ACCEPT")[-1] == "BUSY tables"
    tell(cat, "LEAVE")
    assert dan.heard() == OFF
    world.advance(125)
    tell(x, "RESIGN")
    assert keywords(ada.heard()).startswith("TOKEN") and ada.last["START"][1] == "bob"


def test_a_rename_changes_the_list_and_leaves_a_challenge_standing(either):
    ada, bob = gather(either, "ada", "bob")
    tell(ada, "CHALLENGE bob")
    rename(either, "ada", "zoe")
    rename(either, "bob", "rob")
    assert online(bob) == "rob idle, zoe waiting"
    tell(bob, "ACCEPT ada")
    assert bob.last["START"][1] == "zoe"


def test_three_challenges_that_led_to_no_game_are_enough_for_a_minute(either):
    ada, bob, _ = gather(either, "ada", "bob", "cat")
    for _ in range(4):
        tell(ada, "CHALLENGE bob")
        tell(bob, "ACCEPT")
        tell(bob, "RESIGN\nLEAVE")
    for line in "LEAVE", "BOT\nRESIGN\nLEAVE", "LEAVE":
        assert tell(ada, "CHALLENGE bob")[-1] == "WAIT tictactoe 1 10"
        tell(ada, line)
    for connection in ada, either.member("ada", "LOGIN"), either.member("ada", "LOGIN"):
        assert tell(connection, "CHALLENGE bob") == ["ERR slow-down"]
    assert keywords(tell(ada, "CHALLENGE cat\nLEAVE")) == "WAIT OK LOBBY"
    either.advance(60)
    assert keywords(tell(ada, "CHALLENGE bob")) == "WAIT"


def test_guests_share_that_limit_with_their_address(either):
    gather(either, "ada")
    hosts = ["192.0.2.1"] * 4 + ["192.0.2.2"]
    assert [keywords(tell(either.guest(host), "CHALLENGE ada")) for host in hosts] == [*["WAIT"] * 3, "ERR", "WAIT"]


def test_a_challenge_rings_the_bell(world):
    ada, bob = gather(world, "ada", "bob")
    bob.say("SET bell on")
    ada.say("CHALLENGE bob")
    assert b"\a" in bob.received()


def test_a_move_and_a_rematch_tell_the_lobby_nothing(world):
    x, o = world.pair("", *gather(world, "ada", "bob"))
    changes = []
    world.server.people.observe(lambda *statuses: changes.append(statuses))
    play(x, o, X_WINS)
    x.say("y")
    assert (keywords(o.say("y")[-3:]), changes) == ("GAME START TURN", [])
