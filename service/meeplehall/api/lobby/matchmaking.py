"""Waiting to be seated with strangers."""

from collections.abc import AsyncGenerator
from datetime import datetime
from typing import cast

from msgspec import UNSET
from strawberry import ID

from meeplehall.api.context import Info
from meeplehall.api.cost import USUAL_COST
from meeplehall.api.decorators import about, enum, field, input_type, output, subscription
from meeplehall.api.errors import UserError
from meeplehall.api.play.table import BANK_SECONDS, ON_TIMEOUT, RATED, SEATS
from meeplehall.games.catalog import Options
from meeplehall.games.plans import BotLevel
from meeplehall.hall.play.idempotency import Request
from meeplehall.refusals import Refusal
from meeplehall.tables import matching
from meeplehall.tables.match import Table, TimeoutAction
from meeplehall.tables.matching import TicketStatus

enum(
    TicketStatus,
    "TicketStatus",
    "What has become of a ticket.",
    WAITING="No table has been found yet.",
    MATCHED="Its game has started.",
    CANCELLED="Its player left the queue, sat down at a live game, or may no longer queue.",
    EXPIRED="No table was found in ten minutes or, for a slow ticket, in three days.",
)


@input_type
class WishInput:
    """The table that a player waits for. Players meet if they want the same table and rules."""

    seats: int = about(SEATS, default=2)
    turn_seconds: int | None = about(
        "As in TableInput. Strangers get a clock unless this is null, so that none can just go.",
        default=180,
    )
    bank_seconds: int | None = about(BANK_SECONDS, default=None)
    on_timeout: TimeoutAction = about(ON_TIMEOUT, default=TimeoutAction.FORFEIT)
    rated: bool = about(RATED, default=True)
    bots_after_seconds: int | None = about(
        "After this long, which must be before the ticket expires, built-in bots fill the table. "
        "Never, if left out.",
        default=None,
    )
    bot_level: BotLevel = about("Those bots' level.", default=BotLevel.MEDIUM)
    bot_skill: int | None = about("Their skill, from 1 to 10, in place of botLevel.", default=None)

    def read(self, options: Options) -> matching.Wish:
        table = Table(
            self.seats,
            turn_seconds=self.turn_seconds,
            on_timeout=self.on_timeout,
            rated=self.rated,
            bank_seconds=UNSET if self.bank_seconds is None else self.bank_seconds,
        )
        return matching.Wish(
            table, options, self.bots_after_seconds, self.bot_level, self.bot_skill
        )


USUAL_WISH = cast(WishInput, {})


@output
class Ticket:
    """A player's place in the queue. A player waits with one slow ticket and one other at most."""

    id: ID = about("New for each wish.")
    status: TicketStatus = about("What has become of it.")
    expires_at: datetime = about("When it stops waiting.")
    game_id: ID | None = about("Set once it is MATCHED.")
    is_slow: bool = about("True if a turn, with the bank, can take a day or more.")

    @classmethod
    def of(cls, ticket: matching.Ticket | None) -> "Ticket | None":
        if ticket is None:
            return None
        game_id = ID(ticket.game_id) if ticket.game_id else None
        return cls(
            id=ID(ticket.id),
            status=ticket.status,
            expires_at=ticket.expires_at,
            game_id=game_id,
            is_slow=ticket.is_slow,
        )


@output
class TicketPayload:
    """The answer to joining or leaving the queue."""

    ticket: Ticket | None = about("The ticket in question, as it is now.", default=None)
    error: UserError | None = about("Null on success.", default=None)

    @classmethod
    async def after_queueing(
        cls, info: Info, wish: matching.Wish, request_id: str | None
    ) -> "TicketPayload":
        try:
            request = Request(await info.context.player(), request_id)
            return cls(ticket=Ticket.of(await info.context.hall.matchmaking.queue(request, wish)))
        except Refusal as refusal:
            return cls(error=UserError.of(refusal))


@output
class TicketQueries:
    @field(cost=USUAL_COST)
    async def my_ticket(self, info: Info, slow: bool | None = None) -> Ticket | None:
        """The caller's latest ticket. One that has stopped waiting is kept for a day.

        `slow` asks for the latest that is slow, or the latest that is not.
        """
        player = await info.context.player()
        return Ticket.of(await info.context.hall.matchmaking.ticket_of(player, slow))


@output
class TicketMutations:
    @field(cost=USUAL_COST)
    async def leave_queue(self, info: Info, slow: bool | None = None) -> TicketPayload:
        """Cancels the caller's tickets or, with `slow`, only the slow one or only the other.

        The answer has myTicket with the same argument. It is MATCHED if a table was found first.
        """
        try:
            ticket = await info.context.hall.matchmaking.cancel(await info.context.player(), slow)
        except Refusal as refusal:
            return TicketPayload(error=UserError.of(refusal))
        return TicketPayload(ticket=Ticket.of(ticket))


@output
class TicketSubscriptions:
    @subscription(cost=USUAL_COST)
    async def ticket_updates(
        self, info: Info, slow: bool | None = None
    ) -> AsyncGenerator[Ticket | None, None]:
        """myTicket: now, and whenever it changes."""
        tickets = info.context.hall.matchmaking.updates(await info.context.player(), slow)
        return info.context.relay(tickets, Ticket.of)
