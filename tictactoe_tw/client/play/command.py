"""``tictactoe play``."""

import io
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import closing
from ipaddress import ip_address
from itertools import count
from time import monotonic

from tictactoe_tw.client.arguments import (
    ADDRESS_HELP,
    add_shared_flags,
    joining,
    log_in,
    read_line,
    require_account,
    tls_context,
)
from tictactoe_tw.client.connection import DEFAULT_ADDRESS, split_address
from tictactoe_tw.client.game_view import GameView, follow
from tictactoe_tw.client.play.keyboard import Keyboard, Pipe
from tictactoe_tw.client.play.saving import remember_game
from tictactoe_tw.client.protocol import RESULTS, challenge_command
from tictactoe_tw.client.session import Parted, Session, Status
from tictactoe_tw.console import decoded, narrow
from tictactoe_tw.errors import ClientError, exit_status
from tictactoe_tw.protocol.lines import Line
from tictactoe_tw.protocol.prose import readable

_PIPED_FIELDS = {"PLAYER": 6, "PAST": 5}
"""How many fields of each row go to a pipe. Scripts expect these rows as release 1.0 printed them."""


def main(argv: list[str]) -> int:
    parser = ArgumentParser(prog="tictactoe play", description="Play in this terminal. Type HELP once you are in.")
    parser.add_argument("address", nargs="?", default=DEFAULT_ADDRESS, help=ADDRESS_HELP)
    watching = "follow a game, room=NAME or tournament=NAME; with no name, list the games"
    parser.add_argument("--watch", nargs="?", const="", metavar="NAME-OR-ID", help=watching)
    parser.add_argument("--challenge", metavar="NAME", help="ask someone who is on the server for a game")
    parser.add_argument("--plain", action="store_true", help="lines in place of a game screen, as for a screen reader")
    parser.add_argument("--ssh", action="store_true", help="for sshd's ForceCommand; see the manual's hosting page")
    add_shared_flags(parser)
    return reporting(_play, parser.parse_args(argv))


def reporting(work: Callable[[Namespace], None], flags: Namespace) -> int:
    """Runs ``work`` and returns the exit status. To a person the server's goodbye is no failure, so it is printed."""

    def until_parted(flags: Namespace) -> None:
        try:
            work(flags)
        except Parted as farewell:
            print(farewell)

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # One ? for each character keeps a table's columns aligned.
    return exit_status(until_parted, flags)


def has_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def has_a_screen() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")


def _purpose(flags: Namespace) -> tuple[str, str]:
    """Returns what the player has come to do, both in words and as a command."""
    if flags.challenge is not None:
        for other in "bot", "room", "tournament", "watch":
            if getattr(flags, other) is not None:
                raise ClientError(f"--challenge does not go with --{other}. Ask for one or the other.")
        name = decoded("--challenge", flags.challenge)
        return f"Challenge {name} to a game", challenge_command(name, joining(flags))
    if flags.watch is not None:
        return "Watch a game", f"WATCH {decoded('--watch', flags.watch)}" if flags.watch else "LIST"
    return "Join a tournament" if flags.tournament else "Start a game", joining(flags)


def _play(flags: Namespace) -> None:
    # Mistakes in the flags come out before the question, not after it.
    split_address(flags.address)
    tls, header = tls_context(flags), _proxy_header() if flags.ssh else ""
    what, opening = _purpose(flags)
    if not (flags.ssh or _agrees(f"{what} on {flags.address}?")):
        return
    keyboard: Keyboard = Pipe()
    screen = None
    if sys.stdin.isatty():
        # These take longer to import than all the rest, and a pipe needs neither.
        from tictactoe_tw.client.play.screen.app import GameScreen
        from tictactoe_tw.client.play.terminal import LineClient

        screen = GameScreen(has_colour(), may_save=not flags.ssh) if has_a_screen() and not flags.plain else None
        keyboard = screen or LineClient()
    game: GameView | None = None

    def hear(line: Line) -> None:
        nonlocal game
        game = follow(game, line, monotonic())
        if game and line.keyword in RESULTS and sys.stdin.isatty() and not flags.ssh:
            remember_game(flags.address, game.id, session.name)
        if screen:
            screen.hear(line)
            return
        if not sys.stdout.isatty():
            line = line._replace(fields=line.fields[: _PIPED_FIELDS.get(line.keyword)])
        elif line.rings:
            os.write(sys.stdout.fileno(), b"\a")
        if (text := readable(line, has_colour())) is not None:
            keyboard.show(text)

    with closing(Session(flags.address, tls, hear, header)) as session:
        if screen:
            screen.prepare(session)
        elif has_colour():
            session.require("SET color on")
        log_in(session, flags)
        is_for_a_game = flags.watch is None and not flags.ssh
        if is_for_a_game and not sys.stdin.isatty():
            require_account(session)
        keyboard.show(f"Connected as {session.name}. HELP lists the commands, and QUIT leaves.")
        if is_for_a_game and session.must_log_in:
            keyboard.ask_for_login(opening)
        elif session.status is Status.LOBBY and not flags.ssh:  # Logging in may have brought a game back.
            session.require(opening)
        keyboard.run(session)


def _proxy_header() -> str:
    """Returns a PROXY header that tells the server the player's real address. Only sshd sets SSH_CONNECTION."""
    try:
        client, client_port, server, server_port = os.environ["SSH_CONNECTION"].split()
        version = ip_address(client).version
    except (KeyError, ValueError):
        raise ClientError("--ssh is for sshd to run. It found no SSH_CONNECTION.") from None
    return f"PROXY TCP{version} {client} {server} {client_port} {server_port}\r\n"


def _agrees(question: str) -> bool:
    for attempt in count():
        print(f"{question} [Y/n] ", end="", flush=True)
        answer = None
        try:
            answer = read_line()
        finally:
            if answer is None or not sys.stdin.isatty():
                print()
        if answer is None and attempt and not sys.stdin.isatty():
            break
        if answer is None or narrow(answer).lower() in ("n", "no"):
            return False
        if narrow(answer).lower() in ("", "y", "yes"):
            return True
    print("Piped input must begin with y, on a line of its own.", file=sys.stderr)
    return False
