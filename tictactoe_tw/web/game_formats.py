"""A finished game as JSON and as SGF."""

from collections.abc import Iterator
from string import ascii_lowercase
from typing import NamedTuple

from tictactoe_tw.core.game import rounds_of
from tictactoe_tw.core.records import FinishedGame
from tictactoe_tw.rules import Board
from tictactoe_tw.rules.board import Point

_SGF_REASONS = {"resign": "R", "timeout": "T", "forfeit": "F"}


class Round(NamedTuple):
    x_seat: int
    moves: list[Point]
    board: Board


def _rounds(game: FinishedGame) -> Iterator[Round]:
    for index, moves in enumerate(rounds_of(game.moves, Board(game.rules).size)[: game.rounds]):
        board = Board(game.rules)
        for point in moves:
            board = board.play(*point)
        yield Round((game.opener + index) % 2, moves, board)


def as_document(game: FinishedGame) -> dict[str, object]:
    winner = game.outcome.winner
    return {
        "id": game.id,
        "rules": game.rules,
        "size": Board(game.rules).size,
        "players": [game.names[game.opener], game.names[1 - game.opener]],
        "winner": None if winner is None else game.names[winner],
        "reason": game.outcome.reason,
        "rounds": [
            {"x": game.names[round.x_seat], "moves": round.moves, "line": round.board.winning_line}
            for round in _rounds(game)
        ],
    }


def as_sgf(game: FinishedGame) -> str:
    """One tree for each round. Names hold no ``]`` or backslash, so nothing needs escaping."""
    trees = []
    for round in _rounds(game):
        black, white = game.names[round.x_seat], game.names[1 - round.x_seat]
        root = f"FF[4]GM[4]CA[UTF-8]SZ[{round.board.size}]PB[{black}]PW[{white}]RU[{game.rules}]"
        moves = (
            f";{'BW'[index % 2]}[{ascii_lowercase[column - 1]}{ascii_lowercase[row - 1]}]"
            for index, (row, column) in enumerate(round.moves)
        )
        trees.append(f"(;{root}RE[{_sgf_result(game, round)}]{''.join(moves)})\n")
    return "".join(trees)


def _sgf_result(game: FinishedGame, round: Round) -> str:
    if round.board.is_over:
        return {"x": "B+", "o": "W+", None: "0"}[round.board.winner]
    if game.outcome.winner is None:
        return "Void"
    return f"{'B' if game.outcome.winner == round.x_seat else 'W'}+{_SGF_REASONS[game.outcome.reason]}"
