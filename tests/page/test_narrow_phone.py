"""On the narrowest phone, nothing hides the game, and a player whose game is interrupted is told what to do."""

from playwright.sync_api import expect

from tests.support.lines import PASSWORD
from tests.support.real import HOST, eventually, pair

NARROW = {"viewport": {"width": 320, "height": 568}, "has_touch": True}
CUP = "winter_club_championship"


def is_above(upper, lower):
    upper, lower = upper.bounding_box(), lower.bounding_box()
    return upper["y"] + upper["height"] <= lower["y"]


def is_unclipped(locator):
    return locator.evaluate("""(node) => {
        const range = new Range();
        range.selectNodeContents(node);
        const [text, room] = [range, node.parentElement].map((each) => each.getBoundingClientRect());
        return text.right <= room.right && text.bottom <= room.bottom + 1;
    }""")


def seated(server, visit):
    tom, tab = server.member("tom"), visit(**NARROW)
    tab.register("ann")
    tab.host(tom)
    tab.await_turn()
    return tom, tab


def test_terms_a_report_and_a_reminder_leave_the_game_in_sight(server, visit):
    tom, tab = seated(server, visit)
    page, players = tab.page, tab.page.locator("#players")
    tab.press("Report tom")
    tab.press("Send report")
    expect(tab.notice).to_contain_text("You have reported tom.")
    assert is_above(tab.notice, players)

    # She enters while tom is still at their table, where he could ask for a rematch for ever.
    tom.send("SET stay on")
    tom.ask("RESIGN", "AGAIN")
    expect(tab.status).to_contain_text("You win!")
    host = server.member("host")
    host.ask(f"TOURNAMENT NEW {CUP} standard opening=swap2 clock=10+10 rounds=3", "OK")
    page.goto(f"http://{HOST}:{server.web}/#/tournament/{CUP}")
    tab.press("Take part")
    expect(page.locator("#outlook")).to_contain_text("You are in")
    watched, _ = pair(server.guest(), server.guest(), "omok")
    page.goto(f"http://{HOST}:{server.web}/#/watch/{watched.last['GAME'][0]}")
    expect(tab.status).to_contain_text("Black to move")
    page.evaluate("new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))")
    assert is_above(page.get_by_role("link", name="All games"), page.locator("#game-banner"))

    tab.follow("Play")
    page.get_by_label("Message").scroll_into_view_if_needed()
    host.ask(f"JOIN tournament={CUP} opening=swap2", "ENTERED")
    host.send(f"TOURNAMENT START {CUP}")
    terms = page.locator("#table-terms")
    expect(terms).to_have_text(f"{CUP} · Rated · Round 1 of 3 · 10 min + 10 s · Swap2")
    for part in terms, players, tab.button("Resign"):
        expect(part).to_be_in_viewport(ratio=1)
    assert is_unclipped(terms)


def test_a_kick_offers_the_way_back_and_a_ban_says_what_is_banned(server, visit, tictactoe):
    tom, tab = seated(server, visit)
    tab.play(tom, [(6, 6), (1, 1)])
    tictactoe("admin", "kick", "ann")
    expect(tab.notice).to_contain_text("closed your connection. Your game is still on.")
    tab.press("Go back")
    expect(tab.pieces).to_have_count(2)
    tictactoe("admin", "ban", "ann")
    expect(tab.notice).to_contain_text("This account is banned.")
    expect(tab.button("Log in")).to_be_visible()
    tictactoe("admin", "ban", HOST)
    expect(tab.page.get_by_text("You are banned from this server.")).to_be_visible()
    tictactoe("admin", "unban", HOST)
    eventually(lambda: server.request("GET", "/").status == 200)
    tab.press("Play now")
    tab.shows("Looking for an opponent")


def test_the_accounts_forms_mind_a_game_in_another_tab(server, visit):
    _, playing = seated(server, visit)
    tab = playing.another()
    dialog = tab.page.get_by_role("dialog")
    tab.press("ann")
    dialog.get_by_text("Delete account").click()
    expect(dialog).to_contain_text("you lose your game in another tab")
    expect(dialog).to_contain_text("If you delete it now, you lose the game")
    dialog.get_by_label("Your password").fill("not the password")
    tab.press("Delete it for good")
    expect(dialog).to_contain_text("That is not your current password.")
    dialog.get_by_text("Change password").click()
    dialog.get_by_label("Current password").fill(PASSWORD)
    dialog.get_by_label("New password").fill("a new password")
    tab.press("Change it")
    expect(dialog).to_contain_text("Finish your game first.")


def test_nobody_is_told_to_register_where_that_is_closed(serve, visit):
    closed = serve("--registration", "closed", "--db", "closed.db")
    tab = visit(f"http://{HOST}:{closed.web}/", **NARROW)
    tab.log_in("ann")
    expect(tab.page.get_by_text("Check it, or ask the operator.")).to_be_in_viewport()
    assert "register" not in tab.page.get_by_role("dialog").inner_text().lower()
