"""A browser tab, and a network between it and the server that can fail."""

import re
import socket
from contextlib import suppress
from threading import Thread

from playwright.sync_api import expect

from tests.support.lines import PASSWORD
from tests.support.real import HOST


class Tab:
    """A page, handled as a person would: by the names of things."""

    def __init__(self, page):
        self.page = page
        self.status = page.locator("#status")
        self.notice = page.locator("#notice")
        self.pieces = page.get_by_role("gridcell", name=re.compile(", (Black|White|X|O)"))
        self.winning_line = page.get_by_role("gridcell", name="winning line")

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}$"))

    def press(self, name):
        self.button(name).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name).click()

    def cell(self, row, column):
        return self.page.get_by_role("gridcell", name=f"row {row}, column {column},")

    def shows(self, heading):
        expect(self.page.get_by_role("heading", name=heading)).to_be_visible()

    def choose(self, rules, **terms):
        self.page.locator("#rule-sets").get_by_text(rules, exact=True).click()
        if terms:
            self.page.get_by_text("Rounds, clock and rating").click()
        for name, value in terms.items():
            self.page.locator(f"#terms [name={name}]").fill(str(value))

    def host(self, guest, rules="Omok", command="JOIN omok"):
        """Start a game of five in a row, in which whoever waited first is Black."""
        self.choose(rules)
        self.press("Play now")
        self.shows("Looking for an opponent")
        guest.ask(command, "HOLD")

    def await_turn(self):
        expect(self.status).to_have_attribute("data-tone", "turn")

    def move(self, row, column):
        self.await_turn()
        self.cell(row, column).click()

    def play(self, opponent, moves, first=True):
        for index, (row, column) in enumerate(moves):
            if index % 2 != first:
                self.move(row, column)
            else:
                opponent.send(f"MOVE {row} {column}")
            assert opponent.until("MOVED")[1:] == [str(row), str(column)]

    def log_in(self, name, button="Log in", password=PASSWORD):
        dialog = self.page.get_by_role("dialog")
        if not dialog.is_visible():
            self.press("Log in")
        dialog.get_by_label("Name").fill(name)
        dialog.get_by_label("Password").fill(password)
        dialog.get_by_role("button", name=button).click()

    def register(self, name):
        self.log_in(name, "Register")
        expect(self.button(name)).to_be_visible()


class Relay:
    """A way to the web port that can go silent, as a phone's network does, without closing anything."""

    def __init__(self, target):
        self._listener = socket.create_server((HOST, 0))
        self.web = self._listener.getsockname()[1]
        self._sockets, self._silenced = [], []
        Thread(target=self._accept, args=[target], daemon=True).start()

    def go_silent(self):
        self._silenced = list(self._sockets)

    def close(self):
        for each in self._listener, *self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self, target):
        with suppress(OSError):
            while True:
                ends = [self._listener.accept()[0], socket.create_connection((HOST, target))]
                self._sockets += ends
                for direction in ends, ends[::-1]:
                    Thread(target=self._carry, args=direction, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if source not in self._silenced:
                    sink.sendall(data)
            if source not in self._silenced:
                sink.shutdown(socket.SHUT_WR)
