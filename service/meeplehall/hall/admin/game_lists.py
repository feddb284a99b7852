"""Games as the operator finds and sees them: any game, private or not, but only as a spectator."""

import asyncio
import time
import zlib
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from heapq import nlargest

from msgspec import DecodeError

from meeplehall.hall.accounts.existence import without_deleted_text
from meeplehall.hall.clock import now
from meeplehall.hall.ids import is_id
from meeplehall.hall.live.chat import MOST_MESSAGES
from meeplehall.hall.paging import Page, PageRequest, exactly, filtered_page
from meeplehall.hall.play.ledger import Ledger
from meeplehall.hall.social.targets import no_such_player
from meeplehall.refusals import invalid
from meeplehall.store.live.messages import Message
from meeplehall.store.lobby.categories import Filter
from meeplehall.store.lobby.listings import TIER_SECONDS
from meeplehall.store.play.agenda import RECHECK_SECONDS
from meeplehall.store.redis.repository import SortKey
from meeplehall.store.store import Store
from meeplehall.tables.match import Match, Status
from meeplehall.tables.sight import Sight, spectators_sight
from meeplehall.tables.waits import alarm_at, tasks_due

_AT_ONCE = 200
_RETRIED_IN = RECHECK_SECONDS + 2
"""Seconds, with some for the reading of the agenda."""


class GameLists:
    """Unfinished games go by their ids, an order that no move changes between pages."""

    def __init__(self, store: Store, ledger: Ledger) -> None:
        self._store = store
        self._ledger = ledger

    async def game(self, game_id: str) -> Sight:
        return spectators_sight(await self._ledger.load(game_id))

    async def chat(self, game_id: str, request: PageRequest) -> Page[Message]:
        """Oldest first."""
        chats, match = self._store.chats, await self._ledger.load(game_id)
        after = int(min(max(request.after.score, 0), MOST_MESSAGES)) if request.after else 0
        stored = await chats.messages(game_id, after, request.first + 1)
        messages = await without_deleted_text(self._store, match, stored)
        entries = [(SortKey(message.number, game_id), message) for message in messages]
        return Page.cut(entries, request.first).counted_by(partial(chats.length, game_id))

    async def unfinished(self, request: PageRequest, *, waiting: bool) -> Page[Sight]:
        """The tables that wait for players, or else the games in play."""
        wanted = {Status.WAITING} if waiting else {Status.PLAYING, Status.SCORING}
        game_ids, found = list(await self._store.agenda.game_ids()), []
        for first in range(0, len(game_ids), _AT_ONCE):
            batch = game_ids[first : first + _AT_ONCE]
            statuses = dict(zip(batch, await self._store.unfinished.statuses(batch), strict=True))
            unknown = [game_id for game_id, status in statuses.items() if status is None]
            statuses |= {match.id: match.status for match in await self._readable(unknown)}
            found += [game_id for game_id, status in statuses.items() if status in wanted]
        return await self._page(request, found)

    async def stuck(self, request: PageRequest, seconds: int) -> Page[Sight]:
        """Those that have waited so long for the service, and not for a player."""
        if seconds < 0:
            raise invalid(f"`seconds` is 0 or more, not {seconds}.")
        is_paused = await self._store.maintenance.is_paused()
        is_stuck = partial(_is_stuck, now() - timedelta(seconds=seconds), is_paused)
        # What is overdue is tried again and again, so it is never due later than this.
        game_ids, found = list(await self._store.agenda.game_ids(time.time() + _RETRIED_IN)), []
        for first in range(0, len(game_ids), _AT_ONCE):
            matches = await self._readable(game_ids[first : first + _AT_ONCE])
            found += [match.id for match in matches if is_stuck(match)]
        return await self._page(request, found)

    async def of_player(self, player_id: str, request: PageRequest) -> Page[Sight]:
        """The unfinished ones, and then the others, newest first."""
        if not (is_id("player", player_id) and await self._store.accounts.load(player_id)):
            raise no_such_player()
        lists, anything = self._store.own_games, Filter()
        unfinished = {each.id for each in await lists.unfinished(player_id, anything)}
        in_order = [SortKey(TIER_SECONDS, each) for each in sorted(unfinished, reverse=True)]

        async def sort_keys(after: SortKey | None, count: int) -> list[SortKey]:
            found = [each for each in in_order if after is None or each < after][:count]
            if len(found) < count:
                found += await lists.ended(player_id, anything, after, count - len(found))
            return found

        async def sights(batch: list[SortKey]) -> list[Sight | None]:
            found = await self._sights([each.id for each in batch])
            return [
                None if each.id in unfinished and each.score < TIER_SECONDS else found.get(each.id)
                for each in batch
            ]

        page = await filtered_page(request, sort_keys, sights)
        return page.counted_by(partial(lists.count, player_id, anything))

    async def _page(self, request: PageRequest, game_ids: list[str]) -> Page[Sight]:
        """Sorts only the page's ids, as sorting all would hold up the players' requests."""
        later = (each for each in game_ids if request.after is None or each < request.after.id)
        shown = nlargest(request.first + 1, later)
        page = Page.cut([(SortKey(0, game_id), game_id) for game_id in shown], request.first)
        sights = await self._sights([game_id for _, game_id in page.entries])
        entries = [(key, sights[game_id]) for key, game_id in page.entries if game_id in sights]
        return Page(entries, page.end, page.has_next, exactly(len(game_ids)))

    async def _sights(self, game_ids: Collection[str]) -> dict[str, Sight]:
        return {match.id: spectators_sight(match) for match in await self._readable(game_ids)}

    async def _readable(self, game_ids: Collection[str]) -> list[Match]:
        """One damaged game must not hide the others."""

        async def load(game_id: str) -> Match | None:
            with suppress(DecodeError, zlib.error):
                return await self._store.games.load(game_id)
            return None

        return list(filter(None, await asyncio.gather(*map(load, game_ids))))


def _is_stuck(since: datetime, is_paused: bool, match: Match) -> bool:
    alarm = None if is_paused else alarm_at(match)
    return bool(tasks_due(match) and match.at <= since) or bool(alarm and alarm <= since)
