"""What a game is played on, and how a player asks for it."""

from dataclasses import dataclass

MAX_ROUNDS = 99
MAX_SECONDS = 3600


@dataclass(frozen=True, slots=True)
class Terms:
    rules: str
    rounds: int
    seconds: float
    rated: bool


@dataclass(frozen=True, slots=True)
class Wish:
    """Terms as a player gave them, with None for whatever they left open."""

    rules: str | None = None
    rounds: int | None = None
    seconds: float | None = None
    rated: bool | None = None
    room: str | None = None

    @classmethod
    def for_exactly(cls, terms: Terms, room: str | None) -> "Wish":
        return cls(terms.rules, terms.rounds, terms.seconds, terms.rated, room)

    def over(self, terms: Terms) -> Terms:
        """``terms``, with what this wish names in place of theirs."""
        rated = terms.rated if self.rated is None else self.rated
        return Terms(self.rules or terms.rules, self.rounds or terms.rounds, self.seconds or terms.seconds, rated)
