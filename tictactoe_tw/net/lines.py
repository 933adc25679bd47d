"""The ``LineReceiver``: TCP and TLS for the text protocol and the LAN JSON dialect."""

import re
from typing import cast

from twisted.internet.protocol import connectionDone
from twisted.protocols.basic import LineReceiver
from twisted.python.failure import Failure

from tictactoe_tw.dialects.dialect import Dialect
from tictactoe_tw.dialects.text.dialect import TextDialect
from tictactoe_tw.net import hints
from tictactoe_tw.net.connection import MAX_LINE, ConnectionContext
from tictactoe_tw.net.stream import StreamProtocol
from tictactoe_tw.net.telnet import IAC, TelnetFilter

# A web page can make a browser POST commands to this port. Nothing after the request line may run.
_HTTP_REQUEST = re.compile(rb"(GET|HEAD|POST|PUT|DELETE|OPTIONS|PATCH|CONNECT|TRACE) (/|\S+ HTTP/)")
# Nearly every read is this, and needs no filtering or buffering. Without a slash, it is no HTTP request.
_ONE_PLAIN_LINE = re.compile(rb"([ -.0-~]{1,200})\r?\n").fullmatch
_CR = ord("\r")


class LineProtocol(StreamProtocol, LineReceiver):
    delimiter = b"\n"
    MAX_LENGTH = MAX_LINE

    def __init__(self, shared: ConnectionContext, dialect: Dialect) -> None:
        super().__init__(shared, dialect)
        self._telnet: TelnetFilter | None = None
        """The filter is made only when the first telnet command comes."""
        self._after_cr = self._discarding = False
        self._is_between_lines = True
        self._uncharged = 0
        self._may_hint = isinstance(dialect, TextDialect)
        self._unfinished: hints.UnfinishedLine | None = None

    def connectionMade(self) -> None:
        super().connectionMade()
        self._greeting_size = self._connection.bytes_gathered

    def dataReceived(self, data: bytes) -> None:
        if self._is_between_lines and (line := _ONE_PLAIN_LINE(data)):
            self._connection.receive(line[1])
        else:
            self._receive_anything(data)

    def _receive_anything(self, data: bytes) -> None:
        connection, telnet, size = self._connection, self._telnet, len(data)
        if self._may_hint and self._is_between_lines and hints.is_write_utf(data):
            self._stop_hinting()
            connection.write(hints.padded_for_read_utf(self._dialect.encode(hints.WRITE_UTF), self._greeting_size))
        if (IAC in data or (telnet and telnet.is_mid_command)) and isinstance(self._dialect, TextDialect):
            telnet = self._telnet = telnet or TelnetFilter()
            data, answers = telnet.feed(data, self._dialect.hides_input)
            connection.write(answers)
        data = self._unify_line_ends(data)
        self._is_between_lines = data.endswith(b"\n") and not (self._after_cr or (telnet and telnet.is_mid_command))

        # Each line is charged as it is handled, which pays for a line's worth of bytes. The rest is charged here.
        uncharged = self._uncharged + size - data.count(b"\n") * (MAX_LINE + 2)
        if uncharged >= MAX_LINE:
            connection.charge(uncharged // MAX_LINE)
        self._uncharged = uncharged % MAX_LINE if uncharged > 0 else 0

        if self._may_hint:
            self._watch_for_missing_newline(data)
        while data and not connection.is_closing:
            if self._discarding:
                _, line_end, data = data.partition(b"\n")
                self._discarding = not line_end
            data = LineReceiver.dataReceived(self, data)

    def _watch_for_missing_newline(self, data: bytes) -> None:
        """Only a connection that has sent part of a line pays for the timer."""
        if not (self._unfinished or data.endswith(b"\n")):
            self._unfinished = hints.UnfinishedLine(self._shared.clock, self._hint_at_newline)
        if self._unfinished:
            self._unfinished.hear(data)

    def _hint_at_newline(self) -> None:
        self._stop_hinting()
        # At a password prompt, this is only a person who has pasted it.
        if not cast(TextDialect, self._dialect).hides_input:
            self._connection.send(hints.NO_NEWLINE)

    def _stop_hinting(self) -> None:
        if self._unfinished:
            self._unfinished.close()
        self._may_hint, self._unfinished = False, None

    def _unify_line_ends(self, data: bytes) -> bytes:
        """Turn each of the four line ends that terminals send into the one that ``LineReceiver`` knows."""
        if not data:
            return data
        after_cr, self._after_cr = self._after_cr, data[-1] == _CR
        if after_cr and data[0] in b"\n\0":
            data = data[1:]
        data = data.replace(b"\r\n", b"\n")
        return data.replace(b"\r\0", b"\n").replace(b"\r", b"\n") if _CR in data else data

    def lineReceived(self, line: bytes) -> bool:
        """Pass a line on. Returning True makes ``LineReceiver`` stop reading lines."""
        if _HTTP_REQUEST.match(line):
            self._connection.hang_up()
        else:
            self._connection.receive(line)
        return self._connection.is_closing

    def lineLengthExceeded(self, line: bytes) -> bytes:
        """``line`` is all that was buffered. It goes back to ``dataReceived``, which drops it up to the line end."""
        if _HTTP_REQUEST.match(line):
            self._connection.hang_up()
        self._connection.receive_too_long()
        self._discarding = True
        return line

    def readConnectionLost(self) -> None:
        self._stop_hinting()
        if not self._connection.is_closing and (last_line := self.clearLineBuffer()):
            self.lineReceived(last_line)
        super().readConnectionLost()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._stop_hinting()
        super().connectionLost(reason)
