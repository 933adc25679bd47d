"""Large answers over real sockets, with and without TLS, while the time passes on a fake clock."""

import socket
import ssl
from contextlib import ExitStack, closing, suppress
from unittest.mock import Mock

import pytest
import trustme
from twisted.internet.epollreactor import EPollReactor
from twisted.internet.ssl import PrivateCertificate
from twisted.protocols.tls import TLSMemoryBIOFactory

from tests.support.fake import World
from tests.support.real import HOST
from tictactoe_tw.net.listen import listen
from tictactoe_tw.web import downloads, routes
from tictactoe_tw.web.channel import Site
from tictactoe_tw.web.files import File, static_files
from tictactoe_tw.web.proxies import Proxies

pytestmark = pytest.mark.filterwarnings("ignore:Passing pyOpenSSL")  # Twisted does that with our certificate.

KIB = 1024
BODY = bytes(range(256)) * 4 * 1500
LARGE_FILE = File("large.png", BODY)


class Web:
    """The real web port, which serves ``BODY`` as a static file."""

    def __init__(self, is_tls):
        self.world, self._reactor, self._cleanup = World(max_connections=2), EPollReactor(), ExitStack()
        shared, proxies = self.world.shared, Proxies([])
        access = routes.Access([], proxies, False, False, list, False)
        factory = Site(routes.Routes(shared, self.world.server, self.world.store, Mock(), access), shared, proxies)
        self._context = None
        if is_tls:
            root, self._context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            root.configure_trust(self._context)
            certificate = PrivateCertificate.loadPEM(root.issue_cert(HOST).private_key_and_cert_chain_pem.bytes())
            factory = TLSMemoryBIOFactory(certificate.options(), False, factory, self.world.clock)
        self._port = listen(self._reactor, shared, "0", HOST, factory)

    @property
    def sockets(self):
        return self.world.shared.gate.sockets

    def turn(self, seconds=0, wait=0):
        self.world.advance(seconds)
        self._reactor.runUntilCurrent()
        self._reactor.doIteration(wait)

    def get(self, path="/static/large"):
        client = socket.socket()
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16 * KIB)
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.connect((HOST, self._port.getHost().port))
        client.setblocking(False)
        if self._context:
            client = self._context.wrap_socket(client, server_hostname=HOST, do_handshake_on_connect=False)
            self._when_ready(client.do_handshake)
        self._cleanup.enter_context(client).sendall(f"GET {path} HTTP/1.1\r\nHost: test\r\n\r\n".encode())
        for _ in range(5):
            self.turn()
        return client

    def read(self, client, size):
        """Gives less than ``size`` only if the connection has ended."""
        data = b""
        with suppress(ConnectionResetError):
            while len(data) < size and (piece := self._when_ready(client.recv, size - len(data))):
                data += piece
        return data

    def download(self, client, bytes_a_second):
        data = b""
        while not data.endswith(BODY) and (piece := self.read(client, bytes_a_second)):
            data += piece
            self.turn(1)
        return data.partition(b"\r\n\r\n")[2]

    def close(self):
        self._cleanup.close()
        self._port.socket.close()

    def _when_ready(self, call, *arguments):
        for attempt in range(1000):
            with suppress(BlockingIOError, ssl.SSLWantReadError):
                return call(*arguments)
            self.turn(wait=0.01 if attempt else 0)
        raise TimeoutError


@pytest.fixture(params=["plain", "TLS"])
def web(request, monkeypatch):
    monkeypatch.setitem(static_files().by_path, "large", LARGE_FILE)
    with closing(Web(request.param == "TLS")) as web:
        yield web


@pytest.mark.parametrize("rate", [5 * KIB, 125_000])
def test_a_steady_reader_gets_every_byte(web, rate):
    assert web.download(web.get(), rate) == BODY


def test_a_reader_may_take_a_burst_and_then_sleep_as_curl_does(web):
    client = web.get()
    start = web.read(client, 500 * KIB)
    for _ in range(120):
        web.turn(1)
    assert (start + web.read(client, len(BODY))).endswith(BODY)


@pytest.mark.parametrize(("at_once", "each_second"), [(0, 0), (1000 * KIB, 0), (0, 1), (0, KIB)])
def test_a_reader_that_stops_or_trickles_is_cut_off(web, at_once, each_second):
    client = web.get()
    web.read(client, at_once)
    for _ in range(90 + at_once // (4 * KIB)):
        web.read(client, each_second)
        web.turn(1)
    assert web.sockets == 0


def test_a_download_does_not_count_as_idle_when_the_server_is_full(web):
    client = web.get()
    web.get("/healthz")
    assert web.read(web.get("/healthz"), 12) == b"HTTP/1.1 200"
    assert web.download(client, 125_000) == BODY


@pytest.mark.parametrize("limit", ["MAX_HELD", "MAX_HELD_FOR_ONE"])
def test_slow_downloads_shut_out_only_large_answers_and_only_while_they_last(web, monkeypatch, limit):
    monkeypatch.setattr(downloads, limit, len(BODY))
    slow = web.get()
    web.turn(10)
    assert [web.read(web.get(path), 12)[-3:] for path in ("/static/large", "/healthz")] == [b"503", b"200"]
    assert web.download(slow, 125_000) == BODY
    web.turn(10)
    web.turn()
    assert web.download(web.get(), 125_000) == BODY


def test_one_address_cannot_use_up_the_room_for_slow_downloads():
    slow_downloads = downloads.SlowDownloads()
    slow_downloads.hold("192.0.2.1", downloads.MAX_HELD_FOR_ONE)
    assert [slow_downloads.has_room(address, len(BODY)) for address in ("192.0.2.1", "192.0.2.2")] == [False, True]
