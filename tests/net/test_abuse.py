"""An honest game goes on, and memory stays bounded, while other peers of the same real server misbehave."""

import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.sync.client import connect

from tests.support.lines import X_WINS
from tests.support.real import HOST, TICTACTOE, eventually, need, pair, play

MEGABYTE = 1 << 20
UPGRADE = (
    b"GET /play HTTP/1.1\r\nHost: test\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def metric(server, name):
    families = text_string_to_metric_families(server.request("GET", "/metrics").text)
    values = [sample.value for family in families for sample in family.samples if sample.name == name]
    return values[0] if values else pytest.skip(f"this system does not report {name}")


def pour(port, opening, junk, pause=0.0):
    """Send and never read. Returns whether the server cut this short."""
    with socket.socket() as sock:
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        sock.settimeout(30)
        sock.connect((HOST, port))
        sock.sendall(opening)
        if opening == UPGRADE:
            sock.recv(1, socket.MSG_PEEK)
        give_up = time.monotonic() + 30
        try:
            while time.monotonic() < give_up:
                sock.sendall(junk)
                time.sleep(pause)
        except ConnectionError:
            return True
    return False


def test_floods_and_peers_that_never_read_or_never_finish(serve):
    server = serve()
    x, o = pair(server.guest(), server.guest(), "time=60")
    before = metric(server, "process_resident_memory_bytes")
    abuses = {
        "lines": (server.port, b"", b"HELP\n" * 1000),
        "empty lines": (server.port, b"", b"\n" * 60_000),
        "an endless line": (server.port, b"", b"A" * 60_000),
        "negotiation": (server.port, b"", b"\xff\xfd\x18" * 20_000),
        "an endless suboption": (server.port, b"\xff\xfa", b"A" * 60_000),
        "no reading": (server.port, b"", b"HELP\n" * 20, 0.5),
        "JSON": (server.json, b"", b"[" * 1000 + b"\n"),
        "slow headers": (server.web, b"GET / HTTP/1.1\r\n", b"X-Slow: yes\r\n", 0.5),
        "a slow body": (server.web, b"POST / HTTP/1.1\r\nContent-Length: 4000\r\n\r\n", b"a", 0.5),
        "an endless body": (server.web, b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n", b"1\r\na\r\n" * 9000),
        "pipelining": (server.web, b"", b"GET / HTTP/1.1\r\nHost: test\r\n\r\n" * 2000),
        "WebSocket pings": (server.web, UPGRADE, b"\x89\x80\0\0\0\0" * 9000),
        "empty fragments": (server.web, UPGRADE, b"\x01\x80\0\0\0\0" + b"\x00\x80\0\0\0\0" * 9000),
        "WebSocket, no reading": (server.web, UPGRADE, b"\x81\x84\0\0\0\0HELP" * 20, 0.5),
    }
    with ThreadPoolExecutor(len(abuses)) as threads:
        ended = {name: threads.submit(pour, *abuse) for name, abuse in abuses.items()}
        play(x, o, X_WINS)
        assert x.until("WIN") == ["line"]
        assert [name for name, was_cut_short in ended.items() if not was_cut_short.result()] == []
    assert metric(server, "process_resident_memory_bytes") - before < 30 * MEGABYTE
    assert len(server.log.splitlines()) < 20


def test_a_storm_of_logins(serve):
    """The hashes are real ones, but fewer may wait. On a busy machine, hundreds at their low priority take minutes."""
    with_a_short_queue = (
        "from tictactoe_tw import cli; from tictactoe_tw.storage import passwords; "
        "passwords.MAX_WAITING_FROM_ONE = 30; cli.main()"
    )
    server = serve(launcher=[sys.executable, "-c", with_a_short_queue, "serve"])
    x, o = pair(server.guest(), server.guest())
    crowd = [server.guest() for _ in range(400)]
    before = metric(server, "process_resident_memory_bytes")
    for number, client in enumerate(crowd):
        client.send(f"LOGIN nobody{number} a guess")
    play(x, o, X_WINS)
    assert {client.until("ERR")[0] for client in crowd} == {"auth", "slow-down"}
    assert metric(server, "process_resident_memory_bytes") - before < 100 * MEGABYTE


def test_a_storm_of_connections_leaves_descriptors_for_the_database_and_the_log_quiet(serve):
    server = serve(launcher=[need("prlimit"), "--nofile=64:300", TICTACTOE, "serve"])
    assert "room for 172 connections" in server.log
    x, o = pair(server.guest(), server.guest())
    early = server.guest()
    crowd = [server.connect(port) for _ in range(200) for port in (server.port, server.port, server.web)]
    play(x, o, X_WINS)
    early.ask("REGISTER ada a long password", "USER")
    assert eventually(lambda: server.connect().read()).startswith("BUSY full")
    for client in crowd:
        client.close()
    eventually(lambda: (server.connect().read() or "").startswith("WELCOME"))
    with connect(f"ws://{HOST}:{server.web}/play", proxy=None) as browser:
        assert browser.recv(20).startswith("WELCOME")
    assert len(server.log.splitlines()) < 20


def test_a_slow_reader_gets_every_byte_in_order(serve):
    server = serve()
    client = server.guest()
    for _ in range(8):
        client.send("HELP\r\n" * 20 + "PING")
        time.sleep(0.02)
    client.send("QUIT")
    lines = client.read_to_end()[1:-1]
    assert (lines.count("END"), lines) == (160, lines[: len(lines) // 8] * 8)
