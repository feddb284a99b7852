"""The workers' side of a game. Each chore may be done twice, late or at once, and counts once."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass

from meeplehall.games.catalog import AnyRules, Move, Outcome, View
from meeplehall.games.plans import BotLevel
from meeplehall.hall.ledger import Ledger
from meeplehall.hall.patience import patiently
from meeplehall.store.store import Store
from meeplehall.tables.commands import Command, Finish, PlayForBot
from meeplehall.tables.match import Match
from meeplehall.tables.sight import view_from
from meeplehall.tables.waits import BotTurn, Scoring, Task, tasks_due

SWEEP_SECONDS = 1

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class SeatedBot:
    """All that a built-in bot is told."""

    level: BotLevel
    rules: AnyRules
    view: View


class Chores:
    def __init__(self, store: Store, ledger: Ledger) -> None:
        self._jobs = store.jobs
        self._ledger = ledger

    async def bot_to_move(self, turn: BotTurn) -> SeatedBot | None:
        """None if its turn is over."""
        match = await self.match_awaiting(turn)
        if match is None or (level := match.players[turn.seat].level) is None:
            return None
        return SeatedBot(level, match.rules, view_from(match, turn.seat))

    async def play_for_bot(self, turn: BotTurn, moves: Sequence[Move]) -> None:
        await self._do(turn, [PlayForBot(turn.seat, move) for move in moves])

    async def match_awaiting(self, task: Task) -> Match | None:
        match = await self._ledger.find(task.game_id)
        return match if task in tasks_due(match) else None

    async def finish(self, scoring: Scoring, outcome: Outcome) -> None:
        await self._do(scoring, [Finish(outcome)])

    async def sweep(self) -> None:
        """Keeps issuing anew the jobs that were lost with a worker or a connection."""
        while True:
            try:
                await patiently(self._jobs.issue_overdue)
            except Exception:
                logger.exception("A sweep for lost jobs failed.")
            await asyncio.sleep(SWEEP_SECONDS)

    async def _do(self, task: Task, commands: Sequence[Command]) -> None:
        await self._ledger.change(
            task.game_id, lambda match: commands if task in tasks_due(match) else []
        )
