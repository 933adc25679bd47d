"""What every framing over a plain stream shares: being counted, learning the peer's address, and closing."""

from collections.abc import Callable
from typing import cast

from twisted.internet.interfaces import IAddress, IHalfCloseableProtocol, ITCPTransport
from twisted.internet.protocol import Protocol, ServerFactory, connectionDone
from twisted.python.failure import Failure
from zope.interface import implementer

from tictactoe_tw.dialects.dialect import Dialect
from tictactoe_tw.limits.addresses import limit_key
from tictactoe_tw.net.connection import Connection, ConnectionContext
from tictactoe_tw.net.gate import host_of


@implementer(IHalfCloseableProtocol)
class StreamProtocol(Protocol):
    """A subclass cuts its input into messages for ``_connection``."""

    def __init__(self, shared: ConnectionContext, dialect: Dialect) -> None:
        self._shared = shared
        self._dialect = dialect

    def connectionMade(self) -> None:
        self._shared.gate.sockets += 1
        self._socket = cast(ITCPTransport, self.transport)
        self._connection = Connection(self._shared, self, self._socket, self._dialect)
        self._connection.open(limit_key(host_of(self._socket)))

    def readConnectionLost(self) -> None:
        self._connection.receive_end()

    def writeConnectionLost(self) -> None:
        """Never happens: this side closes both ways at once."""

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._shared.gate.sockets -= 1
        self._connection.lost()

    def writer(self) -> Callable[[bytes], None]:
        """What to call with the dialect's lines."""
        return self._socket.write

    def close_gracefully(self) -> None:
        self._socket.loseConnection()


class GameFactory(ServerFactory):
    noisy = False

    def __init__(
        self, shared: ConnectionContext, framing: type[StreamProtocol], make_dialect: Callable[[], Dialect]
    ) -> None:
        self._shared = shared
        self._framing = framing
        self._make_dialect = make_dialect

    def buildProtocol(self, addr: IAddress | None) -> StreamProtocol:
        return self._framing(self._shared, self._make_dialect())
