"""Everything that must still happen, and when to see to it. Jobs can be lost; this cannot."""

import time
from collections.abc import Iterable
from typing import TypeAlias

from msgspec import Struct, json
from redis.asyncio import Redis

from meeplehall.store.connection import or_unavailable, script
from meeplehall.store.keys import Keys
from meeplehall.store.part import Part
from meeplehall.store.transaction import Transaction
from meeplehall.tables.match import Match
from meeplehall.tables.notices import Notice
from meeplehall.tables.waits import Task, alarm_at, tasks_due

PATIENCE_SECONDS = 6
"""A job that has left its queue, and is not done this long after it was issued, counts as lost."""


class Alarm(Struct, frozen=True, tag=True):
    """A game's deadline, or the time to abandon it."""

    game_id: str


Chore: TypeAlias = Task | Notice | Alarm


class Agenda(Part):
    def __init__(self, redis: Redis, keys: Keys) -> None:
        super().__init__(redis, keys)
        self._overdue = script(redis, "overdue")

    def stage(
        self,
        transaction: Transaction,
        before: Match | None,
        after: Match,
        notices: Iterable[Notice],
    ) -> list[Task | Notice]:
        """Returns what is new, for the caller to issue once it has committed."""
        due, had, has = self._keys.due, tasks_due(before), tasks_due(after)
        new: list[Task | Notice] = [*(has - had), *notices]
        for chore in new:
            transaction.write("ZADD", due, time.time() + PATIENCE_SECONDS, json.encode(chore))
        for task in had - has:
            transaction.write("ZREM", due, json.encode(task))
        if at := alarm_at(after):
            transaction.write("ZADD", due, at.timestamp(), json.encode(Alarm(after.id)))
        else:
            transaction.write("ZREM", due, json.encode(Alarm(after.id)))
        return new

    @or_unavailable
    async def take_overdue(self, most: int) -> list[Chore]:
        now = time.time()
        chores = await self._overdue([self._keys.due], [now, now + PATIENCE_SECONDS, most])
        return [json.decode(chore, type=Chore) for chore in chores]

    @or_unavailable
    async def has(self, notice: Notice) -> bool:
        return await self._redis.zscore(self._keys.due, json.encode(notice)) is not None

    @or_unavailable
    async def put_off(self, notice: Notice, seconds: float) -> None:
        await self._redis.zadd(
            self._keys.due, {json.encode(notice): time.time() + seconds}, xx=True
        )

    @or_unavailable
    async def strike(self, notice: Notice) -> None:
        await self._redis.zrem(self._keys.due, json.encode(notice))
