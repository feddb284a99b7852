"""The job that computes advice, a hint, or one part of a review."""

from collections.abc import Callable
from math import inf
from random import Random

from meeplehall.games.plans import Plan
from meeplehall.hall.retry import is_outage
from meeplehall.tables.questions import Answer, Appraise, Question, Rank
from meeplehall_workers.bots.catalog import bots_for
from meeplehall_workers.bots.ranking import rank
from meeplehall_workers.jobs.context import JOB_CONTEXT
from meeplehall_workers.jobs.thinking import allowed_ms, budget_of


def answer_question(question_id: str) -> None:
    context = JOB_CONTEXT.get()
    questions = context.store.questions
    if (question := context.loop.run(questions.question(question_id))) is None:
        return

    def is_open() -> bool:
        return context.loop.run(questions.is_open(question_id))

    try:
        answer = _answer(question, is_open)
    except Exception as error:
        if not is_outage(error):  # After an outage, the API enqueues the job again.
            failure = f"The search failed. The workers' log has it under {question_id}."
            context.loop.run(questions.send_reply(question_id, failure))
        raise
    if is_open():
        context.loop.run(questions.send_reply(question_id, answer))


def _answer(question: Question, is_open: Callable[[], bool]) -> Answer:
    """Stops thinking once the caller has hung up. A backlog does not shorten a review."""
    match question:
        case Rank(view, level, think_ms, skill):
            budget = budget_of(think_ms, lambda: allowed_ms() if is_open() else 0)
            return rank(view, level, skill, budget, Random())
        case Appraise(turns, think_ms):
            plans: Answer = []
            for view, moves in turns:
                budget = budget_of(think_ms, lambda: inf if is_open() else 0)
                best, cost = bots_for(view).appraise(view, moves, budget, Random())
                plans += [best, Plan(moves, best.expected_lead - cost)]
            return plans
