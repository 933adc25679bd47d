"""The shortcut for WebSocket frames, held to the library at every split of the input; and a socket's keepalive."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets import protocol
from websockets.frames import Frame, Opcode
from websockets.utils import apply_mask

from tests.support.fake import RENDERERS, Transport
from tictactoe_tw.dialects.text.dialect import TextDialect
from tictactoe_tw.net.connection import MAX_UNREAD
from tictactoe_tw.net.frames import Frames
from tictactoe_tw.net.websocket import CROWD, KEEPALIVE_SECONDS, GameSocket


class Recorder:
    def __init__(self):
        self.heard = []
        self.frames = Frames(self, self.heard.append, 300)

    def message_received(self, message):
        self.heard.append(("message", message))

    def frame_received(self, opcode):
        self.heard.append(("frame", opcode))

    def peer_closed(self):
        self.heard.append(("closed", None))


def frame(payload, first=0x81, mask=b"mask", is_long=False):
    is_long |= len(payload) > 125
    length = bytes([254]) + len(payload).to_bytes(2) if is_long else bytes([128 | len(payload)])
    return bytes([first]) + length + mask + apply_mask(payload, mask)


texts = st.sampled_from([b"", b"MOVE 2 2", b"x" * 125, b"x" * 126, b"x" * 301, "가".encode(), b"\xff", b"\x03\xe8"])
firsts = st.sampled_from([0x81] * 6 + [0x82, 0x01, 0x00, 0x80, 0x89, 0x8A, 0x88, 0xC1])
masks = st.sampled_from([b"mask", b"\0\0\0\0", b"\x81\x80\x81\x80"])
frames = st.builds(
    frame,
    texts | st.builds(frame, texts.filter(lambda t: len(t) < 9)),
    firsts,
    masks,
    st.sampled_from([False] * 5 + [True]),
)
streams = st.lists(frames | st.sampled_from([b"\x81\x02hi", b"\x81"]), min_size=1, max_size=4)


@settings(max_examples=200)
@given(streams)
@pytest.mark.slow
def test_the_shortcut_changes_nothing(pieces):
    stream, ends = b"".join(pieces), {len(b"".join(pieces[:count])) for count in range(len(pieces) + 1)}
    for split in range(len(stream) + 1):
        for cuts in {0, split, len(stream)}, ends | {split}:
            ours, theirs, cuts = Recorder(), Recorder(), sorted(cuts)
            for start, end in pairwise(cuts):
                ours.frames.receive(stream[start:end])
                theirs.frames.receive_by_library(stream[start:end])
            assert (ours.heard, ours.frames.is_open) == (theirs.heard, theirs.frames.is_open)


def test_the_shortcut_is_taken_again_after_other_frames(monkeypatch):
    recorder = Recorder()
    recorder.frames.receive(frame(b"", 0x89) + frame(b"a", 0x01) + frame(b"x" * 200, 0x80))
    monkeypatch.delattr(Frames, "receive_by_library")
    recorder.frames.receive(frame(b"PING"))
    assert recorder.heard[-1] == ("message", b"PING")


@given(st.integers(0, 4096))
def test_what_is_sent_is_what_the_library_would_send(size):
    recorder = Recorder()
    recorder.frames.send_text(b"x" * size)
    assert recorder.heard == [Frame(Opcode.TEXT, b"x" * size).serialize(mask=False)]


def test_text_that_is_not_utf_8_closes_with_1007():
    recorder, client = Recorder(), protocol.Protocol(protocol.CLIENT)
    recorder.frames.receive(frame(b"\xff"))
    client.receive_data(recorder.heard[0])
    assert (client.close_rcvd.code, recorder.heard[1:]) == (1007, [("closed", None)])


def connect(world):
    socket = GameSocket(world.shared, TextDialect(RENDERERS, is_telnet=False), None, None)
    socket.makeConnection(transport := Transport(world.clock, socket, "127.0.0.1"))
    return socket, transport


def test_a_peer_that_answers_no_ping_is_dropped(world):
    socket, transport = connect(world)
    world.advance(KEEPALIVE_SECONDS)
    assert transport.unread.endswith(b"\x89\x00")
    socket.dataReceived(frame(b"", 0x8A))
    world.advance(2 * KEEPALIVE_SECONDS - 1)
    assert not transport.is_closed
    world.advance(1)
    assert (transport.is_closed, world.shared.gate.admitted) == (True, 0)


def test_a_crowd_that_came_at_once_is_not_pinged_at_once(world):
    world.shared.gate.sockets = CROWD
    transports = [connect(world)[1] for _ in range(100)]
    pinged = [0]
    for _ in range(KEEPALIVE_SECONDS):
        world.advance(1)
        pinged.append(sum(transport.unread.endswith(b"\x89\x00") for transport in transports))
    assert pinged[-1] == 100
    assert max(after - before for before, after in pairwise(pinged)) < 40


def test_pongs_count_as_unread_output(world):
    socket, transport = connect(world)
    transport.producer.pauseProducing()
    for _ in range(300):
        if not transport.disconnecting:
            socket.dataReceived(frame(b"x" * 125, 0x89) * 30 + frame(b"", 0x8A))
            world.advance(1)
    assert transport.was_aborted and len(transport.unread) < MAX_UNREAD
