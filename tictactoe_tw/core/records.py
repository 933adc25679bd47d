"""What is asked of storage, and the plain data that passes to and from it."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Protocol

from twisted.internet.defer import Deferred

from tictactoe_tw.core.kind import Kind
from tictactoe_tw.game.game import Game
from tictactoe_tw.game.outcome import Outcome, Reason, Verdict
from tictactoe_tw.rules import elo


@dataclass(frozen=True, slots=True)
class Account:
    id: int
    name: str
    email: str | None
    school: str
    password_hash: str | None = field(repr=False)


@dataclass(frozen=True, slots=True)
class Profile:
    """Who someone is at a table or on a leaderboard. A guest has no account."""

    name: str
    account: int | None = None
    school: str = ""
    rating: int = elo.START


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


@dataclass(frozen=True, slots=True)
class PastGame:
    id: str
    rules: str
    opponent: str
    verdict: Verdict
    reason: Reason


@dataclass(frozen=True, slots=True)
class FinishedGame:
    id: str
    rules: str
    rounds: int
    names: tuple[str, str]
    opener: int
    moves: bytes
    outcome: Outcome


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


@dataclass(frozen=True, slots=True)
class Ending:
    """How a game ended, from one seat."""

    verdict: Verdict
    reason: Reason
    rating: Rating | None = None


@dataclass(slots=True)
class Batch:
    """The writes of one commit. Writing a batch twice must come to the same as writing it once."""

    opened: list[TableRecord] = field(default_factory=list)
    rematches: list[tuple[str, Game]] = field(default_factory=list)
    steps: list[tuple[str, Game]] = field(default_factory=list)
    closed: list[str] = field(default_factory=list)

    @property
    def tables(self) -> set[str]:
        return {*(table.id for table in self.opened), *(id for id, _ in self.rematches + self.steps), *self.closed}

    def only(self, tables: Container[str]) -> Batch:
        return Batch(
            [table for table in self.opened if table.id in tables],
            [rematch for rematch in self.rematches if rematch[0] in tables],
            [step for step in self.steps if step[0] in tables],
            [id for id in self.closed if id in tables],
        )


RatingsByGame = dict[str, tuple[Rating, Rating]]


class Rejected(Exception):
    """The database is there, but will not take something in this batch, however often it is asked."""


class Writer(Protocol):
    def write(self, batch: Batch) -> Deferred[RatingsByGame]:
        """All or nothing. Any failure but ``Rejected`` is an outage."""


class Records(Protocol):
    """Every method may fail with ``Refused``: ``unavailable`` always, and ``taken`` where a value must be unique."""

    def create_account(
        self, name: str, email: str | None, school: str, password_hash: str | None
    ) -> Deferred[Account]: ...

    def find_account(self, name_or_email: str) -> Deferred[Account | None]: ...

    def change_account(self, account: int, key: str, value: str | None) -> Deferred[bool]: ...

    def delete_account(self, account: int) -> Deferred[None]: ...

    def profile(self, account: int, rules: str) -> Deferred[Profile | None]: ...

    def standings(self, account: int) -> Deferred[list[Standing]]: ...

    def leaders(self, rules: str, school: str | None, with_unrated: bool) -> Deferred[list[Profile]]: ...

    def history(self, account: int) -> Deferred[list[PastGame]]: ...

    def finished_game(self, id: str) -> Deferred[FinishedGame | None]: ...

    def recent_ending(self, token_hash: str) -> Deferred[Ending | None]: ...

    def interrupted_app_game(self, account: int) -> Deferred[str | None]: ...
