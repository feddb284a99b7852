"""The reviews that have been made. A search differs from run to run, so its answer is kept."""

import zlib
from time import time
from typing import Any

from msgspec import json

from meeplehall.store.redis.connection import or_unavailable
from meeplehall.store.redis.repository import Repository
from meeplehall.tables.questions import Answer

KEPT_SECONDS = 90 * 86_400
MOST_KEPT = 10_000
"""Any player can ask for 500 reviews of each game that it sees, so the oldest make room."""


class Reviews(Repository):
    async def find(self, game_id: str, think_ms: int) -> Answer | None:
        stored = await self._read("GET", self._keys.review(f"{game_id}:{think_ms}"))
        return _unpack(stored) if stored else None

    @or_unavailable
    async def keep(self, game_id: str, think_ms: int, answer: Answer) -> Answer:
        """Returns the one that is kept, which is another's if that was ready first."""
        name = f"{game_id}:{think_ms}"
        key, index = self._keys.review(name), self._keys.reviews
        pipeline: Any
        async with self._redis.pipeline() as pipeline:
            pipeline.set(key, zlib.compress(json.encode(answer)), ex=KEPT_SECONDS, nx=True)
            pipeline.zadd(index, {name: time()})
            pipeline.expire(index, KEPT_SECONDS)
            pipeline.get(key)
            pipeline.zrange(index, 0, -MOST_KEPT - 1)
            *_, kept, surplus = await pipeline.execute()
            if surplus:
                pipeline.delete(*(self._keys.review(each.decode()) for each in surplus))
                pipeline.zrem(index, *surplus)
                await pipeline.execute()
        return _unpack(kept)


def _unpack(stored: bytes) -> Answer:
    return json.decode(zlib.decompress(stored), type=Answer)
