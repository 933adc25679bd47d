"""The state machine of one pairing, from its first game to the moment its players part.

A table shows only what is stored. To change the game it works out the next ``Game``, hands that to the journal and
enters STORING, where no clock runs and its players' commands wait. When the journal answers, the next game becomes
the game and is announced. So there is one write at a time, and of two endings in one instant only the first exists.

Whatever happens, ``_proceed`` then picks the phase from the facts, and starts the one clock that belongs to it:

    HALTED    the database is down        no clock
    ASKING    the game has an outcome     --again-time, then the table closes
    AWAY      a seat is empty             that seat's grace, then a forfeit or a void game
    PLAYING   otherwise                   the mover's time, then a timeout
"""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING

from tictactoe_tw.core import events
from tictactoe_tw.core.audience import Audience, ending_for
from tictactoe_tw.core.commands import Again, Move, Quit, Resign, Say, ShowBoard, TableCommand
from tictactoe_tw.core.events import Refused
from tictactoe_tw.core.game import Game, Outcome
from tictactoe_tw.core.player import Departure, Player
from tictactoe_tw.core.records import APP, Rating, RatingsByGame, TableRecord
from tictactoe_tw.core.seat import Seat, Spectator
from tictactoe_tw.core.timing import Countdown
from tictactoe_tw.rules import IllegalMove

if TYPE_CHECKING:
    from tictactoe_tw.core.lobby import Lobby

_SECOND_LOOK = 0.1


class Phase(Enum):
    STORING = auto()
    HALTED = auto()
    ASKING = auto()
    AWAY = auto()
    PLAYING = auto()
    CLOSED = auto()


STORING, HALTED, ASKING, AWAY, PLAYING, CLOSED = Phase


class Table:
    __slots__ = (
        "_countdown", "_journal", "_lobby", "_next", "_phase", "_ratings", "_time_left", "audience", "game", "id",
        "is_busy", "room", "seats",
    )  # fmt: skip

    def __init__(self, lobby: Lobby, record: TableRecord) -> None:
        self.id, self.room, self.game = record.id, record.room, record.game
        self.seats = tuple(Seat(self, index, seat) for index, seat in enumerate(record.seats))
        self.audience = Audience(self.seats)
        self.is_busy = False
        self._lobby = lobby
        self._journal = lobby.journal
        self._countdown = Countdown(lobby.clock, self._time_is_up)
        self._phase = HALTED
        self._next = record.game
        self._ratings: tuple[Rating, Rating] | None = None
        self._time_left = 0.0
        """On the move clock or, once the game has ended, for the rematch question."""
        self._reset_clocks()

    # Beginning

    def open(self, record: TableRecord) -> None:
        """Begin the first game, with both players in their seats."""
        self._await_storage(record.game)
        self._journal.open(record, self._game_stored)

    def restore(self, app_grace: float) -> None:
        """Carry on a stored game whose players, if they come back at all, come by ``attach``."""
        for seat in self.seats:
            if seat.player is None:
                seat.restart_grace = app_grace if seat.kind == APP else self._lobby.settings.restart_grace
            self.audience.show_player(seat, self.game)
        self._lobby.game_began(self)
        self._proceed()

    # Coming and going

    def attach(self, seat: Seat, player: Player) -> None:
        replaced = seat.unseat()
        if replaced:
            replaced.dismiss("replaced")
        if self.game.outcome:
            player.peer.send(ending_for(seat, self.game.outcome, self._ratings))
            player.release()
            self._close(declined=True)
            return
        if not replaced:
            self._stop_clock()
            seat.restart_grace = None
            self.seats[1 - seat.index].send(events.Back())
        if seat.kind == APP and player.kind != APP:
            seat.kind, seat.grace = player.kind, self._lobby.settings.grace
        seat.take(player)
        if not self._is_unannounced():
            self.audience.show_player(seat, self.game)
        if replaced or self._phase is STORING:
            self._prompt(seat)
        else:
            self._proceed()

    def detach(self, seat: Seat, departure: Departure) -> None:
        self._stop_clock()
        seat.player = seat.held_move = None
        if self.game.outcome:
            self._close(declined=departure is Departure.DISCONNECTED)
            return
        if departure is Departure.STRANDED:
            seat.restart_grace = self._lobby.settings.restart_grace
            self._time_left = self.game.terms.seconds
        elif departure is Departure.STRANDED_FOR_GOOD or (self._is_unannounced() and self.game.id == self.id):
            seat.restart_grace = 0
        if self._phase not in (STORING, HALTED):
            self._proceed()

    def add_spectator(self, player: Player) -> None:
        self.audience.spectators[player] = None
        player.enter(Spectator(self, player))
        self.audience.show_spectator(player, self.game)

    def outage_changed(self) -> None:
        if self._phase is STORING:
            # Commands must not queue up for as long as the database is away.
            self.is_busy = not self._journal.is_down
            for seat in self.seats:
                self._prompt(seat)
            self._let_players_catch_up([seat.player for seat in self.seats])
        elif self._phase is not CLOSED:
            self._stop_clock()
            self._proceed()

    def abandon(self) -> None:
        """Stop without a word and without an outcome. The stored game goes on later, or elsewhere."""
        self._phase = CLOSED
        self._countdown.close()
        for seat in self.seats:
            seat.unseat()
        for spectator in self.audience.spectators:
            spectator.enter(None)
        self.audience.spectators.clear()

    # Commands

    def handle(self, seat: Seat, command: TableCommand) -> bool:
        playing = self.game.outcome is None
        if isinstance(command, Move) and playing:
            self._move(seat, command)
        elif isinstance(command, Again) and not playing:
            self._vote(seat, command.agrees)
        elif isinstance(command, Resign) and playing:
            if self._journal.is_down:
                seat.send(Refused("paused", "The game is paused. Resign when it goes on."))
            else:
                self._end(1 - seat.index, "resign")
        elif isinstance(command, Quit) and playing:
            seat.has_quit = True
            if self._journal.is_down:  # They leave now, and forfeit once that can be stored.
                seat.grace = 0
                return False
            self._end(1 - seat.index, "forfeit")
        elif isinstance(command, Say):
            chat = events.Chat(seat.profile.name, command.text)
            for listener in self.seats:
                listener.send(chat)
        elif isinstance(command, ShowBoard) and not self._is_unannounced():
            seat.send(events.Position(self.game.board, "request"))
        else:
            return False
        return True

    def _move(self, seat: Seat, move: Move) -> None:
        game = self.game
        if self._phase is not PLAYING and not (seat.kind == APP and self.unannounced_move(seat) is None):
            seat.send(Refused("paused", "The game is paused. Move when it says that it is your turn."))
        elif seat.index != game.mover:
            seat.send(Refused("turn", "It is not your move. Wait for your opponent."))
        elif self._phase is not PLAYING:
            seat.held_move = move
        else:
            try:
                after = game.play(move.row, move.column)
            except IllegalMove as illegal:
                seat.send(Refused(illegal.code, str(illegal)))
                self._prompt(seat)
            else:
                self._store_step(after)

    def _vote(self, seat: Seat, agrees: bool) -> None:
        if not agrees:
            self._close(declined=True)
        elif self._journal.is_down:
            seat.send(events.unavailable())
        elif not self.seats[1 - seat.index].agrees:
            seat.agrees = True
            seat.send(events.Done("again"))
        else:
            self.game = Game.begin(self._lobby.new_id(), self.game.terms, 1 - self.game.opener)
            self._reset_clocks()
            self._await_storage(self.game)
            self._journal.rematch(self.id, self.game, self._game_stored)

    # Storing, then announcing

    def _end(self, winner: int | None, reason: str) -> None:
        self._store_step(self.game.ended(winner, reason))

    def _store_step(self, game: Game) -> None:
        self._await_storage(game)
        self._journal.step(self.id, game, self._step_stored)

    def _await_storage(self, game: Game) -> None:
        self._next = game
        self._phase = STORING
        self.is_busy = not self._journal.is_down
        self._countdown.stop()

    def unannounced_move(self, seat: Seat) -> Move | None:
        board = self._next.board
        if (
            self._phase is STORING
            and seat.index == self.game.mover
            and board is not self.game.board
            and board.last_move
        ):
            return Move(*board.last_move)
        return seat.held_move

    def _is_unannounced(self) -> bool:
        return self._phase is STORING and self._next is self.game

    def _game_stored(self, _: RatingsByGame) -> None:
        if self._phase is STORING:
            self.is_busy = False
            self._lobby.game_began(self)
            self.audience.game_began(self.game)
            self._proceed()
            self._let_players_catch_up([seat.player for seat in self.seats])

    def _step_stored(self, ratings: RatingsByGame) -> None:
        if self._phase is not STORING:
            return
        before, game = self.game, self._next
        players = [self.seats[0].player, self.seats[1].player]
        self.game = game
        self.is_busy = False
        if game.board is not before.board:
            self._time_left = game.terms.seconds
            self.audience.tell_everyone(events.Moved(before.board.turn, game.board))
            if game.board.is_over:
                self.audience.round_ended(game)
        if game.outcome:
            self._ratings = ratings.get(game.id)
            self._finish(game.outcome)
        else:
            if game.board.is_over:
                self.game = game.next_round()
                self.audience.round_began(self.game)
            self._proceed()
        self._let_players_catch_up(players)

    def _finish(self, outcome: Outcome) -> None:
        self._lobby.game_ended(self)
        self.audience.game_ended(outcome, self._ratings)
        can_play_on = all(seat.player and seat.kind != APP for seat in self.seats)
        was_played = outcome.reason != "forfeit" and outcome.verdict(0) != "void"
        if can_play_on and was_played and not self._lobby.has_pair_waiting():
            self._time_left = self._lobby.settings.again_time
            self._proceed()
        else:
            self._close(declined=False)

    def _close(self, declined: bool) -> None:
        self._phase = CLOSED
        self._countdown.close()
        self._journal.close(self.id)
        for seat in self.seats:
            player = seat.unseat()
            if player and seat.has_quit:
                player.dismiss("quit")
            elif player:
                player.release(declined)
        self._lobby.table_closed(self)

    @staticmethod
    def _let_players_catch_up(players: list[Player | None]) -> None:
        for player in players:
            if player is not None and player.backlog:
                player.catch_up()

    # Clocks

    def _reset_clocks(self) -> None:
        self._time_left = self.game.terms.seconds
        for seat in self.seats:
            seat.agrees = False
            seat.grace = 0 if seat.kind == APP else self._lobby.settings.grace

    def _stop_clock(self) -> None:
        elapsed = self._countdown.elapsed()
        self._countdown.stop()
        if self._phase is AWAY:
            for seat in self._empty_seats():
                seat.charge_absence(elapsed)
        else:
            self._time_left = max(self._time_left - elapsed, 0)

    def _empty_seats(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.player is None]

    def _proceed(self) -> None:
        game = self.game
        mover, other = self.seats[game.mover], self.seats[1 - game.mover]
        if self._journal.is_down:
            self._phase = HALTED
        elif game.outcome:
            self._phase = ASKING
            self._countdown.start(self._time_left)
        elif mover.player and other.player:
            self._phase = PLAYING
            self._countdown.start(self._time_left)
            mover.player.peer.send(events.Turn(self._time_left))
            other.player.peer.send(events.Hold(self._time_left, mover.profile.name))
            if held_move := mover.held_move:
                mover.held_move = None
                self._move(mover, held_move)
            return
        else:
            self._phase = AWAY
            time_to_return = min(seat.time_to_return for seat in self._empty_seats())
            if time_to_return <= 0:
                self._give_up_waiting()
                return
            self._countdown.start(time_to_return)
        for seat in self.seats:
            self._prompt(seat)

    def _prompt(self, seat: Seat) -> None:
        """Tell one player what the table is waiting for."""
        elapsed = self._countdown.elapsed()
        mover, other = self.seats[self.game.mover], self.seats[1 - seat.index]
        if self._journal.is_down:
            seat.send(events.Paused())
        elif self._phase is ASKING:
            seat.send(events.AskAgain(self._time_left - elapsed))
        elif self._phase is AWAY:
            seat.send(events.Away(other.time_to_return - elapsed))
        elif self._phase is PLAYING:
            left = max(self._time_left - elapsed, 0)
            seat.send(events.Turn(left) if seat is mover else events.Hold(left, mover.profile.name))

    def _time_is_up(self) -> None:
        self._stop_clock()
        mover = self.seats[self.game.mover]
        if self._phase is ASKING:
            self._close(declined=True)
        elif self._phase is AWAY:
            self._give_up_waiting()
        elif mover.player and mover.player.may_have_moved():
            self._countdown.start(_SECOND_LOOK)
        else:
            self._end(1 - mover.index, "timeout")

    def _give_up_waiting(self) -> None:
        empty = self._empty_seats()
        late = min(empty, key=lambda seat: seat.time_to_return)
        if late.restart_grace is not None:
            self._end(None, "restart")
        elif late.kind != APP and not late.has_quit and self._lobby.settings.grace and not self._lobby.can_be_reached():
            late.restart_grace = self._lobby.settings.restart_grace
            self._proceed()
        elif len(empty) == 2:
            self._end(None, "abandoned")
        else:
            self._end(1 - late.index, "forfeit")
