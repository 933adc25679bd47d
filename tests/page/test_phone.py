"""Fingers, small screens, and what axe-core can tell of each view."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.page.test_tournament import entrant, hold
from tests.support.accessibility import check_with_axe
from tests.support.browser import PHONE
from tests.support.lines import X_MAKES_FIVE
from tests.support.real import HOST, pair

DOUBLE_THREE = [(8, 6), (1, 1), (8, 7), (1, 3), (6, 8), (1, 5), (7, 8), (1, 7)]


def is_whole(locator):
    return locator.evaluate(
        "(node) => node.scrollWidth <= node.clientWidth && node.scrollHeight <= node.clientHeight + 2"
    )


def sized(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True}


def lines_of(locator):
    return locator.evaluate("""(node) => {
        const range = new Range();
        range.selectNodeContents(node);
        return new Set([...range.getClientRects()].map(({ bottom }) => Math.round(bottom))).size;
    }""")


def is_inside(inner, outer):
    inner, outer = inner.bounding_box(), outer.bounding_box()
    return outer["x"] <= inner["x"] and inner["x"] + inner["width"] <= outer["x"] + outer["width"]


def test_a_thumb_aims_and_then_places(server, visit):
    telnet, tab = server.member("w" * 30), visit(**PHONE)

    def fits():
        return tab.page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]

    tab.register("m" * 30)
    expect(tab.button("Play now")).to_be_in_viewport(ratio=1)
    assert fits()
    tab.host(telnet, "Gomoku", "JOIN standard")
    tab.await_turn()
    tab.cell(1, 1).tap()
    tab.cell(15, 15).tap()
    expect(tab.status).to_contain_text("Tap again to place at row 15, column 15")
    tab.cell(15, 15).tap()
    assert telnet.until("MOVED") == ["x", "15", "15"]
    telnet.ask("MOVE 8 8", "MOVED")
    telnet.send(f"SAY {'w' * 300}")
    tab.await_turn()
    tab.cell(1, 1).tap()
    tab.double_tap(tab.button("Place stone"))
    assert telnet.until("MOVED") == ["x", "1", "1"]
    expect(tab.page.get_by_role("dialog")).to_be_hidden()
    assert fits()
    telnet.send("RESIGN")
    expect(tab.status).to_contain_text("You win!")
    tab.follow("Leaders")
    tab.follow("w" * 30)
    expect(tab.page.get_by_text("Lost against")).to_be_visible()
    assert fits()


def test_the_second_half_of_a_double_tap_hits_nothing_else(server, visit):
    telnet, tab = server.guest(), visit(**PHONE)
    tab.choose("Omok")
    tab.double_tap(tab.button("Play now"))
    tab.shows("Looking for an opponent")
    telnet.ask("JOIN omok", "HOLD")
    tab.play(telnet, X_MAKES_FIVE[:-1])
    tab.await_turn()
    tab.cell(*X_MAKES_FIVE[-1]).tap()
    tab.double_tap(tab.button("Place stone"))
    expect(tab.button("Rematch")).to_be_enabled()
    tab.double_tap(tab.button("Rematch"))
    telnet.until("OFFER")
    telnet.ask("AGAIN y", "TURN")


@pytest.mark.parametrize("size", [(320, 568), (375, 553), (390, 664)])
def test_all_that_matters_is_on_the_screen(server, visit, size):
    telnet, tab = server.guest(), visit(viewport=dict(zip(["width", "height"], size, strict=True)))
    tab.host(telnet, "Renju", "JOIN renju")
    tab.play(telnet, DOUBLE_THREE)
    tab.move(8, 8)
    expect(tab.cell(8, 8)).to_have_accessible_name(re.compile("not allowed"))
    expect(tab.status).to_contain_text("Renju allows Black no double three")
    tab.page.evaluate("scrollTo(0, 0)")  # Playwright scrolls about while a shield keeps it from clicking.
    expect(tab.page.get_by_label("Message")).not_to_be_in_viewport()  # The page learns of it a frame later.
    telnet.ask("SAY nice try", "CHAT")
    expect(tab.button("Chat ?1")).to_be_visible()
    page = tab.page
    for part in tab.status, page.get_by_role("grid"), page.locator("#chat-peek"), page.locator("#board text").last:
        expect(part).to_be_in_viewport(ratio=1)
    assert all(map(is_whole, [tab.status, *page.locator("#players .name").all()]))
    telnet.ask("RESIGN", "AGAIN")
    telnet.ask("AGAIN y", "OK")
    expect(tab.button("Rematch")).to_be_in_viewport(ratio=1)
    expect(tab.status).to_contain_text("wants a rematch")
    assert is_whole(tab.status)


def test_an_invitation_has_a_qr_code_and_says_if_only_this_machine_can_open_it(visit):
    tab = visit(**PHONE)
    tab.invite("Omok")
    tab.page.wait_for_function("() => document.querySelector('#room-link img').naturalWidth > 0")
    expect(tab.page.get_by_text("Only this computer can open it")).to_be_visible()
    expect(tab.button("Cancel")).to_be_in_viewport(ratio=1)


def test_a_host_on_localhost_gets_a_link_for_the_lan(server, visit):
    tab = visit()
    tab.page.route("**/page/address", lambda route: route.fulfill(json={"address": "192.0.2.7"}))
    assert tab.invite("Omok").startswith(f"http://192.0.2.7:{server.web}/#/room/")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_fault_in_any_view(server, visit, scheme):
    telnet, tab = server.member("tom"), visit(color_scheme=scheme, **PHONE)

    def check(heading):
        tab.shows(heading)
        check_with_axe(tab.page)

    check("Fancy a game?")
    tab.press("Log in")
    check("Log in or register")
    tab.register("ann")
    tab.press("ann")
    expect(tab.button("Save")).to_be_enabled()
    check("ann")
    tab.press("Close")
    tab.invite("Omok")
    check("Waiting for your friend")
    telnet.ask(tab.page.locator("#room-command").inner_text(), "HOLD")
    tab.play(telnet, X_MAKES_FIVE)
    check("Omok")
    tab.follow("Review")
    expect(tab.page.get_by_text("Note 1 of")).to_be_visible()
    check("Omok")
    for path, heading in ("live", "Live games"), ("leaders?rules=omok", "Leaderboard"), ("player/ann", "ann"):
        tab.page.goto(f"http://{HOST}:{server.web}/#/{path}")
        check(heading)


@pytest.mark.parametrize("size", [(320, 568), (720, 340)])
def test_a_game_with_an_opening_rounds_and_clocks_fits(server, visit, size):
    telnet, tab = server.member("w" * 30), visit(**sized(*size))
    expect(tab.page.get_by_text("Tic-tac-toe & Omok").filter(visible=True)).to_be_in_viewport(ratio=1)
    assert is_whole(tab.button("Log in"))
    tab.host(telnet, "Club rules", "JOIN standard opening=swap2 clock=10+10 rounds=3", rounds=3)
    tab.await_turn()
    for card in tab.page.locator("#players .player").all():
        assert is_inside(card.locator(".clock"), card) and is_whole(card)
    for part in tab.page.get_by_role("grid"), tab.status, tab.button("Place stone"), tab.button("Resign"):
        expect(part).to_be_in_viewport(ratio=1)
    assert is_whole(tab.status)
    telnet.send("RESIGN")
    tab.follow("Review")
    for part in tab.page.get_by_role("grid"), tab.button("Next move"):
        expect(part).to_be_in_viewport(ratio=1)


def test_names_and_ratings_stay_whole_on_the_narrowest_phone(server, visit):
    ann, tom = server.member("Bartholomew"), server.member("w" * 30)
    ann.ask("SET school Saint Bartholomew Academy", "OK")
    pair(ann, tom)
    tom.ask("RESIGN", "RATING")
    tab = visit(f"http://{HOST}:{server.web}/#/leaders", **sized(320, 568))
    name = tab.page.get_by_role("link", name="Bartholomew")
    assert lines_of(name) == 1 and is_whole(name)
    for path, heading in ("leaders", "Leaderboard"), ("player/Bartholomew", "Bartholomew"):
        tab.page.goto(f"http://{HOST}:{server.web}/#/{path}")
        tab.shows(heading)
        rating = tab.page.get_by_role("cell", name="1510")
        assert lines_of(rating) == 1 and is_inside(rating, tab.page.locator("main"))


def test_an_organiser_can_read_and_tap_a_crosstable_on_a_phone(server, visit):
    host, link = hold(server, "swiss=3 pause=0")
    players = [entrant(server, letter * 30) for letter in "abcd"]
    tab = visit(link, **sized(320, 568))
    tab.log_in("host")
    box = tab.button("Withdraw " + "a" * 30).bounding_box()
    assert min(box["width"], box["height"]) >= 44
    host.ask("TOURNAMENT START cup", "OK")
    for _ in range(3):
        for player in [each for each in players if each.until("START")[0] == "x"]:
            player.send("RESIGN")
    expect(tab.page.locator("#outlook")).to_contain_text(re.compile("wins|share"))
    headings = [each.bounding_box() for each in tab.page.locator("#crosstable th").all()]
    assert len(headings) == 6
    assert all(left["x"] + left["width"] <= right["x"] + 1 for left, right in pairwise(headings))
    assert headings[4]["x"] + headings[4]["width"] <= 320


def test_a_message_of_many_emoji_arrives_whole(server, visit):
    telnet, tab = server.guest(), visit()
    tab.host(telnet)
    tab.say("\N{GRINNING FACE}" * 280)
    heard = ""
    while len(heard) < 280:
        telnet.until("CHAT")
        heard += telnet.lines[-1].partition(" - ")[2]
    assert heard == "\N{GRINNING FACE}" * 280


@pytest.mark.parametrize("size", [(320, 568), (720, 340)])
def test_a_refused_login_and_the_ways_out_of_an_invitation_are_on_the_screen(visit, size):
    tab = visit(**sized(*size))
    expect(tab.button("Hard")).to_be_in_viewport(ratio=1)
    tab.log_in("ann")
    expect(tab.page.get_by_text("No account has that name yet")).to_be_in_viewport(ratio=0.95)
    tab.press("Cancel")
    tab.invite("Omok")
    for name in "Copy", "Hard", "Cancel":
        expect(tab.button(name)).to_be_in_viewport(ratio=1)


def test_the_projector_can_be_read_on_an_upright_screen(server, visit):
    host, _ = hold(server, "omok swiss=2")
    names = ["ann", "Bartholomew_Smith_the_Younger", "cy", "dan"]
    for name in names:
        entrant(server, name)
    host.ask("TOURNAMENT START cup", "OK")
    page = visit(f"http://{HOST}:{server.web}/projector#cup", **sized(390, 664)).page
    rows = page.locator("#places tbody tr")
    expect(rows).to_have_count(len(names))
    expect(page.locator("#boards figure")).to_have_count(2)
    for part in [*rows.all(), *page.locator("#boards figure").all(), page.locator("#call")]:
        expect(part).to_be_in_viewport(ratio=0.99)
    assert len({round(row.bounding_box()["height"]) for row in rows.all()}) == 1
