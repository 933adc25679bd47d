"""A browser tab, and a network between it and the server that can fail."""

import re
import socket
from contextlib import suppress
from threading import Event, Thread

from playwright.sync_api import Error, expect

from tests.support.lines import PASSWORD
from tests.support.real import HOST, PATIENCE

LAN_HOST = "lan.test"
"""The browser maps it to loopback, yet treats it as it does a LAN address: as an insecure context."""
PHONE = {"viewport": {"width": 375, "height": 553}, "has_touch": True}

VEIL = """
    window.veil = new CSSStyleSheet();
    veil.replaceSync("html { opacity: 0 }");
    document.adoptedStyleSheets = [veil];
"""
"""A veiled page is laid out and takes taps as ever, but the browser spares itself the pixels, which no test reads."""

# It gives up after the length of the longest shield, so that one that never lifts is left for Playwright to report.
WAIT_OUT_SHIELD = """async (nodes) => {
    const giveUp = performance.now() + 1000;
    while (nodes.some((node) => node.closest(".shielded")) && performance.now() < giveUp)
        await new Promise((resolve) => setTimeout(resolve, 20));
}"""


def click(control):
    """Waits out a shield first. Playwright would get past it too, but it scrolls and repaints for each attempt."""
    with suppress(Error):  # The page may be loading anew.
        control.evaluate_all(WAIT_OUT_SHIELD)
    control.click()


def await_visible(locator):
    """Like ``to_be_visible``, which is dearer, as it describes the whole page each time that it looks in vain."""
    locator.wait_for(timeout=PATIENCE * 1000)


class Tab:
    """A page, handled as a person would: by the names of things."""

    def __init__(self, page):
        self.page = page
        self.status = page.locator("#status")
        self.offer = page.locator("#offer")
        self.remark = page.locator("#remark")
        self.notice = page.locator("#notice")
        self.pieces = page.get_by_role("gridcell", name=re.compile(", (Black|White|X|O)"))
        self.winning_line = page.get_by_role("gridcell", name="winning line")

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}$"))

    def press(self, name):
        click(self.button(name))

    def follow(self, name):
        click(self.page.get_by_role("link", name=name))

    def cell(self, row, column):
        return self.cell_named(f"row {row}, column {column},", row)

    def cell_named(self, name, row):
        """Only its row is searched, since Playwright takes long to work out the name of every cell of a board."""
        return self.page.locator(f"[role=row]:nth-child({row})").get_by_role("gridcell", name=name)

    def shows(self, heading):
        await_visible(self.page.get_by_role("heading", name=heading))

    def choose(self, rules, **terms):
        click(self.page.locator("#rule-sets").get_by_text(rules, exact=True))
        if terms:
            self.page.get_by_text("Rounds, clock and rating").click()
        for name, value in terms.items():
            self.page.locator(f"#terms [name={name}]").fill(str(value))

    def host(self, guest, rules="Omok", command="JOIN omok", **terms):
        """Start a game of five in a row, in which whoever waited first is Black."""
        self.choose(rules, **terms)
        self.press("Play now")
        self.shows("Looking for an opponent")
        guest.ask(command, "HOLD")

    def await_turn(self):
        expect(self.status).to_have_attribute("data-tone", "turn")

    def move(self, row, column):
        self.await_turn()
        click(self.cell(row, column))

    def play(self, opponent, moves, first=True):
        for index, (row, column) in enumerate(moves):
            if index % 2 != first:
                self.move(row, column)
            else:
                opponent.send(f"MOVE {row} {column}")
            assert opponent.until("MOVED")[1:] == [str(row), str(column)]

    def another(self, url=None):
        """A new tab of the same browser."""
        page = self.page.context.new_page()
        page.goto(url or self.page.url.partition("#")[0])
        return Tab(page)

    def invite(self, rules, **terms):
        self.choose(rules, **terms)
        self.press("Invite a friend")
        self.shows("Waiting for your friend")
        link = self.page.get_by_role("textbox", name="Send this link")
        expect(link).to_have_value(re.compile("room"))
        return link.input_value()

    def say(self, text):
        self.page.get_by_label("Message").fill(text)
        self.press("Send")

    def resign(self):
        self.press("Resign")
        self.press("Yes, resign")

    def edit_stream(self, script):
        """From the next load on, pass each message from the server through this JavaScript function of its text."""
        self.page.add_init_script(f"""
            const {{ get }} = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
            Object.defineProperty(MessageEvent.prototype, "data", {{
                get() {{ return this.target instanceof WebSocket ? ({script})(get.call(this)) : get.call(this); }},
            }});
        """)
        self.page.reload()

    def double_tap(self, control):
        control.click(trial=True)
        box = control.bounding_box()
        for _ in range(2):
            self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.page.evaluate("new Promise((resolve) => setTimeout(resolve, 80))")

    def log_out(self, name):
        self.press(name)
        self.press("Log out")
        await_visible(self.button("Log in"))

    def log_in(self, name, button="Log in", password=PASSWORD, is_shared=False):
        dialog = self.page.get_by_role("dialog")
        if not dialog.is_visible():
            self.press("Log in")
        dialog.get_by_label("Name").fill(name)
        dialog.get_by_label("Password").fill(password)
        dialog.get_by_label("Shared computer").set_checked(is_shared)
        click(dialog.get_by_role("button", name=button))

    def register(self, name, is_shared=False):
        self.log_in(name, "Register", is_shared=is_shared)
        await_visible(self.button(name))


class Relay:
    """A way to the web port that can stall, as a phone's network does, without closing or losing anything."""

    def __init__(self, target):
        self._listener = socket.create_server((HOST, 0))
        self.url = f"http://{HOST}:{self._listener.getsockname()[1]}/"
        self._sockets = []
        self._flows = Event()
        self._flows.set()
        Thread(target=self._accept, args=[target], daemon=True).start()

    def stall(self):
        self._flows.clear()

    def resume(self):
        self._flows.set()

    def cut(self):
        """Every open connection ends, and what was held up is lost."""
        sockets, self._sockets = self._sockets, []
        for each in sockets:
            _close(each)

    def close(self):
        _close(self._listener)
        self.cut()
        self.resume()

    def _accept(self, target):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                self._flows.wait()
                ends = [near, socket.create_connection((HOST, target))]
                self._sockets += ends
                for direction in ends, ends[::-1]:
                    Thread(target=self._carry, args=direction, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                self._flows.wait()
                sink.sendall(data)
        self._flows.wait()
        with suppress(OSError):
            sink.shutdown(socket.SHUT_WR)


def _close(each):
    with suppress(OSError):
        each.shutdown(socket.SHUT_RDWR)
    each.close()
