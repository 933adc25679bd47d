"""Codecs between bytes and the core's commands and events. Each connection has one, and none does any I/O."""

from typing import Protocol

from tictactoe_tw.core.commands import Command
from tictactoe_tw.core.events import Event


class Dialect(Protocol):
    kind: str

    def opening(self, guest_name: str) -> Command:
        """What connecting amounts to."""

    def decode(self, message: bytes, may_be_in_lobby: bool) -> Command | None:
        """Never raises: a malformed message becomes a ``Reply`` that refuses it."""

    def encode(self, event: Event) -> bytes:
        """Whole lines, or nothing if the dialect has no word for this."""
