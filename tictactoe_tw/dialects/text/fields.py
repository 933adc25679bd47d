"""Pieces that several kinds of line are written with."""

from functools import lru_cache
from math import ceil

from tictactoe_tw.game.terms import Wish


@lru_cache(maxsize=256)
def whole(seconds: float) -> int:
    return ceil(seconds - 1e-6)


def lines(*texts: str) -> str:
    return "\r\n".join(texts) + "\r\n"


def join_command(wish: Wish) -> str:
    rounds = f" rounds={wish.rounds}" if wish.rounds else ""
    time = f" time={wish.seconds:g}" if wish.seconds else ""
    return f"JOIN {wish.rules}{rounds}{time}{' rated=no' if wish.rated is False else ''}"
