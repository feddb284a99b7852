"""How each level chooses among the ways to play a turn."""

from functools import cache
from random import Random

import numpy as np
from msgspec.structs import replace

from meeplehall.games.carcassonne import Move, Position, Variant
from meeplehall.games.carcassonne.expansions import in_force
from meeplehall.games.carcassonne.tiles import FIRST_TILE
from meeplehall.games.plans import BotLevel, Plan
from meeplehall.games.protocol import Phase
from meeplehall_workers.bots.carcassonne.evaluation.choices import Choices
from meeplehall_workers.bots.carcassonne.evaluation.weights import read_weights, weights_file
from meeplehall_workers.bots.carcassonne.rules.loading import opening
from meeplehall_workers.bots.carcassonne.search.rounds import search
from meeplehall_workers.bots.protocol import Budget
from meeplehall_workers.bots.records import Array

EASY_NOISE = 1.0
"""EASY counts only the points on the table, and miscounts them by about this much."""


def rank(view: Position, level: BotLevel, budget: Budget, rng: Random) -> list[Plan[Move]]:
    choices = Choices(view, _weights(view.variant))
    moves, leads = choices.moves, choices.leads  # Built first, so that the budget covers it.
    match level:
        case BotLevel.RANDOM:
            chosen = rng.randrange(len(moves))
        case BotLevel.EASY:
            noise = [rng.gauss(0, EASY_NOISE) for _ in moves]
            chosen = _best(_if_it_ended_now(view).leads + noise, rng)
        case BotLevel.MEDIUM:
            chosen = _best(leads, rng)
        case BotLevel.HARD:
            leads, merits = search(choices, _weights(view.variant), budget, rng.getrandbits(64))
            chosen = _best(merits, rng)
    plans = [Plan(*pair) for pair in zip(moves, leads.tolist(), strict=True)]
    first = plans.pop(chosen)
    return [first, *sorted(plans, key=lambda plan: -plan.expected_lead)]


def appraise(
    view: Position, moves: tuple[Move, ...], budget: Budget, rng: Random
) -> tuple[Plan[Move], float]:
    choices = Choices(view, _weights(view.variant))
    played = choices.index_of(moves)
    leads, merits = search(choices, _weights(view.variant), budget, rng.getrandbits(64), played)
    cost = max(0.0, float(leads[merits.argmax()] - leads[played]))
    best = int(merits.argmax()) if cost else played
    return Plan(choices.moves[best], float(leads[best])), cost


def greedy(view: Position, rng: Random) -> tuple[Move, ...]:
    choices = _if_it_ended_now(view)
    return choices.moves[_best(choices.leads, rng)]


def warm_up() -> None:
    view = replace(opening(Variant(), 2), phase=Phase.PLACE_TILE, drawn=FIRST_TILE, tiles_left=9)
    rank(view, BotLevel.HARD, Budget(most_batches=1), Random(0))


def _weights(variant: Variant) -> Array:
    return _weights_read_once(bool(in_force(variant)))


@cache
def _weights_read_once(has_expansions: bool) -> Array:
    return read_weights(weights_file(has_expansions), has_expansions)


def _if_it_ended_now(view: Position) -> Choices:
    return Choices(replace(view, tiles_left=0), _weights(view.variant))


def _best(leads: Array, rng: Random) -> int:
    return rng.choice([int(turn) for turn in np.flatnonzero(leads == leads.max())])
