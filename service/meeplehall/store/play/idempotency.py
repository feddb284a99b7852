"""Idempotency: each request that succeeds leaves a receipt, in the same transaction.

A request to a game leaves it with that game, and it goes to the archive with it. Others, such as
opening a table, must work without the archive, so theirs are in a hash for the player and the day.
Format 1 had a key for each receipt. Those are still honoured, as any restore can bring some.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass

from msgspec import json
from redis.asyncio import Redis

from meeplehall.refusals import invalid
from meeplehall.store.archive.archive import Archive
from meeplehall.store.play.receipts import RECEIPT_SECONDS, Receipt, field_for, shortened
from meeplehall.store.redis.format import Format
from meeplehall.store.redis.keys import Keys
from meeplehall.store.redis.repository import Repository
from meeplehall.store.redis.transaction import Transaction


@dataclass(frozen=True)
class IdempotencyKey:
    receipt_id: str
    """A digest of the caller, the scope and the requestId."""
    fingerprint: str
    """A digest of what was asked."""
    player_id: str
    game_id: str | None
    """The game that holds the receipt, if one does."""


class Receipts(Repository):
    def __init__(
        self,
        redis: Redis,
        keys: Keys,
        archive: Archive,
        format: Format,
        transaction: Callable[[], Transaction],
    ) -> None:
        super().__init__(redis, keys)
        self._archive = archive
        self._format = format
        self._transaction = transaction

    async def outcome(self, request: IdempotencyKey | None) -> str | None:
        """The id of what this very request made or changed, if it has succeeded before."""
        if request is None:
            return None
        while not (receipt := await self._of_format_1(request) or await self._find(request)):
            if await self._surely_has_none(request):
                return None
        if receipt.fingerprint != shortened(request.fingerprint):
            raise invalid("You used this requestId for a different request. Give each its own.")
        return receipt.outcome or request.game_id

    def stage(self, transaction: Transaction, request: IdempotencyKey | None, outcome: str) -> None:
        """The transaction must also expect the request's game to be in Redis."""
        if request is None:
            return
        self._expect_none(transaction, request)
        if not self._format.is_current:
            old_key = self._keys.receipt(request.receipt_id)
            stored = json.encode((request.fingerprint, outcome))
            transaction.write("SET", old_key, stored, "EX", RECEIPT_SECONDS)
            return
        receipt = Receipt.new(request.fingerprint, "" if outcome == request.game_id else outcome)
        key = self._hashes_for(request)[0]
        transaction.write("HSET", key, field_for(request.receipt_id), receipt.encode())
        if request.game_id is None:
            transaction.write("EXPIRE", key, RECEIPT_SECONDS)

    async def _surely_has_none(self, request: IdempotencyKey) -> bool:
        """A deposed primary answers reads, and may lack the first attempt."""
        self._expect_none(check := self._transaction(), request)
        return await check.holds()

    def _expect_none(self, transaction: Transaction, request: IdempotencyKey) -> None:
        transaction.expect("EXISTS", self._keys.receipt(request.receipt_id), equals=0)
        field = field_for(request.receipt_id)
        for key in self._hashes_for(request):
            transaction.expect("HEXISTS", key, field, equals=0)

    def _hashes_for(self, request: IdempotencyKey) -> list[str]:
        """The first takes new receipts. Tomorrow's is for a machine whose clock is ahead."""
        if request.game_id:
            return [self._keys.receipts(request.game_id)]
        today = int(time.time() // RECEIPT_SECONDS)
        days = today, today - 1, today + 1
        return [self._keys.receipts(f"{request.player_id}:{day}") for day in days]

    async def _find(self, request: IdempotencyKey) -> Receipt | None:
        field, keys = field_for(request.receipt_id), self._hashes_for(request)
        if (game_id := request.game_id) is None:
            values = await self._read_all([("HGET", key, field) for key in keys])
        elif not (values := await self._read_of_game(game_id, "HGET", keys[0], field)):
            archived = await self._archive.read(lambda reader: reader.receipts(game_id)) or {}
            receipt = Receipt.decode(archived[field]) if field in archived else None
            return receipt if receipt and receipt.expires_at > time.time() else None
        for key, stored in zip(keys, values, strict=True):
            if stored:
                receipt, check = Receipt.decode(stored.decode()), self._transaction()
                check.expect("HGET", key, field, equals=stored.decode())
                if receipt.expires_at > time.time():
                    # The first attempt may have failed for want of replicas, and may yet be lost.
                    await check.confirm()
                    return receipt
                check.write("HDEL", key, field)  # Its requestId is free again.
                await check.commit()
        return None

    async def _of_format_1(self, request: IdempotencyKey) -> Receipt | None:
        key = self._keys.receipt(request.receipt_id)
        if not (stored := await self._text_at(key)):
            return None
        check = self._transaction()
        check.expect("EXISTS", key, equals=1)
        await check.confirm()
        return Receipt.new(*json.decode(stored, type=tuple[str, str]))
