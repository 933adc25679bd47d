"""The peer that stands for a socket, whatever its framing and dialect, and the limits on what that socket may do."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from twisted.internet.interfaces import IPushProducer, IReactorTime, ITCPTransport
from zope.interface import implementer

from tictactoe_tw.dialects.dialect import Dialect
from tictactoe_tw.dialects.text.dialect import Renderers
from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.limits.logbook import Logbook
from tictactoe_tw.net.gate import Gate
from tictactoe_tw.net.hints import RefusalLoop
from tictactoe_tw.protocol import events
from tictactoe_tw.protocol.commands import EndOfInput, Reply
from tictactoe_tw.protocol.events import Farewell
from tictactoe_tw.protocol.kind import Kind
from tictactoe_tw.protocol.records import Login
from tictactoe_tw.table.occupant import Activity, Occupant, Peer
from tictactoe_tw.timing.countdown import Countdown
from tictactoe_tw.timing.end_of_turn import EndOfTurn

MAX_LINE = 1024
MAX_MESSAGE = 4096
"""Where a framing states a length, a message over this is not even read."""
LINES_A_SECOND = 50
BURST = 500
MAX_UNREAD = 256 * 1024
IDLE_SECONDS = 15 * 60
CLOSE_SECONDS = 5
LAST_ANSWERS_SECONDS = 15
_TRANSPORT_BUFFER = 64 * 1024
"""What a Twisted transport holds before it pauses its producer."""
_NOTED = frozenset(
    [events.InLobby, Refused, events.Bye, events.Chat, events.Recalled, events.RoundBegan, events.GameEnded]
)


@dataclass
class ConnectionContext:
    """What all connections have in common."""

    clock: IReactorTime
    turn: EndOfTurn
    admit: Callable[[Peer, Kind, str | None, Login | None], Occupant | None]
    """Takes a peer, its kind, its address and whoever it has logged in as."""
    gate: Gate
    logbook: Logbook
    motd: str | None = None
    renderers: Renderers = field(default_factory=Renderers)
    refusals: Counter[str] = field(default_factory=Counter)


class Framing(Protocol):
    def writer(self) -> Callable[[bytes], None]: ...

    def close_gracefully(self) -> None: ...


@implementer(IPushProducer)
class Connection(Peer):
    """Stands between one socket and its player.

    - It is counted by the gate exactly while it has a player.
    - Output is gathered, and written once a turn of the reactor. Nothing is written after ``close`` but what was
      gathered before it.
    - Its one timer means idleness, or once it is closing or far behind, how long the peer has left to read.
    """

    __slots__ = (
        "_active_at", "_address", "_charged_at", "_countdown", "_credit", "_dialect", "_framing", "_now",
        "_output", "_player", "_refusals", "_shared", "_transport", "_turn", "_unread", "_write", "farewell",
        "is_closing",
    )  # fmt: skip

    def __init__(self, shared: ConnectionContext, framing: Framing, transport: ITCPTransport, dialect: Dialect) -> None:
        self._shared = shared
        self._framing: Framing | None = framing
        self._write: Callable[[bytes], None] | None = framing.writer()
        self._transport = transport
        self._dialect = dialect
        self._player: Occupant | None = None
        self._address: str | None = None
        self._output = b""
        self._unread: int | None = None
        self._refusals: RefusalLoop | None = None
        self._credit: float = BURST
        self._now = shared.clock.seconds
        self._turn = shared.turn
        self._charged_at = self._active_at = self._now()
        self._countdown = Countdown(shared.clock, self._time_is_up)
        self.is_closing = False
        self.farewell: Farewell | None = None

    # What the framing calls

    def open(self, address: str | None, login: Login | None = None) -> None:
        gate, kind = self._shared.gate, self._dialect.kind
        self._transport.registerProducer(self, True)  # type: ignore[attr-defined]
        player = None
        if gate.admit(gate.players, address) and not (player := self._shared.admit(self, kind, address, login)):
            gate.release(gate.players, address)
        if player is None:
            self.send(events.ServerFull())
            self.close()
            return
        self._address, self._player = address, player
        if not player.is_gone:
            self._countdown.start(IDLE_SECONDS)
            player.handle(self._dialect.opening())
            if self._shared.motd:
                self.send(events.Notice(self._shared.motd))

    @property
    def bytes_gathered(self) -> int:
        """The output of this turn of the reactor so far."""
        return len(self._output)

    def receive(self, message: bytes) -> None:
        is_open = self.charge(1)
        self._active_at = self._charged_at
        player = self._player
        if player is None:
            return
        if player.liveness is not None:
            player.liveness.heard()
        if is_open:
            command = self._dialect.decode(message, player.place is None or bool(player.backlog))
            if command is not None:
                player.handle(command)

    def receive_too_long(self) -> None:
        if self.charge(1) and self._player:
            self._player.handle(Reply(Refused("too-long", f"Keep a line to {MAX_LINE} bytes.")))

    def receive_end(self) -> None:
        if self._player and not self.is_closing:
            # The peer may be gone for good, so the answers that it is owed cannot keep its place for long.
            self._countdown.close()
            self._countdown = Countdown(self._shared.clock, self._abort)
            self._countdown.start(LAST_ANSWERS_SECONDS)
            self._player.handle(EndOfInput())

    def hang_up(self) -> None:
        if self._player:
            self._player.disconnect()

    def charge(self, lines: float) -> bool:
        """Count input against the rate limit. False if the connection is to hear no more."""
        now = self._now()
        credit = self._credit + (now - self._charged_at) * LINES_A_SECOND
        self._credit = (credit if credit < BURST else BURST) - lines
        self._charged_at = now
        if self._credit < 0 and self._player:
            self._player.dismiss(Farewell.FLOOD)
        return not self.is_closing

    def count_unread(self, size: int) -> None:
        """Count bytes that the framing writes by itself against the limit on unread output."""
        if self._unread is not None:
            self._unread += size
            if self._unread > MAX_UNREAD:
                self._abort()

    def lost(self) -> None:
        self.is_closing = True
        self._output = b""
        self._countdown.close()
        self._framing = self._write = None  # Ends the cycle, so that the memory is freed at once.
        if player := self._player:
            self._player = None
            self._shared.gate.release(self._shared.gate.players, self._address)
            player.disconnect()

    # As a peer

    def send(self, event: events.Event) -> None:
        kind = type(event)
        if kind is events.Moved and self._player and not self._player.is_watching:
            self._credit = BURST
        elif kind in _NOTED and not self._note(event):
            return
        self.write(self._dialect.encode(event))

    def send_turn(self, turn: events.TurnPassed) -> None:
        self._credit = BURST
        self.write(self._dialect.encode_turn(turn))

    def _note(self, event: events.Event) -> bool:
        """Do the bookkeeping that an event calls for, and return whether to send it."""
        if isinstance(event, events.InLobby):
            self._active_at = self._now()
        elif isinstance(event, events.GameEnded):
            if self._player:
                self._player.last_game = event.ending.game
        elif isinstance(event, Refused):
            self._shared.refusals[event.code] += 1
            self._refusals = self._refusals or RefusalLoop()
            self._refusals.note(event, self._now())
        elif isinstance(event, events.Bye):
            self.farewell = event.reason
            if event.reason is Farewell.FLOOD and self._player:
                self._shared.logbook.note("Flood", self._address, self._player.profile.name)
                if self._refusals:
                    event.ignored_advice = self._refusals.advice(self._now())
        elif isinstance(event, events.Witnessed) and self._player:
            self._player.witness(event)
            return isinstance(event, events.RoundBegan) or (self._player.hears(event) and self._has_room_for_chat())
        return True

    def _has_room_for_chat(self) -> bool:
        """Chat is dropped for a peer that is behind, or an opponent could talk it over the limit on unread output."""
        return self._unread is None and len(self._output) <= _TRANSPORT_BUFFER

    def close(self) -> None:
        if not self.is_closing:
            self.is_closing = True
            self._turn.add(self._finish_closing)
            # A graceful close waits for the peer to read, which it may never do.
            self._countdown.start(CLOSE_SECONDS)

    # Output

    def write(self, data: bytes) -> None:
        """All that a turn of the reactor has for this peer leaves in one piece."""
        if self.is_closing:
            return
        if self._output:
            self._output += data
        elif data:
            self._output = data
            if self._player is not None and self._player.is_watching:
                self._turn.add_chore(self._flush)
            else:
                self._turn.add(self._flush)

    def _flush(self) -> None:
        data, self._output = self._output, b""
        if not data or self._write is None:
            return
        if self._unread is not None and self._unread + len(data) > MAX_UNREAD:
            self._abort()
            return
        self._write(data)
        if self._unread is not None:
            self._unread += len(data)
            if self._unread > MAX_UNREAD:  # One burst did that, and the peer has had no chance to read it yet.
                self._countdown.start(CLOSE_SECONDS)

    def _finish_closing(self) -> None:
        self._flush()
        if self._framing:
            self._transport.unregisterProducer()  # type: ignore[attr-defined]
            self._framing.close_gracefully()

    def _abort(self) -> None:
        self.is_closing = True
        self._transport.abortConnection()

    def pauseProducing(self) -> None:
        if self._unread is None:
            self._unread = _TRANSPORT_BUFFER

    def resumeProducing(self) -> None:
        self._unread = None

    def stopProducing(self) -> None:
        """The transport also reports this as a lost connection."""

    def _time_is_up(self) -> None:
        left = self._active_at + IDLE_SECONDS - self._now()
        if self.is_closing or self._player is None or (self._unread or 0) > MAX_UNREAD:
            self._abort()
        elif self._player.activity is not Activity.IDLE:
            self._countdown.start(IDLE_SECONDS)
        elif left > 1e-6:
            self._countdown.start(left)
        else:
            self._player.dismiss(Farewell.IDLE)
