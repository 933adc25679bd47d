"""Seeing who is here, challenging them by name, and keeping them away."""

import re

from playwright.sync_api import expect

from tests.page.test_identity import ALL_BUT_PUBLIC_LISTS, STORED
from tests.support.accessibility import check_with_axe
from tests.support.browser import PHONE

PRETEND_HIDDEN = """(isHidden) => {
    Object.defineProperty(document, "hidden", {value: isHidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""

# Resolves to what a finger on the middle of Accept would hit at the moment when the card appears.
UNDER_THE_NEW_CARD = """() => {
    const card = document.getElementById("challenged");
    window.hit = new Promise((resolve) => new MutationObserver(() => {
        const {x, y, width, height} = document.getElementById("accept-challenge").getBoundingClientRect();
        resolve(card.contains(document.elementFromPoint(x + width / 2, y + height / 2)) ? "the card" : "the page");
    }).observe(card, {attributeFilter: ["hidden"]}));
}"""


def card(tab):
    return tab.page.get_by_role("region", name="Challenge")


def rows(tab):
    return tab.page.locator("#people li")


def take_name(tab, name):
    tab.page.get_by_placeholder("Your name").fill(name)
    tab.press("Show me")


def test_two_phones_meet_with_no_link(server, visit, relay):
    ann = visit(**PHONE)
    expect(ann.page.get_by_text("Nobody else is here.")).to_be_visible()
    ann.press("Send an invitation")
    ann.shows("Waiting for your friend")
    ann.press("Cancel")
    take_name(ann, "ann")
    expect(ann.page.get_by_text("Others see you as guest-ann.")).to_be_visible()

    bob = visit(relay.url, **PHONE)
    take_name(bob, "ANN")
    expect(bob.page.get_by_text("Somebody here has that name.")).to_be_visible()
    take_name(bob, "bob")
    expect(bob.page.get_by_text("Others see you as guest-bob.")).to_be_visible()
    bob.page.reload()
    bob.choose("Omok")
    bob.press("1 other here")
    expect(rows(bob)).to_be_in_viewport()
    bob.press("Challenge guest-ann")
    bob.shows("Waiting for guest-ann to answer")
    expect(card(ann)).to_contain_text("guest-bob challenges you. Omok · 120 s a move · Unrated")
    expect(ann.button("Accept")).to_be_in_viewport(ratio=1)
    check_with_axe(ann.page)
    ann.press("Decline")
    expect(bob.notice).to_contain_text("guest-ann did not take up your challenge.")

    relay.cut()
    bob.press("Challenge guest-ann")
    expect(card(ann)).to_contain_text("guest-bob challenges you.")
    ann.press("Accept")
    for tab in ann, bob:
        expect(tab.page.locator("#players")).to_contain_text(re.compile("(guest-(ann|bob).*){2}"))
        expect(card(tab)).to_be_hidden()
    ann.resign()
    ann.press("Challenge guest-bob")
    expect(card(bob)).to_contain_text("guest-ann challenges you. Omok")
    bob.press("Accept")
    expect(ann.button("Resign")).to_be_visible()


def test_a_challenge_reaches_every_tab_and_takes_no_tap_that_was_meant_for_something_else(server, visit):
    tom, eve, first = server.member("tom"), server.member("eve"), visit(**PHONE)
    eve.ask("SET stay on", "OK")
    first.register("ann_lee")
    first.choose("Renju")
    first.press("Play now")
    first.shows("Looking for an opponent")
    first.page.evaluate(UNDER_THE_NEW_CARD)
    first.page.evaluate(PRETEND_HIDDEN, True)
    tom.ask("CHALLENGE ann_lee omok rounds=3", "WAIT")
    assert first.page.evaluate("hit") == "the page"
    expect(first.page).to_have_title(re.compile("^tom challenges you"))
    first.page.evaluate(PRETEND_HIDDEN, False)

    second = first.another()
    eve.ask("CHALLENGE ann_lee rated=no", "WAIT")
    expect(card(second)).to_contain_text(re.compile(r"tom challenges you. Omok · 3 rounds .* Rated\s+Block\s+1 more"))
    tom.ask("LEAVE", "LOBBY")
    expect(card(second)).to_contain_text(re.compile("eve challenges you.* Unrated"))
    second.press("ann_lee")
    second.press("Accept")
    assert eve.until("START")[1] == "ann_lee"
    expect(second.page.get_by_role("dialog")).to_be_hidden()
    first.shows("Fancy a game?")
    expect(card(first)).to_be_hidden()

    eve.ask("RESIGN", "AGAIN")
    second.press("Block eve")
    second.press("Yes, block")
    expect(rows(first).filter(has_text="eve")).to_contain_text("You have blocked this player")
    second.press("New game")
    eve.until("LOBBY")
    tom.ask("CHALLENGE ann_lee", "WAIT")
    expect(card(first)).to_be_visible()
    first.log_out("ann_lee")
    assert tom.until("DECLINED") == ["challenge"]
    for tab in first, second:
        expect(tab.button("Challenge eve")).to_be_visible()
        expect(tab.page).to_have_title("Tic-tac-toe & Omok")
        assert "ann_lee" not in tab.page.content()
        assert not re.findall(
            r".{0,80}\b(?:tom|eve)\b", tab.page.evaluate(ALL_BUT_PUBLIC_LISTS) + tab.page.evaluate(STORED)
        )


def test_hiding_and_blocking_from_the_account_and_a_players_page(server, visit):
    tom, tab = server.member("tom"), visit()
    tab.register("ann")
    tab.follow("tom")
    tab.page.get_by_label("Game to play").select_option("Club rules")
    expect(tab.page.locator("#player-actions")).to_contain_text("Gomoku · 10 min + 10 s · Swap2 · Rated")
    tab.press("Challenge tom")
    assert tom.until("CHALLENGED") == ["ann", "standard", "1", "600", "clock=10+10", "opening=swap2"]
    tab.press("Cancel")
    tom.until("LAPSED")
    tab.follow("tom")
    tab.press("Block tom")
    tab.press("Yes, block")
    expect(tab.button("Challenge tom")).to_be_disabled()

    tab.press("ann")
    dialog = tab.page.get_by_role("dialog")
    dialog.get_by_text("Blocked players").click()
    expect(dialog.get_by_role("listitem")).to_contain_text("tom")
    assert tom.ask("CHALLENGE ann", "ERR") == ["not-found"]
    dialog.get_by_role("button", name="Unblock tom").click()
    expect(dialog).to_contain_text("You have blocked nobody.")
    switch = dialog.get_by_label("Others can see that I am here")
    expect(switch).to_be_checked()
    switch.uncheck()
    tab.press("Save")
    expect(dialog).to_contain_text("Saved.")
    assert tom.ask("CHALLENGE ann", "ERR") == ["not-found"]
    tab.page.reload()
    tab.press("ann")
    expect(tab.button("Save")).to_be_enabled()
    expect(switch).not_to_be_checked()
    tab.press("Close")
    tom.ask("SET visible off", "OK")
    tab.press("Challenge tom")
    expect(tab.notice).to_contain_text("tom is not here just now.")


def test_rows_keep_their_places_while_a_crowd_comes_and_goes(server, visit):
    crowd = [server.guest() for _ in range(53)]
    for number, guest in enumerate(crowd[1:], 1):
        guest.ask(f"NICK p{number:02}", "OK")
    crowd[30].ask("JOIN omok", "WAIT")
    tab = visit(viewport={"width": 320, "height": 568})
    tab.press("Show more people")
    expect(rows(tab)).to_have_count(52)
    expect(rows(tab).first).to_contain_text("guest-p30Waits for Omok · 120 s a move")
    crowd[1].close()
    crowd[0].ask("NICK a" + "w" * 23, "OK")
    expect(rows(tab).nth(1)).to_have_text("guest-p01Has left")
    expect(rows(tab).last).to_contain_text("guest-aw")
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 320
    tab.press("Play guest-p30")
    crowd[30].until("START")
