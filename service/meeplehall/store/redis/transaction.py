"""Writes that happen all or not at all, and only if what was read has not changed since."""

import asyncio
import logging
import secrets
from typing import Any, TypeAlias

from msgspec import json
from redis.asyncio import Redis
from redis.exceptions import NoScriptError

from meeplehall.store.redis.batching import Batcher
from meeplehall.store.redis.connection import or_unavailable, script, unavailable
from meeplehall.store.redis.keys import Keys
from meeplehall.store.redis.pubsub import Callback, PubSub, is_common

Value: TypeAlias = str | bytes | int | float

_REPLICA_MS = 1000

logger = logging.getLogger(__name__)


class _Commands:
    """For lua/transaction.lua. One JSON argument is cheaper than many; bytes go beside it."""

    __slots__ = ("blobs", "keys", "lines")

    def __init__(self) -> None:
        self.lines: list[list[Value]] = []
        self.keys: list[str] = []
        self.blobs: list[bytes] = []

    def add(self, command: str, key: str, values: tuple[Value, ...]) -> None:
        line: list[Value] = [command, 0]
        for value in values:
            if type(value) is bytes:
                self.blobs.append(value)
            line.append(False if type(value) is bytes else value)
        self.lines.append(line)
        self.keys.append(key)


class Transaction:
    """Each repository stages its own keys, so one change can span several of them."""

    def __init__(self, committer: "Committer") -> None:
        self._committer = committer
        self.expectations, self.writes = _Commands(), _Commands()
        self.topics: dict[str, Callback | None] = {}
        self.payloads: dict[str, str] = {}

    def expect(self, command: str, key: str, *values: Value, equals: Value | None) -> None:
        """`equals` is an int where the command answers with a number."""
        self.expectations.add(command, key, (*values, "" if equals is None else equals))

    def write(self, command: str, key: str, *values: Value) -> None:
        self.writes.add(command, key, values)

    def publish(self, topic: str, *, locally: Callback | None = None, payload: str = "") -> None:
        """Notifies the topic's listeners. In this process, `locally` may run in their place."""
        self.topics[topic] = locally
        if not is_common(topic):
            self.payloads[topic] = payload

    async def commit(self) -> bool:
        """False, with nothing written, if an expectation fails."""
        answer = await self._committer.batches.submit(self)
        if answer not in (0, 1):
            logger.error("The store failed in a transaction: %s", answer)
            raise unavailable("The store could not make the change.")
        return answer == 1

    async def holds(self) -> bool:
        """Whether what was read and is expected here is true for the replicas too, if any."""
        return not self._committer.replicas or await self.commit()

    async def confirm(self) -> None:
        """Refuses unless the replicas have this commit, and with it all earlier ones."""
        if not await self.holds():
            raise unavailable("The store has lost a change in a failover.")


class Committer:
    """Sends transactions in batches. Each succeeds or fails alone, but they share an fsync."""

    def __init__(self, redis: Redis, keys: Keys, pubsub: PubSub, replicas: int) -> None:
        self.replicas = replicas
        self.batches = Batcher(self._commit_all)
        self._redis = redis
        self._keys = keys
        self._pubsub = pubsub
        self._script = script(redis, "transaction")

    @or_unavailable
    async def _commit_all(self, batch: list[Transaction]) -> list[int | bytes]:
        """For each, 1 if it is stored, 0 if it is not, or the error that stopped it."""
        reconnects = self._pubsub.reconnects
        try:
            (answers, revocations), copies = await self._run(batch)
            if copies < self.replicas:
                raise unavailable("Too few replicas of the store have confirmed the change.")
        except BaseException:
            self._pubsub.maybe_committed(topic for each in batch for topic in each.topics)
            raise
        # Not left to the callers of `commit`, since one may have been cancelled.
        asyncio.get_running_loop().call_soon(self._notify, batch, answers, revocations, reconnects)
        return list(answers)

    def _notify(
        self,
        batch: list[Transaction],
        answers: list[int | bytes],
        revocations: int,
        reconnects: int,
    ) -> None:
        may_be_lost = reconnects != self._pubsub.reconnects  # In a failover.
        for transaction, answer in zip(batch, answers, strict=True):
            if answer == 1 and not may_be_lost:
                self._pubsub.committed(transaction.topics, revocations)
            elif answer:
                self._pubsub.maybe_committed(transaction.topics)

    async def _run(self, batch: list[Transaction]) -> list[Any]:
        marker = self._keys.committed(secrets.token_hex(12))
        keys = [marker, self._keys.journal, self._keys.revocations]
        lines, blobs = [], list[bytes]()
        for each in batch:
            common = [topic for topic in each.topics if topic not in each.payloads]
            lines.append((each.expectations.lines, each.writes.lines, common, each.payloads))
            keys += each.expectations.keys + each.writes.keys
            blobs += each.expectations.blobs + each.writes.blobs
        args: list[Value] = [self._keys.channel, self._pubsub.sender_id, json.encode(lines), *blobs]
        if not self.replicas:
            return [await self._script(keys, args), 0]
        try:
            return await self._run_and_wait(keys, args)
        except NoScriptError:
            await self._redis.script_load(self._script.script)
            return await self._run_and_wait(keys, args)

    async def _run_and_wait(self, keys: list[str], args: list[Value]) -> list[Any]:
        """WAIT covers only the writes of its own connection, so the two go together."""
        async with self._redis.pipeline(transaction=False) as pipeline:
            pipeline.evalsha(self._script.sha, len(keys), *keys, *args)
            pipeline.wait(self.replicas, _REPLICA_MS)
            return await pipeline.execute()
