"""Blocking and reporting a player, and removing one from a table."""

from datetime import datetime
from functools import partial

from strawberry import ID

from meeplehall.api.accounts.payloads import AccountPayload
from meeplehall.api.accounts.players import Player
from meeplehall.api.connections import USUAL_PAGE, Connection, connection_of
from meeplehall.api.context import Info
from meeplehall.api.cost import REPLAY_COST, USUAL_COST
from meeplehall.api.decorators import about, field, output
from meeplehall.api.play.payloads import GamePayload
from meeplehall.hall.play.idempotency import Request
from meeplehall.tables import commands


@output
class Block:
    """A player whom the caller has blocked."""

    player: Player = about("Who it is, under their present name.")
    since: datetime = about("When the block was made.")


@output
class SafetyQueries:
    @field(cost=USUAL_COST)
    async def my_blocks(
        self, info: Info, first: int = USUAL_PAGE, after: str | None = None
    ) -> Connection[Block]:
        """Those whom the caller has blocked, newest first."""
        caller, request = await info.context.player(), info.context.page(first, after)
        return connection_of(
            await info.context.hall.blocks.page(caller.id, request),
            lambda block: Block(player=Player.of(block.blocked), since=block.since),
        )


@output
class SafetyMutations:
    @field(cost=REPLAY_COST)
    async def block_player(self, info: Info, player_id: ID) -> AccountPayload:
        """Ends challenges, chat, friendship, joining and matching between the two, and their bots.

        A game that has started goes on. The payload has the blocked player.
        """
        return await AccountPayload.after(
            info, lambda hall, session: hall.blocks.block(session.account.id, player_id)
        )

    @field(cost=USUAL_COST)
    async def unblock_player(self, info: Info, player_id: ID) -> AccountPayload:
        """Lifts the caller's block, if there is one. The payload has the other player."""
        return await AccountPayload.after(
            info, lambda hall, session: hall.blocks.unblock(session.account.id, player_id)
        )

    @field(cost=REPLAY_COST)
    async def report_player(
        self,
        info: Info,
        player_id: ID,
        reason: str,
        game_id: ID | None = None,
        request_id: ID | None = None,
    ) -> AccountPayload:
        """Tells the operator, in up to 1,000 characters. The player is neither told nor blocked.

        With gameId, the report keeps a copy of that game's chat, which deleting an account does
        not erase. The payload has the reported player.
        """
        return await AccountPayload.after(
            info,
            lambda hall, session: hall.reports.report(
                Request(session.account.player, request_id), player_id, reason, game_id
            ),
        )

    @field(cost=USUAL_COST)
    async def remove_player(
        self, info: Info, game_id: ID, player_id: ID, request_id: ID | None = None
    ) -> GamePayload:
        """Before the start, the host frees the seat of a player or a bot.

        That player can come back only if the host challenges it. Of several built-in bots of one
        level or skill, the first goes.
        """
        command = partial(commands.Remove, player_id=player_id)
        return await GamePayload.after_command(info, game_id, request_id, command)
