"""What a connection needs of its dialect."""

from typing import Protocol

from tictactoe_tw.protocol.commands import Command
from tictactoe_tw.protocol.events import Event, TurnPassed
from tictactoe_tw.protocol.kind import Kind


class Dialect(Protocol):
    __slots__ = ()
    kind: Kind

    def opening(self) -> Command:
        """Returns the command that a new connection implies, such as a greeting or a request for a game."""

    def decode(self, message: bytes, may_be_in_lobby: bool) -> Command | None:
        """Turns a message into a command. It never raises: a malformed message becomes a ``Reply`` that refuses it."""

    def encode(self, event: Event) -> bytes:
        """Turns an event into whole lines, or into nothing if the dialect cannot express it."""

    def encode_turn(self, turn: TurnPassed) -> bytes:
        """Turns an ordinary move into the lines of its events. A dialect overrides this only to be quicker."""
        return b"".join(map(self.encode, turn.parts))
