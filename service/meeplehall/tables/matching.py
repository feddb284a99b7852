"""Who, of those waiting for a game, sits with whom."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from enum import StrEnum

from msgspec import Struct

from meeplehall.games.catalog import Options
from meeplehall.games.plans import BotLevel
from meeplehall.tables.match import Table
from meeplehall.tables.players import Player

LONGEST_WAIT_SECONDS = 600
"""Past this a ticket expires, so that nobody is seated long after they have gone."""

NEAR = 3.0
WIDENING_A_SECOND = 0.5
"""In OpenSkill's mu, where a newcomer has 25."""


class TicketStatus(StrEnum):
    WAITING = "WAITING"
    MATCHED = "MATCHED"
    CANCELLED = "CANCELLED"
    EXPIRED = "EXPIRED"


class Wish(Struct, frozen=True):
    table: Table
    options: Options
    bots_after_seconds: int | None
    bot_level: BotLevel


class Ticket(Struct, frozen=True):
    id: str
    player: Player
    wish: Wish
    skill: float
    since: datetime
    status: TicketStatus = TicketStatus.WAITING
    game_id: str | None = None

    @property
    def expires_at(self) -> datetime:
        return self.since + timedelta(seconds=LONGEST_WAIT_SECONDS)


def parties(tickets: Iterable[Ticket], now: datetime) -> Iterator[list[Ticket]]:
    """Who can be seated now, the longest-waiting first. Bots fill up a party that is short."""
    pools: dict[object, list[Ticket]] = defaultdict(list)
    for ticket in sorted(tickets, key=lambda ticket: ticket.since):
        pools[ticket.wish.table, ticket.wish.options, ticket.player.is_bot].append(ticket)
    for pool in pools.values():
        waiting = {ticket.id: ticket for ticket in pool}
        for first in pool:
            if first.id in waiting and (party := _party_of(first, waiting.values(), now)):
                for ticket in party:
                    del waiting[ticket.id]
                yield party


def _party_of(first: Ticket, waiting: Iterable[Ticket], now: datetime) -> list[Ticket] | None:
    def distance(other: Ticket) -> float:
        return abs(other.skill - first.skill)

    waited, room = (now - first.since).total_seconds(), first.wish.table.seats - 1
    reach = NEAR + WIDENING_A_SECOND * waited
    near = sorted((t for t in waiting if t is not first and distance(t) <= reach), key=distance)
    if len(near) >= room:
        return [first, *near[:room]]
    if first.wish.bots_after_seconds is not None and waited >= first.wish.bots_after_seconds:
        return [first, *(other for other in near if other.wish.bots_after_seconds is not None)]
    return None
