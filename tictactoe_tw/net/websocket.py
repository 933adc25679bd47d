"""A WebSocket as one more framing. The web port has checked the origin and the credentials by now."""

import random
import re
from collections.abc import Callable
from typing import Any

from twisted.internet.protocol import Protocol, connectionDone
from twisted.protocols.policies import ProtocolWrapper
from twisted.python.failure import Failure
from twisted.web.server import Request
from websockets import http11
from websockets.datastructures import Headers
from websockets.frames import CloseCode, Opcode
from websockets.server import ServerProtocol

from tictactoe_tw.dialects.dialect import Dialect
from tictactoe_tw.dialects.text.dialect import TextDialect
from tictactoe_tw.net.connection import MAX_LINE, MAX_MESSAGE, Connection, ConnectionContext
from tictactoe_tw.net.frames import Frames
from tictactoe_tw.protocol.events import Farewell
from tictactoe_tw.protocol.records import Login
from tictactoe_tw.timing.countdown import Countdown

KEEPALIVE_SECONDS = 20
CROWD = 500
_LINES_A_FRAGMENT = 0.1
_LONGEST_PONG = 127
_MOST_READ_WHILE_CLOSING = 8 * MAX_MESSAGE
# Not 1012, "service restart", which is newer than some apps' WebSocket libraries.
_CLOSE_CODES: dict[Farewell | None, int] = {
    Farewell.FLOOD: CloseCode.POLICY_VIOLATION,
    Farewell.RESTART: CloseCode.GOING_AWAY,
}
_CONTROL_CHARACTER = re.compile(rb"[\x00-\x08\x0a-\x1f\x7f]")


def handshake_fault(request: Request) -> str | None:
    """What is wrong with the parts of a request that ``handshake`` does not hand to the library, or cannot."""
    for name, values in request.requestHeaders.getAllRawHeaders():
        if any(map(_CONTROL_CHARACTER.search, values)):
            return f"The header {name.decode()} holds a control character."
    if request.requestHeaders.hasHeader("upgrade") and (request.method, request.clientproto) != (b"GET", b"HTTP/1.1"):
        return "A WebSocket begins with a GET in HTTP/1.1. A proxy must use that version too."
    return None


def handshake(request: Request) -> http11.Response:
    """The answer to a request for a WebSocket, which has the status 101 if it is one. Ask ``handshake_fault`` first."""
    headers = Headers()
    for name, values in request.requestHeaders.getAllRawHeaders():
        if name.lower() in (b"connection", b"upgrade", b"sec-websocket-key", b"sec-websocket-version"):
            value = b",".join(values).decode("latin-1")
            headers[name.decode()] = "13" if value == "8" else value  # The last draft has the same frames.
    return ServerProtocol().accept(http11.Request("/", headers))


class GameSocket(Protocol):
    transport: Any

    def __init__(self, shared: ConnectionContext, dialect: Dialect, address: str | None, login: Login | None) -> None:
        self._shared = shared
        self._dialect = dialect
        self._who = address, login
        self._keepalive = Countdown(shared.clock, self._check_pulse)
        self._awaits_pong = False
        self._read_while_closing = 0

    def take_over(self, transport: Any, accepted: http11.Response) -> None:
        """Take the transport from the HTTP channel, which has paused it while it waits for an answer."""
        if isinstance(transport, ProtocolWrapper):
            transport.wrappedProtocol = self
        else:
            transport.protocol = self
        transport.write(accepted.serialize())
        self.makeConnection(transport)
        transport.resumeProducing()

    def connectionMade(self) -> None:
        self._shared.gate.sockets += 1
        self._frames = Frames(self, self.transport.write, MAX_MESSAGE)
        self._connection = Connection(self._shared, self, self.transport, self._dialect)
        # A crowd that came at once, as after a restart, would be pinged at once ever after, and hold up the moves.
        head_start = random.random() if self._shared.gate.sockets > CROWD else 0
        self._keepalive.start(KEEPALIVE_SECONDS * (1 - head_start))
        self._connection.open(*self._who)

    def dataReceived(self, data: bytes) -> None:
        if len(data) <= MAX_MESSAGE and not self._connection.is_closing:
            self._frames.receive(data)
            return
        # A whole read of tiny frames would be parsed long after the first few had made it a flood.
        for start in range(0, len(data), MAX_MESSAGE):
            self._read_while_closing += min(len(data), MAX_MESSAGE) * self._connection.is_closing
            if self._read_while_closing <= _MOST_READ_WHILE_CLOSING:
                self._frames.receive(data[start : start + MAX_MESSAGE])

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._shared.gate.sockets -= 1
        self._keepalive.close()
        self._connection.lost()

    # As a listener to frames

    def message_received(self, message: bytes) -> None:
        if len(message) > MAX_LINE and len(message.rstrip(b"\r\n")) > MAX_LINE:
            self._connection.receive_too_long()
        else:
            self._connection.receive(message)

    def frame_received(self, opcode: Opcode) -> None:
        self._awaits_pong &= opcode is not Opcode.PONG
        if opcode is Opcode.PING:
            self._connection.count_unread(_LONGEST_PONG)
        self._connection.charge(_LINES_A_FRAGMENT if opcode is Opcode.CONT else 1)

    def peer_closed(self) -> None:
        self._connection.hang_up()
        self.transport.unregisterProducer()
        self.transport.loseConnection()

    # As a framing

    def writer(self) -> Callable[[bytes], None]:
        return self._send_lines if isinstance(self._dialect, TextDialect) else self._send_each_line

    def close_gracefully(self) -> None:
        self._frames.close(_CLOSE_CODES.get(self._connection.farewell, CloseCode.NORMAL_CLOSURE))

    def _send_lines(self, data: bytes) -> None:
        """Send whole lines, in messages no longer than those that a peer may send, unless one line is longer."""
        while len(data) > MAX_MESSAGE and (end := data.rfind(b"\n", 0, MAX_MESSAGE) + 1 or data.find(b"\n") + 1):
            self._frames.send_text(data[:end])
            data = data[end:]
        if data:
            self._frames.send_text(data)

    def _send_each_line(self, data: bytes) -> None:
        for line in data.splitlines():
            self._frames.send_text(line)

    def _check_pulse(self) -> None:
        if self._awaits_pong:
            self.transport.abortConnection()
        else:
            self._awaits_pong = True
            self._keepalive.start(KEEPALIVE_SECONDS)
            self._frames.ping()
