"""The Android app's framing and its way of finding a server. Its games are among the dialects' scenarios."""

import json
import socket

import pytest
from twisted.internet.task import Clock
from twisted.internet.testing import FakeDatagramTransport

from tests.support.fake import World
from tests.support.real import HOST, PATIENCE, unused_port
from tictactoe_tw.net.android import GREETING, Discovery


@pytest.fixture
def mover(world):
    world.rng.first_to_wait_begins = True
    first, _ = world.android(), world.android()
    first.heard()
    return first


def test_a_message_may_come_a_byte_at_a_time(mover):
    for byte in mover.framed(b'{"message_type":"make_move","player_id":1,"row":0,"col":2}'):
        assert mover.heard() == []
        mover.feed(bytes([byte]))
    assert mover.heard()[0]["board"][0] == [" ", " ", "X"]


@pytest.mark.parametrize(
    ("length", "error", "closes"), [(1024, "syntax", False), (1025, "too-long", False), (4097, "too-long", True)]
)
def test_the_longest_message(mover, length, error, closes):
    assert (mover.say(b"x" * length)[0]["error"], mover.is_closed) == (error, closes)


def test_an_http_request_is_not_read(mover):
    mover.feed(b"POST / HTTP/1.1\r\n")
    mover.heard()
    assert mover.is_closed


def test_a_flood_of_empty_messages_ends_the_connection(mover):
    mover.feed(b"\0\0" * 500)
    assert (mover.heard(), mover.is_closed) == ([], False)
    mover.feed(b"\0\0")
    assert (mover.heard(), mover.is_closed) == ([], True)


def test_the_limit_for_one_address():
    world = World(max_per_address=1)
    assert [world.android(host="192.0.2.1").is_closed for _ in range(2)] == [False, True]


def test_discovery_answers_only_the_greeting_and_only_so_often():
    clock, transport = Clock(), FakeDatagramTransport()
    discovery = Discovery(clock)
    discovery.makeConnection(transport)

    def replies(datagram, hosts):
        transport.written.clear()
        for host in hosts:
            discovery.datagramReceived(datagram, (f"192.0.2.{host}", 5000))
        return transport.written

    assert replies(GREETING + b"\n", [1]) == replies(GREETING[:-1], [1]) == replies(b"", [1]) == []
    assert replies(GREETING, [1] * 50) == [(GREETING, ("192.0.2.1", 5000))] * 10
    assert len(replies(GREETING, range(2, 250))) == 190
    clock.advance(1)
    assert len(replies(GREETING, [1])) == 1


def test_the_app_finds_a_real_server_and_meets_a_telnet_player(serve):
    port = unused_port()
    server = serve("--android", port)
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.settimeout(PATIENCE)
        probe.sendto(GREETING, (HOST, port))
        reply, address = probe.recvfrom(1024)
    with socket.create_connection(address, PATIENCE) as app, app.makefile("rb") as stream:
        server.guest().ask("JOIN rounds=3 time=60", "START")
        start = json.loads(stream.read(int.from_bytes(stream.read(2))))
    assert (reply, start["message_type"], start["max_rounds"]) == (GREETING, "game_start", 3)
