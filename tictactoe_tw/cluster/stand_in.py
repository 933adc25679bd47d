"""A player who is connected to another node. To the table this is a player like any other."""

from __future__ import annotations

from typing import Any

from tictactoe_tw.cluster.relay import Conversation, Relay
from tictactoe_tw.core.commands import Reply
from tictactoe_tw.core.events import Event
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
        """Names the player's ``Link``, which is the same through all its conversations."""
        self.conversation = Conversation(relay, node, id, self)
        self.knows_of_game = True
        self._has_accepted = False
        self._doubted_at: float | None = None

    def receive(self, verb: str, *arguments: Any) -> None:
        if verb == "command":
            self._doubted_at = None
            self.handle(arguments[0])
            self.handle(_DONE)
        elif verb == "confirm":
            self.knows_of_game = True
        else:
            self._leave(Departure[arguments[0]])

    def broken(self) -> None:
        self._leave(Departure.STRANDED if self.knows_of_game else Departure.UNAWARE)

    def _leave(self, departure: Departure) -> None:
        self.leave_place(departure)
        self.disconnect()

    def send(self, event: Event) -> None:
        if not self._has_accepted:
            # Not sooner: a new table says nothing until it is stored, and until then the home must keep its ticket.
            self._has_accepted = True
            self.conversation.say(
                "accept", *((self.place.table.id, self.place.index) if isinstance(self.place, Seat) else ())
            )
        if event is _DONE.event:
            self.conversation.say("done")
        else:
            self.conversation.say("event", event)

    def close(self) -> None:
        self.conversation.say("drop")

    def release(self, declined: bool = False) -> None:
        self.enter(None)
        self.conversation.say("release", declined)

    def is_done(self) -> bool:
        return False

    def was_reachable(self) -> bool:
        """Only if the home has been heard from since the time ran out. If it stays silent, the player is stranded."""
        self._doubted_at = self._doubted_at or self.lobby.clock.seconds()
        if self.conversation.heard_at() <= self._doubted_at:
            return False
        self._doubted_at = None
        return True
