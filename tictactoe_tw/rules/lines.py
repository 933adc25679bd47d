"""Board geometry. A board is one string, row after row, so a line through it is a slice."""

from functools import cache

Line = tuple[slice, range, int]
"""A whole row, column or diagonal: its slice of the board, its cells, and the place among them of one cell."""


@cache
def lines_through(size: int, length: int) -> tuple[tuple[Line, ...], ...]:
    """For each cell, the lines through it that have room for ``length`` marks."""
    found: list[list[Line]] = [[] for _ in range(size * size)]
    points = [divmod(cell, size) for cell in range(size * size)]
    for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        step = down * size + right
        for row, column in points:
            if row - down >= 0 and 0 <= column - right < size:
                continue
            count = sum(row + down * n < size and 0 <= column + right * n < size for n in range(size))
            if count >= length:
                start = row * size + column
                cells = range(start, start + count * step, step)
                for place, cell in enumerate(cells):
                    found[cell].append((slice(start, cells.stop, step), cells, place))
    return tuple(map(tuple, found))


def run_at(text: str, place: int) -> range:
    """The places of the unbroken run of equal marks around ``place``."""
    mark = text[place]
    return range(len(text[:place].rstrip(mark)), len(text) - len(text[place:].lstrip(mark)))


def put(text: str, place: int, mark: str) -> str:
    return text[:place] + mark + text[place + 1 :]
