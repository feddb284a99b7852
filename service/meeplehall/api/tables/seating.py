"""Filling a table."""

from strawberry import ID

from meeplehall.api.context import Info
from meeplehall.api.describing import field, output
from meeplehall.api.errors import UserError
from meeplehall.api.tables.payloads import GamePayload
from meeplehall.games.plans import BotLevel
from meeplehall.refusals import Refusal


@output
class SeatingMutations:
    @field
    async def join_game(
        self, info: Info, invite_code: str, request_id: ID | None = None
    ) -> GamePayload:
        """Takes the lowest free seat, or keeps the caller's own.

        Letter case, spaces and dashes in the code do not matter.
        """
        try:
            await info.context.caller()
            game_id = await info.context.hall.playing.invited_to(invite_code)
        except Refusal as refusal:
            return GamePayload(sight=None, error=UserError.of(refusal))
        return await GamePayload.after(
            info, game_id, request_id, lambda playing, request: playing.join(request, game_id)
        )

    @field
    async def add_bot(
        self,
        info: Info,
        game_id: ID,
        level: BotLevel = BotLevel.MEDIUM,
        request_id: ID | None = None,
    ) -> GamePayload:
        """The host puts a built-in bot in the lowest free seat."""
        return await GamePayload.after(
            info,
            game_id,
            request_id,
            lambda playing, request: playing.add_bot(request, game_id, level),
        )

    @field
    async def challenge(
        self, info: Info, game_id: ID, player_id: ID, request_id: ID | None = None
    ) -> GamePayload:
        """The host holds a seat for a person or a bot account, who hears of it by myChallenges."""
        return await GamePayload.after(
            info,
            game_id,
            request_id,
            lambda playing, request: playing.challenge(request, game_id, player_id),
        )

    @field
    async def withdraw_challenge(
        self, info: Info, game_id: ID, player_id: ID, request_id: ID | None = None
    ) -> GamePayload:
        """The host frees the seat that is held for a player."""
        return await GamePayload.after(
            info,
            game_id,
            request_id,
            lambda playing, request: playing.withdraw_challenge(request, game_id, player_id),
        )

    @field
    async def answer_challenge(
        self, info: Info, game_id: ID, accept: bool, request_id: ID | None = None
    ) -> GamePayload:
        """Accepting takes the lowest free seat. Declining frees the one that was held."""
        return await GamePayload.after(
            info,
            game_id,
            request_id,
            lambda playing, request: playing.answer_challenge(request, game_id, accept),
        )

    @field
    async def start_game(
        self, info: Info, game_id: ID, request_id: ID | None = None
    ) -> GamePayload:
        """The host starts early, with the two or more seats taken so far. Empty seats close up."""
        return await GamePayload.after(
            info, game_id, request_id, lambda playing, request: playing.start(request, game_id)
        )
