"""``twistd tictactoe``: its options, and the service that they describe."""

import re
import shutil
from collections.abc import Callable, Sequence
from functools import partial
from ipaddress import ip_address, ip_network
from math import isfinite
from pathlib import Path
from typing import Any, ClassVar

from twisted.application.service import Service
from twisted.python import usage

from tictactoe_tw.console import Unreadable, decoded
from tictactoe_tw.game.openings import OPENINGS
from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.game.settings import BOT_LEVELS, Settings
from tictactoe_tw.game.terms import MAX_ROUNDS
from tictactoe_tw.protocol.kind import Kind
from tictactoe_tw.protocol.text import MAX_CHAT, valid_notice
from tictactoe_tw.rules.rule_sets import RULE_SETS, rule_set
from tictactoe_tw.service.collector import collect_seldom
from tictactoe_tw.service.pidfile import remove_if_stale
from tictactoe_tw.web.origins import read_origin

_DEFAULTS = Settings()

DEFAULT_PORTS = {"port": "3333", "json": "3334", "web": "3380", "android": "off"}
_A_YEAR = 365 * 24 * 3600


def _seconds(text: str, may_be_zero: bool = False) -> float:
    seconds = float(text)
    if not (isfinite(seconds) and 0 <= seconds <= _A_YEAR and (seconds or may_be_zero)):
        raise ValueError
    return seconds


def _count(text: str, most: float = float("inf")) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= most):
        raise ValueError
    return int(text)


def _listener(text: str) -> str:
    if not (int(text) < 65536 if text.isdecimal() else text == "off" or ":" in text):
        raise ValueError
    return text


def _engine(text: str) -> tuple[str, Path]:
    name, _, path = text.partition("=")
    # A level is stored where another player's kind is.
    taken = {*BOT_LEVELS, *RULE_SETS, *(kind.value for kind in Kind), *OPENINGS}
    if not (re.fullmatch(r"[A-Za-z][\w.-]{0,19}", name, re.ASCII) and path) or name.lower() in taken:
        raise ValueError
    return name, Path(shutil.which(path) or path).expanduser().absolute()


def _origin(text: str) -> str:
    if origin := read_origin(text):
        return origin
    raise ValueError


_POSITIVE_SECONDS = _seconds, "a number of seconds above 0"
_SECONDS = partial(_seconds, may_be_zero=True), "a number of seconds, or 0"
_COUNT = _count, "a whole number above 0"
_LISTENER = _listener, "a port number, an endpoint string such as tcp6:3333, or off"
_SWITCH = {"on": True, "off": False}.__getitem__, "on or off"
_CHECKS: dict[str, tuple[Callable[[str], object], str]] = {
    "port": _LISTENER,
    "json": _LISTENER,
    "web": _LISTENER,
    "android": _LISTENER,
    "interface": (lambda text: str(ip_address(text.replace("localhost", "127.0.0.1"))), "an IP address, like 0.0.0.0"),
    "rules": (lambda text: rule_set(text).name, f"one of {', '.join(RULE_SETS)}"),
    "move-time": _POSITIVE_SECONDS,
    "again-time": _POSITIVE_SECONDS,
    "grace": _SECONDS,
    "restart-grace": _SECONDS,
    "json-rounds": (partial(_count, most=MAX_ROUNDS), f"a whole number from 1 to {MAX_ROUNDS}"),
    "max-games": _COUNT,
    "max-connections": _COUNT,
    "max-per-address": _COUNT,
    "motd": (lambda text: valid_notice(decoded("--motd", text)), f"1 to {MAX_CHAT} characters"),
    "registration": ({"open": True, "closed": False}.__getitem__, "open or closed"),
    "guests": _SWITCH,
    "chat": _SWITCH,
    "engine": (_engine, "NAME=PATH, with a name of letters and digits that is no level's or rule set's"),
    "origin": (_origin, "an origin, like https://games.example.org"),
    "trusted-proxy": (partial(ip_network, strict=False), "an IP address or a network, like 10.0.0.0/8"),
}


def _repeatable(name: str, description: str) -> Callable[["Options", str], None]:
    def add(self: "Options", value: str) -> None:
        self[name].append(value)

    add.__doc__ = f"{description} Repeatable."
    return add


class Options(usage.Options):
    synopsis = "[options]"
    longdesc = "A listener is a port number, a Twisted endpoint string or off. Times may have fractions."
    optParameters: ClassVar[list[list[Any]]] = [
        ["interface", None, "127.0.0.1", "Where a bare port number listens; 0.0.0.0 opens it to the network."],
        ["db", None, None, "An SQLite path, a postgresql:// URL or memory. [default: $TICTACTOE_DB or tictactoe.db]"],
        ["rules", None, _DEFAULTS.rules, "The rule set that JOIN, BOT and TOP mean when they name none."],
        ["move-time", None, None, "Seconds a move. [default: 10 for tictactoe, else 60]"],
        ["again-time", None, _DEFAULTS.again_time, "Seconds to answer the rematch question."],
        ["grace", None, _DEFAULTS.grace, "Seconds that a player may be away from a game. Moves earn them back."],
        ["restart-grace", None, _DEFAULTS.restart_grace, "Seconds for players to return after the server was down."],
        ["json-rounds", None, 3, "Rounds in a LAN JSON game."],
        ["max-games", None, None, "Games at once; 1 is a single table. [default: no limit]"],
        ["max-connections", None, None, "Connections at once. [default: what the descriptor limit allows]"],
        ["max-per-address", None, 256, "Connections from one address, loopback excepted."],
        ["motd", None, None, "A notice for everyone who connects."],
        ["registration", None, "open", "closed lets only the operator make accounts."],
        ["guests", None, "on", "off lets only accounts play. Watching and records stay public."],
        ["chat", None, "on", "off lets nobody chat."],
        ["cluster", None, None, "A redis:// URL. Nodes that share it and a PostgreSQL --db act as one server."],
    ]
    optFlags: ClassVar[list[list[Any]]] = [
        ["open-accounts", None, "Let HTTP clients make and use accounts that have no password."],
        ["open-metrics", None, "Serve /metrics to every address, not only to loopback."],
    ]
    opt_port = _repeatable("port", "Listener for the text protocol. [default: 3333]")
    opt_json = _repeatable("json", "Listener for the LAN JSON dialect. [default: 3334]")
    opt_web = _repeatable("web", "Listener for the page, the HTTP API and WebSockets. [default: 3380]")
    opt_android = _repeatable("android", "Listener for the Android tic-tac-toe app, which needs 8888. [default: off]")
    opt_engine = _repeatable("engine", "NAME=PATH of a Gomocup engine, to be a further level of BOT.")
    opt_origin = _repeatable("origin", "A further web origin to accept.")
    opt_trusted_proxy = _repeatable("trusted-proxy", "The address of a proxy whose X-Forwarded-For is believed.")

    def __init__(self) -> None:
        super().__init__()
        self.update({name: [] for name in (*DEFAULT_PORTS, "engine", "origin", "trusted-proxy")})

    def parseOptions(self, options: Sequence[str] | None = None) -> None:
        try:
            super().parseOptions(options)
        except usage.UsageError as error:  # twistd would bury this under two screens of help.
            raise SystemExit(f"tictactoe: {error}. See --help.") from None

    def parseArgs(self, *words: str) -> None:
        if words:
            raise usage.UsageError("there is a word that belongs to no option")

    def postOptions(self) -> None:
        for name, (convert, expected) in _CHECKS.items():
            value = self[name]
            try:
                if value is not None:
                    self[name] = [convert(item) for item in value] if isinstance(value, list) else convert(str(value))
            except (ValueError, KeyError, Refused, Unreadable):
                raise usage.UsageError(f"--{name} takes {expected}") from None
        for name, default in DEFAULT_PORTS.items():
            self[name] = [listener for listener in self[name] or [default] if listener != "off"]
        if not any(self[name] for name in DEFAULT_PORTS):
            raise usage.UsageError("--port, --json and --web are all off, so nobody could play")
        if pidfile := self.of_twistd("pidfile"):  # twistd looks at it next.
            remove_if_stale(Path(pidfile))

    def of_twistd(self, name: str) -> Any:
        """One of twistd's own options. None if it has no such option, or if these were parsed without twistd."""
        return self.parent.get(name) if self.parent else None


def makeService(options: Options) -> Service:
    collect_seldom()
    # These imports are late because twistd loads this module for --help too, and must choose its reactor before anyone
    # imports it.
    from twisted.internet import reactor

    from tictactoe_tw.service.assembly import make_service

    return make_service(reactor, options, changes_user=bool(options.of_twistd("uid")))
