"""A knockout, a league and a small Swiss on the page and on the projector."""

from playwright.sync_api import expect

from tests.page.test_tournament import document, entrant, hold, outlook, take_part
from tests.support.accessibility import check_with_axe
from tests.support.browser import PHONE
from tests.support.lines import X_WINS
from tests.support.real import HOST, eventually
from tictactoe_tw.protocol.events import MAX_LISTED

SCREEN = {"viewport": {"width": 1280, "height": 720}}


def assert_accessible(page):
    check_with_axe(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def make(tab, pairing, when="One evening"):
    tab.follow("Events")
    tab.page.get_by_text("Hold a tournament").click()
    tab.page.get_by_label("Its name").fill("cup")
    tab.page.locator("#tournament-form [name=format]").select_option(label=pairing)
    tab.page.locator("#tournament-form [name=pace]").select_option(label=when)
    tab.page.get_by_text("Clock, waiting and rating").click()
    tab.page.get_by_label("Seconds between stages").fill("0")
    tab.press("Make it")
    tab.register("host")
    outlook(tab).to_contain_text("0 players so far")
    return tab.page.url


def test_a_knockout_on_a_phone_and_on_the_projector(server, visit):
    host, link = hold(server, "knockout=yes wait=600 pause=600")
    others = {name: entrant(server, name) for name in ("ada", "bob", "cy")}
    ann = visit(link, **PHONE)
    take_part(ann, "ann")
    tom = entrant(server, "tom")
    host.ask("TOURNAMENT START cup", "OK")
    ann.await_turn()
    ann.page.reload()
    ann.move(2, 2)
    tom.until("TURN")
    tom.ask("MOVE 1 1", "HOLD")
    tom.ask("DRAW", "OK")
    ann.press("Accept")
    expect(ann.remark).to_contain_text("That game was drawn, so you play again.")
    tom.until("TURN")
    ann.play(tom, X_WINS, first=False)
    outlook(ann).to_contain_text("You are out You lost to tom. Your place is 5.")
    expect(ann.button("Play here")).to_be_hidden()
    ties = ann.page.locator("#bracket .tie")
    expect(ties).to_have_count(7)
    expect(ties.nth(1)).to_have_text("ann (out) tom (won)")
    expect(ties.nth(4)).to_have_text("adatom")
    assert_accessible(ann.page)

    screen = visit(f"http://{HOST}:{server.web}/projector#cup", **SCREEN).page
    expect(screen.get_by_role("status")).to_contain_text("Quarter-finals The next stage begins within 600 seconds.")
    for corner in 3, 6:
        expect(screen.locator(".tie").nth(corner)).to_be_in_viewport(ratio=1)

    host.ask("TOURNAMENT RESULT cup ann tom ann", "OK")
    assert tom.until("FINAL") == ["cup", "5", "0"]
    outlook(ann).to_contain_text("You beat tom")
    eventually(lambda: all(row["present"] for row in document(server)["standings"] if row["name"] == "ann"))
    host.ask("TOURNAMENT END cup", "OK")
    others["ada"].until("FINAL")
    expect(screen.get_by_role("status")).to_contain_text("4 players share first place The organiser ended it early.")
    ann.follow("Game 1 was drawn")
    expect(ann.page.locator("#replay")).to_contain_text("In cup, this draw had to be played again.")


def test_a_league_from_the_form_to_a_member_who_comes_back(server, visit):
    host = visit()
    link = make(host, "All play all, twice", "Over weeks")
    expect(host.page.locator("#tournament-terms")).to_contain_text("All play all, twice · Over weeks")
    ann = visit(link, **PHONE)
    take_part(ann, "ann")
    bob = entrant(server, "bob")
    bob.send("QUIT")
    eventually(lambda: [row["present"] for row in document(server)["standings"]] == [True, False])
    host.press("Start")
    host.press("Start without me")
    outlook(ann).to_contain_text("You have yet to play bob bob is not here now.")
    bob = server.member("bob", "LOGIN")
    outlook(ann).to_contain_text("bob is online, but not on this page.")
    crowd = [server.guest() for _ in range(MAX_LISTED)]
    for number, guest in enumerate(crowd):
        guest.ask(f"NICK visitor{number}", "OK")
    bob.send("QUIT")
    outlook(ann).to_contain_text("bob is not on this page.")  # He could be beyond the first page of the list.
    bob = server.member("bob", "LOGIN")
    expect(host.page.locator("#pairings")).to_contain_text("Not played yet. ann is here now.")
    host.press("Enter result ann vs bob")
    host.press("A draw")
    expect(ann.page.locator("#crosstable tbody tr").first).to_contain_text("½")

    ann.page.close()
    eventually(lambda: not any(row["present"] for row in document(server)["standings"]))
    bob.ask("JOIN tournament=cup", "PAIRING")
    ann = ann.another(f"http://{HOST}:{server.web}/")
    expect(ann.notice).to_contain_text("In cup you have yet to play bob, who is here now.")
    ann.press("Go there")
    bob.until("TURN")
    bob.send("RESIGN")
    outlook(ann).to_contain_text("ann wins Your place is 1, with 1½ points. The tournament is complete.")
    expect(ann.page.locator("#crosstable tbody tr").first.locator(".results").nth(1)).to_have_text("½1")
    assert_accessible(ann.page)


def test_a_swiss_suits_its_field_or_warns_and_says_why_it_ended(server, visit):
    tab = visit()
    make(tab, "Swiss")
    assert document(server)["swiss"] == "auto"
    server.member("host", "LOGIN").ask("TOURNAMENT NEW long swiss=5 pause=600", "OK")
    ann, bob = (server.member(name) for name in ("ann", "bob"))
    for player in ann, bob:
        player.ask("JOIN tournament=long", "ENTERED")
    tab.page.goto(f"http://{HOST}:{server.web}/#/tournament/long")
    outlook(tab).to_contain_text("2 players so far")
    tab.press("Start")
    tab.press("Start without me")
    expect(tab.page.get_by_role("dialog")).to_contain_text("pairings may run out after stage 1")
    tab.press("Start anyway")
    bob.until("HOLD")
    bob.send("RESIGN")
    outlook(tab).to_contain_text("ann wins It ended early, as no pairing was left for another stage.")
