"""WebSocket framing, on Autobahn. The web port has checked the origin and the credentials by now."""

from collections.abc import Callable
from typing import Any

import txaio
from autobahn.twisted.resource import WebSocketResource
from autobahn.twisted.websocket import WebSocketServerFactory, WebSocketServerProtocol
from twisted.internet.protocol import connectionDone
from twisted.python.failure import Failure
from twisted.web.server import Request

from tictactoe_tw.core.events import Farewell
from tictactoe_tw.core.records import Login
from tictactoe_tw.dialects import Dialect
from tictactoe_tw.dialects.text.dialect import TextDialect
from tictactoe_tw.net.connection import MAX_LINE, MAX_MESSAGE, Connection, Shared

KEEPALIVE_SECONDS = 20
_LINES_A_FRAGMENT = 0.1
# Not 1012, "service restart", which is newer than some apps' WebSocket libraries.
_CLOSE_CODES: dict[Farewell | None, int] = {Farewell.FLOOD: 1008, Farewell.RESTART: 1001}


class GameSocket(WebSocketServerProtocol):
    transport: Any
    current_frame: Any

    def __init__(self, shared: Shared, dialect: Dialect, address: str | None, login: Login | None) -> None:
        super().__init__()
        self._shared = shared
        self._dialect = dialect
        self._who = address, login
        self._read_while_closing = 0

    def connectionMade(self) -> None:
        self._shared.gate.sockets += 1
        self._connection = Connection(self._shared, self, self.transport, self._dialect)
        super().connectionMade()

    def onOpen(self) -> None:
        self._connection.open(*self._who)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if len(payload.rstrip(b"\r\n")) > MAX_LINE:
            self._connection.receive_too_long()
        else:
            self._connection.receive(payload)

    # Frames that complete no message cost the server time too.

    def onMessageFrameBegin(self, length: int) -> None:
        if self.current_frame.opcode == 0:
            self._connection.charge(_LINES_A_FRAGMENT)
        super().onMessageFrameBegin(length)

    def processControlFrame(self) -> bool:
        self._connection.charge(1)
        return bool(super().processControlFrame())

    def dataReceived(self, data: bytes) -> None:
        # Autobahn would parse a whole read of tiny frames, long after the first few had made it a flood.
        for start in range(0, len(data), MAX_MESSAGE):
            if self.state == self.STATE_CLOSING or self._connection.is_closing:
                self._read_while_closing += MAX_MESSAGE
                if self._read_while_closing > 8 * MAX_MESSAGE:
                    return
            super().dataReceived(data[start : start + MAX_MESSAGE])

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._shared.gate.sockets -= 1
        self._connection.lost()
        super().connectionLost(reason)

    def writer(self) -> Callable[[bytes], None]:
        return self._send_lines

    def _send_lines(self, data: bytes) -> None:
        # Autobahn holds what it sends to the size limit too. No line is near that long.
        while data and self.state == self.STATE_OPEN:
            if not isinstance(self._dialect, TextDialect):
                message, _, data = data.partition(b"\n")
            else:
                end = data.rfind(b"\n", 0, MAX_MESSAGE) + 1 if len(data) > MAX_MESSAGE else len(data)
                message, data = data[:end], data[end:]
            self.sendMessage(message)

    def close_gracefully(self) -> None:
        self.sendCloseFrame(code=_CLOSE_CODES.get(self._connection.farewell, self.CLOSE_STATUS_CODE_NORMAL))


class WebSockets(WebSocketServerFactory):
    def __init__(self, shared: Shared) -> None:
        # Or every malformed frame is a line in the log.
        txaio.set_global_log_level("critical")  # type: ignore[attr-defined]
        super().__init__(server=None, reactor=shared.clock)
        self.setProtocolOptions(
            maxMessagePayloadSize=MAX_MESSAGE,
            failByDrop=False,
            autoPingInterval=KEEPALIVE_SECONDS,
            autoPingTimeout=KEEPALIVE_SECONDS,
            autoPingRestartOnAnyTraffic=False,
            webStatus=False,
        )
        self._shared = shared

    def upgrade(self, request: Request, dialect: Dialect, address: str | None, login: Login | None) -> None:
        def build() -> GameSocket:
            return GameSocket(self._shared, dialect, address, login)

        self.protocol = build  # type: ignore[assignment]
        WebSocketResource(self).render(request)
