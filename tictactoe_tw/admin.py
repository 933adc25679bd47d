"""``tictactoe admin``: the operator's commands. They are safe beside a running server."""

import argparse
import csv
import getpass
import sys
import time
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import TextIO

from tictactoe_tw.console import decoded, input_lines
from tictactoe_tw.core.records import Account
from tictactoe_tw.core.text import printable, valid_password
from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.storage import accounts, upkeep
from tictactoe_tw.storage.database import Database, DatabaseProblem, default_location
from tictactoe_tw.storage.passwords import hasher


def main(argv: list[str]) -> int:
    arguments = _parser().parse_args(argv)
    try:
        database = Database(getattr(arguments, "db", None) or default_location())
        with database.reporting_problems():
            if database.check() is None:
                raise DatabaseProblem(f"There is no data in {database.name}. Name the server's database with --db.")
            if arguments.run is not _back_up and not database.is_current():
                raise DatabaseProblem(f"{database.name} is from an older version. Start the server once to upgrade it.")
            arguments.run(database, arguments)
    except DatabaseProblem as problem:
        sys.exit(f"tictactoe: {problem}")
    except Refused as refusal:
        sys.exit(f"tictactoe: {refusal.advice}")
    return 0


def _parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--db", default=argparse.SUPPRESS, help="as for the server: $TICTACTOE_DB or tictactoe.db")
    parser = argparse.ArgumentParser("tictactoe admin", description="Safe while the server runs.", parents=[common])
    add = parser.add_subparsers(required=True, metavar="command").add_parser

    command = add("reset-password", parents=[common], help="set a password, asked for or read from standard input")
    command.add_argument("name", help="a nickname or an email")
    command.set_defaults(run=_reset_password)

    command = add("delete-account", parents=[common], help="delete an account; its games stay, without the name")
    command.add_argument("name", help="a nickname or an email")
    command.set_defaults(run=_delete_account)

    command = add("backup", parents=[common], help="copy an SQLite database")
    command.add_argument("file", type=Path, help="a file that does not exist yet")
    command.set_defaults(run=_back_up)

    command = add("prune", parents=[common], help="delete old finished games; ratings stay")
    command.add_argument("--older-than", required=True, type=_days, metavar="DAYS")
    command.set_defaults(run=_prune)

    command = add("export", parents=[common], help="write the results of finished games as CSV")
    command.add_argument("--room", help="only games in this room")
    command.add_argument("--since", type=_day, metavar="YYYY-MM-DD", help="from this day on, in local time")
    command.add_argument("--until", type=_day, metavar="YYYY-MM-DD", help="up to and including this day")
    command.add_argument("--output", type=Path, metavar="FILE", help="in place of standard output; ready for Excel")
    command.set_defaults(run=_export)
    return parser


def _days(text: str) -> float:
    if not text.removesuffix("d").replace(".", "", 1).isdecimal():
        raise argparse.ArgumentTypeError("give a number of days, like 90")
    return float(text.removesuffix("d"))


def _day(text: str) -> datetime:
    try:
        day = date(*map(int, text.replace("/", "-").replace(".", "-").split("-")))
        if not 1970 < day.year < 9999:
            raise ValueError
    except (TypeError, ValueError, OverflowError):
        raise argparse.ArgumentTypeError("give the year, the month and the day, like 2027-01-31") from None
    return datetime(day.year, day.month, day.day)


def _find(database: Database, name: str) -> Account:
    name = decoded("The name", name)
    with database.transaction(writes=False) as db:
        account = accounts.find_account(db, printable(name))
    if account is None:
        raise DatabaseProblem(f"No account has the name or email {printable(name)}.")
    return account


def _reset_password(database: Database, arguments: argparse.Namespace) -> None:
    account = _find(database, arguments.name)
    password_hash = hasher.hash(valid_password(_new_password()))
    with database.transaction(writes=True) as db:
        accounts.change_account(db, account.id, "password_hash", password_hash)
    print(f"{account.name} has a new password.")


def _new_password() -> str:
    if sys.stdin and sys.stdin.isatty():
        try:
            return getpass.getpass("New password: ")
        except (EOFError, UnicodeError):
            raise DatabaseProblem("Type the new password, in this console's encoding.") from None
    lines = set(filter(None, input_lines()))
    if len(lines) != 1:
        raise DatabaseProblem(f"Give the new password as one line. Standard input has {len(lines)} different ones.")
    return lines.pop()


def _delete_account(database: Database, arguments: argparse.Namespace) -> None:
    account = _find(database, arguments.name)
    with database.transaction(writes=True) as db:
        accounts.delete_account(db, account.id)
    print(f"{account.name} is deleted.")


def _back_up(database: Database, arguments: argparse.Namespace) -> None:
    upkeep.back_up(database, arguments.file)
    print(f"The backup is in {arguments.file}.")


def _prune(database: Database, arguments: argparse.Namespace) -> None:
    print(f"Games deleted: {upkeep.prune(database, time.time() - arguments.older_than * 86400)}")


def _export(database: Database, arguments: argparse.Namespace) -> None:
    since = arguments.since.timestamp() if arguments.since else None
    before = (arguments.until + timedelta(days=1)).timestamp() if arguments.until else None
    rows = upkeep.results(database, arguments.room and decoded("--room", arguments.room), since, before)
    if arguments.output is None:
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # type: ignore[union-attr]
        try:
            count = write_csv(rows, sys.stdout)
        except BrokenPipeError:
            sys.exit("tictactoe: The reader stopped before the export was complete.")
    else:
        # Excel reads a file as UTF-8 only if it begins with a byte-order mark.
        with upkeep.new_file(arguments.output) as path, path.open("w", encoding="utf-8-sig", newline="") as file:
            count = write_csv(rows, file)
    print(f"Games exported: {count}", file=sys.stderr)


def write_csv(rows: Iterable[upkeep.Result], file: TextIO) -> int:
    writer, count = csv.writer(file), 0
    writer.writerow(upkeep.Result._fields)
    for row in rows:
        # A spreadsheet runs a cell that begins with = + - or @. No name does, unless it was put in by hand.
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and cell and not cell[0].isalnum() else cell for cell in row
        )
        count += 1
    return count
