"""Who is connected to this node, whatever they are doing."""

from collections.abc import Iterator
from random import Random

from tictactoe_tw.core.records import Login, Profile
from tictactoe_tw.lobby.player import Player


class Presence:
    """Every player is here from ``add`` to ``remove``, and under an account exactly while logged in to it."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._by_guest_name: dict[str, Player] = {}
        self._by_account: dict[int, dict[Player, None]] = {}

    def __iter__(self) -> Iterator[Player]:
        return iter(list(self._by_guest_name.values()))

    def of_account(self, account: int | None) -> list[Player]:
        return list(self._by_account.get(account or 0, ()))

    def unused_guest_name(self) -> str:
        while (name := f"guest-{self._rng.randrange(100_000, 1_000_000)}") in self._by_guest_name:
            pass
        return name

    def add(self, player: Player) -> None:
        self._by_guest_name[player.guest_name] = player

    def remove(self, player: Player) -> None:
        del self._by_guest_name[player.guest_name]
        self._leave_account(player)

    def identify(self, player: Player, login: Login | None) -> None:
        """Log a player in, or with None make them a guest again."""
        self._leave_account(player)
        player.profile = login.account.profile if login else Profile(player.guest_name)
        player.key = login.key if login else None
        player.hears_chat = login is None or (login.account.hears_chat and player.hears_chat)
        if player.profile.account and not player.is_gone:
            self._by_account.setdefault(player.profile.account, {})[player] = None

    def _leave_account(self, player: Player) -> None:
        if (account := player.profile.account) in self._by_account:
            self._by_account[account].pop(player, None)
            if not self._by_account[account]:
                del self._by_account[account]
