"""A player who is connected to another node. To the table this is a player like any other."""

from __future__ import annotations

from typing import Any

from tictactoe_tw.cluster.relay import Conversation, Relay
from tictactoe_tw.core.commands import Reply
from tictactoe_tw.core.events import Bye, Event, Turn
from tictactoe_tw.core.lobby import Lobby
from tictactoe_tw.core.player import Departure, Player
from tictactoe_tw.core.records import Profile
from tictactoe_tw.core.seat import Seat

_DONE = Reply(Event())


class StandIn(Player):
    """Is its own peer. It outlives its place until the home lets go, to answer a command that was on its way."""

    def __init__(self, lobby: Lobby, relay: Relay, node: str, id: str, link: str, kind: str, profile: Profile) -> None:
        super().__init__(lobby, self, profile.name, kind)
        self.profile = profile
        self.link = link
        self.conversation = Conversation(relay, node, id, self)
        self.conversation.is_answered = self.knows_of_game = True
        self._has_accepted = False
        self._doubted_at: float | None = None
        self._stalls_before_turn = 0.0

    def receive(self, verb: str, *arguments: Any) -> None:
        if verb == "confirm":
            self.knows_of_game = True
        elif verb == "vacate":
            self._leave(Departure[arguments[0]])
        else:
            if verb == "command":
                self.handle(arguments[0])
            elif isinstance(self.place, Seat):
                self.place.agrees = False
            self.handle(_DONE)

    def broken(self) -> None:
        self._leave(Departure.STRANDED if self.knows_of_game else Departure.STRANDED_FOR_GOOD)

    def _leave(self, departure: Departure) -> None:
        self.leave_place(departure)
        self.disconnect()

    def send(self, event: Event) -> None:
        say, place = self.conversation.say, self.place
        if not self._has_accepted:
            # Not sooner: a new table says nothing until it is stored, and until then the home must keep its ticket.
            self._has_accepted = True
            if isinstance(event, Bye):
                say("reject", event.reason)
            else:
                say("accept", *((place.table.id, place.index) if isinstance(place, Seat) else ()))
        if isinstance(event, Turn):
            self._doubted_at, self._stalls_before_turn = None, self.conversation.contact.stalled_for
        if event is _DONE.event:
            say("done")
        else:
            say("event", event)

    def close(self) -> None:
        self.conversation.say("drop")

    def release(self, declined: bool = False) -> None:
        self.enter(None)
        self.conversation.say("release", declined)

    def is_done(self) -> bool:
        return False

    def may_have_moved(self) -> bool:
        """Until the home has been heard from after the time ran out, and any stall has been made up for."""
        contact = self.conversation.contact
        self._doubted_at = self._doubted_at or self.lobby.clock.seconds()
        return contact.heard_at <= self._doubted_at + contact.stalled_for - self._stalls_before_turn
