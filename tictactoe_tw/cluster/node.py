"""One process in the cluster: its lease, the tables that it adopts, and what it does on losing them."""

from __future__ import annotations

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from secrets import token_hex
from typing import Any

from twisted.internet import defer
from twisted.internet.task import LoopingCall
from twisted.logger import Logger
from twisted.python.failure import Failure

from tictactoe_tw.cluster import bus, leases
from tictactoe_tw.cluster.leases import LEASE_SECONDS, LeasedWriter, LeaseLost
from tictactoe_tw.cluster.lobby import ClusterLobby
from tictactoe_tw.cluster.relay import Relay
from tictactoe_tw.core.events import Refused
from tictactoe_tw.core.records import Batch, RatingsByGame
from tictactoe_tw.storage.database import Database
from tictactoe_tw.storage.store import Store
from tictactoe_tw.storage.writer import SINGLE_NODE

log = Logger()

_APP_GRACE_SECONDS = 5
"""An app cannot resume, but if its home is alive, that attaches it again within a tick or two."""
_HANDOVER_SECONDS = 2
_PROMPT_SECONDS = 1.5


class Node:
    def __init__(self, reactor: Any, url: str, database: Database) -> None:
        self._reactor = reactor
        self._redis = bus.connect(url)
        self._writer = LeasedWriter(database)
        self.store = Store(database, self._writer)
        self._address = token_hex(6)
        self._leases = (f"{self._address}.{number}" for number in count())
        self._given_up: list[str] = []
        self._batch: tuple[Batch, str] | None = None
        self._loops: list[LoopingCall] = []
        self._looked_at = self._steady_since = 0.0

    def make_lobby(self, *arguments: Any) -> ClusterLobby:
        self._lobby = lobby = ClusterLobby(self.store, *arguments)
        lobby.lease = next(self._leases)
        lobby.relay = Relay(self._reactor, lobby.turn, self._redis, self._address, lobby.receive_player, self._stalled)
        return lobby

    def start(self) -> None:
        lobby, database = self._lobby, self.store.database
        with database.reporting_problems():
            self._writer.node = lobby.lease
            self._writer.write(Batch())
            with database.transaction(writes=True) as db:
                leases.free_tables(db, [SINGLE_NODE])
        lobby.relay.bus.start()
        for job in self._beat, self._adopt, lobby.shared_queue.match, lambda: lobby.steer(list(lobby.adrift)):
            self._loops.append(LoopingCall(_run, job))
            self._loops[-1].start(bus.TICK_SECONDS, now=False)
        log.info("This is node {address} of a cluster", address=self._address)

    async def stop(self) -> None:
        """Free the tables, so that the other nodes need not wait for the lease to run out."""
        lobby = self._lobby
        for loop in self._loops:
            loop.stop()
        with suppress(Refused, defer.TimeoutError):
            freeing = lobby.write(leases.free_tables, [lobby.lease, *self._given_up])
            await freeing.addTimeout(_HANDOVER_SECONDS, self._reactor)
        lobby.relay.bus.stop()

    def write(self, batch: Batch) -> defer.Deferred[RatingsByGame]:
        """A batch is written under the lease of its first attempt, or never."""
        lease = self._lobby.lease
        if self._batch is None or self._batch[0] is not batch:
            self._batch = batch, lease
        if self._batch[1] != lease:
            return defer.succeed({})
        self._writer.node = lease
        return self.store.write(batch).addBoth(self._written, lease)

    def _written(self, result: RatingsByGame | Failure, lease: str) -> RatingsByGame | Failure:
        self._lobby.relay.check_for_stall()
        if isinstance(result, Failure) and result.check(LeaseLost):
            self._start_over(lease)
            return {}
        return result

    def _stalled(self, seconds: float) -> None:
        """The database would refuse this node's writes anyway. This also keeps it from prompting anyone meanwhile."""
        if seconds > LEASE_SECONDS:
            self._start_over(self._lobby.lease)

    def _start_over(self, lost: str) -> None:
        lobby = self._lobby
        if lost == lobby.lease and not lobby.is_stopping:
            log.warn("This node has lost its lease and its {n} tables, and takes a new lease", n=len(lobby.tables))
            self._given_up.append(lost)
            lobby.lease = next(self._leases)
            lobby.lose_tables()
            lobby.journal.pulse()

    async def _beat(self) -> None:
        self._lobby.relay.beat()

    async def _adopt(self) -> None:
        lobby, lease, now = self._lobby, self._lobby.lease, self._reactor.seconds()
        if not lobby.takes_games or self._writer.held != lease:
            return
        if now - self._looked_at > _PROMPT_SECONDS:
            self._steady_since = now
        self._looked_at = now
        if given_up := list(self._given_up):
            await lobby.write(leases.free_tables, given_up)
            del self._given_up[: len(given_up)]
        # When the database comes back every lease has run out, and the others need a moment to renew theirs.
        if now - self._steady_since > LEASE_SECONDS / 2:
            await lobby.write(leases.free_expired, time.monotonic() + _PROMPT_SECONDS)
        # Without Redis, players on other nodes could not get to a table here.
        while lobby.relay.bus.is_listening and await lobby.read(leases.has_orphans):
            try:
                adopted = await lobby.write(leases.adopt, lease)
            except Refused:  # The commit is in doubt, so this lease may own tables that nobody runs.
                self._start_over(lease)
                return
            if not adopted or lease != lobby.lease or lobby.is_stopping:
                return
            log.info("Took over games from another node: {n}", n=len(adopted))
            for table in adopted:
                lobby.restore(table, _APP_GRACE_SECONDS)


async def _run(job: Callable[[], Awaitable[None]]) -> None:
    """A ``LoopingCall`` stops at its first error, and these must go on."""
    try:
        await job()
    except Refused:
        pass  # The database is away, which the journal reports.
    except Exception:
        log.failure("A cluster job failed")
