"""Messages between nodes, over Redis pub/sub: in order, or with word that some may be missing.

Redis drops what a subscriber is not there for. So envelopes are numbered for each pair of nodes, and nodes that
share a game send one at least every heartbeat. A gap or a silence is reported, and nothing is ever sent twice.
"""

import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Thread
from typing import Any

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry
from twisted.logger import Logger

from tictactoe_tw.cluster import codec
from tictactoe_tw.core.timing import EndOfTurn
from tictactoe_tw.storage.database import DatabaseProblem, quote_password
from tictactoe_tw.storage.threads import Threads

log = Logger()

TICK_SECONDS = 0.25
SILENCE_SECONDS = 1.5
_REDIS_SECONDS = 2
_RECONNECT_SECONDS = 0.25
_FORGET_SECONDS = 600


@dataclass
class Contact:
    sent: int = 0
    received: int = 0
    heard_at: float = 0
    stalled_for: float = 0
    """The sum of the silences that were too long for a heartbeat, and perhaps too short to count as a loss."""
    outbox: list[object] = field(default_factory=list)


def connect(url: str) -> Redis:
    """Raises ``DatabaseProblem`` unless Redis answers."""
    timeouts = {"socket_timeout": _REDIS_SECONDS, "socket_connect_timeout": _REDIS_SECONDS}
    try:
        redis = Redis.from_url(quote_password(url), retry=Retry(NoBackoff(), 0), decode_responses=True, **timeouts)
        redis.ping()
    except (ValueError, TypeError):
        raise DatabaseProblem("Write the --cluster URL like redis://:password@host:6379.") from None
    except RedisError as error:
        raise DatabaseProblem(f"Cannot use Redis: {error}") from None
    redis.connection_pool.disconnect()  # A daemon is about to fork.
    return redis


class Bus:
    def __init__(
        self,
        reactor: Any,
        turn: EndOfTurn,
        redis: Redis,
        address: str,
        on_message: Callable[[str, Any], None],
        on_loss: Callable[[str | None], None],
        on_gap: Callable[[str], None],
    ) -> None:
        """``on_loss`` gets a node that cannot be reached, or None for all; ``on_gap`` one that is back after a loss."""
        self._reactor = reactor
        self._turn = turn
        self._redis = redis
        self._address = address
        self._on_message = on_message
        self._on_loss = on_loss
        self._on_gap = on_gap
        self.contacts: defaultdict[str, Contact] = defaultdict(Contact)
        self._due: set[str] = set()
        self._publisher = Threads(reactor, 1)
        self._is_publishing = self._is_stopped = self._has_complained = False
        self.is_listening = False
        """Until this node hears again, it starts nothing: the answer would be lost."""
        self.listening_since = 0.0

    def start(self) -> None:
        Thread(target=self._listen, daemon=True).start()

    def stop(self) -> None:
        self._is_stopped = True

    def send(self, node: str, message: object) -> None:
        self.contacts[node].outbox.append(message)
        self._owe(node)

    def beat(self, nodes: set[str]) -> None:
        """The one to itself is how the listener tells a quiet connection from a dead one."""
        for node in nodes | {self._address}:
            self._owe(node)
        long_ago = self._reactor.seconds() - _FORGET_SECONDS
        for node in [node for node, contact in self.contacts.items() if contact.heard_at < long_ago]:
            if node not in self._due:
                del self.contacts[node]

    def _owe(self, node: str) -> None:
        self._due.add(node)
        if not self._is_publishing:
            self._is_publishing = True
            self._turn.add(self._publish_due)

    def _publish_due(self) -> None:
        envelopes = {}
        for node in self._due:
            contact = self.contacts[node]
            contact.sent += 1
            envelopes[node] = codec.encode([self._address, contact.sent, contact.outbox])
            contact.outbox = []
        self._due = set()
        self._publisher.run(self._publish, envelopes).addCallback(self._published)

    def _published(self, unreached: list[str]) -> None:
        for node in unreached:
            self._on_loss(node)
        self._is_publishing = bool(self._due)
        if self._due:
            self._turn.add(self._publish_due)

    def _subscribed(self) -> None:
        self.is_listening = True
        self.listening_since = self._reactor.seconds()
        if self._has_complained:
            self._has_complained = False
            log.info("Redis is back")

    def _received(self, envelope: str) -> None:
        node, number, messages = codec.decode(envelope)
        contact = self.contacts[node]
        if number != contact.received + 1:
            self._on_gap(node)
        silence = self._reactor.seconds() - contact.heard_at
        if silence > 2 * TICK_SECONDS:
            contact.stalled_for += silence
        contact.received, contact.heard_at = number, contact.heard_at + silence
        for message in messages:
            self._on_message(node, message)

    def _cut_off(self) -> None:
        self.is_listening = False
        if not self._has_complained:
            self._has_complained = True
            log.warn("Redis is away; games across nodes are paused")
        self._on_loss(None)

    # These two run on threads.

    def _publish(self, envelopes: dict[str, str]) -> list[str]:
        pipeline = self._redis.pipeline(transaction=False)
        for node, envelope in envelopes.items():
            pipeline.publish(_channel(node), envelope)
        try:
            return [node for node, listeners in zip(envelopes, pipeline.execute(), strict=True) if not listeners]
        except RedisError:
            return list(envelopes)

    def _listen(self) -> None:
        while not self._is_stopped:
            try:
                with self._redis.pubsub() as subscription:
                    subscription.subscribe(_channel(self._address))
                    while message := subscription.get_message(timeout=_REDIS_SECONDS):
                        if message["type"] == "message":
                            self._reactor.callFromThread(self._received, message["data"])
                        else:
                            self._reactor.callFromThread(self._subscribed)
            except RedisError:
                time.sleep(_RECONNECT_SECONDS)
            self._reactor.callFromThread(self._cut_off)


def _channel(node: str) -> str:
    return f"tictactoe:{node}"
