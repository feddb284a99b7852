"""What anyone may know of a player."""

from collections.abc import Sequence
from dataclasses import dataclass

from meeplehall.hall.accounts.email_names import PLACEHOLDER, has_email_from_provider
from meeplehall.hall.ids import is_id
from meeplehall.store.accounts.accounts import Account
from meeplehall.store.store import Store
from meeplehall.tables.players import BUILT_IN_BOTS, Player


@dataclass(frozen=True)
class Profile:
    player: Player
    name: str
    is_guest: bool = False

    @classmethod
    def of(cls, account: Account) -> "Profile":
        name = PLACEHOLDER if has_email_from_provider(account) else account.name
        return cls(account.player, name, account.is_guest)


class Profiles:
    def __init__(self, store: Store) -> None:
        self._accounts = store.accounts

    async def of(self, players: Sequence[Player]) -> list[Profile]:
        accounts = await self._accounts.load_many(list({player.id for player in players}))
        profiles = {account.id: Profile.of(account) for account in accounts if account}
        return [profiles.get(player.id) or _without_account(player) for player in players]

    async def by_id(self, player_id: str) -> Profile | None:
        if not is_id("player", player_id):
            return _WITHOUT_ACCOUNT.get(player_id)
        account = await self._accounts.load(player_id)
        return Profile.of(account) if account else None


def _without_account(player: Player) -> Profile:
    if player.skill:
        return Profile(player, f"Skill {player.skill} bot")
    if player.level:
        return Profile(player, f"{player.level.capitalize()} bot")
    nobody = Player("anonymous_bot" if player.is_bot else "anonymous_person", player.is_bot)
    return Profile(nobody, "Anonymous")


_WITHOUT_ACCOUNT = {
    profile.player.id: profile
    for profile in map(_without_account, (Player(""), Player("", True), *BUILT_IN_BOTS.values()))
}
NAMES_WITHOUT_ACCOUNT = [_without_account(p).name for p in (Player(""), *BUILT_IN_BOTS.values())]
