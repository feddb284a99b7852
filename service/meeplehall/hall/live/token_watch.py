"""Ending a subscription when its token is revoked or expires.

The guarantee: a change that is committed after a revocation sends that token no update. Three
things keep it, without a read of the store for each update:

1. A revocation publishes the player's access topic in its own transaction, on the channel that
   all processes have. Redis delivers a connection's messages in order, so each gets that one
   before the message of any later change.
2. The message clears `TokenWatch.is_valid` at once. Nothing is sent until the store has confirmed
   the token again.
3. A process does not wait for the messages of its own commits. So each commit returns the store's
   count of revocations, and `PubSub.committed` does wait if the process has received fewer.

The limit: a read of the store can overtake the message of another process's revocation. While a
process's pub/sub connection lags or is down, a read that something earlier set off may still show
a later change.
"""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from datetime import datetime
from typing import TypeVar

from meeplehall.hall.clock import now
from meeplehall.store.accounts.accounts import access_topic
from meeplehall.store.redis.pubsub import PubSub

T = TypeVar("T")


class TokenWatch:
    def __init__(
        self, pubsub: PubSub, player_id: str, check: Callable[[], Awaitable[datetime]]
    ) -> None:
        """`check` reads the store, and refuses or says when the token expires."""
        self.is_valid = False
        """True while the last check stands."""
        self._pubsub, self._player_id, self._check = pubsub, player_id, check
        self._is_check_due = False
        self._checking: asyncio.Task[None] | None = None
        self._expiry: asyncio.TimerHandle | None = None
        self._error: Exception | None = None
        self._reader: asyncio.Task[object] | None = None
        """The task that waits for the stream's next item."""

    async def guard(self, stream: AsyncGenerator[T]) -> AsyncGenerator[T]:
        """Passes items on while the token is valid, and then raises the check's refusal."""
        try:
            with self._pubsub.subscribed(access_topic(self._player_id), self._check_soon):
                while not self._error:
                    self._reader = asyncio.current_task()
                    try:
                        item = await anext(stream)
                    except StopAsyncIteration:
                        return
                    except asyncio.CancelledError:
                        if self._error and self._reader and not self._reader.uncancel():
                            break
                        raise
                    finally:
                        self._reader = None
                    while self._checking:
                        await asyncio.wait([self._checking])
                    if not self._error:
                        yield item
                raise self._error
        finally:
            self._stop()
            await stream.aclose()

    def _check_soon(self) -> None:
        self.is_valid, self._is_check_due = False, True
        if not (self._checking or self._error):
            self._checking = asyncio.create_task(self._check_while_due())

    async def _check_while_due(self) -> None:
        try:
            while self._is_check_due:
                self._is_check_due = False
                seconds_left = (await self._check() - now()).total_seconds()
        except Exception as error:
            self._error = error
            if self._reader:
                self._reader.cancel()
        else:
            self.is_valid = True
            if self._expiry:
                self._expiry.cancel()
            self._expiry = asyncio.get_running_loop().call_later(seconds_left, self._check_soon)
        self._checking = None

    def _stop(self) -> None:
        """Also lets go of all that refers back to this object, which would be a cycle."""
        for pending in (self._checking, self._expiry):
            if pending:
                pending.cancel()
        self.is_valid, self._checking, self._expiry, self._error = False, None, None, None
