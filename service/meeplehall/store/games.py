"""Matches, their logs, and the receipts that make a retry safe."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import Struct, json
from redis.asyncio import Redis
from rq.utils import as_text

from meeplehall.store.connection import or_unavailable, script
from meeplehall.store.keys import Keys
from meeplehall.tables.commands import Entry
from meeplehall.tables.match import Match
from meeplehall.tables.waits import players_awaited, tasks_due

RECEIPT_SECONDS = 24 * 60 * 60


class Receipt(Struct, frozen=True, array_like=True):
    """What a request id was used for."""

    fingerprint: str
    game_id: str


@dataclass(frozen=True)
class Claim:
    """A request that bears an id."""

    receipt_id: str
    fingerprint: str


class Games:
    def __init__(self, redis: Redis, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys
        self._commit = script(redis, "commit")

    @or_unavailable
    async def load(self, game_id: str) -> Match | None:
        stored = await self._redis.hget(self._keys.game(game_id), "match")
        return json.decode(stored, type=Match) if stored else None

    @or_unavailable
    async def receipt(self, claim: Claim) -> Receipt | None:
        stored = await self._redis.get(self._keys.receipt(claim.receipt_id))
        return json.decode(stored, type=Receipt) if stored else None

    @or_unavailable
    async def log(self, game_id: str, first: int = 1, last: int | None = None) -> list[Entry]:
        """The entries that made the versions from `first` to `last`, or to the present one."""
        lines = await self._redis.lrange(self._keys.log(game_id), first - 1, (last or 0) - 1)
        return [json.decode(line, type=Entry) for line in lines]

    @or_unavailable
    async def id_for_invite(self, code: str) -> str | None:
        stored = await self._redis.get(self._keys.invite(code))
        return as_text(stored) if stored else None

    @or_unavailable
    async def awaiting(self, player_id: str) -> dict[str, str]:
        """The games that wait for a player, each with its present revision."""
        inbox = await self._redis.hgetall(self._keys.inbox(player_id))
        return {as_text(game_id): as_text(revision) for game_id, revision in inbox.items()}

    @or_unavailable
    async def commit(
        self, before: Match | None, after: Match, entries: Sequence[Entry], claim: Claim | None
    ) -> bool:
        """False, with nothing stored, if `before` is out of date or the claim is spent."""
        keys = self._keys
        tasks_before, tasks = tasks_due(before), tasks_due(after)
        awaited = players_awaited(after)
        concerned = [*awaited, *(players_awaited(before) - awaited)]
        change = {
            "game_id": after.id,
            "after_version": before.version if before else 0,
            "after_revision": before.revision if before else "",
            "revision": after.revision,
            "receipt": _text(Receipt(claim.fingerprint, after.id)) if claim else False,
            "receipt_seconds": RECEIPT_SECONDS,
            "tasks_done": [_text(task) for task in tasks_before - tasks],
            "tasks_new": [_text(task) for task in tasks - tasks_before],
            "awaited": len(awaited),
            "channel": keys.news,
            "topics": " ".join([after.id, *awaited]),
        }
        stored = await self._commit(
            keys=[
                keys.game(after.id),
                keys.log(after.id),
                keys.due,
                keys.invite(after.invite_code),
                keys.receipt(claim.receipt_id if claim else ""),
                *map(keys.inbox, concerned),
            ],
            args=[json.encode(change), json.encode(after), *map(json.encode, entries)],
        )
        return bool(stored)


def _text(value: Struct) -> str:
    return json.encode(value).decode()
