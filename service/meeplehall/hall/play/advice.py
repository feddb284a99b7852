"""Advice, hints and reviews. The workers answer, from bounded queues that yield to games."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from meeplehall.games.catalog import AnyRules, Move, View
from meeplehall.games.plans import BotLevel, Plan, level_of
from meeplehall.hall.config import ServiceConfig
from meeplehall.hall.ids import new_id
from meeplehall.hall.play.advice_quota import AdviceQuota
from meeplehall.hall.play.ledger import Ledger
from meeplehall.refusals import ErrorCode, Refusal, invalid
from meeplehall.store.accounts.accounts import Account
from meeplehall.store.play.advice import Pool, Slot
from meeplehall.store.play.agenda import SLOW_RECHECK_SECONDS
from meeplehall.store.play.queues import ADVICE, HINTS
from meeplehall.store.store import Store
from meeplehall.tables.decisions import Decision, decisions
from meeplehall.tables.match import Match, Status
from meeplehall.tables.questions import Answer, Appraise, Question, Rank
from meeplehall.tables.sight import view_from
from meeplehall.tables.turns import seat_for, turn_in_play

ADVICE_MS, MOST_ADVICE_MS = 500, 2000
REVIEW_MS, MOST_REVIEW_MS = 50, 500
REVIEW_JOB_MS = 500
"""A review is asked in parts this long, so that bot turns get in between."""

MOST_REPLAY_MS = 100
"""Even a kept review needs its game replayed, which counts as thinking for up to this long."""

ATTEMPTS = 6


@dataclass(frozen=True)
class Verdict:
    decision: Decision
    best: Plan[Move]
    played: Plan[Move]

    @property
    def cost(self) -> float:
        return self.best.expected_lead - self.played.expected_lead


class Advice:
    def __init__(self, store: Store, ledger: Ledger, config: ServiceConfig) -> None:
        self._store = store
        self._ledger = ledger
        self._quota = AdviceQuota(store, config)

    async def advise(
        self, caller: Account, view: View, level: BotLevel, skill: int | None, think_ms: int | None
    ) -> Answer:
        return await self._rank(caller, Pool.ADVICE, _ranking(view, level, skill, think_ms))

    async def hint(
        self, caller: Account, view: View, level: BotLevel, skill: int | None, think_ms: int | None
    ) -> Answer:
        return await self._rank(caller, Pool.HINTS, _ranking(view, level, skill, think_ms))

    async def view_for_hint(
        self, caller: Account, game_id: str, rules: AnyRules, seat: int | None = None
    ) -> View:
        """The caller's own view, if it owes a move."""
        match = await self._load(caller, game_id, rules)
        seat = seat_for(match, caller.id, seat)
        if match.table.rated:
            raise Refusal(ErrorCode.FORBIDDEN, "A rated game has no hints.")
        if match.fixture:
            raise Refusal(ErrorCode.FORBIDDEN, "A tournament's game has no hints.")
        turn_in_play(match)
        if seat not in match.players_to_move:
            raise Refusal(ErrorCode.NOT_YOUR_TURN, "A hint is for your own turn.")
        return view_from(match, seat)

    async def review(
        self, caller: Account, game_id: str, rules: AnyRules, think_ms: int | None
    ) -> list[Verdict]:
        think_ms = _think_time(think_ms, REVIEW_MS, MOST_REVIEW_MS)
        match = await self._load(caller, game_id, rules)
        if match.status is not Status.FINISHED:
            raise Refusal(ErrorCode.WRONG_PHASE, "This game is not finished.")
        if (plans := await self._store.reviews.find(match.id, think_ms)) is None:
            await self._check_workers()
        async with self._quota.slot(caller, Pool.REVIEWS) as slot:  # Before the costly replay.
            async with self._quota.charging(slot, MOST_REPLAY_MS):
                made = await asyncio.to_thread(decisions, await self._ledger.as_played(match))
            if plans is None:
                plans = await self._appraise(slot, made, think_ms)
                plans = await self._store.reviews.keep(match.id, think_ms, plans)
        return [Verdict(*each) for each in zip(made, plans[::2], plans[1::2], strict=True)]

    async def _appraise(self, slot: Slot, made: list[Decision], think_ms: int) -> Answer:
        turns = tuple((decision.view, decision.moves) for decision in made)
        size = REVIEW_JOB_MS // max(think_ms, REVIEW_MS)
        plans: Answer = []
        for at in range(0, len(turns), size):
            await self._quota.renew(slot)
            plans += await self._ask(slot, Appraise(turns[at : at + size], think_ms), ADVICE)
        return plans

    async def _load(self, caller: Account, game_id: str, rules: AnyRules) -> Match:
        match = await self._ledger.load_to_watch(caller.id, game_id)
        if match.rules is not rules:
            raise invalid(f"This is a game of {match.rules.name}, not of {rules.name}.")
        return match

    async def _check_workers(self) -> None:
        if not await self._store.questions.has_workers():
            raise Refusal(ErrorCode.UNAVAILABLE, "No worker is ready to give advice. Try later.")

    async def _rank(self, caller: Account, pool: Pool, question: Rank) -> Answer:
        await self._check_workers()
        async with self._quota.slot(caller, pool) as slot:
            return await self._ask(slot, question, HINTS)

    async def _ask(self, slot: Slot, question: Question, queue: str) -> Answer:
        """If the caller hangs up, a job that waits is withdrawn, and one that runs ends."""
        questions, question_id = self._store.questions, new_id("question")
        async with self._quota.charging(slot, question.most_ms):
            try:
                await questions.post(question_id, question)
                return await self._answer_to(question_id, queue)
            except (asyncio.CancelledError, Refusal):
                with suppress(Refusal):
                    await self._store.jobs.withdraw_question(question_id, queue)
                raise
            finally:
                with suppress(Refusal):
                    await questions.delete(question_id)

    async def _answer_to(self, question_id: str, queue: str) -> Answer:
        for _ in range(ATTEMPTS):
            await self._store.jobs.enqueue_question(question_id, queue)
            with suppress(TimeoutError):  # The job still waits in its queue, or is lost.
                async with asyncio.timeout(SLOW_RECHECK_SECONDS):
                    return await self._reply_to(question_id)
        raise Refusal(ErrorCode.UNAVAILABLE, "The workers are too busy to give advice. Try later.")

    async def _reply_to(self, question_id: str) -> Answer:
        with self._store.pubsub.listener(question_id) as listener:
            while True:
                await listener.notified()
                match await self._store.questions.reply(question_id):
                    case str(failure):
                        raise Refusal(ErrorCode.UNAVAILABLE, failure)
                    case list(answer):
                        return answer


def _ranking(view: View, level: BotLevel, skill: int | None, think_ms: int | None) -> Rank:
    think_ms = _think_time(think_ms, ADVICE_MS, MOST_ADVICE_MS)
    return Rank(view, level_of(level, skill), think_ms, skill)


def _think_time(asked: int | None, usual: int, most: int) -> int:
    if asked is not None and not 1 <= asked <= most:
        raise invalid(f"thinkMs is from 1 to {most}, not {asked}.")
    return asked or usual
