"""What a game is played on: what a player asks for, and what the operator's settings make of it."""

from dataclasses import dataclass, replace

from tictactoe_tw.rules.rule_sets import RULE_SETS

MAX_ROUNDS = 99
MAX_SECONDS = 3600
BOT_LEVELS = ("easy", "medium", "hard")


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

    def over(self, terms: Terms) -> Terms:
        """``terms``, with what this wish names in place of theirs."""
        rated = terms.rated if self.rated is None else self.rated
        return Terms(self.rules or terms.rules, self.rounds or terms.rounds, self.seconds or terms.seconds, rated)


@dataclass(frozen=True, slots=True)
class Settings:
    rules: str = "tictactoe"
    move_time: float | None = None
    again_time: float = 30
    grace: float = 30
    restart_grace: float = 120
    max_games: int | None = None

    def terms(self, wish: Wish) -> Terms:
        rules = wish.rules or self.rules
        return wish.over(Terms(rules, 1, self.move_time or RULE_SETS[rules].seconds, True))

    def shortest_wish(self, terms: Terms) -> Wish:
        """What one has to ask for to get these terms here."""
        wish = Wish(terms.rules, terms.rounds if terms.rounds > 1 else None, None, None if terms.rated else False)
        return wish if self.terms(wish) == terms else replace(wish, seconds=terms.seconds)
