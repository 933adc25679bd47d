"""Builds the service from its options. This is where the logic gets its real clock, database and sockets."""

import time
from collections.abc import Mapping
from functools import partial
from random import SystemRandom
from secrets import token_hex
from typing import Any

from twisted.application.service import MultiService
from twisted.internet.interfaces import IProtocolFactory
from twisted.logger import globalLogPublisher

from tictactoe_tw.accounts.accounts import Accounts
from tictactoe_tw.bots.peer import BotFactory
from tictactoe_tw.dialects.lan_json import AndroidDialect, LanJsonDialect
from tictactoe_tw.dialects.text.dialect import TextDialect
from tictactoe_tw.game.settings import Settings
from tictactoe_tw.game.terms import RequestedTerms
from tictactoe_tw.limits.logbook import Logbook
from tictactoe_tw.lobby.tables import Surroundings
from tictactoe_tw.net.android import PrefixedProtocol
from tictactoe_tw.net.connection import ConnectionContext
from tictactoe_tw.net.fast_paths import poll_without_log_context, use_steady_clock
from tictactoe_tw.net.gate import Gate, most_descriptors, room_for_connections
from tictactoe_tw.net.lines import LineProtocol
from tictactoe_tw.net.stream import GameFactory
from tictactoe_tw.server import Backends, Resources, Server
from tictactoe_tw.service.bots import BotService
from tictactoe_tw.service.games import GameService, NodeService
from tictactoe_tw.service.listeners import Listener, Listeners
from tictactoe_tw.service.log_guard import LogGuard
from tictactoe_tw.service.pairing_process import ProcessPairer
from tictactoe_tw.service.part import InOrder, exit_on_problem
from tictactoe_tw.service.storage import StorageService
from tictactoe_tw.service.upkeep import Upkeep
from tictactoe_tw.storage import passwords
from tictactoe_tw.storage.database import Database, default_location
from tictactoe_tw.storage.passwords import Argon2Passwords
from tictactoe_tw.storage.store import Store
from tictactoe_tw.storage.threads import Threads
from tictactoe_tw.storage.writer import BatchWriter
from tictactoe_tw.timing.awake_time import AwakeTime
from tictactoe_tw.timing.end_of_turn import EndOfTurn
from tictactoe_tw.web.channel import Site
from tictactoe_tw.web.metrics import Metrics, Timings
from tictactoe_tw.web.proxies import Proxies
from tictactoe_tw.web.routes import Access, Routes

_LAN_JSON_SECONDS = 60


def make_service(reactor: Any, options: Mapping[str, Any], changes_user: bool) -> MultiService:
    """Build the service, bind its ports, and try out the database and the engines.

    That is done here because a daemon can report a problem clearly only before it forks. If twistd is to change its
    user, the trials wait for the start, because they would leave files that root owns.
    """
    use_steady_clock(reactor)
    poll_without_log_context(reactor)
    globalLogPublisher.addObserver(LogGuard(reactor))
    room = room_for_connections(most_descriptors(reactor))
    timings, logbook, bots = Timings(), Logbook(reactor), BotService(reactor, options["engine"])
    with exit_on_problem():
        games = _games(reactor, options, bots.factory, logbook, timings)
    storage, listeners = StorageService(games.store), _listeners(reactor, options, games, logbook, timings, room)
    listeners.privilegedStartService()
    if not changes_user:
        storage.check()
        bots.check()
    service = InOrder()
    for part in storage, bots, games, Upkeep(games.server, timings.lag.observe), listeners:
        part.setServiceParent(service)
    return service


def _games(
    reactor: Any, options: Mapping[str, Any], bots: BotFactory, logbook: Logbook, timings: Timings
) -> GameService:
    def resources(store: Store) -> Resources:
        names = "rules", "move-time", "again-time", "grace", "restart-grace", "max-games", "guests", "chat"
        settings, awake_time = Settings(*(options[name] for name in names)), AwakeTime(reactor, time.monotonic)
        surroundings = Surroundings(
            settings, reactor, awake_time, EndOfTurn(reactor), SystemRandom(), bots, timings.commits.observe
        )
        hashing = Argon2Passwords(Threads(reactor, passwords.THREADS, passwords.NICENESS))
        accounts = Accounts(reactor, store, hashing, logbook, options["registration"])
        return Resources(surroundings, store, accounts, ProcessPairer(reactor))

    database = Database(options["db"] or default_location())
    if not options["cluster"]:
        store = Store(database, BatchWriter(database), reactor)
        return GameService(reactor, store, Server(resources(store), Backends.single(store)))
    if not database.is_postgres:
        raise SystemExit("tictactoe: --cluster needs PostgreSQL. Add --db postgresql://user@host/name")
    try:
        from tictactoe_tw.cluster.leases import LeasedWriter
        from tictactoe_tw.cluster.node import Node
        from tictactoe_tw.cluster.redis_carrier import RedisCarrier
    except ImportError:
        raise SystemExit("tictactoe: --cluster needs an extra: pip install '.[cluster]'") from None
    writer, carrier = LeasedWriter(database), RedisCarrier(reactor, options["cluster"])
    store = Store(database, writer, reactor)
    return NodeService(reactor, store, Node(resources(store), store, writer, carrier, token_hex(6)))


def _listeners(
    reactor: Any, options: Mapping[str, Any], games: GameService, logbook: Logbook, timings: Timings, room: int
) -> Listeners:
    server = games.server
    max_connections = min(options["max-connections"] or room, room)
    listeners, gate = Listeners(max_connections), Gate(max_connections, options["max-per-address"])
    connections = ConnectionContext(reactor, server.tables.turn, server.admit, gate, logbook, options["motd"])
    lan_terms = RequestedTerms("tictactoe", options["json-rounds"], options["move-time"] or _LAN_JSON_SECONDS)
    proxies = Proxies(options["trusted-proxy"])
    access = Access(
        options["origin"],
        proxies,
        options["open-accounts"],
        options["open-metrics"],
        listeners.web_addresses,
        is_in_cluster=bool(options["cluster"]),
    )
    routes = Routes(connections, server, games.store, Metrics(timings, server.tables, connections), access)
    factories: dict[str, IProtocolFactory] = {
        "port": GameFactory(connections, LineProtocol, partial(TextDialect, connections.renderers, is_telnet=True)),
        "json": GameFactory(connections, LineProtocol, partial(LanJsonDialect, lan_terms)),
        "android": GameFactory(connections, PrefixedProtocol, partial(AndroidDialect, lan_terms)),
        "web": Site(routes, connections, proxies),
    }
    for option, factory in factories.items():
        for description in options[option]:
            Listener(connections, option, description, options["interface"], factory).setServiceParent(listeners)
    return listeners
