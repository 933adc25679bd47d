"""Three stones that leave the sides about level, for Swap2.

x takes the middle, which is worth the first move. o has the move, so its stone goes far out on a diagonal, where it
helps only a little, and x's second stone goes where it is of no use.
"""

from itertools import product
from math import dist
from random import Random

from tictactoe_tw.rules import Board
from tictactoe_tw.rules.board import Point


def opening_stone(board: Board, rng: Random) -> Point:
    """The next of the three."""
    numbers = range(1, board.size + 1)
    stones = [point for point in product(numbers, numbers) if board[point] != "."]
    if not stones:
        middle = board.size // 2 + 1
        return middle + rng.randint(-1, 1) * (board.size > 11), middle + rng.randint(-1, 1) * (board.size > 11)
    if len(stones) == 1:
        (row, column), away = stones[0], board.size // 2 - rng.choice([1, 2])
        return row + rng.choice([-away, away]), column + rng.choice([-away, away])
    corners = product([1, board.size], [1, board.size])
    return max(corners, key=lambda corner: sum(dist(corner, stone) for stone in stones))
