"""Matches and their logs. Those that are over are kept compressed."""

from collections.abc import Sequence

from msgspec import json

from meeplehall.store.connection import or_unavailable
from meeplehall.store.packing import pack_log, pack_match, unpack_log, unpack_match
from meeplehall.store.part import Part
from meeplehall.store.transaction import Transaction
from meeplehall.tables.commands import Entry
from meeplehall.tables.match import Match


class Games(Part):
    @or_unavailable
    async def load(self, game_id: str) -> Match | None:
        return _match(await self._redis.hget(self._keys.game(game_id), "match"))

    @or_unavailable
    async def load_many(self, game_ids: Sequence[str]) -> list[Match | None]:
        async with self._redis.pipeline(transaction=False) as pipeline:
            for game_id in game_ids:
                pipeline.hget(self._keys.game(game_id), "match")
            return list(map(_match, await pipeline.execute()))

    @or_unavailable
    async def log(self, game_id: str, first: int = 1, last: int | None = None) -> list[Entry]:
        """The entries that made the versions from `first` to `last`, or to the present one."""
        if lines := await self._redis.lrange(self._keys.log(game_id), first - 1, (last or 0) - 1):
            return [json.decode(line, type=Entry) for line in lines]
        packed = await self._redis.hget(self._keys.game(game_id), "log")
        return unpack_log(packed)[first - 1 : last] if packed else []

    async def id_for_invite(self, code: str) -> str | None:
        return await self._text_at(self._keys.invite(code))

    async def id_of_rematch(self, game_id: str) -> str | None:
        return await self._text_at(self._keys.rematch(game_id))

    async def stage(
        self, transaction: Transaction, before: Match | None, after: Match, entries: Sequence[Entry]
    ) -> None:
        game, log = self._keys.game(after.id), self._keys.log(after.id)
        transaction.expect("HGET", game, "revision", equals=before.revision if before else None)
        transaction.write("HSET", game, "revision", after.revision)
        transaction.announce(after.id)
        if before is None:
            transaction.expect("EXISTS", self._keys.invite(after.invite_code), equals=0)
            transaction.write("SET", self._keys.invite(after.invite_code), after.id)
        if after.status.is_over:
            whole = [*await self.log(after.id), *entries]
            transaction.write("HSET", game, "match", pack_match(after), "log", pack_log(whole))
            transaction.write("DEL", log)
        else:
            transaction.write("HSET", game, "match", json.encode(after))
            transaction.write("RPUSH", log, *map(json.encode, entries))

    def stage_rematch(
        self, transaction: Transaction, game_id: str, replaced: str | None, rematch_id: str
    ) -> None:
        transaction.expect("GET", self._keys.rematch(game_id), equals=replaced)
        transaction.write("SET", self._keys.rematch(game_id), rematch_id)

    def stage_removal(self, transaction: Transaction, match: Match) -> None:
        keys = self._keys
        for key in (keys.game(match.id), keys.invite(match.invite_code), keys.rematch(match.id)):
            transaction.write("DEL", key)


def _match(stored: bytes | str | None) -> Match | None:
    return unpack_match(stored) if stored else None
