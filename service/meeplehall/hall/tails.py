"""Following a game's log: once in each process, however many subscribers the game has."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from meeplehall.games.protocol import Step
from meeplehall.hall.patience import patiently
from meeplehall.refusals import ErrorCode, Refusal
from meeplehall.store.store import Store
from meeplehall.tables.commands import Entry
from meeplehall.tables.history import replay
from meeplehall.tables.match import Match


def history_lost() -> Refusal:
    return Refusal(
        ErrorCode.RESYNC,
        "The store has lost changes that you saw. Subscribe again without afterVersion.",
    )


def check_kept(match: Match, entries: list[Entry], first: int = 1) -> None:
    """Refuses unless this part of a log, which begins at version `first`, leads through `match`."""
    place = match.version - first
    if place >= len(entries) or entries[place].at != match.at:
        raise history_lost()


async def check_final(store: Store, match: Match) -> None:
    """No RESYNC can follow a game's last update, so that one waits for the replicas."""
    if match.status.is_over:
        await patiently(store.transaction().confirm)
        last = await patiently(store.games.log, match.id, first=match.version)
        check_kept(match, last, match.version)


@dataclass
class Link:
    """One version in a chain that each subscriber walks at its own pace.

    A slow subscriber holds nobody up, and a link is freed when the last one has passed it.
    """

    step: Step[Match]
    _next: "Link | Exception | None" = None
    _is_followed: asyncio.Event = field(default_factory=asyncio.Event)

    async def next(self) -> "Link":
        await self._is_followed.wait()
        assert self._next is not None
        if isinstance(self._next, Exception):
            raise self._next
        return self._next

    def follow_with(self, following: "Link | Exception") -> None:
        self._next = following
        self._is_followed.set()


class _Tail:
    def __init__(self, store: Store, match: Match) -> None:
        self.latest = Link(Step(match, ()))
        self.subscribers = 0
        self._store, self._reading = store, asyncio.Lock()
        self.task = asyncio.create_task(self._follow(match.id))

    async def reach(self, version: int) -> None:
        """For a subscriber who has read the store since this tail last did."""
        while self.latest.step.state.version < version:
            async with self._reading:
                before = self.latest
                if before.step.state.version < version:
                    await self._catch_up()
                    if self.latest is before:
                        raise history_lost()

    async def _follow(self, game_id: str) -> None:
        try:
            with self._store.feed.bell(game_id) as bell:
                while await bell.news():
                    async with self._reading:
                        await self._catch_up()
        except Exception as error:
            self.latest.follow_with(error)

    async def _catch_up(self) -> None:
        match = self.latest.step.state
        entries = await patiently(self._store.games.log, match.id, first=match.version)
        check_kept(match, entries, match.version)
        for step in replay(entries[1:], match):
            await check_final(self._store, step.state)
            link = Link(step)
            self.latest.follow_with(link)
            self.latest = link


class Tails:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._tails: dict[str, _Tail] = {}

    @asynccontextmanager
    async def following(self, match: Match) -> AsyncIterator[Link]:
        """The newest link of the match's chain, which is at `match`'s version or a later one."""
        tail = self._tails.get(match.id)
        if tail is None or tail.task.done():
            tail = self._tails[match.id] = _Tail(self._store, match)
        tail.subscribers += 1
        try:
            await tail.reach(match.version)
            yield tail.latest
        finally:
            tail.subscribers -= 1
            if not tail.subscribers:
                tail.task.cancel()
                if self._tails.get(match.id) is tail:
                    del self._tails[match.id]
