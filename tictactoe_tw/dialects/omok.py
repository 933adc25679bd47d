"""The Omok dialect: one game over a WebSocket, for Omok apps. Player 1 is x."""

from itertools import product

from tictactoe_tw.dialects.dialect import Dialect
from tictactoe_tw.dialects.json_messages import read_integer, read_object, write_object
from tictactoe_tw.game.outcome import Reason, Verdict
from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.game.terms import RequestedTerms
from tictactoe_tw.protocol import events
from tictactoe_tw.protocol.commands import Command, Join, Move, Reply, Resign
from tictactoe_tw.protocol.kind import Kind
from tictactoe_tw.protocol.records import Ending
from tictactoe_tw.rules import Board
from tictactoe_tw.rules.board import Point

_PLAYERS = {"x": 1, "o": 2}
_RUNNING, _DRAWN = 0, 3
_CONCESSION = (0, 0)
"""The app concedes with a move at row -1 and column -1. This is that point as a ``Move`` counts, from 1."""
_INTERRUPTED = Ending(Verdict.VOID, Reason.RESTART)


class OmokDialect(Dialect):
    kind = Kind.APP

    def __init__(self) -> None:
        self._game_id = ""
        self._player = 0
        self._rating = 0
        self._board = Board("omok")

    def opening(self) -> Command:
        return Join(RequestedTerms("omok"))

    def decode(self, message: bytes, may_be_in_lobby: bool) -> Command | None:
        try:
            move = read_object(message)
            player, row, column = (read_integer(move, key) for key in ("player", "row", "col"))
            if not self._player or move.get("gameId") != self._game_id:
                raise Refused("state", "Send the gameId of your own game.")
            if player != self._player:
                raise Refused("turn", "Send your own player number.")
        except Refused as refusal:
            return Reply(refusal.with_traceback(None))
        return Resign() if (row + 1, column + 1) == _CONCESSION else Move(row + 1, column + 1)

    def encode(self, event: events.Event) -> bytes:
        match event:
            case events.Waiting():
                return write_object(type="waiting")
            case events.GameBegan(id=game_id):
                self._game_id = game_id
            case events.RoundBegan(mark=mark, you=you, opponent=them) if not self._player:
                self._player, self._rating = _PLAYERS[mark], you.rating
                opponent = {"nickname": them.name, "elo_rating": them.rating, "school": them.school}
                return write_object(type="gameFound", gameId=self._game_id, player=self._player, opponent=opponent)
            case events.Moved(mark, board):
                self._board = board
                # The move that ends the game waits for the result, which it has to carry.
                if board.last_move and not board.is_over:
                    return _move_result(_PLAYERS[mark], board.last_move, _RUNNING, 0)
            case events.Position(board, events.Occasion.ARRIVAL):
                return self._catch_up(board)
            case events.GameEnded(ending):
                return self._game_ended(ending)
            case Refused(code=code):
                return _error(code)
            case events.ServerFull():
                return _error("unavailable")
            case events.Bye(reason) if self._player:
                return self._game_ended(_INTERRUPTED) if reason is events.Farewell.RESTART else _error(reason)
        return b""

    def _catch_up(self, board: Board) -> bytes:
        """Report what was missed while a relay between nodes was down: at most one move by each side."""
        points = product(range(1, board.size + 1), range(1, board.size + 1))
        missed = sorted((p for p in points if board[p] != self._board[p]), key=lambda p: p == board.last_move)
        self._board = board
        return b"".join(_move_result(_PLAYERS[board[point]], point, _RUNNING, 0) for point in missed)

    def _game_ended(self, ending: Ending) -> bytes:
        if ending.verdict is Verdict.VOID:  # The app ignores errors, and shows an ending only for a final move.
            return _error("void") + _move_result(0, _CONCESSION, _DRAWN, self._rating)
        status = {Verdict.WIN: self._player, Verdict.LOSE: 3 - self._player}.get(ending.verdict, _DRAWN)
        rating = ending.rating.new if ending.rating else self._rating
        if self._board.is_over and (point := self._board.last_move):
            return _move_result(_PLAYERS[self._board[point]], point, status, rating)
        return _move_result(3 - status, _CONCESSION, status, rating)


def _move_result(player: int, point: Point, status: int, rating: int) -> bytes:
    move = {"player": player, "row": point[0] - 1, "col": point[1] - 1, "status": status}
    return write_object(type="moveResult", moveResult=move, newRating=rating)


def _error(code: str) -> bytes:
    return write_object(type="error", code=code)
