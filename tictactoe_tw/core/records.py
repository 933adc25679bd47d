"""What is asked of storage, and the plain data that passes to and from it."""

from __future__ import annotations

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import Protocol

from twisted.internet.defer import Deferred

from tictactoe_tw.core.kind import Kind
from tictactoe_tw.core.orders import Attendee, Bulletin
from tictactoe_tw.game.game import Game
from tictactoe_tw.game.outcome import Outcome, Reason, Verdict
from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.game.terms import Terms
from tictactoe_tw.game.transcript import Round, read_rounds
from tictactoe_tw.rules import elo
from tictactoe_tw.tournament.changes import Change
from tictactoe_tw.tournament.tournament import Fixture, Plan, Summary, Tournament


@dataclass(frozen=True, slots=True)
class Account:
    id: int
    name: str
    email: str | None
    school: str
    password_hash: str | None = field(repr=False)
    generation: int = 0
    """Rises whenever all logins to the account are taken away."""
    hears_chat: bool = True
    is_history_private: bool = False

    @property
    def profile(self) -> Profile:
        return Profile(self.name, self.id, self.school, generation=self.generation)


@dataclass(frozen=True, slots=True)
class Password:
    name_or_email: str
    password: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Key:
    secret: str = field(repr=False)


Credentials = Password | Key


@dataclass(frozen=True, slots=True)
class Login:
    account: Account
    key: Key | None = None


@dataclass(frozen=True, slots=True)
class Profile:
    """Who someone is at a table or on a leaderboard. A guest has no account."""

    name: str
    account: int | None = None
    school: str = ""
    rating: int = elo.START
    generation: int = 0
    """The account's, when this player logged in."""


@dataclass(frozen=True, slots=True)
class Rating:
    new: int
    change: int


@dataclass(frozen=True, slots=True)
class Standing:
    rules: str
    rating: int
    wins: int
    losses: int
    draws: int
    rank: int | None
    """None while the account is banned."""


@dataclass(frozen=True, slots=True)
class Leader:
    rank: int
    profile: Profile


@dataclass(frozen=True, slots=True)
class PastGame:
    id: str
    rules: str
    opponent: str
    verdict: Verdict
    reason: Reason
    ended_at: float
    rating_change: int | None


@dataclass(frozen=True, slots=True)
class FinishedGame:
    id: str
    terms: Terms
    names: tuple[str, str]
    opener: int
    moves: bytes
    outcome: Outcome
    started_at: float
    ended_at: float
    review: str | None = None
    """Its remarks, once they have been made."""

    def rounds(self) -> Iterator[Round]:
        return read_rounds(self.moves, self.terms.rules, self.terms.rounds, self.opener)


@dataclass(frozen=True, slots=True)
class GameSoFar:
    """A game that may or may not be over."""

    id: str
    terms: Terms
    names: tuple[str, str]
    opener: int
    moves: bytes
    outcome: Outcome | None


@dataclass(frozen=True, slots=True)
class Revision:
    tournament: Tournament
    refusals: list[Refused | None]
    """One for each change that was asked for."""


@dataclass(frozen=True, slots=True)
class SeatRecord:
    profile: Profile
    kind: Kind
    bot_level: str | None
    token_hash: str | None


@dataclass(frozen=True, slots=True)
class TableRecord:
    id: str
    room: str | None
    seats: tuple[SeatRecord, SeatRecord]
    game: Game
    fixture: Fixture | None = None
    """For a new table, which is rejected unless that encounter is still pending."""


@dataclass(frozen=True, slots=True)
class Ending:
    """How a game ended, from one seat."""

    verdict: Verdict
    reason: Reason
    rating: Rating | None = None
    game: str = ""


@dataclass(slots=True)
class Batch:
    """The writes of one commit. Writing a batch twice must come to the same as writing it once."""

    opened: list[TableRecord] = field(default_factory=list)
    rematches: list[tuple[str, Game]] = field(default_factory=list)
    steps: list[tuple[str, Game]] = field(default_factory=list)
    revoked_seats: list[tuple[str, int]] = field(default_factory=list)
    closed: list[str] = field(default_factory=list)

    @property
    def tables(self) -> set[str]:
        changed = (write[0] for write in [*self.rematches, *self.steps, *self.revoked_seats])
        return {*(table.id for table in self.opened), *changed, *self.closed}

    def only(self, tables: Container[str]) -> Batch:
        return Batch(
            [table for table in self.opened if table.id in tables],
            [rematch for rematch in self.rematches if rematch[0] in tables],
            [step for step in self.steps if step[0] in tables],
            [seat for seat in self.revoked_seats if seat[0] in tables],
            [id for id in self.closed if id in tables],
        )


RatingsByGame = dict[str, tuple[Rating, Rating]]


class Rejected(Exception):
    """The database is there, but will not take something in this batch, however often it is asked."""


class Revoked(Refused):
    def __init__(self) -> None:
        super().__init__("auth", "You have been logged out. Connect and log in again.")


class Writer(Protocol):
    def write(self, batch: Batch) -> Deferred[RatingsByGame]:
        """All or nothing. Any failure but ``Rejected`` is an outage."""


PAGE = 20
"""Rows of a leaderboard or a history. A query gives one more if there are more."""


class Records(Protocol):
    """Every method may fail with ``Refused``: ``unavailable`` always, and ``taken`` where a value must be unique.

    One that is given a ``Profile`` acts for that login, and fails with ``Revoked`` if it has been taken away.
    ``spared`` is the guest name of the one connection that such a revocation leaves open.
    """

    def create_account(
        self, name: str, email: str | None, school: str, password_hash: str | None
    ) -> Deferred[Account]: ...

    def find_account(self, name_or_email: str) -> Deferred[Account | None]: ...

    def change_account(self, login: Profile, column: str, value: str | bool | None) -> Deferred[None]: ...

    def change_password(self, login: Profile, password_hash: str, spared: str) -> Deferred[int]:
        """Gives the account's new generation."""

    def delete_account(self, account: int, spared: str) -> Deferred[None]: ...

    def add_key(self, login: Profile, key_hash: str) -> Deferred[None]: ...

    def use_key(self, key_hash: str) -> Deferred[Account | None]: ...

    def keep_keys(self, key_hashes: list[str]) -> Deferred[int]:
        """Count these as used now. Gives how many are still valid."""

    def cancel_key(self, key_hash: str) -> Deferred[None]: ...

    def bulletin(self, after: int | None) -> Deferred[Bulletin]:
        """The orders since that one. With None, only those for the log that no server has seen."""

    def acknowledge(self, last_id: int, roll: dict[int, list[Attendee]]) -> Deferred[None]:
        """``roll`` has the answer to each roll call."""

    def profile(self, account: int, rules: str) -> Deferred[Profile | None]: ...

    def standings(self, account: int) -> Deferred[list[Standing]]: ...

    def leaders(self, rules: str, school: str | None, start: int) -> Deferred[list[Leader]]: ...

    def leaders_and_newcomers(self, rules: str, school: str | None) -> Deferred[list[Profile]]: ...

    def history(self, account: int, before: str | None) -> Deferred[list[PastGame]]: ...

    def finished_game(self, id: str) -> Deferred[FinishedGame | None]: ...

    def last_game_in(self, room: str) -> Deferred[str | None]: ...

    def recent_ending(self, token_hash: str) -> Deferred[Ending | None]: ...

    def interrupted_app_game(self, account: int) -> Deferred[str | None]: ...

    def finished_games(self, ids: list[str]) -> Deferred[list[FinishedGame]]: ...

    def keep_review(self, id: str, review: str) -> Deferred[None]: ...

    def games_so_far(self, ids: list[str]) -> Deferred[list[GameSoFar]]: ...

    def create_tournament(self, login: Profile, name: str, plan: Plan) -> Deferred[None]: ...

    def tournament(self, name: str, known: Tournament | None) -> Deferred[Tournament | None]:
        """Gives ``known`` itself if that is up to date."""

    def change_tournament(self, id: int, changes: list[Change]) -> Deferred[Revision | None]:
        """In order and in one commit, while nobody else can change it. None if it has been deleted."""

    def tournament_versions(self, ids: list[int]) -> Deferred[dict[int, tuple[str, int]]]:
        """The name and the version of each of these, and of each that is running."""

    def tournaments_entered(self, account: int) -> Deferred[list[str]]:
        """The names of a few that are not over, the running ones first."""

    def list_tournaments(self, limit: int) -> Deferred[list[Summary]]:
        """Those that are not over come first, and then the newest."""
