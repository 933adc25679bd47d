"""CSV in which every cell stays text."""

import csv
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

from tictactoe_tw.storage.upkeep import new_file


def write_csv(headings: Sequence[str], rows: Iterable[Sequence[object]], output: Path | None) -> int:
    """To a new file, or to standard output. Returns the number of rows."""
    if output is None:
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # type: ignore[union-attr]
        try:
            return _write(headings, rows, sys.stdout)
        except BrokenPipeError:
            sys.exit("tictactoe: The reader stopped before the output was complete.")
    # Excel reads a file as UTF-8 only if it begins with a byte-order mark.
    with new_file(output) as path, path.open("w", encoding="utf-8-sig", newline="") as file:
        return _write(headings, rows, file)


def _write(headings: Sequence[str], rows: Iterable[Sequence[object]], file: TextIO) -> int:
    writer, count = csv.writer(file), 0
    writer.writerow(headings)
    for row in rows:
        # A spreadsheet runs a cell that begins with = + - or @.
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and cell and not cell[0].isalnum() else cell for cell in row
        )
        count += 1
    return count
