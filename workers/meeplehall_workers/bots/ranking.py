"""Ranking a turn by level or by skill, whatever the game."""

from random import Random

from meeplehall.games.catalog import Move, View
from meeplehall.games.plans import BotLevel, Plan
from meeplehall_workers.bots.catalog import bots_for
from meeplehall_workers.bots.protocol import Budget

_AS_LEVEL = {9: BotLevel.MEDIUM, 10: BotLevel.HARD}


def rank(
    view: View, level: BotLevel, skill: int | None, budget: Budget, rng: Random
) -> list[Plan[Move]]:
    """Every way to play the rest of the turn, with the choice first. A skill goes before the level.

    The leads are the evaluation's, so they show what a low skill's choice gives away.
    """
    bots = bots_for(view)
    if skill is not None:
        level = _AS_LEVEL.get(skill, BotLevel.MEDIUM)
    plans = bots.rank(view, level, budget, rng)
    if skill is None or skill in _AS_LEVEL or bots.overlooking is None:
        return plans
    choice = bots.overlooking(view, skill, plans, rng)
    return [choice, *(plan for plan in plans if plan is not choice)]
