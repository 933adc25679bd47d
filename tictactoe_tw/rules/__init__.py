"""The rules of tic-tac-toe and five in a row, with no I/O.

>>> board = Board("tictactoe").play(2, 2).play(1, 1)
>>> print(board, board.turn, len(board.legal_moves()))
o../.x./... x 7
"""

from tictactoe_tw.rules.board import Board, IllegalMove

__all__ = ["Board", "IllegalMove"]
