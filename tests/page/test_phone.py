"""Fingers, small screens, and what axe-core can tell of each view."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.lines import X_MAKES_FIVE
from tests.support.real import HOST

DOUBLE_THREE = [(8, 6), (1, 1), (8, 7), (1, 3), (6, 8), (1, 5), (7, 8), (1, 7)]


def is_whole(locator):
    return locator.evaluate(
        "(node) => node.scrollWidth <= node.clientWidth && node.scrollHeight <= node.clientHeight + 2"
    )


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


@pytest.mark.parametrize("size", [(375, 553), (390, 664)])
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
        results = Axe().run(tab.page)
        assert not results.violations_count, results.generate_report()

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
    expect(tab.page.get_by_text("ann won with")).to_be_visible()
    check("Omok")
    for path, heading in ("live", "Live games"), ("leaders?rules=omok", "Leaderboard"), ("player/ann", "ann"):
        tab.page.goto(f"http://{HOST}:{server.web}/#/{path}")
        check(heading)
