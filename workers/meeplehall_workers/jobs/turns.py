"""A built-in bot's turn."""

import logging
from functools import partial
from random import Random
from time import perf_counter
from traceback import format_tb

from meeplehall.hall.retry import is_outage
from meeplehall.refusals import Refusal
from meeplehall.tables.waits import BotTurn
from meeplehall_workers.bots.ranking import rank
from meeplehall_workers.jobs.context import JOB_CONTEXT
from meeplehall_workers.jobs.thinking import allowed_ms, budget_of

logger = logging.getLogger(__name__)


def play_bot_turn(game_id: str, seat: int, since: int) -> None:
    context, turn = JOB_CONTEXT.get(), BotTurn(game_id, seat, since)
    jobs = context.hall.jobs
    # A search plays the whole turn at once. Only the fallback leaves a second step to take.
    while bot := context.loop.run(jobs.bot_to_move(turn)):
        try:
            limit_ms = partial(allowed_ms, is_attended=bot.is_attended)
            began, budget = perf_counter(), budget_of(context.bot_think_ms, limit_ms)
            plans = rank(bot.view, bot.level, bot.skill, budget, Random())
            thought = perf_counter() - began
            context.loop.run(jobs.play_for_bot(turn, plans[0].moves))
            context.loop.run(
                context.store.metrics.note_bot_time(bot.rules.name, bot.level, thought)
            )
        except Exception as error:
            if is_outage(error):
                raise
            # A refusal's message is left out, as it may name the hand.
            logger.error(
                "The search failed for %s, so any legal move is made.\n%s%s",
                turn,
                "".join(format_tb(error.__traceback__)),
                error.code if isinstance(error, Refusal) else repr(error),
            )
            any_move = Random().choice(bot.rules.legal_moves(bot.view))
            context.loop.run(jobs.play_for_bot(turn, [any_move]))
