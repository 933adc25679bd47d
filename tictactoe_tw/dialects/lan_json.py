"""The LAN JSON dialect: one game of tic-tac-toe in several rounds, for phone apps."""

from collections.abc import Sequence

from tictactoe_tw.dialects.dialect import Dialect
from tictactoe_tw.dialects.json_messages import malformed, read_integer, read_object, write_object
from tictactoe_tw.game.outcome import Reason, Verdict
from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.game.terms import RequestedTerms
from tictactoe_tw.protocol import events
from tictactoe_tw.protocol.commands import Command, Join, Move, Reply
from tictactoe_tw.protocol.kind import Kind
from tictactoe_tw.protocol.records import Ending
from tictactoe_tw.rules import Board


class LanJsonDialect(Dialect):
    kind = Kind.APP
    _CELLS: Sequence[object] = (0, 1, 2)
    """How a board shows an empty cell, one of player 1 and one of player 2."""

    def __init__(self, requested: RequestedTerms) -> None:
        self._wish = requested
        self._id = 0
        """This player's number, 1 or 2, while the game is on.

        Before and after, it is 0 and the dialect says nothing.
        """
        self._ids = {".": 0}
        self._board = Board()
        self._rounds = self._rounds_finished = 0
        self._scores = {1: 0, 2: 0}

    def opening(self) -> Command:
        return Join(self._wish)

    def decode(self, message: bytes, may_be_in_lobby: bool) -> Command | None:
        if not message.strip():
            return None
        try:
            move = read_object(message)
            if move.get("message_type") != "make_move":
                raise malformed()
            player, row, column = (read_integer(move, key) for key in ("player_id", "row", "col"))
            if player != self._id:
                raise Refused("turn", "Send your own player_id.")
        except Refused as refusal:
            return Reply(refusal.with_traceback(None))
        return Move(row + 1, column + 1)

    def encode(self, event: events.Event) -> bytes:
        match event:
            case events.GameBegan(terms=terms):
                self._rounds = terms.rounds
            case events.RoundBegan():
                return self._round_began(event)
            case _ if not self._id:
                pass
            case events.Position(board=board) | events.Moved(board=board):
                self._board = board
                return self._show_board()
            case Refused(code=code):
                return self._show_board(error=code)
            case events.RoundEnded():
                self._rounds_finished = event.round
                self._scores = {self._id: event.your_score, 3 - self._id: event.their_score}
                return self._show_round()
            case events.GameEnded(ending):
                return self._game_ended(ending)
            case events.Bye(events.Farewell.RESTART):
                return self._game_ended(Ending(Verdict.VOID, Reason.RESTART))
        return b""

    def _round_began(self, event: events.RoundBegan) -> bytes:
        is_first = not self._id
        if is_first:
            self._id = 1 if event.mark == "x" else 2
        self._ids |= {mark: self._id if mark == event.mark else 3 - self._id for mark in "xo"}
        self._rounds_finished = event.round - 1
        self._scores = {self._id: event.your_score, 3 - self._id: event.their_score}
        if not is_first:
            return b""
        return write_object(
            message_type="game_start", player_id=self._id, enemy_id=3 - self._id, max_rounds=self._rounds
        )

    def _game_ended(self, ending: Ending) -> bytes:
        winner = {Verdict.WIN: self._id, Verdict.LOSE: 3 - self._id}.get(ending.verdict, 0)
        self._id = 0
        if winner:
            self._scores[winner] += self._rounds - self._rounds_finished
        return self._show_ending(ending, winner)

    def _show_round(self) -> bytes:
        return self._show_scores("end_round", current_round_count=self._rounds_finished)

    def _show_ending(self, ending: Ending, winner: int) -> bytes:
        if (ending.verdict, ending.reason) == (Verdict.WIN, Reason.FORFEIT):
            return write_object(message_type="disconnect")
        return self._show_scores("end_game", winner_id=winner, reason=ending.reason)

    def _show_board(self, **extra: str) -> bytes:
        board = self._board
        rows = [[self._CELLS[self._ids[mark]] for mark in row] for row in str(board).split("/")]
        mover = 0 if board.is_over else self._ids[board.turn]
        return write_object(message_type="board", next_turn_player_id=mover, board=rows, **extra)

    def _show_scores(self, kind: str, **extra: object) -> bytes:
        return write_object(message_type=kind, player_1_score=self._scores[1], player_2_score=self._scores[2], **extra)


class AndroidDialect(LanJsonDialect):
    """The LAN JSON dialect, changed wherever the published Android app would otherwise show something false."""

    _CELLS = " XO"

    def _show_round(self) -> bytes:
        # The app takes this message for the start of another round.
        return super()._show_round() if self._rounds_finished < self._rounds else b""

    def _show_ending(self, ending: Ending, winner: int) -> bytes:
        """Always sends ``end_game``.

        On ``disconnect`` the app shows a toast from its network thread, which crashes it.
        """
        if winner and self._scores[winner] <= self._scores[3 - winner]:  # The app names the winner by the score.
            self._scores = {winner: self._rounds, 3 - winner: 0}
        return self._show_scores("end_game", winner_id=winner, reason=ending.reason)
