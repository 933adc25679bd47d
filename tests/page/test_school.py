"""The page of a server with ``--guests off`` and ``--chat off``."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import check_with_axe
from tests.support.browser import PHONE


@pytest.fixture
def server(serve):
    return serve("--move-time", "120", "--guests", "off", "--chat", "off")


def test_an_invitation_waits_for_a_login_and_the_game_has_no_chat(server, visit):
    server.member("bob")
    ann = visit(**PHONE)
    expect(ann.page.get_by_text("Log in to see who is here.")).to_be_visible()
    expect(ann.page.get_by_placeholder("Your name")).to_be_hidden()
    ann.press("Invite a friend")
    ann.shows("To play here, log in")
    ann.register("ann")
    ann.shows("Waiting for your friend")

    bob = visit(ann.page.get_by_role("textbox", name="Send this link").input_value(), **PHONE)
    bob.shows("To join your friend, log in")
    bob.press("Cancel")
    bob.page.reload()
    expect(bob.page.get_by_text("You need to log in to play here.")).to_be_visible()
    bob.press("Join")
    bob.log_in("bob")
    for tab, other in (ann, "bob"), (bob, "ann"):
        expect(tab.button(f"Report {other}")).to_be_visible()
        for part in tab.page.get_by_label("Message"), tab.page.get_by_role("log"), tab.button("Chat"):
            expect(part).to_be_hidden()
    check_with_axe(bob.page)
    bob.press("bob")
    expect(bob.page.get_by_label("Your school")).to_be_visible()
    expect(bob.page.get_by_label("Hide chat")).to_be_hidden()


def test_a_visitor_watches_and_reads_and_goes_on_after_each_login(server, visit):
    ann, bob, tab = server.member("ann"), server.member("bob"), visit(**PHONE)
    server.member("cy")
    ann.ask("JOIN omok", "WAIT")
    bob.ask("JOIN omok", "HOLD")
    for player, point in (ann, "6 6"), (bob, "6 7"):
        player.ask(point, "HOLD")
    tab.follow("Watch")
    tab.follow("Watch ann and bob")
    expect(tab.pieces).to_have_count(2)
    ann.ask("RESIGN", "AGAIN")
    for player in ann, bob:
        player.ask("SET stay on", "OK")
    ann.ask("LEAVE", "LOBBY")

    tab.follow("Review")
    tab.press("Play from here")
    tab.press("Easy")
    tab.press("Cancel")
    tab.press("Play from here")
    tab.press("Easy")
    tab.log_in("cy")
    expect(tab.page.locator("#players")).to_contain_text("bot-easy")
    expect(tab.pieces).to_have_count(2)
    expect(tab.page.locator("#report-opponent")).to_be_hidden()
    tab.resign()
    tab.press("New game")
    tab.log_out("cy")

    home = tab.page.url.partition("#")[0]
    tab.page.goto(f"{home}#/player/ann")
    tab.press("Challenge ann")
    tab.log_in("cy")
    assert ann.until("CHALLENGED")[0] == "cy"
    tab.log_out("cy")

    ann.ask("TOURNAMENT NEW cup", "OK")
    tab.page.goto(f"{home}#/tournament/cup")
    tab.press("Take part")
    tab.log_in("cy")
    expect(tab.button("Withdraw")).to_be_visible()
