"""A seeded crowd does everything at random, in the same instants, through outages."""

from collections import Counter
from random import Random

import pytest

from tests.support.fake import World
from tests.support.lines import PASSWORD

RESULTS = ("WIN", "LOSE", "DRAW", "VOID")


def random_line(rng, tokens, names):
    return rng.choice(
        [
            *[f"{rng.randint(1, 3)} {rng.randint(1, 3)}"] * 25,
            *["JOIN", "JOIN", "JOIN rounds=2", "JOIN room=a", "JOIN rounds=3 time=60", "BOT", "y", "y", "y"],
            *["n", "LEAVE", "RESIGN", "QUIT", "SAY hi", "BOARD", "LIST", "SET stay on"],
            f"WATCH {rng.choice(names)}",
            f"RESUME {rng.choice(tokens)}",
            f"LOGIN p{rng.randrange(5)} {PASSWORD}",
        ]
    )


@pytest.mark.parametrize("seed", range(12))
def test_every_game_ends_once_and_nothing_is_left_over(seed):
    rng = Random(seed)
    world = World(seed=seed, grace=rng.choice([0, 5]), max_games=rng.choice([None, 3]))
    for number in range(5):
        world.member(f"p{number}").drop()
    crowd, phones, tokens, begun, told = [], [], ["none"], set(), {}

    def listen():
        for client in crowd:
            for keyword, *fields in map(str.split, client.heard()):
                if keyword == "TOKEN":
                    tokens.append(fields[0])
                elif keyword == "GAME":
                    begun.add(fields[0])
                    client.game = fields[0]
                elif keyword in RESULTS and client.game:
                    told.setdefault(client.game, []).append((keyword, fields[0]))
                    client.game = None
                elif keyword == "OVER" or fields == ["leave"]:
                    client.game = None

    for _ in range(700):
        crowd = [client for client in crowd if not client.is_closed]
        while len(crowd) < 10:
            crowd.append(world.guest())
            crowd[-1].game = None
        for client in rng.choices(crowd, k=6):
            client.feed(random_line(rng, tokens[-6:], [other.name for other in crowd]).encode() + b"\n")
        chance = rng.random()
        if chance < 0.08:
            rng.choice(crowd).transport.drop()
        elif chance < 0.10:
            phones.append(world.phone())
        elif chance < 0.11 or (world.writer.is_down and chance < 0.3):
            world.writer.is_down = not world.writer.is_down
        elif world.pool.searches:
            world.pool.answer()
        world.advance(rng.choice([0, 0, 0.3, 2]))
        listen()
        seats = [seat for table in world.lobby.tables.values() for seat in table.seats]
        assert max(Counter(seat.profile.account for seat in seats if seat.profile.account).values(), default=1) == 1
        assert all(seat.player.place is seat for seat in seats if seat.player)

    world.writer.is_down = False
    for peer in crowd + phones:
        peer.drop()
    world.advance(200)

    reasons = dict(world.query("SELECT id, reason FROM games"))
    assert len(begun) > 40
    assert begun <= set(reasons)
    for game, results in told.items():
        assert {reason for _, reason in results} == {reasons[game]}
        assert sorted(keyword for keyword, _ in results) in [*([k] for k in RESULTS), ["LOSE", "WIN"], ["DRAW"] * 2]
    assert world.query("SELECT count(*) FROM tables WHERE node IS NOT NULL") == [(0,)]
    assert world.query("SELECT coalesce(sum(rating - 1500), 0) FROM ratings") == [(0,)]
    assert (world.clock.calls, world.pool.searches, world.shared.gate.admitted) == ([], [], 0)
    containers = {**vars(world.lobby), **vars(world.lobby._queue)}
    assert [name for name, value in containers.items() if isinstance(value, dict | set) and value] == []
