"""The server's bot as a bot's file. Its arguments are its level and its seconds for a move."""

import random
import sys

from tictactoe_tw.bots import strategy
from tictactoe_tw.rules import Board


def choose_move(board: Board) -> tuple[int, int]:
    return strategy.choose_move(board, sys.argv[1], float(sys.argv[2]), random.Random(random.random()))
