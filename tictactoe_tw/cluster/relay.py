"""Conversations between nodes, each about one player: ``Link`` at their home, ``StandIn`` at the table's owner.

A message is ``[conversation, verb, *arguments]``. The home says ``open``, ``confirm`` (of a new game), ``command``
and ``vacate``. The owner says ``accept`` or ``reject``, ``event``, ``done`` after each command, and ``release``.
Either says ``drop``.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import Any, Protocol

from redis import Redis

from tictactoe_tw.cluster.bus import SILENCE_SECONDS, Bus
from tictactoe_tw.core.timing import EndOfTurn

_LAST_WORDS = ("drop", "reject", "vacate")


class End(Protocol):
    def receive(self, verb: str, *arguments: Any) -> None: ...

    def broken(self) -> None: ...


class Conversation:
    def __init__(self, relay: Relay, node: str, id: str, end: End) -> None:
        self.node = node
        self.id = id
        self.end = end
        self.began_at: float = relay.reactor.seconds()
        self._relay = relay
        relay.conversations[id] = self

    def heard_at(self) -> float:
        return max(self.began_at, self._relay.bus.heard_at(self.node))

    def say(self, verb: str, *arguments: object) -> None:
        if self.id in self._relay.conversations:
            self._relay.bus.send(self.node, (self.id, verb, *arguments))
            if verb in _LAST_WORDS:
                del self._relay.conversations[self.id]

    def break_off(self) -> None:
        if self.id in self._relay.conversations:
            self.say("drop")
            self.end.broken()


class Relay:
    def __init__(
        self,
        reactor: Any,
        turn: EndOfTurn,
        redis: Redis,
        address: str,
        on_open: Callable[..., None],
        before_anything: Callable[[], None],
    ) -> None:
        self.reactor = reactor
        self.address = address
        self.bus = Bus(reactor, turn, redis, address, self._received, self.break_off)
        self.conversations: dict[str, Conversation] = {}
        self._on_open = on_open
        self._before_anything = before_anything
        self._numbers = count()

    def open(self, node: str, end: End, *arguments: object) -> Conversation:
        conversation = Conversation(self, node, f"{self.address}/{next(self._numbers)}", end)
        conversation.say("open", *arguments)
        return conversation

    def beat(self) -> None:
        self._before_anything()
        too_long_ago = self.reactor.seconds() - SILENCE_SECONDS
        nodes = {conversation.node for conversation in self.conversations.values()}
        if silent := {node for node in nodes if self.bus.heard_at(node) < too_long_ago}:
            for conversation in list(self.conversations.values()):
                if conversation.node in silent and conversation.began_at < too_long_ago:
                    conversation.break_off()
        self.bus.beat(nodes)

    def break_off(self, node: str | None) -> None:
        """End every conversation with ``node``, or with anyone."""
        self._before_anything()
        for conversation in list(self.conversations.values()):
            if node in (None, conversation.node):
                conversation.break_off()

    def _received(self, node: str, message: list[Any]) -> None:
        self._before_anything()
        id, verb, *arguments = message
        conversation = self.conversations.get(id)
        if verb == "open":
            self._on_open(node, id, *arguments)
        elif conversation is None:
            if verb not in _LAST_WORDS:
                self.bus.send(node, (id, "drop"))
        else:
            if verb in _LAST_WORDS:
                del self.conversations[id]
            if verb == "drop":
                conversation.end.broken()
            else:
                conversation.end.receive(verb, *arguments)
