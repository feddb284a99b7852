"""Players and their tokens. Only a token's digest is stored."""

from dataclasses import dataclass

from msgspec import json
from redis.asyncio import Redis
from rq.utils import as_text

from meeplehall.store.connection import or_unavailable, script
from meeplehall.store.keys import Keys, digest
from meeplehall.tables.players import Player


@dataclass(frozen=True)
class Account:
    player: Player
    has_token: bool


def token_topic(token: str) -> str:
    """The feed's topic for the end of a token."""
    return digest(token)


class Players:
    def __init__(self, redis: Redis, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys
        self._add = script(redis, "add_player")
        self._replace_token = script(redis, "replace_token")

    @or_unavailable
    async def add(self, player: Player, token: str, most_bots: int | None = None) -> bool:
        """False, with nothing stored, for a bot whose owner has `most_bots` already."""
        keys = [self._keys.player(player.id), self._keys.token(digest(token))]
        if player.owner_id:
            keys.append(self._keys.bots(player.owner_id))
        profile = json.encode(player)
        return bool(await self._add(keys, [player.id, profile, digest(token), most_bots or ""]))

    @or_unavailable
    async def account(self, player_id: str) -> Account | None:
        profile, token = await self._redis.hmget(self._keys.player(player_id), ["profile", "token"])
        return Account(json.decode(profile, type=Player), bool(token)) if profile else None

    @or_unavailable
    async def bearer_of(self, token: str) -> Player | None:
        player_id = await self._redis.get(self._keys.token(digest(token)))
        account = await self.account(as_text(player_id)) if player_id else None
        return account.player if account else None

    @or_unavailable
    async def bots_of(self, owner_id: str) -> list[Account]:
        ids = await self._redis.lrange(self._keys.bots(owner_id), 0, -1)
        return [account for bot_id in ids if (account := await self.account(as_text(bot_id)))]

    @or_unavailable
    async def replace_token(self, player_id: str, token: str | None) -> None:
        player, new = self._keys.player(player_id), digest(token) if token else ""
        while (stored := await self._redis.hget(player, "token")) is not None:
            old = as_text(stored)
            if old == new or await self._replace_token(
                keys=[player, self._keys.token(old), self._keys.token(new)],
                args=[player_id, old, new, self._keys.news],
            ):
                return
