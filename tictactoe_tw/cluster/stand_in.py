"""A player who is connected to another node. To the table this is an occupant like any other."""

from collections.abc import Callable
from enum import Enum, auto
from math import inf

from tictactoe_tw.cluster import messages
from tictactoe_tw.cluster.codec import NotUnderstood
from tictactoe_tw.cluster.conversations import Conversation, Relay
from tictactoe_tw.cluster.messages import Message, Obstacle
from tictactoe_tw.game.refusal import too_old_for_command
from tictactoe_tw.protocol import events
from tictactoe_tw.protocol.commands import Reply, TableCommand
from tictactoe_tw.table.occupant import Departure, Occupant, Peer
from tictactoe_tw.table.seat import Seat


class Arrival(Enum):
    ARRIVING = auto()
    """The table has said nothing yet.

    A new one is silent until it is stored, and the home keeps its ticket till then.
    """
    ACCEPTED = auto()


class RelayedLiveness:
    """A ``Liveness`` whose measurements are made by the player's home."""

    def __init__(self, peer: Peer) -> None:
        self.last_silence: float | None = None
        """How long the player had been silent when they went, as their home reported it."""
        self._peer = peer
        self._waiting_for_answer: list[Callable[[float], None]] = []

    def heard(self, silence: float = 0) -> None:
        callbacks, self._waiting_for_answer = self._waiting_for_answer, []
        for reached in callbacks:
            reached(silence)

    def silence(self) -> float:
        """Until a probe is answered, the player counts as unreachable, which is in their favour."""
        if self.last_silence is not None:
            return self.last_silence
        return inf if self._waiting_for_answer else 0

    def probe(self, reached: Callable[[float], None]) -> None:
        self._waiting_for_answer.append(reached)
        self._peer.send(events.Probe())


class StandIn(Occupant, Peer):
    """An occupant that acts as its own peer, and sends its events to the player's home.

    It outlives its place until the home lets go, so that it can answer a command that was on its way.
    """

    liveness: RelayedLiveness | None

    def __init__(self, relay: Relay, node: str, id: str, first_word: messages.Attach | messages.Pair) -> None:
        super().__init__(self, first_word.visitor.profile, first_word.visitor.kind)
        self.link = first_word.visitor.link
        self.liveness = RelayedLiveness(self) if first_word.visitor.has_pulse else None
        self.conversation = Conversation(relay, node, id, self)
        self.conversation.is_answered = True
        self._clock = relay.clock
        self._arrival = Arrival.ARRIVING
        # Until a new game is confirmed, its player may have neither the token nor a link that would look for it.
        self._if_broken = Departure.STRANDED_FOR_GOOD if isinstance(first_word, messages.Pair) else Departure.STRANDED
        self._doubted_at: float | None = None
        self._stalls_before_turn = 0.0

    # As one end of a conversation

    def receive(self, message: Message | NotUnderstood) -> None:
        if isinstance(message, messages.Confirm):
            self._if_broken = Departure.STRANDED
        elif isinstance(message, messages.Reached):
            if self.liveness:
                self.liveness.heard(message.silence)
        elif isinstance(message, messages.SilenceEnded):
            if self.place:
                self.place.silence_ended(message.seconds)
        elif isinstance(message, messages.Vacate):
            if self.liveness:
                self.liveness.last_silence = message.silence
            self.disconnect(message.departure)
        else:
            if isinstance(message, TableCommand):
                self.handle(message)
            elif not isinstance(message, messages.WithdrawVote):
                self.handle(Reply(too_old_for_command()))
            elif isinstance(self.place, Seat):
                self.place.table.withdraw_vote(self.place)
            self.handle(Reply(events.Pong()))  # Commands are answered in order, so this comes back last.

    def broken(self) -> None:
        self.disconnect(self._if_broken)

    # As a peer

    def send(self, event: events.Event) -> None:
        say, place = self.conversation.say, self.place
        if self._arrival is Arrival.ARRIVING:
            self._arrival = Arrival.ACCEPTED
            if isinstance(event, events.Bye):
                say(messages.Reject(Obstacle.REPLACED))
            else:
                say(messages.Accept(place.table.id, place.index) if isinstance(place, Seat) else messages.Accept())
        if isinstance(event, events.Turn):
            self._doubted_at, self._stalls_before_turn = None, self.conversation.contact.stalled_for
        if isinstance(event, events.TableEvent):
            say(event)
        elif isinstance(event, events.Pong):
            say(messages.Answered())

    def close(self) -> None:
        self.conversation.say(messages.Drop())

    # As an occupant

    def may_have_moved(self) -> bool:
        """Whether a move may still be on its way from the home.

        That is so until the home has been heard from after the time ran out, and any stall has been made up for.
        """
        contact = self.conversation.contact
        self._doubted_at = self._doubted_at or self._clock.seconds()
        return contact.heard_at <= self._doubted_at + contact.stalled_for - self._stalls_before_turn

    def _released(self, declined: bool) -> None:
        self.conversation.say(messages.Release(declined))
