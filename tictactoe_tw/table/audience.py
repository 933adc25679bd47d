"""Who is told what at a table. Players always hear first."""

from __future__ import annotations

from typing import assert_never

from tictactoe_tw.game.actions import CandidateNamed, MarksGiven, News, NextRound, OfferNoted, RoundOver, TakenBack
from tictactoe_tw.game.game import Game
from tictactoe_tw.game.openings.opening import Prompt
from tictactoe_tw.game.outcome import Outcome, verdict_for
from tictactoe_tw.protocol import events
from tictactoe_tw.protocol.commands import ShowBoard, TableCommand
from tictactoe_tw.protocol.events import Occasion
from tictactoe_tw.protocol.records import Ending, Rating
from tictactoe_tw.rules import Board
from tictactoe_tw.table.absence import seconds_to_return
from tictactoe_tw.table.occupant import Activity, Departure, Occupant
from tictactoe_tw.table.seat import Absence, Seat, SeatedTable
from tictactoe_tw.table.talk import Talk


class Audience:
    __slots__ = ("_talk", "seats", "spectators")

    def __init__(self, seats: tuple[Seat, ...]) -> None:
        self.seats = seats
        self.spectators: dict[Occupant, None] = {}
        self._talk: Talk | None = None

    def tell_everyone(self, event: events.Event) -> None:
        """Send the same object to everyone in turn, so that a dialect encodes it only once."""
        for seat in self.seats:
            if seat.occupant is not None:
                seat.occupant.peer.send(event)
        if self.spectators:
            self._tell_spectators(event)

    def tell_players(self, event: events.Event) -> None:
        for seat in self.seats:
            seat.send(event)

    def say(self, chat: events.Chat) -> None:
        self._talk = self._talk or Talk()
        self._talk.say(chat, self.seats)

    def turn_began(self, game: Game, moved: events.Moved | None) -> None:
        """Announce a turn, with both seats taken. ``moved`` is the move that began it, if that is still untold."""
        mover, other = self.seats[game.mover], self.seats[1 - game.mover]
        if moved is None:
            self.prompt(mover, game)
            self.prompt(other, game)
        else:
            assert mover.occupant is not None and other.occupant is not None
            clock = game.clock
            clocks = None if clock.increment is None else _clocks(game, is_running=True)
            mover.occupant.peer.send_turn(events.TurnPassed(moved, clocks, clock.left, None))
            other.occupant.peer.send_turn(events.TurnPassed(moved, clocks, clock.left, mover.profile.name))
        if self.spectators:
            if moved is not None:
                self._tell_spectators(moved)
            self.show_clocks(game, is_running=True)

    def prompt(self, seat: Seat, game: Game) -> None:
        mover = None if seat.index == game.mover else self.seats[game.mover].profile.name
        if game.clock.increment is not None:
            seat.send(_clocks(game, is_running=True))
        if game.prompt:
            seat.send(_opening(game.prompt, mover))
        seat.send(events.Hold(game.clock.left, mover) if mover else events.Turn(game.clock.left))

    def time_given_back(self, game: Game) -> None:
        """Announce the corrected clocks. The mover gets no new ``TURN``, which a program would answer with a move."""
        self.seats[game.mover].send(_clocks(game, is_running=True))
        self.prompt(self.seats[1 - game.mover], game)
        self.show_clocks(game, is_running=True)

    def show_clocks(self, game: Game, is_running: bool, elapsed: float = 0, to: Occupant | None = None) -> None:
        """Show the clocks to one spectator, or to all.

        ``elapsed`` has yet to be taken off whichever time is running.
        """
        if not self.spectators:
            return
        news: list[events.Event] = [_clocks(game.after(elapsed) if is_running else game, is_running)]
        if game.prompt:
            news.append(_opening(game.prompt, self.seats[game.mover].profile.name))
        for seat in self.seats:
            if isinstance(seat.state, Absence) and not seat.is_unaware:
                news.append(events.Absent(seat.profile.name, seconds_to_return(seat) - elapsed))
        for spectator in [to] if to else self.spectators:
            for event in news:
                spectator.peer.send(event)

    def game_began(self, game: Game) -> None:
        for seat in self.seats:
            if seat.is_unaware:
                _tell_of_table(seat)
        self.tell_everyone(events.GameBegan(game.id, game.terms))
        self.round_began(game)

    def round_began(self, game: Game) -> None:
        for seat in self.seats:
            seat.send(self._round_from(seat, game))
            self._tell_of_fixed_stones(seat, game)
        if self.spectators:
            self._tell_spectators(self._round_from_outside(game))
        if game.terms.setup:
            self.tell_everyone(events.Position(Board(game.terms.rules), Occasion.NEW_ROUND))
            self.tell_everyone(events.SetUp(game.terms.setup))
        self.tell_everyone(events.Position(game.board, Occasion.CHANGE if game.terms.setup else Occasion.NEW_ROUND))

    def announce(self, happening: News, game: Game) -> None:
        match happening:
            case RoundOver():
                for seat in self.seats:
                    seat.send(round_ending(happening, game.terms.rounds, seat.index))
            case MarksGiven():
                for seat in self.seats:
                    seat.send(events.MarkSettled(game.mark_of(seat.index), is_final=game.prompt is None))
                    self._tell_of_fixed_stones(seat, game)
                self._tell_spectators(self._round_from_outside(game))
            case CandidateNamed(point):
                self.tell_everyone(events.Candidate(point))
                self.tell_everyone(position_in(game, Occasion.CHANGE))
            case OfferNoted(index, offer):
                self.seats[index].send(events.OfferPassedOn(offer.kind))
                news = events.Offered if offer.is_willing else events.OfferDeclined
                self.seats[1 - index].send(news(offer.kind))
            case TakenBack(stones):
                self.tell_everyone(events.Undone(stones))
                for seat in self.seats:
                    self._present_to_player(seat, game)
                for spectator in self.spectators:
                    self._present_to_spectator(spectator, game)
            case NextRound():
                self.round_began(game)
            case _:
                assert_never(happening)

    def game_ended(self, outcome: Outcome, ratings: tuple[Rating, Rating] | None) -> None:
        for seat in self.seats:
            seat.send(ending_for(seat, outcome, ratings))
        if self.spectators:
            self._tell_spectators(game_over(outcome, *(seat.profile.name for seat in self.seats)))
            for spectator in self.clear_spectators():
                spectator.release()

    def show_player(self, seat: Seat, game: Game) -> None:
        if seat.is_unaware:
            _tell_of_table(seat)
        self._present_to_player(seat, game)
        if self._talk:
            self._talk.catch_up(seat)

    def add_spectator(self, table: SeatedTable, spectator: Occupant) -> None:
        self.spectators[spectator] = None
        spectator.enter(Watching(table, self, spectator))
        self._present_to_spectator(spectator, table.game)

    def clear_spectators(self) -> list[Occupant]:
        """Remove all the spectators without telling them, and return them."""
        spectators = list(self.spectators)
        self.spectators.clear()
        for spectator in spectators:
            spectator.enter(None)
        return spectators

    def _present_to_player(self, seat: Seat, game: Game) -> None:
        seat.send(events.GameBegan(game.id, game.terms))
        seat.send(self._round_from(seat, game))
        self._tell_of_fixed_stones(seat, game)
        seat.send(position_in(game, Occasion.ARRIVAL))
        for point in game.candidates:
            seat.send(events.Candidate(point))
        for kind, fate in game.offers_in_the_way(seat.index).items():
            seat.send(events.OfferRecalled(kind, fate))
        for kind in game.offers_to(seat.index):
            seat.send(events.Offered(kind))

    def _present_to_spectator(self, spectator: Occupant, game: Game) -> None:
        send = spectator.peer.send
        send(events.GameBegan(game.id, game.terms))
        send(self._round_from_outside(game))
        send(position_in(game, Occasion.ARRIVAL))
        for point in game.candidates:
            send(events.Candidate(point))

    def _tell_of_fixed_stones(self, seat: Seat, game: Game) -> None:
        if not self.seats[1 - seat.index].kind.can_see_stones_go:
            seat.send(events.FixedStones(None))
        elif (stones := game.fixed_stones) and not game.prompt:
            seat.send(events.FixedStones(stones))

    def _tell_spectators(self, event: events.Event) -> None:
        for spectator in self.spectators:
            spectator.peer.send(event)

    def _round_from(self, seat: Seat, game: Game) -> events.RoundBegan:
        mine, other = seat.index, 1 - seat.index
        profiles = seat.profile, self.seats[other].profile
        return events.RoundBegan(game.mark_of(mine), *profiles, game.round, game.scores[mine], game.scores[other])

    def _round_from_outside(self, game: Game) -> events.RoundShown:
        x, o = game.seat_of("x"), game.seat_of("o")
        names = self.seats[x].profile.name, self.seats[o].profile.name
        return events.RoundShown(*names, game.round, game.scores[x], game.scores[o])


class Watching:
    """A spectator's place."""

    activity = Activity.WATCHING
    is_busy = False
    seated_at = None

    def __init__(self, table: SeatedTable, audience: Audience, spectator: Occupant) -> None:
        self.table = table
        self._audience = audience
        self._spectator = spectator

    def handle(self, command: TableCommand) -> bool:
        if isinstance(command, ShowBoard):
            self._spectator.peer.send(position_in(self.table.game, Occasion.REQUEST))
            return True
        return False

    async def settle(self) -> None:
        """No game begins for a spectator."""

    def silence_ended(self, seconds: float) -> None:
        """No clock runs here."""

    def vacate(self, departure: Departure) -> None:
        del self._audience.spectators[self._spectator]


def position_in(game: Game, occasion: Occasion) -> events.Position:
    return events.Position(game.board, occasion, tuple(game.candidates))


def _clocks(game: Game, is_running: bool) -> events.Clocks:
    clock, mark = game.clock, game.mark_of(game.mover)
    x, o = (clock.left, clock.other) if mark == "x" else (clock.other, clock.left)
    return events.Clocks(mark if is_running else None, x, o, clock.increment is not None)


def _opening(prompt: Prompt, mover: str | None) -> events.OpeningStage:
    """``mover`` is None for the player who is to act."""
    if mover:
        return events.OpeningStage(prompt.step, mover, (f"{mover} {prompt.doing}.",))
    return events.OpeningStage(prompt.step, None, prompt.advice, tuple(prompt.choices), prompt.points)


def _tell_of_table(seat: Seat) -> None:
    if occupant := seat.occupant:
        if seat.untold_token:
            seat.send(events.Token(seat.untold_token))
            seat.untold_token = None
        if occupant.liveness:
            occupant.liveness.probe(lambda _: seat.confirm())
        else:
            seat.confirm()


def round_ending(result: RoundOver, rounds: int, seat: int) -> events.RoundEnded:
    verdict = verdict_for(seat, result.winner)
    return events.RoundEnded(result.round, rounds, verdict, result.scores[seat], result.scores[1 - seat])


def ending_for(seat: Seat, outcome: Outcome, ratings: tuple[Rating, Rating] | None) -> events.GameEnded:
    rating = ratings[seat.index] if ratings else None
    return events.GameEnded(Ending(outcome.verdict(seat.index), outcome.reason, rating, seat.table.game.id))


def game_over(outcome: Outcome, *names: str) -> events.GameOver:
    return events.GameOver(None if outcome.winner is None else names[outcome.winner], outcome.reason)
