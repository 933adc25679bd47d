"""The page on a network that stalls."""

import re

from playwright.sync_api import expect

from tests.support.lines import X_MAKES_FIVE


def begin(tab, telnet, **terms):
    tab.choose("Omok", **terms)
    tab.press("Play now")
    tab.shows("Looking for an opponent")
    telnet.ask(" ".join(["JOIN omok", *(f"{key}={value}" for key, value in terms.items())]), "HOLD")
    tab.await_turn()


def test_a_tap_in_a_stall_that_outlasts_the_clock_is_played_once(server, relay, visit):
    telnet, tab = server.guest(), visit(relay.url)
    begin(tab, telnet, time=3)
    tab.cell(6, 6).click(trial=True)
    relay.stall()
    tab.move(6, 6)
    expect(tab.cell(6, 6)).to_have_accessible_name(re.compile("Black, pending"))
    assert int(telnet.until("AWAY")[0]) > 20
    expect(tab.status).to_contain_text("Your move is sent as soon as it can be")
    relay.resume()
    assert telnet.until("MOVED") == ["x", "6", "6"]
    telnet.ask("MOVE 1 1", "MOVED")
    tab.await_turn()
    expect(tab.pieces).to_have_count(2)
    assert "refusals_total{" not in server.request("GET", "/metrics").text


def test_a_player_who_can_be_reached_still_loses_on_time(server, visit):
    telnet, tab = server.guest(), visit()
    begin(tab, telnet, time=2)
    assert telnet.until("WIN", "AWAY") == ["timeout"]


def test_a_host_who_stalls_as_the_friend_arrives_still_gets_the_game(relay, server, visit):
    host = visit(relay.url)
    link = host.invite("Renju", rounds=3)
    friend = visit()
    relay.stall()
    friend.page.goto(f"{friend.page.url}#{link.partition('#')[2]}")
    friend.shows("Your friend is not here")
    relay.resume()
    for tab in host, friend:
        tab.shows("Renju")
    friend.move(8, 8)
    host.move(9, 9)
    expect(friend.pieces).to_have_count(2)


def test_the_command_on_an_invitation_carries_its_terms(relay, server, visit):
    host, telnet = visit(relay.url), server.guest()
    host.invite("Renju", rounds=3)
    command = host.page.locator("#room-command").inner_text()
    relay.stall()
    relay.cut()
    expect(host.page.get_by_text("No connection to the server")).to_be_visible()
    assert telnet.ask(command, "WAIT")[:2] == ["renju", "3"]
    relay.resume()
    host.shows("Renju")


def test_a_link_gives_the_game_back_then_its_result_and_tells_a_latecomer(server, visit):
    host = visit()
    link = host.invite("Omok")
    friend = visit(link)
    host.move(6, 6)
    expect(friend.pieces).to_have_count(1)
    friend.page.close()
    expect(host.status).to_contain_text("Opponent disconnected")
    friend = friend.another(link)
    friend.move(7, 7)
    expect(host.pieces).to_have_count(2)

    latecomer = visit(link)
    expect(latecomer.notice).to_contain_text("This invitation has been used")
    expect(latecomer.pieces).to_have_count(2)

    friend.page.close()
    expect(host.status).to_contain_text("Opponent disconnected")
    host.resign()
    expect(host.status).to_contain_text("You resigned")
    friend = friend.another(link)
    expect(friend.status).to_contain_text("You win!")
    expect(friend.pieces).to_have_count(2)
    expect(visit(link).page.get_by_text("won by resignation")).to_be_visible()


def test_a_game_that_ends_in_a_stall_is_shown_as_it_ended(server, relay, visit):
    telnet, tab = server.guest(), visit(relay.url)
    begin(tab, telnet, rounds=2)
    tab.play(telnet, X_MAKES_FIVE)
    tab.play(telnet, X_MAKES_FIVE[:-1], first=False)
    expect(tab.pieces).to_have_count(8)
    relay.stall()
    telnet.ask("MOVE {} {}".format(*X_MAKES_FIVE[-1]), "AGAIN")
    telnet.ask("LEAVE", "LOBBY")
    relay.cut()
    relay.resume()
    expect(tab.status).to_contain_text(f"A draw 1\u20131 on rounds. {telnet.name} won this last one.")
    expect(tab.winning_line).to_have_count(5)
    expect(tab.page.locator("#players .score")).to_have_text(["1 won", "1 won"])


def test_chat_crosses_an_absence_and_a_reload(server, relay, visit):
    telnet, tab = server.guest(), visit(relay.url)
    begin(tab, telnet)
    log = tab.page.get_by_role("log").locator("p")
    tab.say("one")
    telnet.until("CHAT")
    relay.stall()
    relay.cut()
    telnet.until("AWAY")
    telnet.ask("SAY two", "CHAT")
    tab.say("three")
    expect(log.last).to_contain_text("three sending")
    relay.resume()
    telnet.until("CHAT")
    said = [re.compile(f" {text}$") for text in ("one", "two", "three")]
    expect(log).to_have_text(said)
    tab.page.reload()
    expect(log).to_have_text(said)


def test_cancel_and_log_out_work_offline(server, relay, visit):
    telnet, tab = server.guest(), visit(relay.url)
    tab.register("ann")
    key = tab.page.evaluate("Object.values(localStorage).join()").split('"key":"')[1].partition('"')[0]
    tab.press("Play now")
    tab.shows("Looking for an opponent")
    relay.stall()
    relay.cut()
    tab.press("Cancel")
    tab.shows("Fancy a game?")
    tab.log_out("ann")
    relay.resume()
    tab.page.wait_for_function("(key) => !Object.values(localStorage).join().includes(key)", arg=key)
    assert telnet.ask(f"LOGIN key={key}", "ERR") == ["auth"]
    telnet.ask("JOIN", "WAIT")


def test_a_leaderboard_never_keeps_another_games_rows(server, relay, visit):
    ann, tom = server.member("ann"), server.member("tom")
    ann.ask("JOIN", "WAIT")
    tom.ask("JOIN", "START")
    tom.ask("RESIGN", "RATING")
    tab = visit(f"{relay.url}#/leaders")
    rows, game = tab.page.locator("#ranks tbody tr"), tab.page.get_by_role("combobox", name="Game")
    expect(rows).to_have_count(2)
    relay.stall()
    game.select_option("Omok")
    expect(rows).to_have_count(0)
    relay.cut()
    relay.resume()
    expect(tab.page.get_by_text("No rated games here yet")).to_be_visible()


def test_a_short_cut_does_not_end_the_rematch(server, relay, visit):
    telnet, tab = server.guest(), visit(relay.url)
    begin(tab, telnet)
    telnet.ask("RESIGN", "AGAIN")
    expect(tab.button("Rematch")).to_be_enabled()
    relay.stall()
    relay.cut()
    tab.press("Rematch")
    relay.resume()
    assert telnet.until("OFFER") == ["again"]
    telnet.ask("AGAIN y", "TURN")
    expect(tab.status).to_contain_text("Waiting for your opponent")
