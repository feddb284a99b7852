"""Counting how often a caller does something, across all processes."""

from meeplehall.store.connection import or_unavailable
from meeplehall.store.part import Part


class Rates(Part):
    @or_unavailable
    async def add(self, name: str, caller: str, count: int, seconds: int) -> tuple[int, float]:
        """The caller's count in its present window, these included, and the seconds left of it."""
        key = self._keys.rate(name, caller)
        async with self._redis.pipeline() as pipeline:
            pipeline.incrby(key, count)
            pipeline.expire(key, seconds, nx=True)
            pipeline.pttl(key)
            total, _, left_ms = await pipeline.execute()
        return total, left_ms / 1000
