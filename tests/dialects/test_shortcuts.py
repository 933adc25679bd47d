"""The renderer has shortcuts for what every game says. Each must give the same bytes as the long way."""

from itertools import product

import pytest

from tictactoe_tw.dialects.dialect import Dialect
from tictactoe_tw.dialects.text import game_lines, writing
from tictactoe_tw.dialects.text.render import Renderer, Style
from tictactoe_tw.game.terms import Terms
from tictactoe_tw.protocol.events import Clocks, GameBegan, Moved, RoundBegan, Turn, TurnPassed
from tictactoe_tw.protocol.records import Profile
from tictactoe_tw.rules import Board
from tictactoe_tw.table.occupant import Peer


@pytest.mark.parametrize("rules", ["tictactoe", "renju"])
@pytest.mark.parametrize("clocks", [None, Clocks("o", 61.5, 9.2, is_game_clock=True)])
@pytest.mark.parametrize("opponent", [None, "안녕"])
def test_an_ordinary_move_is_its_parts_in_every_style(rules, clocks, opponent):
    event = TurnPassed(Moved("x", Board(rules).play(2, 3)), clocks, 9.2, opponent)
    for board, *switches in product(["grid", "line", "off"], *[[False, True]] * 4):
        style = Style(board, *switches)
        assert Renderer(style).render_turn(event) == b"".join(map(Renderer(style).render, event.parts))


def test_the_lines_of_an_ordinary_move():
    event = TurnPassed(Moved("x", Board().play(2, 3)), Clocks("o", 61.5, 9.2), 9.2, "ann")
    assert Renderer(Style("off")).render_turn(event).decode().splitlines() == [
        "MOVED x 2 3",
        "CLOCK o 62 10",
        "HOLD 10 - Waiting for ann to move.",
    ]


def test_a_peer_or_a_dialect_without_a_shortcut_is_given_separate_events():
    class NewPeer(Peer):
        def send(self, event):
            heard.append(event)

    class NewDialect(Dialect):
        def encode(self, event):
            return f"{type(event).__name__} ".encode()

    heard, moved, clocks = [], Moved("x", Board().play(2, 3)), Clocks("o", 61.5, 9.2)
    turn = TurnPassed(moved, clocks, 9.2, None)
    NewPeer().send_turn(turn)
    assert heard == [moved, clocks, Turn(9.2)]
    assert NewDialect().encode_turn(turn) == b"Moved Clocks Turn "


@pytest.mark.parametrize(
    ("style", "write"),
    [(Style(), writing.in_full), (Style(folds=True), writing.folded), (Style(keywords=False), writing.without_keyword)],
)
def test_the_beginning_of_a_game(style, write):
    renderer, terms = Renderer(style), Terms("omok", 12, 60, rated=False)
    for length, letter, round in product(range(1, 25), "a안", [1, 12]):
        name, id = letter * length, f"id-{length}"
        for event in GameBegan(id, terms), RoundBegan("o", Profile("ann"), Profile(name), round, round - 1, 0):
            assert renderer.render(event).decode() == "".join(map(write, game_lines.lines_for(event)))
