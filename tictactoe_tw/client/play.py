"""``tictactoe play``: the client for people."""

import io
import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from itertools import count

from tictactoe_tw.client.arguments import ADDRESS_HELP, add_shared_flags, joining, log_in, read_line, tls_context
from tictactoe_tw.client.connection import DEFAULT_ADDRESS, split_address
from tictactoe_tw.client.errors import ClientError
from tictactoe_tw.client.keyboard import Pipe
from tictactoe_tw.client.prose import readable
from tictactoe_tw.client.protocol import Line
from tictactoe_tw.client.session import Parted, Session, Status
from tictactoe_tw.client.terminal import Terminal
from tictactoe_tw.console import decoded, narrow


def main(argv: list[str]) -> int:
    parser = ArgumentParser(prog="tictactoe play", description="Play in this terminal. Type HELP once you are in.")
    parser.add_argument("address", nargs="?", default=DEFAULT_ADDRESS, help=ADDRESS_HELP)
    parser.add_argument(
        "--watch",
        nargs="?",
        const="",
        metavar="NAME-OR-ID",
        help="follow a game, or room=NAME; with no name, list the games",
    )
    add_shared_flags(parser)
    flags = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Names come in any script, whatever this terminal can show.
    try:
        _play(flags)
    except Parted as farewell:
        print(farewell)
    except ClientError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _play(flags: Namespace) -> None:
    # Mistakes in the flags come out before the question, not after it.
    split_address(flags.address)
    tls = tls_context(flags)
    watched = flags.watch and decoded("--watch", flags.watch)
    opening = joining(flags) if watched is None else f"WATCH {watched}" if watched else "LIST"
    if not _agrees(f"{'Start' if flags.watch is None else 'Watch'} a game on {flags.address}?"):
        return
    color = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    keyboard = Terminal() if sys.stdin.isatty() else Pipe()

    def hear(line: Line) -> None:
        if (text := readable(line, color)) is not None:
            keyboard.show(text)

    with closing(Session(flags.address, tls, hear)) as session:
        if color:
            session.require("SET color on")
        log_in(session, flags)
        keyboard.show(f"Connected as {session.name}. HELP lists the commands, and QUIT leaves.")
        if session.status is Status.LOBBY:  # Logging in may have brought a game back.
            session.require(opening)
        keyboard.run(session)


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
    raise ClientError("Piped input must begin with y, on a line of its own.")
