"""How much advice a player may have. Its bots count against it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from math import ceil
from time import monotonic

from meeplehall.hall.config import ServiceConfig
from meeplehall.hall.ids import new_id
from meeplehall.refusals import ErrorCode, Refusal
from meeplehall.store.accounts.accounts import Account
from meeplehall.store.play.advice import Pool, Slot
from meeplehall.store.store import Store

_RATE = "advice_seconds"


class AdviceQuota:
    def __init__(self, store: Store, config: ServiceConfig) -> None:
        self._store = store
        self._limits = config.limits
        self._is_on = config.has_quotas

    @asynccontextmanager
    async def slot(self, caller: Account, pool: Pool) -> AsyncIterator[Slot]:
        """Thinking time is checked only here, so that a review which has begun is finished."""
        slot = Slot(pool, caller.owner_id or caller.id, new_id("slot"))
        await self._check_time(slot)
        try:
            await self.renew(slot)
            yield slot
        finally:
            with suppress(Refusal):  # Shielded, as the caller may hang up just now.
                await asyncio.shield(self._store.questions.free_slot(slot))

    async def renew(self, slot: Slot) -> None:
        most = self._limits.advice_queue
        most_each = self._limits.advice_each if self._is_on else most + 1
        await self._store.questions.take_slot(slot, most, most_each)

    @asynccontextmanager
    async def charging(self, slot: Slot, most_ms: int) -> AsyncIterator[None]:
        """Charges the time until the block ends, up to `most_ms`."""
        began = monotonic()
        try:
            yield
        finally:
            if self._is_on:
                with suppress(Refusal):
                    await self._add(slot, min(most_ms, ceil(1000 * (monotonic() - began))))

    async def _check_time(self, slot: Slot) -> None:
        if not self._is_on:
            return
        spent_ms, seconds_left = await self._add(slot, 0)
        if spent_ms >= 1000 * self._limits.advice_seconds:
            wait = max(1, ceil(seconds_left))
            message = f"{self._limits.stated(_RATE)} Try again in {wait} s."
            raise Refusal(ErrorCode.RATE_LIMITED, message, retry_after=wait)

    async def _add(self, slot: Slot, ms: int) -> tuple[int, float]:
        return await self._store.rates.add(_RATE, slot.owner_id, ms, self._limits.window_of(_RATE))
