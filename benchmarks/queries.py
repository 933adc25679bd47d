"""Queries on a large database, timed from a player's socket."""

import time
from random import Random
from statistics import median

from benchmarks.population import ACCOUNTS, SCHOOLS, populate
from tests.support.real import pair

SAMPLES = 200  # Within one connection's burst allowance.


def queries(rig):
    """WHO, TOP, HISTORY and a rating update, with 100,000 accounts and 1,000,000 games."""
    measure(rig, "SQLite", rig.full_sqlite)
    measure(rig, "PostgreSQL", populate(rig.postgres.new_database()))


def measure(rig, database, location):
    def show(name, times):
        p99 = sorted(times)[len(times) * 99 // 100]
        rig.show(f"{database}: {name}", median(times), "ms", f"p99 {p99:.2f} ms", at_most=20)

    rng = Random(1)
    commands = {
        "WHO": (lambda: f"WHO player{rng.randint(1, ACCOUNTS)}", "PLAYER"),
        "WHO of the last": (lambda: "WHO player997", "PLAYER"),
        "TOP": (lambda: "TOP", "RANK"),
        "TOP, the last page": (lambda: f"TOP from={ACCOUNTS - 19}", "RANK"),
        "TOP of 11 schools, the last page": (lambda: f"TOP from=2181 school=ool{rng.randrange(10, 50)}", "RANK"),
        "TOP of a school": (lambda: f"TOP school=school{rng.randrange(SCHOOLS)}", "RANK"),
        "HISTORY": (lambda: f"HISTORY player{rng.randint(1, ACCOUNTS)}", "PAST"),
        "HISTORY of 10,000 games": (lambda: "HISTORY player1", "PAST"),
        "HISTORY, the last page": (lambda: "HISTORY player1 before=00000000-0000-7000-8000-100000002100", "PAST"),
    }
    with rig.server("--db", location) as server:
        for name, (command, row) in commands.items():
            client = server.guest()
            show(name, [milliseconds(client, command(), "END") for _ in range(SAMPLES)])
            assert sum(line.startswith(row) for line in client.lines) >= SAMPLES, f"{name} found nothing"
        players = pair(server.member("player1", "LOGIN"), server.member("player2", "LOGIN"))
        show("RESIGN to RATING", [rated_result(*players) for _ in range(SAMPLES)])


def rated_result(loser, winner):
    taken = milliseconds(loser, "RESIGN", "RATING")
    for player in loser, winner:
        player.until("AGAIN")
        player.send("AGAIN y")
    loser.until("TURN", "HOLD")
    return taken


def milliseconds(client, line, answer):
    began = time.perf_counter()
    client.ask(line, answer)
    return (time.perf_counter() - began) * 1000
