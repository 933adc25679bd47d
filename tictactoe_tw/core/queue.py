"""Who is waiting for a game, and who is next."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass

from tictactoe_tw.core.commands import TableCommand
from tictactoe_tw.core.events import Refused
from tictactoe_tw.core.player import Activity, Departure, Player
from tictactoe_tw.core.terms import Terms, Wish
from tictactoe_tw.core.text import fold


@dataclass(eq=False, slots=True)
class Ticket:
    """A player's place in the queue."""

    number: int
    player: Player
    terms: Terms
    room: str | None
    bot_level: str | None
    withdraw: Callable[[Ticket], None]
    is_busy: bool = False

    activity = Activity.WAITING

    @property
    def line(self) -> Hashable:
        """Tickets in the same line are paired with each other. One for a bot has a line to itself."""
        return self.number if self.bot_level else (fold(self.room), self.terms) if self.room else self.terms

    def handle(self, command: TableCommand) -> bool:
        return False

    def vacate(self, departure: Departure) -> None:
        self.withdraw(self)


def join_on_hosts_terms(wish: Wish, terms: Terms) -> Terms:
    if wish.over(terms) != terms:
        raise Refused("state", "That room plays on other terms. Type only JOIN room=NAME.")
    return terms


class Queue:
    def __init__(self) -> None:
        self._lines: dict[Hashable, list[Ticket]] = {}
        self._hosts: dict[str, Ticket] = {}
        self._ready: set[Hashable] = set()
        """The lines that could start a game. There are any only while every table is taken."""

    @property
    def has_pair(self) -> bool:
        return bool(self._ready)

    def add(self, ticket: Ticket) -> None:
        self._lines.setdefault(ticket.line, []).append(ticket)
        self._review(ticket)

    def remove(self, ticket: Ticket) -> None:
        self._lines[ticket.line].remove(ticket)
        self._review(ticket)

    def take_pair(self) -> list[Ticket]:
        """The two who have been a pair longest, in joining order, or one who asked for a bot."""
        pair = min((self._lines[line][:2] for line in self._ready), key=lambda pair: pair[-1].number)
        for ticket in pair:
            self.remove(ticket)
        return pair

    def host_of(self, room: str) -> Ticket | None:
        return self._hosts.get(fold(room))

    def unpaired(self) -> Iterator[Ticket]:
        """Those whom anyone may join."""
        return (line[-1] for key, line in self._lines.items() if isinstance(key, Terms) and len(line) % 2)

    def _review(self, changed: Ticket) -> None:
        key = changed.line
        line = self._lines[key]
        if changed.room and len(line) % 2:
            self._hosts[fold(changed.room)] = line[-1]
        elif changed.room and (host := self.host_of(changed.room)) and host.line == key:
            del self._hosts[fold(changed.room)]
        if len(line) > 1 or (line and line[0].bot_level):
            self._ready.add(key)
        else:
            self._ready.discard(key)
        if not line:
            del self._lines[key]
