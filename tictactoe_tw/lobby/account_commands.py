"""The commands that make, use, change and delete an account."""

from typing import assert_never

from tictactoe_tw.core import commands, events
from tictactoe_tw.core.records import Account, Profile
from tictactoe_tw.game.refusal import Refused, unavailable
from tictactoe_tw.lobby.accounts import Accounts
from tictactoe_tw.lobby.hall import Hall
from tictactoe_tw.lobby.player import Player
from tictactoe_tw.lobby.presence import Presence
from tictactoe_tw.table.occupant import Activity


class AccountCommands:
    def __init__(self, hall: Hall, accounts: Accounts, presence: Presence) -> None:
        self._hall = hall
        self._accounts = accounts
        self._presence = presence

    async def obey(self, player: Player, command: commands.AccountCommand) -> None:
        accounts = self._accounts
        match command:
            case commands.Register(name, password, may_be_misread):
                self._require_ready(player)
                self._log_in(player, await accounts.register(name, password, player.address))
                player.peer.send(events.Registered(player.profile.name, may_be_misread))
            case commands.Login(name, password):
                self._require_ready(player)
                self._log_in(player, await accounts.authenticate(name, password, player.address))
                player.peer.send(events.LoggedIn(player.profile.name))
            case commands.Unregister(password):
                self._require_ready(player)
                own_account(player)
                account = await accounts.authenticate(player.profile.name, password, player.address)
                await accounts.records.delete_account(account.id)
                self._presence.identify(player, None)
                player.peer.send(events.Done("unregister"))
            case commands.ChangeAccount(key, value):
                if not await accounts.change(own_account(player), key, value, player.address):
                    raise account_is_gone()
                player.peer.send(events.Done("set"))
            case _:
                assert_never(command)

    def _require_ready(self, player: Player) -> None:
        player.require(Activity.IDLE)
        if not self._hall.takes_games:
            raise unavailable()

    def _log_in(self, player: Player, account: Account) -> None:
        player.require(Activity.IDLE)
        self._presence.identify(player, Profile(account.name, account.id, account.school))


def own_account(player: Player) -> int:
    if player.profile.account is None:
        raise Refused("state", "You are a guest. Type REGISTER name or LOGIN name first.")
    return player.profile.account


def account_is_gone() -> Refused:
    return Refused("auth", "Your account was deleted. REGISTER again, or reconnect as a guest.")
