"""The one way in which a match changes: load, decide, commit, and on a conflict begin again."""

import secrets
from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from meeplehall.hall.ids import is_id
from meeplehall.refusals import ErrorCode, Refusal, invalid
from meeplehall.store.games import Claim
from meeplehall.store.store import Store
from meeplehall.tables.commands import Command, Entry, Open
from meeplehall.tables.history import replay
from meeplehall.tables.match import Match
from meeplehall.tables.sight import may_see
from meeplehall.tables.waits import tasks_due


def no_such_game() -> Refusal:
    """Also for a game that is private to others, which must look no different."""
    return Refusal(ErrorCode.NOT_FOUND, "No game that you can see has this id.")


class Ledger:
    def __init__(self, store: Store) -> None:
        self._games = store.games
        self._jobs = store.jobs

    async def find(self, game_id: str) -> Match | None:
        return await self._games.load(game_id) if is_id("game", game_id) else None

    async def load(self, game_id: str) -> Match:
        if match := await self.find(game_id):
            return match
        raise no_such_game()

    async def load_for(self, player_id: str | None, game_id: str) -> Match:
        match = await self.load(game_id)
        if not may_see(match, player_id):
            raise no_such_game()
        return match

    async def id_for_invite(self, code: str) -> str:
        if game_id := await self._games.id_for_invite(code):
            return game_id
        raise Refusal(ErrorCode.NOT_FOUND, "No game has this invite code.")

    async def open(self, opening: Callable[[], Open], claim: Claim | None) -> Match:
        """`opening` is asked again should its invite code be in use."""
        while True:
            if game_id := await self._already_done(claim):
                return await self.load(game_id)
            if match := await self._commit(None, [opening()], claim):
                return match

    async def change(
        self, game_id: str, decide: Callable[[Match], Sequence[Command]], claim: Claim | None = None
    ) -> Match:
        """Carries out all that `decide` commands, or nothing. Returns the match after that."""
        while True:
            # The receipt is read after the match. Read before, it could miss a first attempt
            # that the match shows, and the retry would be refused for coming second.
            match = await self.load(game_id)
            if await self._already_done(claim):
                return await self.load(game_id)
            if not (commands := decide(match)):
                return match
            if changed := await self._commit(match, commands, claim):
                return changed

    async def _already_done(self, claim: Claim | None) -> str | None:
        """The game on which this very request has succeeded, if it has."""
        if claim is None or (receipt := await self._games.receipt(claim)) is None:
            return None
        if receipt.fingerprint != claim.fingerprint:
            raise invalid("You used this requestId for a different request. Give each its own.")
        return receipt.game_id

    async def _commit(
        self, before: Match | None, commands: Sequence[Open | Command], claim: Claim | None
    ) -> Match | None:
        now = datetime.now(UTC)
        at = max(now, before.at) if before else now  # Servers' clocks differ.
        entries = [Entry(at, secrets.token_hex(8), command) for command in commands]
        *_, last = replay(entries, before)
        if not await self._games.commit(before, last.state, entries, claim):
            return None
        self._jobs.issue_soon(tasks_due(last.state) - tasks_due(before))
        return last.state
