"""``tictactoe replay``."""

import re
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from tictactoe_tw.client.arguments import ADDRESS_HELP, add_access_flags, log_in, tls_context
from tictactoe_tw.client.connection import DEFAULT_ADDRESS
from tictactoe_tw.client.play.command import has_a_screen, has_colour, reporting
from tictactoe_tw.client.play.saving import last_game, save_game
from tictactoe_tw.client.session import Session
from tictactoe_tw.errors import ClientError
from tictactoe_tw.protocol.lines import Line
from tictactoe_tw.protocol.prose import readable

_ID = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}", re.IGNORECASE)


def main(argv: list[str]) -> int:
    parser = ArgumentParser(prog="tictactoe replay", description="Step through a finished game with its review.")
    parser.add_argument("id", nargs="?", metavar="ID", help="or a link with it; default: your last game")
    parser.add_argument("address", nargs="?", help=ADDRESS_HELP)
    parser.add_argument("--save", type=Path, metavar="FILE", help="only save it, as a new .sgf or .psq file")
    parser.add_argument("--round", type=int, default=1, metavar="N", help="the one that a .psq file gets (default: 1)")
    parser.add_argument("--plain", action="store_true", help="print the moves and the review")
    add_access_flags(parser)
    flags = parser.parse_intermixed_args(argv)
    if flags.save and flags.save.suffix.lower() not in (".sgf", ".psq"):
        parser.error("--save takes a name that ends in .sgf or .psq")
    return reporting(_replay, flags)


def _which(flags: Namespace) -> tuple[str, str]:
    """Returns the server's address and the game's id.

    If no id was given, the last game is meant. For an account the id is left empty, because the server knows its last
    game. For a guest it is the one that this machine remembers.
    """
    if found := _ID.search(flags.id or ""):
        return flags.address or DEFAULT_ADDRESS, found[0]
    if flags.address or re.fullmatch(r"[0-9a-f]{8}-.*", flags.id or ""):
        raise ClientError(f"{flags.id} is not a game's id. HISTORY gives them.")
    address, last = flags.id, last_game()
    if flags.login or flags.register:
        return address or (last.address if last else DEFAULT_ADDRESS), ""
    if last is None or address not in (None, last.address):
        raise ClientError("No game has been played there from here. Give an ID, or --login NAME for your last one.")
    return last.address, last.id


def _replay(flags: Namespace) -> None:
    address, id = _which(flags)
    screen = None
    if has_a_screen() and not (flags.plain or flags.save):
        from tictactoe_tw.client.play.screen.app import GameScreen  # It takes longer to import than all the rest.

        screen = GameScreen(has_colour(), may_save=True, is_replay_only=True)
        if last := last_game():
            screen.state.names_in_games[last.id] = last.own_name

    def print_line(line: Line) -> None:
        if line.keyword != "USER" and (text := readable(line, has_colour())) is not None:
            print(text)

    with closing(Session(address, tls_context(flags), screen.hear if screen else print_line)) as session:
        if screen:
            screen.prepare(session)
        log_in(session, flags)
        if flags.save:
            form = "sgf" if flags.save.suffix.lower() == ".sgf" else f"psq round={flags.round}"
            print(f"Saved as {save_game(session, id, form, flags.save)}")
            return
        session.require(f"RECORD {id}")
        if screen:
            screen.run(session)
        else:
            session.require(f"REVIEW {id}")
