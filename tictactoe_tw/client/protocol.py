"""The text protocol as a client needs it: reading the server's lines, and writing and recognising commands."""

import re
import unicodedata
from typing import NamedTuple

from tictactoe_tw.client.errors import ClientError
from tictactoe_tw.console import narrow

RESULTS = ("WIN", "LOSE", "DRAW", "VOID")
COLOR = re.compile(r"\x1b\[(?:(?:[017]|3[0-7])(?:;|(?=m)))*m")

_ESCAPE_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b]*)")
_JOINERS = "\u200c\u200d"
_BEFORE_PASSWORD = re.compile(
    r"\s*(?:login\s+key=(?!\S*@)|(?:login|register)\s+\S+|unregister|set\s+password)", re.IGNORECASE
)


class Line(NamedTuple):
    """A line that is only for display has no keyword."""

    keyword: str = ""
    fields: tuple[str, ...] = ()
    prose: str = ""
    rings: bool = False

    @classmethod
    def parse(cls, data: bytes) -> "Line":
        """Nothing that could steer a terminal is kept, except the colours of a display line."""
        text = data.decode(errors="replace")
        if text.startswith(" "):
            pieces = re.split(f"({COLOR.pattern})", text)
            prose = "".join(piece if COLOR.fullmatch(piece) else printable(piece) for piece in pieces)
            return cls(prose=prose, rings=text.startswith("  \a"))
        head, _, prose = printable(text).partition(" - ")
        keyword, *fields = head.split() or [""]
        return cls(keyword, tuple(fields), prose)

    def field(self, index: int) -> str:
        return self.fields[index] if index < len(self.fields) else ""

    def option(self, key: str) -> str | None:
        """The value of a trailing field such as ``clock=5+3``."""
        return next((field.partition("=")[2] for field in self.fields if field.startswith(f"{key}=")), None)


def printable(text: str) -> str:
    """Emoji and some scripts need the joiners."""
    text = _ESCAPE_SEQUENCE.sub("", text)
    return "".join(char for char in text if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf"))


def point_of(lettered: str) -> tuple[int, int]:
    """``h8`` is column 8 of row 8."""
    return int(lettered[1:]), ord(lettered[0]) - ord("a") + 1


def game_clock(game: Line) -> tuple[float, float] | None:
    """The starting time and the increment that a ``GAME`` line gives, in seconds."""
    clock = re.fullmatch(r"([\d.]+)\+([\d.]+)", game.option("clock") or "")
    return (float(clock[1]) * 60, float(clock[2])) if clock else None


def join_command(rules: str | None, rated: bool, bot: str | None, **terms: object) -> str:
    if bot and (terms.get("room") or terms.get("tournament")):
        raise ClientError("The built-in bot does not play in rooms or tournaments. Ask for one or the other.")
    terms["rated"] = None if rated or bot else "no"
    words = [rules, bot, *(f"{key}={value}" for key, value in terms.items() if value is not None)]
    return " ".join(["BOT" if bot else "JOIN", *(_one_word(word) for word in words if word)])


def account_command(verb: str, name: str, password: str) -> str:
    if not password.strip() or len(password.strip().splitlines()) > 1:
        raise ClientError("A password is one line of 8 to 128 characters.")
    return f"{verb} {_one_word(name)} {password.strip()}"


def password_start(command: str) -> int | None:
    """If the command takes a password or a key, the place from which the rest of the line is that secret."""
    match = _BEFORE_PASSWORD.match(narrow(command))
    return match.end() if match else None


def _one_word(text: str) -> str:
    if text.split() != [text]:
        raise ClientError(f"{text!r} must be one word, with no spaces.")
    return text
