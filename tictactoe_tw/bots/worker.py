"""A search process: one question a line in, one answer a line out.

It ends when its input does, so it cannot outlive the server, however that dies.
"""

import os
import signal
import sys
from contextlib import suppress
from random import Random

from tictactoe_tw.bots.review import review
from tictactoe_tw.bots.strategy import OUTLOOK, choose_move, outlook
from tictactoe_tw.game import remarks
from tictactoe_tw.rules import Board

REVIEW = "review"


def answer(question: str, rng: Random) -> str:
    task, rules, *details = question.rstrip("\n").split(" ")
    if task == REVIEW:
        return remarks.written(review(rules, list(map(bytes.fromhex, details[0].split(",")))))
    board, seconds = Board.parse(details[0], rules), float(details[1])
    return str(outlook(board, seconds)) if task == OUTLOOK else "{} {}".format(*choose_move(board, task, seconds, rng))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole process group, and is for the server.
    if hasattr(os, "nice"):
        os.nice(10)
    rng = Random()
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "w", closefd=False) as output:
        for question in sys.stdin:
            print(answer(question, rng), file=output, flush=True)


if __name__ == "__main__":
    main()
