"""What each part of the store is built on."""

from typing import Any, NamedTuple

from redis.asyncio import Redis
from rq.utils import as_text

from meeplehall.store.connection import or_unavailable
from meeplehall.store.keys import Keys


class Place(NamedTuple):
    """Where something stands in a list. Higher places come first."""

    score: float
    id: str


class Part:
    def __init__(self, redis: Redis, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys

    @or_unavailable
    async def _text_at(self, key: str) -> str | None:
        stored = await self._redis.get(key)
        return as_text(stored) if stored else None

    @or_unavailable
    async def _members(self, key: str, low: float, high: float, most: int = -1) -> list[str]:
        found: Any = await self._redis.zrangebyscore(key, low, high, 0, most)
        return list(map(as_text, found))

    @or_unavailable
    async def _places(self, key: str, after: Place | None, count: int) -> list[Place]:
        """The next members of a sorted set. It does not matter if `after` has left it."""
        top = after.score if after else "+inf"
        tied = await self._redis.zcount(key, top, top)
        found: Any = await self._redis.zrevrangebyscore(key, top, "-inf", 0, tied + count, True)
        places = (Place(float(score), as_text(member)) for member, score in found)
        return [place for place in places if after is None or place < after][:count]
