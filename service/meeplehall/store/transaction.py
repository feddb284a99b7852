"""Writes that happen all or not at all, and only if what was read has not changed since."""

import secrets
from typing import TypeAlias

from redis.asyncio import Redis
from redis.commands.core import AsyncScript
from redis.exceptions import NoScriptError

from meeplehall.store.connection import or_unavailable, unavailable
from meeplehall.store.keys import Keys

Value: TypeAlias = str | bytes | int | float

_REPLICA_MS = 1000


class Transaction:
    """Each part of the store stages its own keys, so one change can span several parts."""

    def __init__(self, redis: Redis, script: AsyncScript, keys: Keys, replicas: int) -> None:
        self._redis = redis
        self._replicas = replicas
        self._script = script
        self._keys = keys
        self._expected: list[tuple[str, str, tuple[Value, ...]]] = []
        self._writes: list[tuple[str, str, tuple[Value, ...]]] = []
        self._topics: list[str] = []

    def expect(self, command: str, key: str, *values: Value, equals: Value | None) -> None:
        self._expected.append((command, key, (*values, "" if equals is None else equals)))

    def write(self, command: str, key: str, *values: Value) -> None:
        self._writes.append((command, key, values))

    def announce(self, *topics: str) -> None:
        self._topics += topics

    @or_unavailable
    async def commit(self) -> bool:
        """False, with nothing written, if an expectation fails."""
        keys = [self._keys.committed(secrets.token_hex(12)), self._keys.journal]
        args: list[Value] = [len(self._expected), self._keys.news, " ".join(self._topics)]
        for command, key, values in (*self._expected, *self._writes):
            keys.append(key)
            args += [command, len(values), *values]
        if not self._replicas:
            return bool(await self._script(keys, args))

        try:
            is_stored, copies = await self._run_and_wait(keys, args)
        except NoScriptError:
            await self._redis.script_load(self._script.script)
            is_stored, copies = await self._run_and_wait(keys, args)
        if is_stored and copies < self._replicas:
            raise unavailable("Too few replicas of the store have confirmed the change.")
        return bool(is_stored)

    async def confirm(self) -> None:
        """Refuses unless the replicas have every change so far. Those that have this one do."""
        if self._replicas and not await self.commit():
            raise unavailable("The store has lost a change in a failover.")

    async def _run_and_wait(self, keys: list[str], args: list[Value]) -> list[int]:
        """WAIT covers only the writes of its own connection, so the two go together."""
        async with self._redis.pipeline(transaction=False) as pipeline:
            pipeline.evalsha(self._script.sha, len(keys), *keys, *args)
            pipeline.wait(self._replicas, _REPLICA_MS)
            return await pipeline.execute()
