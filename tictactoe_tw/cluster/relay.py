"""Conversations between nodes, each about one player: ``Link`` at their home, ``StandIn`` at the table's owner.

A message is ``[conversation, verb, *arguments]``. The home says ``open``, ``confirm`` (a new game), ``command``,
``withdraw`` (a vote) and ``vacate``. The owner says ``accept`` or ``reject``, ``event``, ``release``, and ``done``
after each command or withdrawal. Either says ``drop``.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import Any, Protocol

from redis import Redis

from tictactoe_tw.cluster.bus import SILENCE_SECONDS, TICK_SECONDS, Bus, Contact
from tictactoe_tw.core.player import Player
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
        self.is_answered = False
        self._relay = relay
        relay.conversations[id] = self

    @property
    def contact(self) -> Contact:
        return self._relay.bus.contacts[self.node]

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
        on_stall: Callable[[float], None],
    ) -> None:
        """``on_stall`` gets the seconds for which this process stood still, before anything else is done."""
        self.reactor = reactor
        self.address = address
        self.bus = Bus(reactor, turn, redis, address, self._received, self.break_off, self._gap)
        self.conversations: dict[str, Conversation] = {}
        self._on_open = on_open
        self._on_stall = on_stall
        self._awake_at: float | None = None
        self._woke_at = 0.0
        self._numbers = count()

    def open(self, node: str, end: End, link: str, player: Player, *request: object) -> Conversation:
        conversation = Conversation(self, node, f"{self.address}/{next(self._numbers)}", end)
        conversation.say("open", link, player.kind, player.profile, *request)
        return conversation

    def beat(self) -> None:
        self.check_for_stall()
        too_long_ago = self.reactor.seconds() - SILENCE_SECONDS
        nodes = {conversation.node for conversation in self.conversations.values()}
        silent = {node for node in nodes if self.bus.contacts[node].heard_at < too_long_ago}
        self._break_where(lambda c: (c.node in silent or not c.is_answered) and c.began_at < too_long_ago)
        self.bus.beat(nodes)

    def check_for_stall(self) -> None:
        now = self.reactor.seconds()
        stall, self._awake_at = now - (self._awake_at or now), now
        if stall > SILENCE_SECONDS - TICK_SECONDS:
            self._woke_at = now
            self._on_stall(stall)

    def break_off(self, node: str | None) -> None:
        """End every conversation with ``node``, or with anyone."""
        self.check_for_stall()
        self._break_where(lambda conversation: node in (None, conversation.node))

    def _gap(self, node: str) -> None:
        """What was lost may have ended any of the older conversations. A new one is likely being answered now."""
        self.check_for_stall()
        self._break_where(lambda conversation: conversation.node == node and conversation.is_answered)

    def _break_where(self, is_affected: Callable[[Conversation], bool]) -> None:
        for conversation in list(filter(is_affected, self.conversations.values())):
            conversation.break_off()

    def _received(self, node: str, message: list[Any]) -> None:
        self.check_for_stall()
        id, verb, *arguments = message
        conversation = self.conversations.get(id)
        # What piled up during a stall has been given up by its sender.
        if verb == "open" and self.reactor.seconds() - self._woke_at > 2 * TICK_SECONDS:
            self._on_open(node, id, *arguments)
        elif conversation is None:
            if verb not in _LAST_WORDS:
                self.bus.send(node, (id, "drop"))
        else:
            conversation.is_answered = True
            if verb in _LAST_WORDS:
                del self.conversations[id]
            if verb == "drop":
                conversation.end.broken()
            else:
                conversation.end.receive(verb, *arguments)
