"""A game as a value, with no table."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.lines import X_WINS
from tictactoe_tw.dialects.text import wording
from tictactoe_tw.game.actions import CallOff, Lose, Move, NextRound, Resign, RoundOver
from tictactoe_tw.game.game import Game
from tictactoe_tw.game.outcome import Outcome, Reason, Verdict
from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.game.terms import Terms
from tictactoe_tw.rules.rule_sets import RULE_SETS


def new_game(rules="tictactoe", rounds=1, opener=0):
    return Game.begin("id", Terms(rules, rounds, 10, False), opener)


def after(game, points):
    for point in points:
        game, happenings = game.apply(game.mover, Move(*point), 1)
    return game, happenings


def test_a_step_says_what_happened_in_order():
    game, (moved, *rest) = after(new_game(rounds=2, opener=1), X_WINS)
    assert (moved.mark, moved.board.last_move, moved.board.winner) == ("x", (3, 3), "x")
    assert rest == [RoundOver(1, 1, (0, 1)), NextRound()]
    assert (game.round, game.mark_of(0), game.mover, game.board.cells) == (2, "x", 0, "." * 9)
    assert after(game, X_WINS)[1][1:] == (RoundOver(2, 0, (1, 1)), Outcome(None, Reason.SCORE))


@pytest.mark.parametrize(
    ("action", "verdicts"),
    [(Resign(), ["lose", "win"]), (Lose(Reason.TIMEOUT), ["lose", "win"]), (CallOff(Reason.RESTART), ["void"] * 2)],
)
def test_endings_without_a_move(action, verdicts):
    game, (outcome,) = new_game().apply(0, action, 4)
    assert ([outcome.verdict(seat) for seat in (0, 1)], game.outcome, game.clock.left) == (verdicts, outcome, 6)
    with pytest.raises(Refused, match="over"):
        game.apply(0, Move(1, 1), 0)


def test_the_clock_is_part_of_the_game():
    game = new_game().after(3).after(4)
    assert (game.clock.left, game.after(4).clock.left, game.with_time_given_back().clock.left) == (3, 0, 10)
    assert game.apply(0, Move(1, 1), 1)[0].clock.left == 10


@settings(max_examples=20)
@given(st.sampled_from(list(RULE_SETS)), st.integers(1, 3), st.integers(0, 1), st.integers())
def test_no_step_changes_a_game_and_every_game_is_restored_whole(rules, rounds, opener, seed):
    game, rng = new_game(rules, rounds, opener), Random(seed)
    while not game.outcome:
        in_the_corner = sorted(game.board.legal_moves(), key=max)[:12]  # So that rounds end soon.
        before, copy = game, replace(game)
        game, _ = game.apply(game.mover, Move(*rng.choice(in_the_corner)), 0)
        restored = Game.restore(game.id, game.terms, opener, game.moves)
        assert (before, restored) == (copy, game)
        assert (restored.board.last_move, restored.board.winning_line) == (
            game.board.last_move,
            game.board.winning_line,
        )


@pytest.mark.parametrize("reason", Reason)
def test_every_reason_has_words_for_whoever_it_can_happen_to(reason):
    told = wording.ending(reason)
    assert bool(told.winner) == bool(told.loser) == bool(told.how)
    assert told.winner or told.no_winner
    assert (Outcome(None, reason).verdict(0) is Verdict.VOID) == ("not count" in told.no_winner)
