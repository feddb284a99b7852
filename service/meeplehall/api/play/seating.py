"""Filling a table."""

from functools import partial

from strawberry import ID

from meeplehall.api.context import Info
from meeplehall.api.cost import USUAL_COST
from meeplehall.api.decorators import field, output
from meeplehall.api.errors import UserError
from meeplehall.api.play.payloads import GamePayload
from meeplehall.games.plans import BotLevel, level_of
from meeplehall.refusals import Refusal
from meeplehall.tables import commands


@output
class SeatingMutations:
    @field(cost=USUAL_COST)
    async def join_game(
        self, info: Info, invite_code: str, request_id: ID | None = None
    ) -> GamePayload:
        """Takes the lowest free seat, or keeps the caller's own.

        Letter case, spaces and punctuation in the code do not matter.
        The browser client's invite link will do as well.
        """
        try:
            await info.context.player()
            game_id = await info.context.hall.commands.invited_to(invite_code, info.context.address)
        except Refusal as refusal:
            return GamePayload(sight=None, error=UserError.of(refusal))
        return await GamePayload.after_request(
            info, game_id, request_id, lambda hall, request: hall.join(request, game_id)
        )

    @field(cost=USUAL_COST)
    async def take_another_seat(
        self, info: Info, game_id: ID, request_id: ID | None = None
    ) -> GamePayload:
        """For pass-and-play: a player at an unrated table takes the lowest free seat as well.

        It then passes `seat` to say which of `mySeats` moves, and whose view the answer shows.
        At a PUBLIC table this is for the host alone.
        """
        return await GamePayload.after_command(info, game_id, request_id, commands.TakeAnotherSeat)

    @field(cost=USUAL_COST)
    async def add_bot(
        self,
        info: Info,
        game_id: ID,
        level: BotLevel = BotLevel.MEDIUM,
        request_id: ID | None = None,
        skill: int | None = None,
    ) -> GamePayload:
        """The host puts a built-in bot in the lowest free seat.

        A `skill` from 1 to 10 takes the place of `level`. Each beats the one below in 60 to 80%
        of games for two; 9 plays as MEDIUM, and 10 as HARD.
        """

        def command(by: str) -> commands.AddBot:
            return commands.AddBot(by, level_of(level, skill), skill)

        return await GamePayload.after_command(info, game_id, request_id, command)

    @field(cost=USUAL_COST)
    async def challenge(
        self, info: Info, game_id: ID, player_id: ID, request_id: ID | None = None
    ) -> GamePayload:
        """The host holds a seat for a person or a bot account, who hears of it by myChallenges.

        After three in a row to that player were declined or withdrawn, at any tables, this is
        RATE_LIMITED for 15 minutes.
        """
        return await GamePayload.after_request(
            info,
            game_id,
            request_id,
            lambda hall, request: hall.challenge(request, game_id, player_id),
        )

    @field(cost=USUAL_COST)
    async def withdraw_challenge(
        self, info: Info, game_id: ID, player_id: ID, request_id: ID | None = None
    ) -> GamePayload:
        """The host frees the seat that is held for a player."""
        command = partial(commands.WithdrawChallenge, player_id=player_id)
        return await GamePayload.after_command(info, game_id, request_id, command)

    @field(cost=USUAL_COST)
    async def answer_challenge(
        self, info: Info, game_id: ID, accept: bool, request_id: ID | None = None
    ) -> GamePayload:
        """Accepting takes the lowest free seat. Declining frees the one that was held."""
        command = partial(commands.AnswerChallenge, accept=accept)
        return await GamePayload.after_command(info, game_id, request_id, command)

    @field(cost=USUAL_COST)
    async def start_game(
        self, info: Info, game_id: ID, request_id: ID | None = None
    ) -> GamePayload:
        """The host starts early, with the two or more seats taken so far. Empty seats close up."""
        return await GamePayload.after_command(info, game_id, request_id, commands.Start)

    @field(cost=USUAL_COST)
    async def leave_game(
        self, info: Info, game_id: ID, request_id: ID | None = None, seat: int | None = None
    ) -> GamePayload:
        """Before the start, a player other than the host gives up its seat, or all that it has.

        With `seat` it gives up only that one, and so may the host, but for seat 0.
        """
        command = partial(commands.Leave, seat=seat)
        return await GamePayload.after_command(info, game_id, request_id, command)

    @field(cost=USUAL_COST)
    async def cancel_game(
        self, info: Info, game_id: ID, request_id: ID | None = None
    ) -> GamePayload:
        """Before the start, the host closes the table, which is then ABANDONED."""
        return await GamePayload.after_command(info, game_id, request_id, commands.Cancel)

    @field(cost=USUAL_COST)
    async def rematch(self, info: Info, game_id: ID, request_id: ID | None = None) -> GamePayload:
        """After a game, gives the one new table that has the same terms, rules and players.

        The first to ask hosts it, and the others are challenged. For them, asking accepts.
        A preset order is replaced by a shuffle, and the first move goes round. Each player
        gets as many seats as it had. The rematch of a game from a record starts at the deal.

        If anyone declines or leaves, or a challenge is withdrawn, the table is ABANDONED. Asking
        again challenges again, within the limit of `challenge`.
        """
        return await GamePayload.after_request(
            info, game_id, request_id, lambda hall, request: hall.rematch(request, game_id)
        )
