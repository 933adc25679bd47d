"""The commands that show who is here, and that make and answer a challenge."""

from dataclasses import replace
from typing import assert_never

from tictactoe_tw.game.refusal import Refused, muted
from tictactoe_tw.game.terms import RequestedTerms
from tictactoe_tw.lobby.challenges import Challenges
from tictactoe_tw.lobby.commands import LobbyCommands
from tictactoe_tw.lobby.matchmaker import require_free_to_join
from tictactoe_tw.lobby.people import People
from tictactoe_tw.lobby.player import Player
from tictactoe_tw.lobby.queue import no_such_challenge
from tictactoe_tw.lobby.tables import Tables
from tictactoe_tw.lobby.tickets import Challenge, Ticket
from tictactoe_tw.protocol import commands, events
from tictactoe_tw.protocol.events import MAX_LISTED
from tictactoe_tw.protocol.meeting import Doing, Identity
from tictactoe_tw.protocol.names import GUEST, is_numbered_guest, name_key


class MeetingCommands:
    def __init__(self, tables: Tables, people: People, challenges: Challenges, lobby: LobbyCommands) -> None:
        self._tables = tables
        self._settings = tables.settings
        self._people = people
        self._challenges = challenges
        self._lobby = lobby

    async def obey(self, player: Player, command: commands.MeetingCommand) -> None:
        match command:
            case commands.ListPeople(start):
                rows = self._people.page(player.status.person, start - 1, MAX_LISTED + 1)
                player.peer.send(events.Online(rows, start))
            case commands.ChallengePlayer(name, requested):
                await self._challenge(player, name, requested)
            case commands.AcceptChallenge(name):
                await self._accept(player, self._challenge_from(player, name))
            case commands.DeclineChallenge(name):
                self._challenges.decline(player, self._challenge_from(player, name))
                player.peer.send(events.Done("decline"))
            case _:
                assert_never(command)

    async def _challenge(self, player: Player, name: str, requested: RequestedTerms) -> None:
        """Make a challenge, or accept the other player's if it is on the same terms.

        A hidden player must look exactly like an absent one, so that refusal comes before any that would give them
        away.
        """
        is_muted = self._tables.is_muted(player.profile)
        people, own, other = self._people, player.status, self._people.named(name)
        if other is None or people.doing(other.person) is None or not (other.account or self._settings.allows_guests):
            raise self._not_here(name, own.person)
        if other.person == own.person:
            raise Refused("state", "That is you. Type ONLINE to see who else is here.")
        if not (own.account and other.account):
            requested = replace(requested, rated=False)
        terms = self._settings.terms(requested)
        for theirs in self._challenges.open_to(own.person):
            if (theirs.person, theirs.terms) == (other.person, terms) and not is_muted:
                await self._accept(player, theirs)
                return
        if people.is_hidden(other.person, own.person):
            raise self._not_here(name, own.person)
        if is_muted:
            raise muted()
        require_free_to_join(player, may_be_waiting=False)
        player.require_no_tournament()
        if people.doing(other.person) is Doing.PLAYING:
            raise Refused("state", f"{other.name} is in a game or a tournament. Try again when ONLINE shows them idle.")
        challenge = Challenge(other.person, other.name, own.account or player.address or "local")
        if self._challenges.is_pestering(challenge):
            raise Refused("slow-down", "Three challenges to that player led to no game. Wait a minute.")
        await self._lobby.join(player, requested, challenge=challenge)

    async def _accept(self, player: Player, ticket: Ticket) -> None:
        acceptance = Challenge(ticket.person, ticket.name, is_acceptance=True)
        with self._challenges.answering(player, ticket):
            await self._lobby.join(player, RequestedTerms.for_exactly(ticket.terms, None), challenge=acceptance)

    def _challenge_from(self, player: Player, name: str | None) -> Ticket:
        for ticket in reversed(self._challenges.open_to(player.status.person)):
            if name is None or name_key(name) in map(name_key, self._challenges.names_of(ticket)):
                return ticket
        raise no_such_challenge()

    def _not_here(self, name: str, viewer: Identity) -> Refused:
        guest = self._people.named(GUEST + name)
        if guest and not (is_numbered_guest(guest.name) or self._people.is_hidden(guest.person, viewer)):
            return Refused("not-found", f"Did you mean {guest.name}?")
        return Refused("not-found", "Nobody here has that name. Type ONLINE to see who is here.")
