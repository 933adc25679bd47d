"""A search process: one question a line in, one answer a line out.

It ends when its input does, so it cannot outlive the server, however that dies.
"""

import os
import signal
import sys
from random import Random

from tictactoe_tw.bots.strategy import OUTLOOK, choose_move, outlook
from tictactoe_tw.rules import Board


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole process group, and is for the server.
    if hasattr(os, "nice"):
        os.nice(10)
    rng = Random()
    for question in sys.stdin:
        rules, position, level, seconds = question.split()
        board = Board.parse(position, rules)
        answer = (
            [outlook(board, float(seconds))] if level == OUTLOOK else choose_move(board, level, float(seconds), rng)
        )
        try:
            os.write(sys.stdout.fileno(), f"{' '.join(map(str, answer))}\n".encode())
        except BrokenPipeError:
            return


if __name__ == "__main__":
    main()
