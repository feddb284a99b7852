"""Seating strangers who want the same game."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from functools import partial
from secrets import SystemRandom
from typing import TypeVar

from cachetools import TTLCache
from msgspec.structs import replace

from meeplehall.games.catalog import rules_for
from meeplehall.games.plans import check_skill
from meeplehall.hall.accounts.existence import require_caller
from meeplehall.hall.accounts.registration import barred_from_rated_play, check_may_play_rated
from meeplehall.hall.clock import now
from meeplehall.hall.config import ServiceConfig
from meeplehall.hall.election import Election
from meeplehall.hall.ids import new_id
from meeplehall.hall.live.changes import changes
from meeplehall.hall.lobby.absences import Absences
from meeplehall.hall.lobby.pauses import check_not_paused
from meeplehall.hall.play.idempotency import Request
from meeplehall.hall.play.ledger import Ledger
from meeplehall.hall.play.maintenance import require_no_pause
from meeplehall.hall.retry import is_outage
from meeplehall.hall.social.separation import Blocked, all_kept_from
from meeplehall.refusals import Refusal, invalid
from meeplehall.store.lobby.tickets import ticket_topic
from meeplehall.store.redis.transaction import Transaction
from meeplehall.store.store import Store
from meeplehall.store.throttle import Throttle
from meeplehall.tables import commands
from meeplehall.tables.matching import Ticket, TicketStatus, Wish, longest_wait, parties
from meeplehall.tables.pace import is_live, is_slow
from meeplehall.tables.players import Player
from meeplehall.tables.seating import check_table

T = TypeVar("T")

_ROUND_SECONDS, _SLOW_ROUND_SECONDS = 0.5, 2
_AT_ONCE = 10
_TRIED_AT_ONCE = 50
_BLOCKS_KEPT_SECONDS, _MOST_WITH_BLOCKS = 10, 10_000

logger = logging.getLogger(__name__)


class Matchmaking:
    """Where `slow` is None, the player's latest ticket is meant, of either kind."""

    def __init__(
        self, store: Store, ledger: Ledger, absences: Absences, config: ServiceConfig
    ) -> None:
        self._store = store
        self._ledger = ledger
        self._absences = absences
        self._config = config
        self._errors = Throttle(seconds=60)
        self._misplaced: list[Ticket] = []
        """Tickets for slow games that an earlier release put in the ordinary queue."""
        self._apart: TTLCache[str, set[str]] = TTLCache(_MOST_WITH_BLOCKS, _BLOCKS_KEPT_SECONDS)
        """Read only for a party that a block has stopped, so a round reads nobody else's."""

    async def queue(self, request: Request, wish: Wish) -> Ticket | None:
        """The same wish keeps the player's ticket of its kind, and another replaces it."""
        _check_wish(wish)
        store, player, key = self._store, request.caller, request.key("queue", wish)
        slow = is_slow(wish.table)
        [rating] = await store.ratings.load(rules_for(wish.options).name, [player.id])
        while True:
            held = await self.ticket_of(player, slow)
            if await store.receipts.outcome(key):
                return await self.ticket_of(player, slow) or await self.ticket_of(player)
            ticket = Ticket(new_id("ticket"), player, wish, rating.mu, now(), is_slow=slow)
            if held and held.status is TicketStatus.WAITING and held.wish == wish:
                ticket = held
            transaction = store.transaction()
            await require_caller(store, transaction, player.id)
            await require_no_pause(store, transaction, key)
            await check_not_paused(store, player.id)
            if wish.table.rated:
                await check_may_play_rated(store, self._config, [player.id])
            if slow:
                await self._cancel_misplaced_slow_ticket(transaction, player)
            store.tickets.stage(transaction, held, ticket)
            store.tickets.stage_as_latest(transaction, ticket)
            store.receipts.stage(transaction, key, ticket.id)
            if await transaction.commit():
                return ticket

    async def _cancel_misplaced_slow_ticket(self, transaction: Transaction, player: Player) -> None:
        """An earlier release put it in the ordinary queue. A new slow wish replaces it too."""
        old = await self.ticket_of(player, slow=False)
        if old and old.status is TicketStatus.WAITING and is_slow(old.wish.table):
            self._store.tickets.stage(transaction, old, replace(old, status=TicketStatus.CANCELLED))

    async def cancel(self, player: Player, slow: bool | None = None) -> Ticket | None:
        """Without `slow`, both. Returns the ticket as it ends up: MATCHED if a table came first."""
        for kind in (False, True) if slow is None else (slow,):
            while (
                held := await self.ticket_of(player, kind)
            ) and held.status is TicketStatus.WAITING:
                await self._end(held, TicketStatus.CANCELLED)
        return await self.ticket_of(player, slow)

    async def ticket_of(self, player: Player, slow: bool | None = None) -> Ticket | None:
        tickets = self._store.tickets
        return await (
            tickets.latest(player.id) if slow is None else tickets.load(player.id, slow=slow)
        )

    def updates(self, player: Player, slow: bool | None = None) -> AsyncGenerator[Ticket | None]:
        read = partial(self.ticket_of, player, slow)
        return changes(self._store.pubsub, ticket_topic(player.id), read)

    async def run(self, election: Election) -> None:
        """Apart, so that however many slow tickets pile up, they hold up no live one."""
        await asyncio.gather(
            election.run_as_leader(self._ordinary_round, _ROUND_SECONDS),
            election.run_as_leader(self._slow_round, _SLOW_ROUND_SECONDS),
        )

    async def _ordinary_round(self) -> None:
        tickets = await self._store.tickets.waiting(slow=False)
        self._misplaced = [ticket for ticket in tickets if is_slow(ticket.wish.table)]
        if tickets:
            await self._match(tickets, await self._absences.of_ticket_holders())

    async def _slow_round(self) -> None:
        tickets = [*self._misplaced, *await self._store.tickets.waiting(slow=True)]
        one_each = {ticket.player.id: ticket for ticket in tickets}
        await self._match(list(one_each.values()), absent=set())

    async def _match(self, tickets: list[Ticket], absent: set[str]) -> None:
        at, found = now(), []
        is_paused = bool(tickets) and await self._store.maintenance.is_paused()
        with self._apart.timer:  # So that no entry expires while they are copied.
            apart = dict(self._apart)
        offered = (
            ticket
            for ticket in tickets
            if ticket.expires_at > at
            and not (ticket.player.id in absent and is_live(ticket.wish.table))
        )
        for number, party in enumerate(parties(() if is_paused else offered, at, apart)):
            if party:
                found.append(party)
            if number % _TRIED_AT_ONCE == 0:
                await asyncio.sleep(0)
        await self._for_each(found, self._seat)
        expired = [ticket for ticket in tickets if ticket.expires_at <= at]
        await self._for_each(expired, partial(self._end, status=TicketStatus.EXPIRED))

    async def _for_each(self, items: list[T], act: Callable[[T], Awaitable[None]]) -> None:
        """A few at a time, so that requests get in between. One that fails stops no other."""
        for first in range(0, len(items), _AT_ONCE):
            acts = map(act, items[first : first + _AT_ONCE])
            for error in filter(None, await asyncio.gather(*acts, return_exceptions=True)):
                if is_outage(error):
                    raise error
                if self._errors.allows():
                    logger.error("A ticket failed, and will be tried again.", exc_info=error)

    async def _seat(self, party: Sequence[Ticket]) -> None:
        """Spends the tickets and opens the game in one transaction, so none is spent twice."""
        wish = party[0].wish
        host, *guests = SystemRandom().sample([ticket.player for ticket in party], len(party))
        opening = replace(self._ledger.opening(host, wish.table, wish.options), is_paired=True)
        bot = commands.AddBot(host.id, wish.bot_level, wish.bot_skill)
        bots = [bot] * (wish.table.seats - len(party))
        transaction = self._store.transaction()
        for ticket in party:
            spent = replace(ticket, status=TicketStatus.MATCHED, game_id=opening.game_id)
            self._store.tickets.stage(transaction, ticket, spent)
        joins = map(commands.Join, guests)
        try:
            await self._ledger.commit(None, [opening, *joins, *bots], together_with=transaction)
        except Blocked:
            for player in (host, *guests):
                self._apart[player.id] = await all_kept_from(self._store, player)
        except Refusal:
            if not await self._drop_unfit(party):
                raise

    async def _drop_unfit(self, party: Sequence[Ticket]) -> bool:
        """Ends the tickets that an earlier release or setting let in. False if there is none."""
        store, ids = self._store, [ticket.player.id for ticket in party]
        rated_ids = ids if party[0].wish.table.rated else []
        barred = await barred_from_rated_play(store, self._config, rated_ids)
        accounts = [None if it and it.bans else it for it in await store.accounts.load_many(ids)]
        for ticket, account in zip(party, accounts, strict=True):
            if account is None:
                transaction = store.transaction()
                store.tickets.stage_player_deletion(transaction, ticket.player.id)
                await transaction.commit()
            elif account.id in barred:
                await self._end(ticket, TicketStatus.CANCELLED)
        return bool(barred) or not all(accounts)

    async def _end(self, ticket: Ticket, status: TicketStatus) -> None:
        transaction = self._store.transaction()
        self._store.tickets.stage(transaction, ticket, replace(ticket, status=status))
        await transaction.commit()


def _check_wish(wish: Wish) -> None:
    if rules_for(wish.options).is_preset(wish.options):
        raise invalid("Matchmaking takes no preset order.")
    check_table(wish.table, wish.options)
    check_skill(wish.bot_skill)
    wait, longest = wish.bots_after_seconds, longest_wait(is_slow(wish.table))
    if wait is not None and not 0 <= wait < longest:
        raise invalid(f"botsAfterSeconds is from 0 to {longest - 1} with this clock, not {wait}.")
