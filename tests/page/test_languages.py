"""The page in each language on the narrowest phone, with no English left on it."""

import re

import pytest
from playwright.sync_api import expect

from tests.page.test_phone import is_whole
from tests.support.browser import Tab, await_visible
from tests.support.lines import PASSWORD, X_MAKES_FIVE, X_WINS
from tests.support.real import HOST
from tictactoe_tw.web.languages import languages

NARROW = {"viewport": {"width": 320, "height": 568}}
# The names have no Latin letters, so whatever has some is the page's own text.
ME, FRIEND, CUP = "민수", "さくら", "春季杯"
NOT_ENGLISH = re.compile(r"guest-\d+|--interface|Swap2|CSV|SGF|QR|Elo")
SPOKEN = "said of a point by a screen reader"
WORDS_ON_SHOW = """() => {
    const texts = [document.title];
    for (const node of document.body.querySelectorAll(":not(code, option)")) {
        if (!node.getClientRects().length) continue;
        for (const child of node.childNodes) if (child instanceof Text) texts.push(child.data);
        for (const name of ["aria-label", "title", "placeholder", "alt"]) texts.push(node.getAttribute(name));
        if (node.id !== "language") texts.push(...[...(node.options ?? [])].map((option) => option.text));
    }
    return texts.filter(Boolean);
}"""


class ForeignTab(Tab):
    """Finds things by the translation of their English."""

    def __init__(self, page, language):
        super().__init__(page)
        self.language = language

    def words(self, english, context=None, **places):
        return self.language.translations[f"{context}\x04{english}" if context else english].format(**places)

    def button(self, name):
        return self.page.get_by_role("button", name=self.words(name), exact=True)

    def cell(self, row, column):
        point = self.words("row {row}, column {column}", row=row, column=column)
        return self.cell_named(re.compile(f"^{re.escape(point)}(?!\\d)"), row)

    def says(self, english, context=None, **places):
        """Waits for this message, and then checks the whole screen."""
        await_visible(self.page.get_by_text(self.words(english, context, **places)).filter(visible=True).first)
        self.is_translated()

    def is_translated(self):
        assert english_on(self.page) == []
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def submit_login(self, button, password):
        form = self.page.locator("#login-form")
        form.locator("[name=user]").fill(ME)
        form.locator("[name=password]").fill(password)
        form.get_by_role("button", name=self.words(button), exact=True).click()


def english_on(page):
    """A brace is a place that was left unfilled."""
    return [text for text in page.evaluate(WORDS_ON_SHOW) if re.search(r"[A-Za-z]{2}|\{", NOT_ENGLISH.sub("", text))]


def play_and_review(tab, friend):
    tab.says("Fancy a game?")
    tab.page.locator("#account-button").click()
    tab.submit_login("Register", "short")
    tab.says("Choose a password of 8 to 128 characters.")
    tab.submit_login("Register", PASSWORD)
    expect(tab.page.locator("#account-button")).to_have_text(ME)

    friend.ask("JOIN omok", "WAIT")
    tab.page.get_by_role("button", name=tab.words("Play {name}", name=FRIEND)).click()
    friend.until("TURN")
    tab.play(friend, X_MAKES_FIVE[:5], first=False)
    friend.send("DRAW")
    expect(tab.offer).to_be_visible()
    tab.is_translated()
    tab.play(friend, X_MAKES_FIVE[5:])
    tab.says("You lose")

    tab.page.locator("#review").click()
    expect(tab.button("Show the answer")).to_be_visible()
    tab.is_translated()
    tab.cell(1, 11).click()
    expect(tab.page.get_by_role("gridcell", name=tab.words("winning line", SPOKEN))).to_have_count(5)
    tab.is_translated()
    tab.press("Show the answer")
    tab.says("Try again")
    friend.ask("AGAIN n", "BYE")


def play_a_tournament(tab, friend):
    tab.page.locator("nav [href='#/tournaments']").click()
    tab.page.get_by_text(tab.words("Hold a tournament"), exact=True).click()
    tab.page.locator("#tournaments [name=title]").fill(CUP * 20)
    tab.press("Make it")
    expect(tab.page.locator("#tournament-error")).not_to_be_empty()
    tab.is_translated()
    friend.ask(f"TOURNAMENT NEW {CUP} pause=0", "OK")
    friend.ask(f"JOIN tournament={CUP}", "ENTERED")
    tab.page.evaluate("(name) => { location.hash = `#/tournament/${name}` }", CUP)
    tab.says("Take part")
    tab.press("Take part")
    tab.says("Withdraw")

    friend.ask(f"TOURNAMENT START {CUP}", "OK")
    friend.until("TURN", "HOLD")
    is_first = friend.keyword == "HOLD"
    tab.play(friend, X_WINS, first=is_first)
    tab.says("You win!" if is_first else "You lose")
    tab.says("Crosstable as CSV")


@pytest.mark.parametrize(("locale", "tag"), [("ko-KR", "ko"), ("ja-JP", "ja"), ("zh-CN", "zh-Hans")])
def test_from_the_first_visit_through_a_game_its_review_and_a_tournament(server, visit, locale, tag):
    tab = ForeignTab(visit(locale=locale, **NARROW).page, languages()[tag])
    expect(tab.page.locator("html")).to_have_attribute("lang", tag)
    play_and_review(tab, server.member(FRIEND))
    play_a_tournament(tab, server.member(FRIEND, "LOGIN"))

    tab.page.locator("nav [href='#/leaders']").click()
    tab.says("Leaderboard")
    tab.page.get_by_role("link", name=FRIEND).first.click()
    expect(tab.page.locator("#player [href*='replay']")).to_have_count(2)
    tab.is_translated()

    tab.page.set_viewport_size({"width": 1280, "height": 720})
    tab.page.goto(f"http://{HOST}:{server.web}/projector#{CUP}")
    expect(tab.page.locator("#places")).to_contain_text(ME)
    tab.is_translated()


@pytest.mark.parametrize("tag", ["ko", "ja", "zh-Hans"])
def test_the_fullest_row_of_buttons_fits_with_an_unread_message(server, visit, tag):
    friend, tab = server.guest(), ForeignTab(visit(locale=tag, **NARROW).page, languages()[tag])
    friend.ask("JOIN omok rounds=3", "WAIT")
    tab.page.locator("nav [href='#/live']").click()
    tab.page.locator("#live-open-list button").click()
    friend.until("TURN")
    tab.play(friend, X_MAKES_FIVE[:2], first=False)
    tab.page.evaluate("scrollTo(0, 0)")  # Playwright scrolls when it retries a click, and chat in sight is read.
    expect(tab.page.locator("#chat-form")).not_to_be_in_viewport(ratio=0.5)
    friend.send("SAY 1")
    expect(tab.page.locator("#unread")).to_have_text("1")
    buttons = tab.page.locator(".slots > :visible")
    expect(buttons).to_have_count(5)
    assert [button.inner_text() for button in buttons.all() if not is_whole(button)] == []
    tab.is_translated()


def test_a_notice_with_a_button_leaves_its_text_most_of_the_width(server, visit):
    friend, tab = server.member(FRIEND), ForeignTab(visit(locale="ja", **NARROW).page, languages()["ja"])
    friend.ask(f"TOURNAMENT NEW {CUP}", "OK")
    tab.page.evaluate("(name) => { location.hash = `#/tournament/${name}` }", CUP)
    tab.press("Take part")
    tab.submit_login("Register", PASSWORD)
    tab.says("Withdraw")
    tab.page.locator("nav [href='#/']").click()
    tab.press("Play now")
    tab.says("Play anyway")
    assert tab.page.locator("#notice-text").bounding_box()["width"] > NARROW["viewport"]["width"] / 2


def test_the_switch_overrides_the_browser_and_a_game_goes_on_in_the_new_language(server, visit):
    telnet, tab = server.guest(), visit(locale="en-GB")
    tab.host(telnet)
    tab.move(4, 4)
    telnet.until("TURN")
    assert english_on(tab.page)
    tab.follow("Leaders")
    tab.page.get_by_label("Language").select_option(label="한국어")
    korean = ForeignTab(tab.page, languages()["ko"])
    korean.says("Resign")
    assert "language" not in tab.page.url
    telnet.send("MOVE 9 1")
    korean.move(5, 5)
    assert [telnet.until("MOVED") for _ in range(2)][-1] == ["x", "5", "5"]

    expect(tab.another().page.locator("html")).to_have_attribute("lang", "ko")


def test_a_malformed_tag_in_the_browsers_list_does_not_stop_the_page(visit):
    page = visit().page
    page.add_init_script("Object.defineProperty(navigator, 'languages', { value: ['en-US@posix'] })")
    page.reload()
    expect(page.get_by_text("Fancy a game?")).to_be_visible()


def test_a_count_that_is_a_fraction_is_translated_too(visit):
    english = "You get {count} minute, plus {increment} s a move."
    script = """async (english) => {
        const { ngettext } = await import("/static/lib/words.js");
        return ngettext(english, english, 0.5, { increment: 2 });
    }"""
    [korean] = languages()["ko"].translations[english]
    assert visit(locale="ko-KR").page.evaluate(script, english) == korean.format(count=0.5, increment=2)
