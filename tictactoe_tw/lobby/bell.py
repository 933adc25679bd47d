"""The bell that a player turns on with ``SET bell on``."""

from tictactoe_tw.protocol import events
from tictactoe_tw.protocol.events import Alarm
from tictactoe_tw.table.occupant import Peer
from tictactoe_tw.timing.awake_time import Time
from tictactoe_tw.timing.countdown import Countdown

_WARNING_SECONDS = 10


class Ringer(Peer):
    """Wraps a player's peer, and rings when a game begins, a challenge arrives or their time is short.

    It is a wrapper so that players who never ask for the bell do not pay for its timer.
    """

    def __init__(self, time: Time, peer: Peer) -> None:
        self.is_on = True
        self._peer = peer
        self._countdown = Countdown(time, self._time_is_short)
        self._game = self._rung_for = ""
        self._warning = 0.0

    def send(self, event: events.Event) -> None:
        match event:
            case events.GameBegan(id, terms):
                self._game, self._warning = id, min(_WARNING_SECONDS, terms.seconds / 3)
            case events.RoundBegan() if self._rung_for != self._game:
                self._rung_for = self._game
                self._ring(Alarm.GAME)
            case events.Challenged():
                self._ring(Alarm.CHALLENGE)
            case events.Turn(seconds):
                self._countdown.start(max(seconds - self._warning, 0))
            case events.Moved() | events.Hold() | events.Away() | events.Paused() | events.GameEnded():
                self._countdown.stop()
        self._peer.send(event)

    def close(self) -> None:
        self._countdown.close()
        self._peer.close()

    def _time_is_short(self) -> None:
        self._countdown.stop()
        self._ring(Alarm.TIME)

    def _ring(self, alarm: Alarm) -> None:
        if self.is_on:
            self._peer.send(events.Ring(alarm))
