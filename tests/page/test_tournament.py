"""Tournaments on the page and on the projector."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import check_with_axe
from tests.support.browser import PHONE
from tests.support.lines import PASSWORD, X_WINS
from tests.support.real import HOST, eventually
from tictactoe_tw.client import run_bot


def hold(server, options=""):
    host = server.member("host")
    host.ask(f"TOURNAMENT NEW cup {options}", "OK")
    return host, f"http://{HOST}:{server.web}/#/tournament/cup"


def entrant(server, name):
    client = server.member(name)
    client.ask("JOIN tournament=cup", "ENTERED")
    return client


def outlook(tab):
    return expect(tab.page.locator("#outlook"))


def take_part(tab, name):
    tab.press("Take part")
    tab.register(name)
    outlook(tab).to_contain_text("You are in")


def document(server):
    return json.loads(server.request("GET", "/tournaments/cup").text)


def test_an_evening_from_the_form_to_the_downloads(server, visit):
    host = visit()
    host.follow("Events")
    host.page.get_by_text("Hold a tournament").click()
    host.page.get_by_label("Its name").fill(" cup ")
    host.page.get_by_text("Clock, waiting and rating").click()
    host.page.get_by_label("Seconds between stages").fill("0")
    host.double_tap(host.button("Make it"))
    host.register("host")
    outlook(host).to_contain_text("0 players so far")
    link = host.page.locator("#tournament").get_by_label("Send this link")
    expect(link).to_have_value(re.compile("#/tournament/cup$"))

    ann = visit(link.input_value(), **PHONE)
    take_part(ann, "ann")
    tom, _ = entrant(server, "tom"), entrant(server, "w" * 30)
    host.press("Withdraw " + "w" * 30)
    host.press("Yes, withdraw")
    outlook(host).to_contain_text("2 players so far")
    ann.page.reload()
    outlook(ann).to_contain_text("Waiting for host to start")
    host.double_tap(host.button("Start"))
    host.press("Start without me")

    expect(host.page.get_by_role("link", name="Watch ann vs tom")).to_be_visible()
    expect(ann.button("Abort")).to_be_hidden()
    ann.play(tom, X_WINS)
    expect(ann.status).to_contain_text("You win!")
    outlook(ann).to_contain_text("ann wins Your place is 1, with 1 point.")
    assert ann.page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]

    host.press("Change ann vs tom")
    host.press("A draw")
    outlook(ann).to_contain_text("ann and tom share first place")
    expect(host.notice).to_be_hidden()
    for tab in host, ann:
        check_with_axe(tab.page)
    with host.page.expect_download() as download:
        host.follow("Crosstable as CSV")
    assert download.value.suggested_filename == "cup.csv"
    assert (
        download.value.path().read_text().splitlines()[1] == "1,ann,0.5,0.25,0,1,0,,0.5,Stage 1: corrected to a draw."
    )
    ann.page.locator("#crosstable").get_by_role("link", name="for ann against tom").click()
    expect(ann.page.get_by_text("ann won with a line")).to_be_visible()


def test_a_player_always_sees_what_they_wait_for_and_keeps_their_place(server, visit):
    host, link = hold(server, "wait=600 pause=0")
    ann = visit(link, **PHONE)
    take_part(ann, "ann")
    bob, cy = entrant(server, "bob"), entrant(server, "cy")
    host.ask("TOURNAMENT START cup", "OK")
    outlook(ann).to_contain_text("You sit this stage out This stage has 1 game to finish.")
    ann.follow("Play")
    ann.press("Play now")
    expect(ann.notice).to_contain_text("You would miss your games in cup")
    ann.follow("Go back")
    cy.until("HOLD")
    bob.send("QUIT")
    outlook(ann).to_contain_text("Waiting for bob")

    server.kill()
    server.start()
    bob = server.member("bob", "LOGIN")
    bob.ask("JOIN tournament=cup", "HOLD")
    ann.move(2, 2)
    bob.until("TURN")
    ann.page.close()
    ann = ann.another(link)
    expect(ann.pieces).to_have_count(1)
    bob.send("RESIGN")
    outlook(ann).to_contain_text("Waiting for cy")
    ann.press("Withdraw")
    ann.press("Yes, withdraw")
    outlook(ann).to_contain_text("Your place is")


def test_a_player_who_opens_the_page_anew_is_led_back(server, visit):
    host, link = hold(server, "wait=600")
    ann = visit(link, **PHONE)
    take_part(ann, "ann")
    bob = entrant(server, "bob")
    ann.page.close()
    eventually(lambda: not document(server)["standings"][0]["present"])
    host.ask("TOURNAMENT START cup", "OK")
    ann = ann.another(f"http://{HOST}:{server.web}/")
    expect(ann.notice).to_contain_text("You have entered cup")
    ann.press("Go there")
    assert bob.until("START")[1] == "ann"


def test_the_projector_tells_the_room_what_it_waits_for(server, visit):
    host, _ = hold(server, "swiss=2 wait=600 pause=600")
    a, _, _, late = (entrant(server, name) for name in "abcd")
    late.ask("LEAVE", "LOBBY")
    host.ask("TOURNAMENT START cup", "OK")
    screen = visit(f"http://{HOST}:{server.web}/projector#cup", viewport={"width": 1280, "height": 720}).page
    expect(screen.get_by_role("status")).to_contain_text("2 games to finish. Waiting for d.")
    expect(screen.get_by_alt_text("QR code")).to_be_in_viewport(ratio=1)
    expect(screen.get_by_role("columnheader", name="Points")).to_be_visible()
    a.until("START")
    a.ask("RESIGN", "ENTERED")
    expect(screen.locator("figcaption")).to_contain_text("c wins by resignation")
    host.ask("TOURNAMENT RESULT cup a c a", "OK")
    expect(screen.locator("figcaption")).to_contain_text("a wins, as corrected")
    server.kill()
    expect(screen.get_by_role("status")).to_contain_text("No connection")


def test_the_projector_invites_and_then_paces_the_games_of_bots(server, visit):
    host, _ = hold(server, "pause=0")
    screen = visit(f"http://{HOST}:{server.web}/projector#cup", viewport={"width": 1280, "height": 720}).page
    expect(screen.get_by_alt_text("QR code")).to_be_in_viewport(ratio=1)
    with ThreadPoolExecutor() as pool:
        for name in "ab":
            server.member(name)
            pool.submit(
                run_bot, lambda board: board.legal_moves()[0], server.address, tournament="cup", login=(name, PASSWORD)
            )
        expect(screen.locator("#places tbody tr")).to_have_count(2)
        host.ask("TOURNAMENT START cup", "OK")
    stones = screen.locator("#boards :is(.x, .o)")
    expect(stones.first).to_be_attached()
    assert stones.count() < 7
    expect(screen.locator("figcaption")).to_contain_text("wins")
    expect(stones).to_have_count(7)
    expect(screen.locator("#boards .board")).to_be_in_viewport(ratio=1)


def answer_every_turn(client):
    client.ask("SET board line", "OK")
    client.socket.settimeout(120)
    while (fields := client.until("TURN", "FINAL")) and client.keyword == "TURN":
        client.send(
            "MOVE {} {}".format(*(n + 1 for n in divmod(client.last["BOARD"][0].replace("/", "").index("."), 3)))
        )
    return fields


@pytest.mark.timeout(240)
def test_a_swiss_of_eleven_in_browsers_terminals_and_bots(server, visit, tmp_path):
    host, link = hold(server, "swiss=4 pause=0")
    tabs = [visit(link, **PHONE), visit(link)]
    for number, tab in enumerate(tabs):
        take_part(tab, f"page{number}")
    (tmp_path / "good.py").write_text("def choose_move(board):\n    return board.legal_moves()[-1]\n")
    (tmp_path / "bad.py").write_text("import os\ndef choose_move(board):\n    os._exit(3)\n")
    bots = [
        server.bot(file, f"bot{number}", "--tournament", "cup")
        for number, file in enumerate(["bad.py", *["good.py"] * 3])
    ]
    with ThreadPoolExecutor(5) as pool:
        finals = [pool.submit(answer_every_turn, entrant(server, f"telnet{number}")) for number in range(5)]
        eventually(lambda: len(document(server)["standings"]) == 11, 60)
        host.ask("TOURNAMENT START cup", "OK")

        def is_over():
            for tab in tabs:
                if tab.status.get_attribute("data-tone") == "turn":
                    tab.page.get_by_role("gridcell", name="empty").first.click()
            return document(server)["state"] == "over"

        eventually(is_over, 120)
    assert [final.result()[0] for final in finals] == ["cup"] * 5
    assert [bot.wait(20) for bot in bots] == [0] * 4
    for tab in tabs:
        outlook(tab).to_contain_text("Your place is")
    games = [game for stage in document(server)["stages"] for game in stage]
    assert len(games) == 24 and {game["reason"] for game in games} <= {"line", "full", "resign", "sitout"}
    assert "process ended, with status 3" in bots[0].stdout.read()


def test_a_new_tab_steps_in_when_the_old_one_turns_out_to_be_asleep(server, visit):
    host, link = hold(server, "wait=600")
    old = entrant(server, "ann")
    tab = visit()
    tab.log_in("ann")
    expect(tab.button("ann")).to_be_visible()
    tab.page.goto(link)
    outlook(tab).to_contain_text("Your games open in another tab or device")
    old.close()
    outlook(tab).to_contain_text("Keep this page open")
    bob = entrant(server, "bob")
    host.ask("TOURNAMENT START cup", "OK")
    assert bob.until("START")[1] == "ann"


def test_an_organiser_is_asked_before_starting_without_themselves(server, visit):
    _, link = hold(server)
    for name in "ann", "bob":
        entrant(server, name)
    tab = visit(link)
    tab.log_in("host")
    tab.press("Start")
    expect(tab.page.get_by_role("dialog")).to_contain_text("nobody can enter after the start")
    tab.press("Take part first")
    outlook(tab).to_contain_text("3 players so far")
    tab.press("Start")
    eventually(lambda: document(server)["state"] == "running")


def test_a_reload_on_a_result_keeps_it_and_leads_to_the_standings(server, visit):
    host, link = hold(server)
    tab = visit(link)
    take_part(tab, "ann")
    bob = entrant(server, "bob")
    host.ask("TOURNAMENT START cup", "OK")
    bob.until("HOLD")
    bob.send("RESIGN")
    tab.page.wait_for_function("() => document.title.startsWith('Game over')")
    tab.page.reload()
    outlook(tab).to_contain_text("ann wins")


def test_a_walkover_names_its_cause_on_the_page_and_the_projector(server, visit):
    host, link = hold(server, "wait=600 pause=600")
    tab = visit(link)
    take_part(tab, "ann")
    *_, dan = (entrant(server, name) for name in ("bob", "cy", "dan"))
    dan.ask("LEAVE", "LOBBY")
    host.ask("TOURNAMENT START cup", "OK")
    outlook(tab).to_contain_text("Waiting for dan")
    host.ask("TOURNAMENT WITHDRAW cup dan", "OK")
    outlook(tab).to_contain_text("You win: dan is withdrawn")
    expect(tab.page.locator("#pairings")).to_contain_text("as dan is withdrawn")
    screen = tab.another(f"http://{HOST}:{server.web}/projector#cup").page
    expect(screen.get_by_text("ann wins, as dan is withdrawn.")).to_be_visible()
    host.ask("TOURNAMENT END cup", "OK")
    expect(tab.page.locator("#pairings")).to_contain_text("Not counted, as the tournament ended first")


def test_a_sleeper_who_missed_a_game_is_told_that_and_not_of_a_void_one(server, relay, visit):
    host, _ = hold(server, "wait=1 pause=600")
    tab = visit(f"{relay.url}#/tournament/cup")
    take_part(tab, "ann")
    *_, dan = (entrant(server, name) for name in ("bob", "cy", "dan"))
    tab.page.evaluate("""() => {
        const headline = document.getElementById("headline");
        window.headlines = [];
        const note = () => { headlines.push(headline.textContent); requestAnimationFrame(note); };
        note();
    }""")
    relay.stall()
    host.ask("TOURNAMENT START cup", "OK")
    assert dan.until("VOID") == ["aborted"]
    assert dan.until("WIN") == ["absent"]
    relay.resume()
    outlook(tab).to_contain_text("You missed your game")
    assert "No result" not in tab.page.evaluate("headlines")


def test_the_projector_shows_points_once_the_first_stage_is_drawn(server, visit):
    host, _ = hold(server, "swiss=1 wait=600")
    for name in "ab":
        entrant(server, name)
    host.ask("TOURNAMENT START cup", "OK")
    screen = visit("about:blank").page
    being_drawn = document(server) | {"stages": [], "stage": 0}
    screen.route("**/tournaments/cup?*", lambda route: route.fulfill(json=being_drawn))
    screen.goto(f"http://{HOST}:{server.web}/projector#cup")
    expect(screen.get_by_role("columnheader", name="Seed")).to_be_visible()
    expect(screen.locator("#plan")).to_contain_text("Swiss, 1 stage ·")
    screen.unroute("**/tournaments/cup?*")
    expect(screen.get_by_role("columnheader", name="Points")).to_be_visible()


def test_a_game_that_outlasts_its_tournament_is_said_not_to_count(server, visit):
    host, link = hold(server, "omok")
    ann = visit(link)
    take_part(ann, "ann")
    tom = entrant(server, "tom")
    host.ask("TOURNAMENT START cup", "OK")
    ann.shows("Omok")
    host.ask("TOURNAMENT END cup", "OK")
    expect(ann.remark).to_contain_text("This game goes on and is rated, but does not count for it.")
    expect(ann.page.locator("#table-terms")).to_contain_text("Not counted for cup")
    ann.page.reload()
    expect(ann.page.locator("#table-terms")).to_contain_text("Not counted for cup")
    onlooker = visit(link)
    expect(onlooker.page.locator("#pairings")).to_contain_text("Not counted, as the tournament ended first")
    onlooker.page.locator("#pairings").get_by_role("link").click()
    expect(onlooker.status).to_contain_text("Black to move")
    tom.send("RESIGN")
    expect(ann.status).to_contain_text("Rating 1510 (+10). It does not count for the tournament.")
    outlook(ann).to_contain_text("It is over")
    expect(ann.notice).to_be_hidden()
    ann.page.locator("#crosstable").get_by_role("link").first.click()
    expect(ann.page.locator("#replay-note")).to_have_text(
        "This game did not count for cup, which the organiser ended first."
    )


def test_a_replay_tells_of_a_correction_and_a_withdrawal(server, visit):
    host, _ = hold(server, "swiss=2 pause=600")
    players = {name: entrant(server, name) for name in ("ann", "tom", "eve", "dan")}
    host.ask("TOURNAMENT START cup", "OK")
    ann = players["ann"]
    loser = ann.until("START")[1]
    players[loser].until("START")
    players[loser].ask("RESIGN", "RATING")
    eventually(lambda: any(game["reason"] for game in document(server)["stages"][0]))
    tab = visit(f"http://{HOST}:{server.web}/#/replay/{ann.last['GAME'][0]}")
    standing = tab.page.locator("#replay-note")
    expect(tab.page.locator("#replay-date")).to_contain_text("cup")
    expect(standing).to_contain_text("A review finds")
    host.ask(f"TOURNAMENT RESULT cup ann {loser} {loser}", "OK")
    host.ask("TOURNAMENT WITHDRAW cup ann", "OK")
    tab.page.reload()
    expect(standing).to_have_text(
        f"The organiser of cup corrected this result to a win for {loser}. ann is withdrawn from cup."
    )
    tab.press("Review")
    expect(tab.page.locator("#replay-standing")).to_contain_text("corrected this result")
