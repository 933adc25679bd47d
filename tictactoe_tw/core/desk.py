"""What each command does away from a table, and where a player must be to give it.

Anything that waits for the database checks where the player is again afterwards, since they may have been paired
or cut off meanwhile.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tictactoe_tw.core import commands, events
from tictactoe_tw.core.events import Refused
from tictactoe_tw.core.player import Activity, Player
from tictactoe_tw.core.queue import Ticket
from tictactoe_tw.core.records import Account, Profile
from tictactoe_tw.core.terms import Wish

if TYPE_CHECKING:
    from tictactoe_tw.core.lobby import Lobby

IDLE, WAITING, WATCHING, PLAYING, ASKED_AGAIN = Activity

_WHAT_TO_DO_INSTEAD = {
    IDLE: "You are not in a game. Type JOIN to play.",
    WAITING: "You are waiting for a game. Wait on, or type LEAVE.",
    WATCHING: "You are only watching. Type LEAVE to stop, or JOIN to play.",
    PLAYING: "You are in a game. Play on, or type RESIGN.",
    ASKED_AGAIN: "The game is over. Type AGAIN y, AGAIN n or LEAVE.",
}


def require(player: Player, *allowed: Activity) -> None:
    if player.is_gone or player.activity not in allowed:
        raise Refused("state", _WHAT_TO_DO_INSTEAD[player.activity])


def require_free_to_join(player: Player, bot_level: str | None) -> None:
    require(player, IDLE, WATCHING, ASKED_AGAIN, WAITING if bot_level else IDLE)


class Desk:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._accounts = lobby.accounts
        self._records = lobby.accounts.records

    async def obey(self, player: Player, command: commands.Command) -> None:
        lobby, send = self._lobby, player.peer.send
        match command:
            case commands.Reply(event):
                send(event)
            case commands.Join(wish, bot_level):
                await self._join(player, wish, bot_level)
            case commands.Leave():
                await lobby.settle(player)
                require(player, WAITING, WATCHING, ASKED_AGAIN)
                send(events.Done("leave"))
                player.leave_place()
                player.release()
            case commands.Quit():
                player.dismiss("quit")
            case commands.EndOfInput():
                player.disconnect()
            case commands.Stay(on):
                player.stays = on
                send(events.Done("set"))
            case commands.ListGames():
                send(await lobby.listing())
            case commands.Watch(name_or_id):
                require(player, IDLE, WATCHING)
                await lobby.watch(player, name_or_id)
            case commands.Resume(token):
                require(player, IDLE)
                await lobby.resume(player, token)
            case commands.Register(name, password):
                self._require_ready_to_log_in(player)
                self._log_in(player, await self._accounts.register(name, password, player.address))
            case commands.Login(name, password):
                self._require_ready_to_log_in(player)
                self._log_in(player, await self._accounts.authenticate(name, password, player.address))
                await lobby.reclaim_seat(player)
            case commands.Unregister(password):
                await self._unregister(player, password)
            case commands.ChangeAccount(key, value):
                if not await self._accounts.change(self._own_account(player), key, value, player.address):
                    raise _account_is_gone()
                send(events.Done("set"))
            case commands.Who(name):
                account = await self._find(player, name)
                send(events.Standings(account.name, account.school, await self._records.standings(account.id)))
            case commands.Top(rules, school):
                send(events.Leaders(await self._records.leaders(rules or lobby.settings.rules, school, False)))
            case commands.History(name):
                send(events.PastGames(await self._records.history((await self._find(player, name)).id)))
            case _:  # A table's command, which this player's place did not take.
                require(player)

    async def _join(self, player: Player, wish: Wish, bot_level: str | None) -> None:
        require_free_to_join(player, bot_level)
        settings = self._lobby.settings
        if isinstance(player.place, Ticket):
            kept = settings.shortest_wish(player.place.terms)
            wish = Wish(wish.rules or kept.rules, wish.rounds or kept.rounds, wish.seconds or kept.seconds)
        if player.profile.account:
            # The school and the rating may have changed since the login, and the account may be gone.
            profile = await self._records.profile(player.profile.account, wish.rules or settings.rules)
            require_free_to_join(player, bot_level)
            if profile is None:
                raise _account_is_gone()
            player.profile = profile
        await self._lobby.join(player, wish, bot_level)

    def _require_ready_to_log_in(self, player: Player) -> None:
        require(player, IDLE)
        if not self._lobby.takes_games:
            raise events.unavailable()

    def _log_in(self, player: Player, account: Account) -> None:
        require(player, IDLE)
        player.profile = Profile(account.name, account.id, account.school)
        player.peer.send(events.LoggedIn(account.name))

    async def _unregister(self, player: Player, password: str) -> None:
        self._require_ready_to_log_in(player)
        self._own_account(player)
        account = await self._accounts.authenticate(player.profile.name, password, player.address)
        await self._records.delete_account(account.id)
        player.profile = Profile(player.guest_name)
        player.peer.send(events.Done("unregister"))

    def _own_account(self, player: Player) -> int:
        if player.profile.account is None:
            raise Refused("state", "You are a guest. Type REGISTER name or LOGIN name first.")
        return player.profile.account

    async def _find(self, player: Player, name: str | None) -> Account:
        if name is None:
            self._own_account(player)
        account = await self._accounts.find_by_name(name or player.profile.name)
        if account is None:
            raise Refused("not-found", "No account has that name. Type TOP to see some that do.")
        return account


def _account_is_gone() -> Refused:
    return Refused("auth", "Your account was deleted. REGISTER again, or reconnect as a guest.")
