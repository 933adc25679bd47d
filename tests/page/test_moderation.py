"""Reporting a player, and the Moderate view."""

from playwright.sync_api import expect

from tests.page.test_identity import ALL_BUT_PUBLIC_LISTS, STORED
from tests.support.accessibility import check_with_axe
from tests.support.browser import PHONE
from tests.support.real import pair

MARKUP = "<img src=x onerror=alert(1)> - REPORTED 9 ann: <b>hi</b>"
LONG_LINE = " ".join(["turnip"] * 42)


def reports(tab):
    return tab.page.locator("#report-list li")


def dialog(tab):
    return tab.page.get_by_role("dialog")


def send_report(tab, reason):
    tab.page.get_by_label("What happened?").fill(reason)
    tab.press("Send report")


def moderator_at(tab, tictactoe):
    tab.register("teacher")
    tictactoe("admin", "moderator", "teacher")
    tab.press("teacher")
    tab.press("Close")
    tab.follow("Moderate")
    return tab


def manage(tab, name):
    tab.page.get_by_label("Any player, by name").fill(name)
    tab.press("Manage")


def take(tab, *buttons, outcome):
    for button in buttons:
        tab.press(button)
    expect(dialog(tab)).to_contain_text(outcome)


def test_a_pupil_reports_and_a_teacher_deals_with_it_from_a_phone(server, visit, relay, tictactoe):
    rude, ann = server.member("rude"), visit(relay.url, **PHONE)
    ann.register("ann")
    ann.host(rude)
    for text in MARKUP, LONG_LINE:
        rude.ask(f"SAY {text}", "CHAT")
    ann.say("stop it")
    assert rude.until("CHAT") == ["ann"]
    ann.press("Report rude")
    send_report(ann, "w" * 301)
    expect(dialog(ann)).to_contain_text("That is too long.")
    check_with_axe(ann.page)
    relay.stall()
    send_report(ann, MARKUP)
    expect(ann.notice).to_contain_text("Sending your report about rude")
    relay.resume()
    expect(ann.notice).to_contain_text("You have reported rude.")
    expect(ann.page.get_by_role("link", name="Moderate")).to_be_hidden()

    teacher = moderator_at(visit(**PHONE), tictactoe)
    expect(reports(teacher).last.locator("p")).to_have_text(
        [MARKUP, f"rude {MARKUP}", f"rude {LONG_LINE}", "ann stop it"]
    )
    expect(teacher.page.locator("#moderate img")).to_have_count(0)
    assert teacher.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    check_with_axe(teacher.page)
    teacher.button("Manage rude").last.click()
    take(teacher, "Mute", outcome="rude is muted for an hour.")
    assert rude.ask("SAY again", "ERR") == ["muted"]
    take(teacher, "Unmute", outcome="rude is no longer muted.")
    take(teacher, "Unmute", outcome="rude is not muted.")
    teacher.page.get_by_label("A mute or ban lasts").select_option("until it is lifted")
    take(teacher, "Ban", "Cancel", "Unban", outcome="rude is not banned.")
    rude.ask("RESIGN", "AGAIN")
    take(teacher, "Ban", "Yes, ban", outcome="rude is banned until it is lifted.")
    assert rude.until("BYE") == ["banned"]
    take(teacher, "Unban", outcome="rude is no longer banned.")
    teacher.press("Close")

    expect(ann.page.get_by_text("The table has closed")).to_be_visible()
    ann.press("Report rude")
    send_report(ann, "")
    expect(ann.notice).to_contain_text("You have reported rude.")
    teacher.press("Refresh")
    expect(reports(teacher).first).to_contain_text("No reason was given.")
    expect(reports(teacher).first).to_contain_text("stop it")

    nameless, other = server.guest(), server.guest()
    pair(nameless, other)
    teacher.press("Who is here")
    teacher.press(f"Manage {nameless.name}")
    expect(teacher.button("Ban")).to_be_disabled()
    expect(teacher.page.locator("#measure-length option:enabled")).to_have_text(["for an hour", "for a day"])
    take(teacher, "Kick", "Yes, kick", outcome="has been disconnected.")
    assert nameless.until("BYE") == ["kicked"]
    teacher.press("Close")

    manage(teacher, "ann hours=1")
    expect(teacher.page.get_by_text("It is one word.")).to_be_visible()
    for name, outcome in ("nobody", "No account is named nobody"), ("teacher", "teacher is a moderator."):
        manage(teacher, name)
        take(teacher, "Mute", outcome=outcome)
        teacher.press("Close")
    manage(teacher, "ANN")
    take(teacher, "New password", "Yes, make one", outcome="shown only this once")
    check_with_axe(teacher.page)
    password = teacher.page.locator("#new-password").inner_text()
    teacher.press("Close")
    expect(teacher.page.locator("#new-password")).to_be_empty()
    expect(ann.button("Log in")).to_be_visible()
    ann.log_in("ann", password=password)
    expect(ann.button("ann")).to_be_visible()


def test_the_view_empties_in_every_tab_with_the_role_and_at_a_logout(server, visit, tictactoe):
    server.member("pupil_1")
    tom = server.member("tom")
    for number in range(7):
        tom.ask(f"REPORT pupil_1 secret {number}", "OK")
    first = moderator_at(visit(), tictactoe)
    second = first.another(first.page.url)
    second.press("Older reports")
    expect(reports(second)).to_contain_text([f"secret {number}" for number in reversed(range(7))])
    expect(second.button("Older reports")).to_be_hidden()

    def show_a_password():
        expect(reports(first)).to_have_count(5)
        manage(second, "pupil_1")
        take(second, "New password", "Yes, make one", outcome="shown only this once")
        return second.page.locator("#new-password").inner_text()

    def check_that_nothing_is_left(password):
        for tab in first, second:
            expect(tab.page.locator("#to-moderate")).to_be_hidden()
            expect(dialog(tab)).to_be_hidden()
            expect(tab.page.locator("#moderate-form input")).to_have_value("")
            left = tab.page.evaluate(ALL_BUT_PUBLIC_LISTS) + tab.page.evaluate(STORED)
            assert [word for word in ("secret", "pupil_1", password) if word in left] == []

    password = show_a_password()
    tictactoe("admin", "moderator", "teacher", "--remove")
    check_that_nothing_is_left(password)
    expect(first.page.get_by_text("This account is not a moderator.")).to_be_visible()

    tictactoe("admin", "moderator", "teacher")
    password = show_a_password()
    first.log_out("teacher")
    check_that_nothing_is_left(password)
    first.page.goto(f"{first.page.url.partition('#')[0]}#/moderate")
    expect(first.page.get_by_text("This is for moderators.")).to_be_visible()
