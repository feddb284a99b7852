"""What players do to games: open, join, challenge, start and move."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec import json

from meeplehall.games.catalog import Move, Options
from meeplehall.games.plans import BotLevel
from meeplehall.hall.accounts import Accounts
from meeplehall.hall.ids import new_id, new_invite_code, tidy_invite_code
from meeplehall.hall.ledger import Ledger, no_such_game
from meeplehall.refusals import invalid
from meeplehall.store.games import Claim
from meeplehall.store.keys import digest
from meeplehall.tables import commands
from meeplehall.tables.commands import Command
from meeplehall.tables.match import Match, Table
from meeplehall.tables.players import Player
from meeplehall.tables.seating import check_table
from meeplehall.tables.sight import Sight, may_see, sight_of

LONGEST_REQUEST_ID = 200


@dataclass(frozen=True)
class Request:
    """Who asks, and the id that makes asking again safe."""

    caller: Player
    id: str | None

    def claim(self, scope: str, asked: object) -> Claim | None:
        if self.id is None:
            return None
        if not 0 < len(self.id) <= LONGEST_REQUEST_ID:
            raise invalid(f"A requestId has 1 to {LONGEST_REQUEST_ID} characters.")
        return Claim(digest(self.caller.id, scope, self.id), digest(json.encode(asked).decode()))


class Playing:
    """Each method returns the caller's sight of the game afterwards, or raises a Refusal."""

    def __init__(self, ledger: Ledger, accounts: Accounts) -> None:
        self._ledger = ledger
        self._accounts = accounts

    async def create(self, request: Request, table: Table, options: Options) -> Sight:
        check_table(table, options)

        def opening() -> commands.Open:
            secret = secrets.token_bytes(32)
            return commands.Open(
                new_id("game"), request.caller, table, options, new_invite_code(), secret
            )

        match = await self._ledger.open(opening, request.claim("create", (table, options)))
        return sight_of(match, request.caller.id)

    async def invited_to(self, invite_code: str) -> str:
        """The id of the game that has this code."""
        return await self._ledger.id_for_invite(tidy_invite_code(invite_code))

    async def join(self, request: Request, game_id: str) -> Sight | None:
        """For a caller who has shown the invite code."""
        command = commands.Join(request.caller)

        def decide(match: Match) -> list[Command]:
            return [command] if match.seat_of(request.caller.id) is None else []

        return await self._change(request, game_id, command, decide)

    async def add_bot(self, request: Request, game_id: str, level: BotLevel) -> Sight | None:
        return await self._order(request, game_id, commands.AddBot(request.caller.id, level))

    async def challenge(self, request: Request, game_id: str, player_id: str) -> Sight | None:
        command = commands.Challenge(request.caller.id, await self._accounts.find(player_id))
        return await self._order(request, game_id, command)

    async def withdraw_challenge(
        self, request: Request, game_id: str, player_id: str
    ) -> Sight | None:
        player = await self._accounts.find(player_id)
        command = commands.WithdrawChallenge(request.caller.id, player.id)
        return await self._order(request, game_id, command)

    async def answer_challenge(self, request: Request, game_id: str, accept: bool) -> Sight | None:
        command = commands.AnswerChallenge(request.caller.id, accept)
        return await self._order(request, game_id, command)

    async def start(self, request: Request, game_id: str) -> Sight | None:
        return await self._order(request, game_id, commands.Start(request.caller.id))

    async def play(
        self, request: Request, game_id: str, move: Move, expected_version: int | None
    ) -> Sight | None:
        command = commands.Play(request.caller.id, move, expected_version)
        return await self._order(request, game_id, command)

    async def _order(self, request: Request, game_id: str, command: Command) -> Sight | None:
        """Gives one command at a table that the caller knows of."""

        def decide(match: Match) -> list[Command]:
            if not (may_see(match, request.caller.id) or match.challenge_to(request.caller.id)):
                raise no_such_game()
            return [command]

        return await self._change(request, game_id, command, decide)

    async def _change(
        self,
        request: Request,
        game_id: str,
        asked: Command,
        decide: Callable[[Match], Sequence[Command]],
    ) -> Sight | None:
        match = await self._ledger.change(game_id, decide, request.claim(game_id, asked))
        return sight_of(match, request.caller.id) if may_see(match, request.caller.id) else None
