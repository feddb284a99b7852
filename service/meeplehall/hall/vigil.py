"""Ending a stream when its caller's token is revoked or expires."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from datetime import datetime
from typing import TypeVar

from meeplehall.hall.clock import now
from meeplehall.store.feed import Feed

T = TypeVar("T")


class Vigil:
    """The checks run beside the stream and interrupt it, so that an item costs next to nothing."""

    def __init__(self, feed: Feed, topic: str, check: Callable[[], Awaitable[datetime]]) -> None:
        """`check` refuses, or says until when the token is good unless there is news of `topic`."""
        self._feed, self._topic, self._check = feed, topic, check
        self._is_settled = asyncio.Event()
        self._lapse: Exception | None = None
        self._waiter: asyncio.Task[object] | None = None

    async def over(self, stream: AsyncGenerator[T]) -> AsyncGenerator[T]:
        reader, watching = asyncio.current_task(), asyncio.create_task(self._watch())
        assert reader is not None
        try:
            while not self._lapse:
                self._waiter = reader
                try:
                    item = await anext(stream)
                except StopAsyncIteration:
                    return
                except asyncio.CancelledError:
                    if self._lapse and not reader.uncancel():
                        break
                    raise
                finally:
                    self._waiter = None
                if not self._is_settled.is_set():
                    await self._is_settled.wait()
                if not self._lapse:
                    yield item
            raise self._lapse
        finally:
            watching.cancel()
            await stream.aclose()

    async def _watch(self) -> None:
        seconds_left = None
        try:
            with self._feed.bell(self._topic) as bell:
                while await bell.news(seconds_left):
                    self._is_settled.clear()
                    seconds_left = (await self._check() - now()).total_seconds()
                    self._is_settled.set()
        except Exception as lapse:
            self._lapse = lapse
            self._is_settled.set()
            if self._waiter:
                self._waiter.cancel()
