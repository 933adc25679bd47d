"""The commands that look up ratings and past games."""

from typing import assert_never

from tictactoe_tw.core import commands, events
from tictactoe_tw.core.records import Account
from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.lobby.account_commands import own_account
from tictactoe_tw.lobby.accounts import Accounts
from tictactoe_tw.lobby.player import Player


class RecordCommands:
    def __init__(self, accounts: Accounts, default_rules: str) -> None:
        self._accounts = accounts
        self._records = accounts.records
        self._default_rules = default_rules

    async def answer(self, player: Player, command: commands.RecordCommand) -> events.Event:
        match command:
            case commands.Who(name):
                account = await self._find(player, name)
                own = account if account.id == player.profile.account else None
                return events.Standings(account.name, account.school, await self._records.standings(account.id), own)
            case commands.Top(rules, school, start):
                rules = rules or self._default_rules
                return events.Leaders(await self._records.leaders(rules, school, start), rules, school, start)
            case commands.History(name, before):
                account = await self._find(player, name)
                if account.is_history_private and account.id != player.profile.account:
                    return events.PastGames(account.name, None)
                return events.PastGames(account.name, await self._records.history(account.id, before))
            case _:
                assert_never(command)

    async def _find(self, player: Player, name: str | None) -> Account:
        if name is None:
            own_account(player)
        account = await self._accounts.find_by_name(name or player.profile.name)
        if account is None:
            raise Refused("not-found", "No account has that name. Type TOP to see some that do.")
        return account
