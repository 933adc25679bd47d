"""Playing and watching on a good day."""

import re

from playwright.sync_api import expect

from tests.support.browser import LAN_HOST, Tab
from tests.support.lines import O_WINS, X_MAKES_FIVE, X_WINS
from tests.support.real import HOST, pair, play

MARKUP = "<img src=x onerror=f()><b>&lt;"


def test_one_tap_plays_a_telnet_client_to_the_end_and_a_rematch(server, visit):
    telnet, tab = server.guest(), visit(is_drawn=True)
    telnet.ask("JOIN", "WAIT")
    tab.press("Play now")
    is_first = telnet.until("START")[0] == "o"
    tab.play(telnet, X_WINS if is_first else O_WINS, is_first)
    assert telnet.until("LOSE") == ["line"]
    expect(tab.status).to_contain_text("You win!")
    expect(tab.winning_line).to_have_count(3)

    tab.press("Rematch.*")
    expect(tab.status).to_contain_text("Waiting for your opponent to agree")
    assert telnet.ask("AGAIN y", "START")[0] == ("x" if is_first else "o")
    expect(tab.pieces).to_have_count(0)
    expect(tab.page.get_by_role("timer")).to_have_text(re.compile(r"[12]:\d\d"))
    tab.press("Resign")
    tab.press("Keep playing")
    tab.play(telnet, X_WINS[:2], not is_first)
    tab.press("Resign")
    tab.press("Yes, resign")
    assert telnet.until("WIN") == ["resign"]
    telnet.send("AGAIN n")
    expect(tab.status).to_contain_text("You resigned. No rematch.")
    expect(tab.button("Rematch")).to_be_disabled()
    tab.press("New game")
    tab.shows("Fancy a game?")


def test_rounds_keep_the_score_and_swap_the_colours(server, visit):
    telnet, tab = server.guest(), visit(is_drawn=True)
    tab.choose("Omok", rounds=2, time=90)
    tab.press("Play now")
    tab.shows("Looking for an opponent")
    telnet.ask("JOIN omok rounds=2 time=90", "HOLD")
    tab.play(telnet, X_MAKES_FIVE)
    tab.page.wait_for_function(
        """() => document.querySelector("#status").textContent.includes("You win round 1")
        && document.querySelectorAll(".winning").length === 5"""
    )
    expect(tab.pieces).to_have_count(0)
    expect(tab.page.locator("#players .player", has_text="White · you")).to_contain_text("1 won")


def test_the_game_and_the_login_outlive_a_killed_server(server, visit):
    telnet, tab = server.guest(), visit()
    tab.register("ann")
    tab.host(telnet)
    tab.play(telnet, X_MAKES_FIVE[:4])
    [token] = telnet.last["TOKEN"]
    server.kill()
    expect(tab.status).to_contain_text("Reconnecting")
    server.start()
    expect(tab.status).to_contain_text("Opponent disconnected")
    telnet = server.guest()
    telnet.ask(f"RESUME {token}", "HOLD")
    tab.play(telnet, X_MAKES_FIVE[4:])
    expect(tab.status).to_contain_text("You win!")
    tab.press("New game")
    telnet = server.guest()
    tab.host(telnet)
    assert telnet.last["START"][1] == "ann"


def test_a_second_tab_takes_the_seat_until_the_first_asks_for_it(server, visit):
    telnet, first = server.guest(), visit()
    first.register("ann")
    first.host(telnet)
    with first.page.expect_popup() as popup:
        first.page.evaluate("void open(location.href)")  # Like a duplicated tab, it inherits the session storage.
    second = Tab(popup.value)
    expect(first.notice).to_contain_text("in another tab")
    first.page.bring_to_front()
    first.follow("Watch")
    expect(first.page.get_by_text(f"ann vs {telnet.name}")).to_be_visible()  # So it has reconnected by now.
    second.play(telnet, X_MAKES_FIVE[:2])
    first.press("Play here")
    expect(second.notice).to_contain_text("in another tab")
    first.play(telnet, X_MAKES_FIVE[2:4])


def test_markup_in_chat_and_in_a_school_stays_text(server, visit):
    telnet, tab = server.member("tom"), visit()
    tab.register("ann")
    tab.press("ann")
    tab.page.get_by_label("Your school").fill(MARKUP)
    tab.press("Save")
    expect(tab.page.get_by_text("Saved.")).to_be_visible()
    tab.press("Close")
    tab.host(telnet)
    telnet.ask(f"SAY {MARKUP} - hi", "CHAT")
    expect(tab.page.get_by_role("log")).to_have_text(f"tom {MARKUP} - hi")
    tab.page.get_by_label("Message").fill("안녕 <i>")
    tab.press("Send")
    telnet.until("CHAT")
    assert telnet.lines[-1] == "CHAT ann - 안녕 <i>"
    telnet.ask("RESIGN", "RATING")

    tab.follow("Leaders")
    tab.page.get_by_role("combobox", name="Game").select_option("Omok")
    rows = tab.page.locator("#ranks tbody tr")
    expect(rows).to_have_text([f"1ann{MARKUP}1510", "2tom1490"])
    tab.page.get_by_role("searchbox", name="School").fill(MARKUP)
    tab.press("Show")
    expect(rows).to_have_count(1)
    tab.follow("ann")
    expect(tab.page.locator("#player-school")).to_have_text(MARKUP)
    expect(tab.page.locator("main img:not(.qr)")).to_have_count(0)


def test_a_room_link_on_plain_http_seats_the_friend_even_ahead_of_the_host(server, visit):
    host = visit(f"http://{LAN_HOST}:{server.web}/")
    assert host.page.evaluate("[navigator.clipboard, crypto.randomUUID]") == [None, None]
    host.choose("Renju", rounds=3)
    host.press("Invite a friend")
    host.press("Copy")
    expect(host.button("Copied")).to_be_visible()
    link = host.page.get_by_role("textbox", name="Send this link").input_value()
    host.page.goto("about:blank")
    friend = visit(link)
    friend.shows("Your friend is not here")
    host.page.go_back()
    for tab in host, friend:
        tab.shows("Renju")
        expect(tab.page.get_by_text("Round 1 of 3")).to_be_visible()
    friend.move(8, 8)
    expect(host.cell(8, 8)).to_have_accessible_name(re.compile("Black"))
    assert "refusals_total{" not in server.request("GET", "/metrics").text
    fan = visit(host.page.get_by_role("link", name="Watch link").evaluate("link => link.href"))
    expect(fan.cell(8, 8)).to_have_accessible_name(re.compile("Black"))


def test_the_keyboard_alone_plays_a_game(server, visit):
    telnet, tab = server.guest(), visit()
    tab.shows("Fancy a game?")

    def keys(*names):
        for name in names:
            tab.page.keyboard.press(name)

    keys(*["Tab"] * 7, "ArrowRight", "Tab", "Enter")
    tab.shows("Looking for an opponent")
    telnet.ask("JOIN omok", "HOLD")
    expect(tab.cell(6, 6)).to_be_focused()
    keys("Home", "ArrowLeft", "ArrowUp")
    for column in range(1, 6):
        tab.await_turn()
        keys("Enter" if column % 2 else "Space", "ArrowRight")
        assert telnet.until("MOVED") == ["x", "5", str(column)]
        if column < 5:
            telnet.ask(f"MOVE 1 {column}", "MOVED")
            expect(tab.page.locator("#announcer")).to_contain_text(f"{telnet.name}: row 1, column {column}.")
    expect(tab.status).to_contain_text("You win!")
    expect(tab.button("Rematch")).to_be_enabled()
    keys("Tab")
    expect(tab.button("Rematch")).to_be_focused()


def test_the_computer_is_offered_at_home_and_while_waiting(visit):
    tab = visit()
    tab.choose("Omok")
    tab.press("Play now")
    tab.shows("Looking for an opponent")
    tab.press("Easy")
    tab.shows("Omok")
    expect(tab.page.locator("#players")).to_contain_text("bot-easy")
    tab.move(6, 6)
    expect(tab.pieces).to_have_count(2)
    tab.press("Resign")
    tab.press("Yes, resign")
    tab.press("New game")

    tab.choose("Tic-tac-toe")
    tab.press("Hard")
    expect(tab.page.locator("#players")).to_contain_text("bot-hard")  # Until then the status is the last game's.
    while True:
        expect(tab.status).to_have_attribute("data-tone", re.compile("turn|lose|draw"))
        if tab.status.get_attribute("data-tone") != "turn":
            break
        pieces = tab.pieces.count()
        tab.page.get_by_role("gridcell", name="empty").first.click()
        expect(tab.pieces).not_to_have_count(pieces)
    tab.press("Rematch.*")
    tab.await_turn()


def test_a_listed_player_can_be_met_and_a_forbidden_move_is_explained(server, visit):
    telnet = server.guest()
    telnet.ask("JOIN renju rated=no", "WAIT")
    tab = visit()
    tab.press(f"Play {telnet.name}")
    telnet.until("TURN")
    telnet.ask("RESIGN", "AGAIN")  # The rematch makes the browser Black.
    tab.follow("Review")
    expect(tab.page.get_by_text("Move 0 of 0")).to_be_visible()
    tab.page.evaluate("history.back()")
    telnet.send("AGAIN y")
    tab.press("Rematch.*")
    tab.play(telnet, [(8, 6), (1, 1), (8, 7), (1, 3), (6, 8), (1, 5), (7, 8), (1, 7)])
    tab.move(8, 8)
    expect(tab.status).to_contain_text("Not at row 8, column 8: Renju allows Black no double three.")
    tab.play(telnet, [(9, 9)])


def test_watching_a_game_and_stepping_through_it_afterwards(server, visit):
    x, o = pair(server.member("ann"), server.member("tom"), "omok")
    play(x, o, X_MAKES_FIVE[:3])
    tab = visit()
    tab.follow("Watch")
    tab.follow("Watch ann and tom")
    expect(tab.status).to_contain_text("White to move")
    tab.page.reload()
    expect(tab.pieces).to_have_count(3)
    play(o, x, X_MAKES_FIVE[3:])
    expect(tab.status).to_contain_text("ann wins")
    expect(tab.winning_line).to_have_count(5)

    tab.page.goto(f"http://{HOST}:{server.web}/#/player/tom")
    tab.follow("Replay: Lost against ann")
    expect(tab.winning_line).to_have_count(5)
    for button, count in ("Previous move", 8), ("Empty board", 0), ("Next move", 1), ("Last move", 9):
        tab.press(button)
        expect(tab.pieces).to_have_count(count)
    with tab.page.expect_download() as download:
        tab.follow("Download SGF")
    assert "PB[ann]PW[tom]" in download.value.path().read_text()


def test_a_rematch_offer_shows_and_the_title_calls_the_player(server, visit):
    telnet, tab = server.guest(), visit()
    tab.page.evaluate("() => void Object.assign(OscillatorNode.prototype, {start: () => notes++, stop() {}})")
    tab.page.evaluate("window.notes = 0")
    expect(tab.page.locator("#goal")).to_contain_text("You get 120 seconds a move. Unrated, as you are a guest.")
    tab.choose("Omok", time=3)
    tab.press("Play now")
    tab.shows("Looking for an opponent")
    telnet.ask("JOIN omok time=3", "HOLD")
    for title in "Your move", "Hurry!", "Game over":
        tab.page.wait_for_function("(title) => document.title.startsWith(title)", arg=title)
    notes = tab.page.evaluate("notes")
    assert notes > 0
    telnet.ask("AGAIN y", "OK")
    expect(tab.status).to_contain_text("Your opponent wants a rematch.")
    expect(tab.page).to_have_title(re.compile("^Rematch"))
    tab.press("Sound")
    tab.press("Rematch")
    expect(tab.page).to_have_title(re.compile("^Game on"))
    assert tab.page.evaluate("notes") == notes


def test_the_computers_rematch_does_not_expire(serve, visit):
    tab = visit(f"http://{HOST}:{serve('--again-time', '1', '--db', 'other.db').web}/")
    tab.choose("Omok", rounds=2)
    tab.press("Easy")
    tab.resign()
    expect(tab.page.get_by_label("Message")).to_be_disabled()  # So the table has closed.
    tab.press("Rematch")
    tab.await_turn()
    expect(tab.page.get_by_text("Round 1 of 2")).to_be_visible()


def test_a_room_by_name_has_the_chosen_terms_unless_it_has_its_own(server, visit):
    host, friend = visit(), visit()
    for tab, rules in (host, "Renju"), (friend, "Omok"):
        tab.choose(rules, rounds=3)
        tab.page.get_by_text("Join a room by name").click()
        tab.page.get_by_role("textbox", name="Room").fill("friday")
        tab.press("Join room")
        tab.shows(re.compile("Waiting for your friend|Renju"))
    friend.shows("Renju")
    expect(friend.page.get_by_text("Round 1 of 3")).to_be_visible()
