"""How the pool shares out its processes, on a fake clock."""

from random import Random
from statistics import median

import pytest
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from tictactoe_tw.bots import worker
from tictactoe_tw.bots.pool import MAX_CORES, MAX_QUEUED, MAX_REVIEWING, RESPAWN_SECONDS, Pool
from tictactoe_tw.bots.review import in_pieces, review
from tictactoe_tw.bots.search_queue import LEAST_THINKING_SECONDS, THINKING_SECONDS, Search
from tictactoe_tw.coach.attempts import Prospect, Trial
from tictactoe_tw.errors import Fault
from tictactoe_tw.game import remarks
from tictactoe_tw.rules import Board

BOARD = Board("standard").play(8, 8)
TRIAL = Trial("standard", str(BOARD), False, None)
LONG_GAME, SHORT_GAME = [bytes(range(60))], [bytes(range(5))]
HERE, ELSEWHERE = "192.0.2.1", "192.0.2.2"


class Machine:
    """A pool with pretend processes. hard takes all of its time, and a piece of a review or a trial takes a second."""

    def __init__(self, cores=2):
        self.clock = Clock()
        self.running = {}
        self.thinking, self.waits = [], []
        self.pool = Pool(self.clock, cores, lambda: self)

    def ask(self, call):
        seconds, result = 1, "[]" if call.function == "review_rounds" else [Prospect.OPEN, []]
        if call.function == "search":
            seconds, result = call.arguments[3] if call.arguments[0] == "hard" else 0.001, [1, 1]
            self.thinking.append(seconds)
        answer = Deferred()
        self.running[answer] = call, self.clock.callLater(seconds, self._end, answer, result)
        return answer

    def _end(self, answer, result):
        del self.running[answer]
        answer.callback(result)

    def take_over(self):
        """The oldest call that is running, and its Deferred, which is now the test's to fire."""
        answer = next(iter(self.running))
        call, timer = self.running.pop(answer)
        timer.cancel()
        return call, answer

    def kill_one(self):
        self.take_over()[1].errback(Fault("It was killed."))

    def count(self, function):
        return sum(call.function == function for call, _ in self.running.values())

    def search(self, level="hard", allowed=30, then=lambda: None):
        asked = self.clock.seconds()

        def found(*_):
            self.waits.append(self.clock.seconds() - asked)
            then()

        self.pool.submit(search := Search(BOARD, level, asked + allowed, found))
        return search

    def timed(self, answer):
        """A list that will get the seconds that it took."""
        asked, took = self.clock.seconds(), []
        answer.addCallback(lambda _: took.append(self.clock.seconds() - asked))
        return took

    def seat_a_class(self, pupils=30):
        rng = Random(1)

        def ponder():
            self.clock.callLater(rng.uniform(2, 6), self.search, then=ponder)

        for _ in range(pupils):
            ponder()

    def run(self, seconds):
        end = self.clock.seconds() + seconds
        while self.clock.calls and (due := min(call.getTime() for call in self.clock.calls)) <= end:
            self.clock.rightNow = due
            self.clock.advance(0)
        self.clock.rightNow = end


@pytest.fixture
def machine():
    return Machine()


@pytest.mark.parametrize("cores", [1, 2, 8])
def test_a_search_with_a_core_to_itself_has_all_its_time(cores):
    machine = Machine(cores)
    for _ in range(cores + 1):
        machine.search()
    assert machine.thinking == [THINKING_SECONDS] * cores


def test_a_huge_machine_has_a_bounded_number_of_processes():
    machine = Machine(256)
    for _ in range(100):
        machine.pool.review("standard", LONG_GAME, HERE)
    for _ in range(100):
        machine.search()
    assert (machine.count("search"), machine.count("review_rounds")) == (MAX_CORES, MAX_REVIEWING)


@pytest.mark.parametrize(("allowed", "seconds"), [(0.8, 0.4), (0, LEAST_THINKING_SECONDS)])
def test_a_search_takes_half_of_a_short_clock(machine, allowed, seconds):
    machine.search(allowed=allowed)
    assert machine.thinking == [seconds]


@pytest.mark.parametrize(("cores", "pupils", "usual_thinking"), [(1, 30, 0.12), (2, 30, 0.25), (2, 100, 0.08)])
def test_a_class_waits_under_two_seconds_and_shares_the_cores_evenly(cores, pupils, usual_thinking):
    machine = Machine(cores)
    machine.seat_a_class(pupils)
    machine.run(40)
    assert len(machine.waits) > 6 * pupils and max(machine.waits) < 2
    assert median(machine.thinking) > usual_thinking
    assert sorted(machine.thinking)[len(machine.thinking) // 20] > usual_thinking / 3


def test_a_class_that_moves_at_one_instant_waits_under_two_seconds(machine):
    for _ in range(30):
        machine.search()
    machine.run(2)
    assert len(machine.waits) == 30


def test_the_levels_that_do_not_search_take_no_time_from_hard():
    machine = Machine(1)
    for level in "easy", "hard", *["easy", "medium"] * 10:
        machine.search(level)
    machine.run(2)
    assert max(machine.thinking) == THINKING_SECONDS and len(machine.waits) == 22


def test_a_short_clock_goes_ahead_of_a_class(machine):
    machine.seat_a_class()
    machine.run(10)
    for _ in range(20):
        moved = []
        machine.search(allowed=0.8, then=lambda moved=moved: moved.append(True))
        machine.run(0.8)
        assert moved


def test_short_clocks_cannot_keep_a_long_one_waiting(machine):
    def hurry():
        machine.search(allowed=0.8, then=hurry)

    moved = []
    for _ in range(10):
        hurry()
    machine.search(allowed=3600, then=lambda: moved.append(True))
    machine.run(2)
    assert moved


def test_a_full_queue_has_no_room_until_a_search_is_cancelled(machine):
    searches = [machine.search() for _ in range(2 + MAX_QUEUED)]
    assert not machine.pool.has_room()
    machine.pool.cancel(searches[-1])
    machine.pool.cancel(searches[0])
    assert machine.pool.has_room()
    machine.run(10)
    assert len(machine.waits) == MAX_QUEUED


def test_tic_tac_toe_needs_no_worker_and_is_never_answered_at_once(machine):
    moves = []
    machine.pool.submit(Search(Board.parse("xx./oo./..."), "hard", 10, lambda *move: moves.append(move)))
    assert (moves, machine.running) == ([], {})
    machine.run(0)
    assert moves == [(1, 3)]


@pytest.mark.parametrize("cores", [1, 2])
def test_a_review_does_not_wait_for_a_class(cores):
    machine = Machine(cores)
    machine.seat_a_class()
    machine.run(10)
    took = machine.timed(machine.pool.review("standard", SHORT_GAME, HERE))
    machine.run(2)
    assert took == [1]


def test_reviews_use_idle_cores_and_give_half_of_them_back_to_games():
    machine = Machine(4)
    for _ in range(20):
        machine.pool.review("standard", LONG_GAME, HERE)
        machine.pool.judge(TRIAL, HERE)
    assert len(machine.running) == 4
    machine.run(0.5)
    for _ in range(4):
        machine.search()
    assert machine.thinking == [THINKING_SECONDS] * 4
    machine.run(0.6)
    assert (machine.count("search"), len(machine.running)) == (4, 6)


@pytest.mark.parametrize(
    "crowd",
    [
        lambda pool: [pool.review("standard", SHORT_GAME, HERE) for _ in range(40)],
        lambda pool: [pool.judge(TRIAL, HERE) for _ in range(40)],
        lambda pool: pool.review("standard", LONG_GAME * 99, HERE),
    ],
    ids=["reviews", "trials", "rounds"],
)
def test_one_address_delays_another_by_one_job(crowd):
    machine = Machine(1)
    crowd(machine.pool)
    machine.run(1)
    took = machine.timed(machine.pool.review("standard", LONG_GAME, ELSEWHERE))
    machine.run(2)
    assert took == [2]


def test_behind_one_address_reviews_and_trials_take_turns():
    machine = Machine(1)
    for _ in range(10):
        machine.pool.judge(TRIAL, HERE)
    reviews = [machine.timed(machine.pool.review("standard", LONG_GAME, HERE)) for _ in range(3)]
    machine.run(6)
    assert reviews == [[2], [4], [6]]


def test_behind_one_address_a_short_game_goes_first_but_not_for_ever():
    machine = Machine(1)
    machine.pool.review("standard", SHORT_GAME, HERE)
    long, short = machine.timed(machine.pool.review("standard", LONG_GAME, HERE)), []
    for _ in range(20):
        short.append(machine.timed(machine.pool.review("standard", SHORT_GAME, HERE)))
        machine.run(1)
    assert short[:5] == [[2]] * 5 and long


@pytest.mark.parametrize("rounds", [1, 6, 7, 14, 99])
def test_the_pieces_of_a_review_hold_each_round_once(rounds):
    pieces = in_pieces("omok", rounds)
    assert [number for piece in pieces for number in piece] == list(range(1, rounds + 1)) and len(pieces) <= 13


def test_a_review_is_the_same_in_whatever_order_its_pieces_end(machine):
    rounds, made = [bytes([0, 11, 1, 12, 2, 13, 3, 14, 60, 15]), bytes([0, 11, 1, 12, 2, 13, 3, 60, 4])], []
    machine.pool.review("omok", rounds, HERE).addBoth(made.append)
    for call, answer in reversed([machine.take_over(), machine.take_over()]):
        answer.callback(worker.review_rounds(*call.arguments))
    whole = review("omok", rounds)
    assert made == [remarks.written(whole)] and {remark.round for remark in whole} == {1, 2}


def test_a_review_that_loses_a_piece_is_refused_and_the_next_is_made(machine):
    refusals = []
    machine.pool.review("omok", LONG_GAME * 2, HERE).addErrback(lambda failure: refusals.append(failure.value.advice))
    took = machine.timed(machine.pool.review("omok", LONG_GAME, HERE))
    machine.kill_one()
    machine.run(1)
    assert (refusals, took) == (["The review failed. Ask again."], [1])


@pytest.mark.parametrize("cores", [1, 2])
def test_the_queued_pieces_of_a_refused_review_are_never_searched(cores):
    machine, refusals = Machine(cores), []
    machine.pool.review("omok", LONG_GAME * 6, HERE).addErrback(lambda failure: refusals.append(failure.value.code))
    machine.kill_one()
    assert (refusals, len(machine.running)) == (["unavailable"], cores - 1)
    machine.run(1)
    assert machine.running == {}


def test_a_search_whose_worker_dies_is_run_again_and_holds_up_no_other():
    machine = Machine(1)
    machine.search()
    machine.search("easy")
    machine.kill_one()
    machine.run(2)
    assert machine.waits == [0.001, RESPAWN_SECONDS + THINKING_SECONDS]


def test_a_cancelled_search_is_not_run_again(machine):
    machine.pool.cancel(machine.search())
    machine.kill_one()
    machine.run(2)
    assert (len(machine.thinking), machine.waits) == (1, [])
