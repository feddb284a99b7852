"""Following a game's log: once in each process, however many subscribers the game has."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from meeplehall.games.protocol import Step
from meeplehall.hall.patience import patiently
from meeplehall.refusals import ErrorCode, Refusal
from meeplehall.store.store import Store
from meeplehall.tables.history import replay
from meeplehall.tables.match import Match


def history_lost() -> Refusal:
    return Refusal(
        ErrorCode.RESYNC,
        "The store has lost changes that you saw. Subscribe again without afterVersion.",
    )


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
        self.task = asyncio.create_task(self._follow(store, match.id))

    async def _follow(self, store: Store, game_id: str) -> None:
        try:
            with store.feed.bell(game_id) as bell:
                while await bell.news():
                    await self._catch_up(store)
        except Exception as error:
            self.latest.follow_with(error)

    async def _catch_up(self, store: Store) -> None:
        match = self.latest.step.state
        entries = await patiently(store.games.log, match.id, first=match.version)
        if not entries or entries[0].at != match.at:
            raise history_lost()
        for step in replay(entries[1:], match):
            link = Link(step)
            self.latest.follow_with(link)
            self.latest = link


class Tails:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._tails: dict[str, _Tail] = {}

    @contextmanager
    def following(self, match: Match) -> Iterator[Link]:
        """The newest link of the match's chain, which may be before or after `match` itself."""
        tail = self._tails.get(match.id)
        if tail is None or tail.task.done():
            tail = self._tails[match.id] = _Tail(self._store, match)
        tail.subscribers += 1
        try:
            yield tail.latest
        finally:
            tail.subscribers -= 1
            if not tail.subscribers:
                tail.task.cancel()
                if self._tails.get(match.id) is tail:
                    del self._tails[match.id]
