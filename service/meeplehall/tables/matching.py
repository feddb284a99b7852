"""Who, of those waiting for a game, sits with whom."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from datetime import datetime, timedelta
from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from meeplehall.games.catalog import Options
from meeplehall.games.plans import BotLevel
from meeplehall.tables.match import Table
from meeplehall.tables.players import Player

LONGEST_WAIT_SECONDS = 600
"""Past this a ticket expires, so that nobody is seated long after they have gone."""

LONGEST_SLOW_WAIT_SECONDS = 3 * 24 * 60 * 60

NEAR = 3.0
WIDENING_A_SECOND = 0.5
"""In OpenSkill's mu, where a newcomer has 25."""


Apart: TypeAlias = Mapping[str, Set[str]]
"""By a player's id, those who may not sit with it. Listing a pair one way is enough."""


class TicketStatus(StrEnum):
    WAITING = "WAITING"
    MATCHED = "MATCHED"
    CANCELLED = "CANCELLED"
    EXPIRED = "EXPIRED"


class Wish(Struct, frozen=True, omit_defaults=True):
    table: Table
    options: Options
    bots_after_seconds: int | None
    bot_level: BotLevel
    bot_skill: int | None = None


class Ticket(Struct, frozen=True):
    id: str
    player: Player
    wish: Wish
    skill: float
    since: datetime
    status: TicketStatus = TicketStatus.WAITING
    game_id: str | None = None
    is_slow: bool = False
    """Stored, because a ticket of an earlier release is an ordinary one whatever its clock."""

    @property
    def expires_at(self) -> datetime:
        return self.since + timedelta(seconds=longest_wait(self.is_slow))


def longest_wait(is_slow: bool) -> int:
    return LONGEST_SLOW_WAIT_SECONDS if is_slow else LONGEST_WAIT_SECONDS


def parties(
    tickets: Iterable[Ticket], now: datetime, apart: Apart | None = None
) -> Iterator[list[Ticket]]:
    """Who can be seated now, the longest-waiting first. Bots fill up a party that is short.

    Each ticket that finds nobody gives an empty party, so that the caller can pause at any point.
    """
    pools: dict[object, list[Ticket]] = defaultdict(list)
    for ticket in sorted(tickets, key=lambda ticket: ticket.since):
        pools[ticket.wish.table, ticket.wish.options, ticket.player.is_bot].append(ticket)
    for same_wish in pools.values():
        pool = _Pool(same_wish)
        for first in same_wish:
            if first in pool:
                party = _party_of(first, pool, now, apart or {})
                for ticket in party:
                    pool.remove(ticket)
                yield party


class _Pool:
    """Tickets for the same game, sorted by skill both ways. Among equals the oldest is first."""

    def __init__(self, oldest_first: list[Ticket]) -> None:
        self._tickets = oldest_first
        self._places = {ticket.id: place for place, ticket in enumerate(oldest_first)}
        self._by_skill = {
            sign: sorted((sign * ticket.skill, place) for place, ticket in enumerate(oldest_first))
            for sign in (1, -1)
        }

    def __contains__(self, ticket: Ticket) -> bool:
        return ticket.id in self._places

    def remove(self, ticket: Ticket) -> None:
        place = self._places.pop(ticket.id)
        for sign, order in self._by_skill.items():
            del order[bisect_left(order, (sign * ticket.skill, place))]

    def nearest(self, ticket: Ticket, count: int) -> list[Ticket]:
        """The others who are closest in skill, the closest first."""
        near = set()
        for sign, order in self._by_skill.items():
            start = bisect_left(order, (sign * ticket.skill, 0))
            for skill, place in order[start : start + count + 1]:
                near.add((skill - sign * ticket.skill, place))
        near.discard((0, self._places[ticket.id]))
        return [self._tickets[place] for _, place in sorted(near)[:count]]


def _party_of(first: Ticket, pool: _Pool, now: datetime, apart: Apart) -> list[Ticket]:
    waited, room = (now - first.since).total_seconds(), first.wish.table.seats - 1
    reach = NEAR + WIDENING_A_SECOND * waited
    near = _companions(first, pool, reach, room, apart)
    if len(near) == room:
        return [first, *near]
    if first.wish.bots_after_seconds is not None and waited >= first.wish.bots_after_seconds:
        return [first, *(other for other in near if other.wish.bots_after_seconds is not None)]
    return []


def _companions(first: Ticket, pool: _Pool, reach: float, room: int, apart: Apart) -> list[Ticket]:
    """The nearest in reach who may all sit together. It looks further only if some may not."""
    count = room
    while True:
        near = [
            each for each in pool.nearest(first, count) if abs(each.skill - first.skill) <= reach
        ]
        party = [first]
        for other in near:
            if len(party) <= room and not (apart and any(_clash(other, t, apart) for t in party)):
                party.append(other)
        if len(party) > room or len(near) < count:
            return party[1:]
        count *= 2


def _clash(one: Ticket, other: Ticket, apart: Apart) -> bool:
    a, b = one.player.id, other.player.id
    return b in apart.get(a, ()) or a in apart.get(b, ())
