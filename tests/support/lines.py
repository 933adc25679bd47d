"""Reading the text protocol, and some games to play in it."""

PASSWORD = "open sesame!"
X_WINS = [(1, 1), (1, 2), (2, 2), (1, 3), (3, 3)]
O_WINS = [(1, 1), (1, 3), (1, 2), (2, 2), (3, 3), (3, 1)]
DRAWN = [(2, 2), (1, 1), (1, 2), (3, 2), (2, 1), (2, 3), (1, 3), (3, 1), (3, 3)]
X_WINS_ON_THE_LAST_CELL = [(1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (2, 3), (3, 2), (3, 1), (3, 3)]
X_MAKES_FIVE = [(4, 4), (9, 1), (5, 5), (9, 2), (6, 6), (9, 3), (7, 7), (9, 4), (8, 8)]


def head(line):
    """A line without its prose; empty for a display line."""
    return "" if line.startswith(" ") else line.partition(" - ")[0]
