"""Who is connected: a player is, while it has a gameUpdates subscription open."""

import time
from collections import Counter
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager
from functools import partial

from meeplehall.hall.ledger import Ledger
from meeplehall.hall.patience import changes, forever
from meeplehall.store.feed import Bell
from meeplehall.store.presence import LEASE_SECONDS, Visit, presence_topic
from meeplehall.store.store import Store

_RENEW_SECONDS = LEASE_SECONDS / 3
_LOOK_SECONDS = 5
"""Neither a lease that runs out nor a change of seats is announced under presence."""


class Presence:
    def __init__(self, store: Store, ledger: Ledger) -> None:
        self._store = store
        self._ledger = ledger
        self._visits: Counter[Visit] = Counter()
        self._leased: set[Visit] = set()
        self._renewed_at = time.monotonic()
        self._came_or_went = Bell()

    @contextmanager
    def visit(self, game_id: str, player_id: str | None) -> Iterator[None]:
        visits = Counter([Visit(game_id, player_id)] if player_id else [])
        self._visits.update(visits)
        self._came_or_went.set()
        try:
            yield
        finally:
            self._visits.subtract(visits)
            self._came_or_went.set()

    async def connected_seats(self, viewer_id: str | None, game_id: str) -> list[int]:
        match = await self._ledger.load_for(viewer_id, game_id)
        connected = await self._store.presence.connected(game_id)
        return [
            seat
            for seat, player in enumerate(match.players)
            if player.level or player.id in connected
        ]

    async def updates(self, viewer_id: str | None, game_id: str) -> AsyncGenerator[list[int]]:
        await self._ledger.load_for(viewer_id, game_id)
        read = partial(self.connected_seats, viewer_id, game_id)
        return changes(self._store.feed, presence_topic(game_id), read, _LOOK_SECONDS)

    async def run(self) -> None:
        await forever(self._tell_the_store, 0.1)

    async def _tell_the_store(self) -> None:
        await self._came_or_went.news(_RENEW_SECONDS)
        self._visits = +self._visits
        present, leased = set(self._visits), self._leased
        renews = time.monotonic() - self._renewed_at >= _RENEW_SECONDS
        await self._store.presence.update(
            present if renews else present - leased, leased - present, present ^ leased
        )
        self._leased = present
        if renews:
            self._renewed_at = time.monotonic()
