"""Our own CPU per move, under different conditions."""

from functools import partial
from pathlib import Path
from random import Random

import psycopg

from benchmarks.load import Rounds, load
from benchmarks.usage import clock_of, family_cpu_seconds
from tests.support.services import Redis
from tictactoe_tw.client.bench.players import random_game


def ours(rig, *arguments, clocks=None, **options):
    with (
        rig.server(*arguments) as server,
        load(rig, server.web if options.get("websocket") else server.port, **options) as players,
    ):
        return players.measure(server=clock_of(server.process), **clocks or {})


def scale(rig):
    """CPU per move with ten times the games, and with a million finished games stored."""
    contenders = {
        "5,000 games": partial(ours, rig, games=5000, terms="time=60"),  # The first wait until the last are seated.
        "500 games": partial(ours, rig),
        "1,000,000 stored": partial(ours, rig, "--db", rig.full_sqlite),
    }
    rounds = Rounds(rig, contenders)
    for name in contenders:
        rounds.show(name)
    for name in "5,000 games", "1,000,000 stored":
        rounds.show_ratio(name, "500 games", at_most=1.3)


def variants(rig):
    """CPU per move for Omok, and on PostgreSQL."""

    def on_postgres():
        url = rig.postgres.new_database()
        return ours(rig, "--db", url, clocks={"PostgreSQL": postgres_clock(url)})

    contenders = {
        "default": partial(ours, rig),
        "Omok": partial(ours, rig, terms="omok", moves=random_game("omok", Random(1))),
        "on PostgreSQL": on_postgres,
    }
    rounds = Rounds(rig, contenders)
    for name in contenders:
        rounds.show(name)
    rounds.show("on PostgreSQL", "PostgreSQL")
    for name in "Omok", "on PostgreSQL":
        rounds.show_ratio(name, "default")


def cluster(rig):
    """CPU per move of two nodes together, for games on one node and games relayed between them."""
    rounds = Rounds(rig, {"local": partial(two_nodes, rig, False), "relayed": partial(two_nodes, rig, True)})
    for name in "local", "relayed":
        for part in "server", "Redis", "PostgreSQL":
            rounds.show(name, part)
    rounds.show_ratio("relayed", "local")


def two_nodes(rig, split):
    url, redis = rig.postgres.new_database(), Redis()
    node = partial(rig.server, "--cluster", redis.url, "--db", url)
    try:
        with node() as a, node() as b, load(rig, a.port, b.port, terms="time=60", split=split) as players:
            return players.measure(
                server=clock_of(a.process, b.process),
                Redis=clock_of(redis.process),
                PostgreSQL=postgres_clock(url),
            )
    finally:
        redis.stop()


def postgres_clock(url):
    with psycopg.connect(url) as connection:
        [folder] = connection.execute("SHOW data_directory").fetchone()
    return partial(family_cpu_seconds, int(Path(folder, "postmaster.pid").read_text().split()[0]))
