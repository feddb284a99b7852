"""Writes that happen all or not at all, and only if what was read has not changed since."""

import secrets
from typing import TypeAlias

from redis.commands.core import AsyncScript

from meeplehall.store.connection import or_unavailable
from meeplehall.store.keys import Keys

Value: TypeAlias = str | bytes | int | float


class Transaction:
    """Each part of the store stages its own keys, so one change can span several parts."""

    def __init__(self, script: AsyncScript, keys: Keys) -> None:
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
        keys = [self._keys.committed(secrets.token_hex(12))]
        args: list[Value] = [len(self._expected), self._keys.news, " ".join(self._topics)]
        for command, key, values in (*self._expected, *self._writes):
            keys.append(key)
            args += [command, len(values), *values]
        return bool(await self._script(keys, args))
