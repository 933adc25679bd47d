"""Everything a peer can ask for. A dialect makes these from bytes."""

from dataclasses import dataclass, field

from tictactoe_tw.core.events import Event
from tictactoe_tw.core.terms import Wish


class Command:
    __slots__ = ()


class TableCommand(Command):
    """For the table to answer, when the player sits at one."""

    __slots__ = ()


@dataclass(slots=True)
class Move(TableCommand):
    row: int
    column: int


@dataclass(slots=True)
class Resign(TableCommand):
    pass


@dataclass(slots=True)
class Again(TableCommand):
    agrees: bool


@dataclass(slots=True)
class Say(TableCommand):
    text: str


@dataclass(slots=True)
class ShowBoard(TableCommand):
    pass


@dataclass(slots=True)
class Quit(TableCommand):
    pass


@dataclass(slots=True)
class Join(Command):
    wish: Wish
    bot_level: str | None = None


@dataclass(slots=True)
class Leave(Command):
    pass


@dataclass(slots=True)
class ListGames(Command):
    pass


@dataclass(slots=True)
class Watch(Command):
    name_or_id: str


@dataclass(slots=True)
class Resume(Command):
    token: str = field(repr=False)


@dataclass(slots=True)
class Register(Command):
    name: str
    password: str = field(repr=False)


@dataclass(slots=True)
class Login(Command):
    name: str
    password: str = field(repr=False)


@dataclass(slots=True)
class Unregister(Command):
    password: str = field(repr=False)


@dataclass(slots=True)
class ChangeAccount(Command):
    key: str
    value: str = field(repr=False)


@dataclass(slots=True)
class Stay(Command):
    on: bool


@dataclass(slots=True)
class Who(Command):
    name: str | None


@dataclass(slots=True)
class Top(Command):
    rules: str | None
    school: str | None


@dataclass(slots=True)
class History(Command):
    name: str | None


@dataclass(slots=True)
class Reply(Command):
    """An answer that the dialect knows by itself. It goes through the player only to keep its place in line."""

    event: Event


@dataclass(slots=True)
class EndOfInput(Command):
    pass
