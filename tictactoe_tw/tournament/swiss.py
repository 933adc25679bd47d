"""What the pairing of a Swiss stage depends on, and the process that works it out: 300 players can take seconds."""

import json
import os
import sys
from importlib.util import find_spec
from typing import Any, NamedTuple, NoReturn, Protocol, cast

from twisted.internet.defer import DeferredLock
from twisted.internet.utils import getProcessOutputAndValue
from twisted.python.failure import Failure

from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.tournament import changes
from tictactoe_tw.tournament.berger import Pairs
from tictactoe_tw.tournament.tournament import Encounter, Tournament


class Card(NamedTuple):
    """One player's stages so far, each as a TRF file has it: the opponent's seed, a colour and a result."""

    player: int
    is_withdrawn: bool
    stages: list[tuple[int, str, str]]


def cards(tournament: Tournament) -> list[Card]:
    """In the order of seeding."""
    seed_of = {player: seed for seed, player in enumerate(tournament.field, 1)}

    def line(player: int, encounter: Encounter | None) -> tuple[int, str, str]:
        if encounter is None:
            return 0, "-", "Z"
        if (opponent := encounter.opponent_of(player)) is None:
            return 0, "-", "U"
        result = {1: "1", 0.5: "=", 0: "0"}[encounter.score_of(player) or 0]
        return seed_of[opponent], "w" if player == encounter.first else "b", result

    return [
        Card(
            player,
            tournament.entries[player].is_withdrawn,
            [line(player, tournament.schedules[player].get(stage + 1)) for stage in range(tournament.stage)],
        )
        for player in tournament.field
    ]


def begin_stage(tournament: Tournament, stage: int, drawn_from: list[Card], pairs: Pairs) -> Tournament:
    """Does nothing if the draw is out of date."""
    return changes.begin_stage(tournament, stage, pairs) if cards(tournament) == drawn_from else tournament


def require_library() -> None:
    if find_spec("py4swiss") is None:
        raise Refused("unavailable", "No Swiss here until the operator installs py4swiss.")


class Pairer(Protocol):
    async def pair(self, cards: list[Card]) -> Pairs:
        """Empty if no pairing is left."""


class ProcessPairer:
    """Runs one process at a time, for one stage."""

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._lock = DeferredLock()

    async def pair(self, cards: list[Card]) -> Pairs:
        arguments, question = ["-P", "-m", "tictactoe_tw.tournament.dutch"], json.dumps(cards).encode()
        async with self._lock:
            ended = getProcessOutputAndValue(
                sys.executable, arguments, os.environ, reactor=self._reactor, stdinBytes=question
            )
            answer, complaint, status = await ended.addErrback(_killed)
        if status:
            raise RuntimeError(complaint.decode(errors="replace").strip().rpartition("\n")[2])
        return [(first, second) for first, second in json.loads(answer)]


def _killed(failure: Failure) -> NoReturn:
    """Twisted fails with a tuple here, which cannot be raised in a coroutine."""
    _, _, signal = cast(tuple[bytes, bytes, int], failure.value)
    raise RuntimeError(f"The pairing process was killed by signal {signal}.")
