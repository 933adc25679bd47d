"""Who is told what at a table. Players always hear first."""

from tictactoe_tw.core import events
from tictactoe_tw.core.game import Game, Outcome
from tictactoe_tw.core.player import Player
from tictactoe_tw.core.records import Ending, Rating
from tictactoe_tw.core.seat import Seat


class Audience:
    __slots__ = ("seats", "spectators")

    def __init__(self, seats: tuple[Seat, ...]) -> None:
        self.seats = seats
        self.spectators: dict[Player, None] = {}

    def tell_everyone(self, event: events.Event) -> None:
        """All get the same object, one after another, so that a dialect encodes it once."""
        for seat in self.seats:
            if seat.player is not None:
                seat.player.peer.send(event)
        if self.spectators:
            self._tell_spectators(event)

    def game_began(self, game: Game) -> None:
        for seat in self.seats:
            if seat.token:
                seat.send(events.Token(seat.token))
                seat.token = None
        self.tell_everyone(events.GameBegan(game.id, game.terms))
        self.round_began(game)

    def round_began(self, game: Game) -> None:
        for seat in self.seats:
            seat.send(self._round_from(seat, game))
        if self.spectators:
            self._tell_spectators(self._round_from_outside(game))
        self.tell_everyone(events.Position(game.board, "round"))

    def round_ended(self, game: Game) -> None:
        for seat in self.seats:
            seat.send(round_ending(game, seat.index))

    def game_ended(self, outcome: Outcome, ratings: tuple[Rating, Rating] | None) -> None:
        for seat in self.seats:
            seat.send(ending_for(seat, outcome, ratings))
        if self.spectators:
            winner = outcome.winner_among(*(seat.profile.name for seat in self.seats))
            self._tell_spectators(events.GameOver(winner, outcome.reason))
            spectators, self.spectators = self.spectators, {}
            for spectator in spectators:
                spectator.release()

    def show_player(self, seat: Seat, game: Game) -> None:
        seat.send(events.GameBegan(game.id, game.terms))
        seat.send(self._round_from(seat, game))
        seat.send(events.Position(game.board, "arrival"))

    def show_spectator(self, player: Player, game: Game) -> None:
        player.peer.send(events.GameBegan(game.id, game.terms))
        player.peer.send(self._round_from_outside(game))
        player.peer.send(events.Position(game.board, "arrival"))

    def _tell_spectators(self, event: events.Event) -> None:
        for spectator in self.spectators:
            spectator.peer.send(event)

    def _round_from(self, seat: Seat, game: Game) -> events.RoundBegan:
        mine, other = seat.index, 1 - seat.index
        mark = "x" if mine == game.x_seat else "o"
        opponent = self.seats[other].profile
        return events.RoundBegan(mark, seat.profile, opponent, game.round, game.scores[mine], game.scores[other])

    def _round_from_outside(self, game: Game) -> events.RoundShown:
        x, o = game.x_seat, 1 - game.x_seat
        names = self.seats[x].profile.name, self.seats[o].profile.name
        return events.RoundShown(*names, game.round, game.scores[x], game.scores[o])


def round_ending(game: Game, seat: int) -> events.RoundEnded:
    verdict = "draw" if not game.board.winner else "lose" if seat == game.mover else "win"
    return events.RoundEnded(game.round, game.terms.rounds, verdict, game.scores[seat], game.scores[1 - seat])


def ending_for(seat: Seat, outcome: Outcome, ratings: tuple[Rating, Rating] | None) -> events.GameEnded:
    rating = ratings[seat.index] if ratings else None
    return events.GameEnded(Ending(outcome.verdict(seat.index), outcome.reason, rating))
