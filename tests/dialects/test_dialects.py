"""One set of scenarios over every pairing of dialects, then what is particular to each JSON dialect."""

import json
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.fake import World, play
from tests.support.lines import DRAWN, O_WINS, X_MAKES_FIVE, X_WINS
from tictactoe_tw.dialects.omok import OmokDialect
from tictactoe_tw.protocol.events import Occasion, Position
from tictactoe_tw.protocol.kind import Kind
from tictactoe_tw.protocol.records import Login
from tictactoe_tw.rules import Board


class TextPlayer:
    def __init__(self, world, rules):
        self.peer, self.log = world.guest(), []
        self.peer.feed(f"JOIN {rules} time=60\n".encode())

    def news(self):
        self.log += self.peer.heard()
        return [line.split() for line in self.log]

    def begins(self):
        return next(words[1] for words in self.news() if words[0] == "START") == "x"

    def move(self, row, column):
        self.peer.feed(b"MOVE %d %d\n" % (row, column))

    def points(self):
        return {(int(words[2]), int(words[3])) for words in self.news() if words[0] == "MOVED"}

    def errors(self):
        return [words[1] for words in self.news() if words[0] == "ERR"]

    def verdict(self):
        return next((words[0].lower() for words in self.news() if words[0] in ("WIN", "LOSE", "DRAW")), None)


class JsonPlayer:
    def news(self, key=None):
        self.log += self.peer.heard()
        return [message[key] for message in self.log if key in message]


class PhonePlayer(JsonPlayer):
    def __init__(self, world, rules):
        self.peer, self.log = world.phone(rounds=1), []

    def begins(self):
        return self.news("player_id") == [1]

    def move(self, row, column):
        self.log += self.peer.say(make_move(self.news("player_id")[0], row - 1, column - 1))

    def points(self):
        return {(r + 1, c + 1) for r, c in product(range(3), repeat=2) if self.news("board")[-1][r][c]}

    def errors(self):
        return self.news("error")

    def verdict(self):
        if "disconnect" in self.news("message_type"):
            return "win"
        winners = self.news("winner_id")
        return {0: "draw", self.news("player_id")[0]: "win"}.get(winners[0], "lose") if winners else None


class AndroidPlayer(PhonePlayer):
    def __init__(self, world, rules):
        self.peer, self.log = world.android(rounds=1), []

    def points(self):
        return {(r + 1, c + 1) for r, c in product(range(3), repeat=2) if self.news("board")[-1][r][c] != " "}


class OmokPlayer(JsonPlayer):
    def __init__(self, world, rules):
        self.peer, self.log = world.omok_app(), []

    def begins(self):
        return self.news("player") == [1]

    def move(self, row, column):
        move = {"gameId": self.news("gameId")[0], "player": self.news("player")[0], "row": row - 1, "col": column - 1}
        self.log += self.peer.say(move)

    def points(self):
        return {(move["row"] + 1, move["col"] + 1) for move in self.news("moveResult") if move["row"] >= 0}

    def errors(self):
        return self.news("code")

    def verdict(self):
        status = max((move["status"] for move in self.news("moveResult")), default=0)
        return {0: None, 3: "draw", self.news("player")[0]: "win"}.get(status, "lose")


def make_move(player, row, col):
    return {"message_type": "make_move", "player_id": player, "row": row, "col": col}


PAIRINGS = [
    *(("tictactoe", *kinds) for kinds in product([TextPlayer, PhonePlayer, AndroidPlayer], repeat=2)),
    *(("omok", *kinds) for kinds in product([TextPlayer, OmokPlayer], repeat=2)),
]


@pytest.fixture(params=PAIRINGS, ids=lambda pairing: f"{pairing[0]}-{pairing[1].__name__}-{pairing[2].__name__}")
def table(request, world):
    rules, *kinds = request.param
    first, second = (kind(world, rules) for kind in kinds)
    return (rules, first, second) if first.begins() else (rules, second, first)


def take_turns(x, o, moves):
    for index, move in enumerate(moves):
        (x, o)[index % 2].move(*move)
        assert x.points() == o.points() == set(moves[: index + 1])


def test_a_win(table):
    rules, x, o = table
    take_turns(x, o, X_WINS if rules == "tictactoe" else X_MAKES_FIVE)
    assert (x.verdict(), o.verdict()) == ("win", "lose")
    assert [player.peer.is_closed for player in (x, o)] == [not isinstance(p, TextPlayer) for p in (x, o)]


def test_a_draw(table):
    rules, x, o = table
    points = sorted(product(range(1, 12), repeat=2), key=lambda p: (p[0] + (p[1] - 1) // 2) % 2, reverse=True)
    full_board = [point for pair in zip(points[:60], points[61:], strict=True) for point in pair] + [points[60]]
    take_turns(x, o, DRAWN if rules == "tictactoe" else full_board)
    assert x.verdict() == o.verdict() == "draw"


def test_illegal_moves_cost_no_turn(table):
    _, x, o = table
    take_turns(x, o, [(1, 1)])
    for player, move in (x, (2, 2)), (o, (1, 1)), (o, (16, 1)), (o, (2, 2)):
        player.move(*move)
    assert (x.errors(), o.errors(), x.points()) == (["turn"], ["occupied", "range"], {(1, 1), (2, 2)})


def test_a_timeout(world, table):
    _, x, o = table
    world.advance(60 - 0.001)
    assert x.verdict() is None
    world.advance(0.001)
    assert (x.verdict(), o.verdict()) == ("lose", "win")


def test_a_lost_connection(world, table):
    _, x, o = table
    x.peer.drop()
    assert o.verdict() == (None if isinstance(x, TextPlayer) else "win")
    world.advance(30)
    assert o.verdict() == "win"


def two_phones(world, kind="phone"):
    first, second = getattr(world, kind)(), getattr(world, kind)()
    starts = {phone.heard()[0]["player_id"]: phone for phone in (first, second)}
    return starts[1], starts[2]


def test_lan_json_from_start_to_end(world):
    first = world.phone()
    assert first.say(b"hello") == first.say(make_move(1, 0, 0)) == []
    start, board = world.phone().heard()
    me = start["player_id"]
    assert start == {"message_type": "game_start", "player_id": me, "enemy_id": 3 - me, "max_rounds": 3}
    assert board == {"message_type": "board", "next_turn_player_id": 1, "board": [[0] * 3] * 3}

    one, two = two_phones(world)
    for index, (row, column) in enumerate(X_WINS):
        heard = (one, two)[index % 2].say(make_move(str(index % 2 + 1), str(row - 1), float(column - 1)))
    assert heard[-3:] == [
        {"message_type": "board", "next_turn_player_id": 0, "board": [[1, 2, 2], [0, 1, 0], [0, 0, 1]]},
        {"message_type": "end_round", "player_1_score": 1, "player_2_score": 0, "current_round_count": 1},
        {"message_type": "board", "next_turn_player_id": 2, "board": [[0] * 3] * 3},
    ]
    assert two.say(make_move(2, 0, 0))[-1]["board"][0] == [2, 0, 0]
    world.advance(60)
    ending = {"message_type": "end_game", "player_1_score": 1, "player_2_score": 2, "winner_id": 2, "reason": "timeout"}
    assert one.heard()[-1] == two.heard()[-1] == ending


MALFORMED = [
    *(b"MOVE 1 1", b"[]", b"7", b"{}", b"[" * 1020, b'{"a":' * 200, b"\xff\xfe{}", b'{"row": NaN}', b"x" * 3000),
    *(make_move(1, row, 0) for row in (True, 1.5, None, [0], "1_0", "+1", "²", "", 1e999, "\x1c0")),
    make_move(2, 0, 0),
    make_move(1, 0, 0) | {"message_type": "board"},
]


@pytest.mark.parametrize("message", MALFORMED, ids=lambda message: repr(message)[:70])
@pytest.mark.parametrize(("kind", "empty"), [("phone", 0), ("android", " ")])
def test_lan_json_answers_anything_malformed_with_the_board(world, message, kind, empty):
    one, two = two_phones(world, kind)
    [answer] = one.say(message)
    assert answer.pop("error") in ("syntax", "too-long", "turn")
    assert answer == {"message_type": "board", "next_turn_player_id": 1, "board": [[empty] * 3] * 3}
    assert two.heard() == []


def win_a_round(apps, first):
    """Returns all that the player who began has heard in it."""
    heard = []
    for index, (row, column) in enumerate(X_WINS):
        mover = (first, 3 - first)[index % 2]
        apps[mover - 1].feed(apps[0].framed(json.dumps(make_move(mover, row - 1, column - 1)).encode()))
        heard += apps[first - 1].heard()
    apps[2 - first].heard()
    return heard


def test_the_android_app_keeps_its_letter_and_hears_of_no_round_after_the_last(world):
    apps = two_phones(world, "android")
    endings = [win_a_round(apps, first)[4:] for first in (1, 2, 1)]
    assert ["".join(board["board"][0]) for board, *_ in endings] == ["XOO", "OXX", "XOO"]
    assert [[message["message_type"] for message in ending[1:]] for ending in endings] == [
        *[["end_round", "board"]] * 2,
        ["end_game"],
    ]


@pytest.mark.parametrize(("rounds_won", "scores"), [(0, (0, 3)), (1, (1, 2)), (2, (0, 3))])
def test_the_android_app_is_given_a_score_that_names_the_winner_when_its_opponent_leaves(world, rounds_won, scores):
    one, two = apps = two_phones(world, "android")
    if rounds_won:
        win_a_round(apps, 1)
    if rounds_won == 2:
        for index, (row, column) in enumerate(O_WINS):
            (two, one)[index % 2].say(make_move(2 - index % 2, row - 1, column - 1))
    one.drop()
    last = two.heard()[-1]
    assert (last["message_type"], (last["player_1_score"], last["player_2_score"])) == ("end_game", scores)


@pytest.mark.parametrize("how", ["the server stops", "the opponent stays away"])
def test_the_omok_app_is_shown_a_void_game_as_a_draw(world, how):
    person = world.guest()
    person.say("JOIN omok")
    if how == "the server stops":
        app = world.omok_app()
        world.server.stop()
    else:
        world.writer.is_down = True
        app = world.omok_app()
        person.drop()
        world.writer.is_down = False
        world.advance(1)
    assert app.heard()[-2:] == [
        {"type": "error", "code": "void"},
        {"type": "moveResult", "moveResult": {"player": 0, "row": -1, "col": -1, "status": 3}, "newRating": 1500},
    ]


def test_an_apps_move_is_held_while_its_opponent_is_away(world):
    app = OmokPlayer(world, "omok")
    person = world.guest()
    person.say("JOIN omok")
    person.drop()
    app.move(3, 3)
    assert (app.points(), app.errors()) == (set(), [])
    assert world.guest().say(f"RESUME {person.last['TOKEN'][0]}")[-2:] == ["MOVED x 3 3", "TURN 60"]
    assert app.points() == {(3, 3)}


def test_an_apps_second_move_in_an_outage_is_refused_and_not_kept_for_later(world):
    app, _ = OmokPlayer(world, "omok"), world.omok_app()
    world.writer.is_down = True
    app.move(1, 1)
    world.advance(2)
    app.move(3, 3)
    assert app.errors() == ["paused"]


def test_a_person_who_takes_over_an_apps_seat_gets_a_persons_grace(world):
    world.member("ada")
    app, other = world.omok_app(), world.guest()
    [player] = [player for player in world.server.presence if player.kind is Kind.APP]
    world.server.presence.identify(player, Login(world.store.find_account("ada").result))
    other.say("JOIN omok")
    world.member("ada", "LOGIN").drop()
    assert (app.heard()[-1], other.heard()) == ({"type": "error", "code": "replaced"}, ["AWAY 30"])


def test_the_omok_dialect_believes_nothing_and_concedes(world):
    ada = world.member("ada")
    ada.say("SET school Hill")
    app = world.omok_app()
    assert app.heard() == [{"type": "waiting"}]
    ada.say("JOIN omok")
    [found] = app.heard()
    game, opponent = ada.last["GAME"][0], {"nickname": "ada", "elo_rating": 1500, "school": "Hill"}
    assert found == {"type": "gameFound", "gameId": game, "player": 1, "opponent": opponent}
    for lie, code in [({"player": 2}, "turn"), ({"gameId": "other"}, "state"), ({"row": True}, "syntax")]:
        assert app.say({"gameId": game, "player": 1, "row": 0, "col": 0} | lie) == [{"type": "error", "code": code}]
    assert app.say({"gameId": game, "player": 1, "row": -1, "col": -1}) == [
        {"type": "moveResult", "moveResult": {"player": 1, "row": -1, "col": -1, "status": 2}, "newRating": 1500}
    ]
    assert (ada.heard(), app.is_closed) == (["WIN resign", "LOBBY"], True)


def test_the_omok_dialect_reports_moves_that_a_broken_relay_lost():
    missed = OmokDialect().encode(Position(Board("omok").play(5, 5).play(1, 1), Occasion.ARRIVAL)).splitlines()
    assert [b'"player": 1, "row": 4' in missed[0], b'"player": 2, "row": 0' in missed[1]] == [True, True]


def test_a_person_gets_no_rematch_question_against_an_app(world):
    person = world.guest()
    person.say("JOIN rounds=3 time=60")
    phone = world.phone()
    assert person.say("RESIGN")[-2:] == ["LOSE resign", "LOBBY"]
    assert phone.heard()[-1]["reason"] == "resign"
    assert play(*world.pair("", person), X_WINS)[0][-1] == "AGAIN 30"


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4), st.lists, max_leaves=8
)
KEYS = st.sampled_from(["player_id", "player", "gameId", "row", "col"])


@settings(max_examples=100)
@given(st.dictionaries(KEYS, VALUES))
@pytest.mark.slow
def test_any_json_gets_exactly_one_answer(changes):
    world = World()
    one, _ = two_phones(world)
    assert len(one.say(make_move(1, 0, 0) | changes)) == 1
    app = world.omok_app()
    world.omok_app()
    assert len(app.say({"gameId": app.heard()[-1]["gameId"], "player": 1, "row": 0, "col": 0} | changes)) == 1
