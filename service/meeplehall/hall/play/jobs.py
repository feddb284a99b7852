"""What the workers' jobs do to a game. Each may run twice, late or in parallel, and counts once."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from meeplehall.games.catalog import AnyRules, Move, View
from meeplehall.games.plans import BotLevel
from meeplehall.hall.lobby.banned import stage_hiding_banned
from meeplehall.hall.lobby.established import stage_established
from meeplehall.hall.play.ledger import Ledger
from meeplehall.store.redis.transaction import Transaction
from meeplehall.store.store import Store
from meeplehall.tables.commands import Finish, PlayForBot
from meeplehall.tables.established import Rate
from meeplehall.tables.match import Match
from meeplehall.tables.results import RatingChange, Result, result_of
from meeplehall.tables.sight import view_from
from meeplehall.tables.stand_in import earned
from meeplehall.tables.waits import BotTurn, Scoring, Task, is_attended, tasks_due


@dataclass(frozen=True)
class SeatedBot:
    """All that a built-in bot's job is told."""

    level: BotLevel
    skill: int | None
    rules: AnyRules
    view: View
    is_attended: bool


class Jobs:
    def __init__(self, store: Store, ledger: Ledger) -> None:
        self._store = store
        self._ledger = ledger

    async def bot_to_move(self, turn: BotTurn) -> SeatedBot | None:
        """None if its turn is over."""
        match = await self._match_awaiting(turn)
        if not (match and (bot := match.bot_for(turn.seat)) and bot.level):
            return None
        view = view_from(match, turn.seat)
        return SeatedBot(bot.level, bot.skill, match.rules, view, is_attended(match))

    async def play_for_bot(self, turn: BotTurn, moves: Sequence[Move]) -> None:
        commands = [PlayForBot(turn.seat, move) for move in moves]
        await self._ledger.change(
            turn.game_id, lambda match: commands if turn in tasks_due(match) else []
        )

    async def score(self, scoring: Scoring, rate: Rate) -> None:
        """The result, the ratings and the wins are one transaction, so each counts exactly once."""
        while (match := await self._match_awaiting(scoring)) and match.state:
            result = result_of(match.rules, match.state, match.departures)
            transaction = self._store.transaction()
            if match.table.rated:
                result = await self._rated(transaction, match, result, rate)
            await self._store.statistics.stage(transaction, [replace(match, result=result)])
            if await self._ledger.commit(match, [Finish(result)], together_with=transaction):
                return

    async def _rated(
        self, transaction: Transaction, match: Match, result: Result, rate: Rate
    ) -> Result:
        if match.no_shows:
            return result
        store, game, ids = self._store, match.rules.name, [player.id for player in match.players]
        before = await store.ratings.load(game, ids)
        changes = tuple(
            map(RatingChange, before, rate(match.players, before, result.outcome.ranks))
        )
        changes = tuple(earned(match, seat, change) for seat, change in enumerate(changes))
        existing = {account.id for account in await store.accounts.load_many(ids) if account}
        for player, change in dict(zip(match.players, changes, strict=True)).items():
            if player.id in existing:  # A deleted account must not come back as a rating.
                store.accounts.expect_existing(transaction, player.id)
            if player.id in existing or player.level:
                store.ratings.stage(transaction, game, player, change)
        established = await stage_established(store, transaction, match, result.outcome.ranks, rate)
        await stage_hiding_banned(store, transaction, match)
        return replace(result, rating_changes=changes, established_changes=established)

    async def _match_awaiting(self, task: Task) -> Match | None:
        match = await self._ledger.find(task.game_id)
        return match if task in tasks_due(match) else None
