"""The last few tiles: each turn is played out through every order in which they can fall."""

from collections import Counter
from itertools import permutations

import numpy as np

from meeplehall_workers.bots.carcassonne.evaluation.choices import Choices
from meeplehall_workers.bots.carcassonne.rules.game import BOX
from meeplehall_workers.bots.carcassonne.search.rollouts import Rollouts
from meeplehall_workers.bots.protocol import Budget
from meeplehall_workers.bots.records import Array

ENDGAME_TILES = 4
POINTS_FOR_A_WIN = 1000
"""So many that the lead only decides between turns that win equally often."""


def search_endgame(
    choices: Choices, rollouts: Rollouts, tiles: list[int], budget: Budget, pinned: int | None
) -> tuple[Array, Array]:
    """Each turn's lead and merit. It takes the pinned turn first, and then the most promising."""
    orders, ways = _orders(tiles, int(choices.game.tiles_left))
    leads, merits = choices.leads.copy(), np.full_like(choices.leads, -np.inf)
    batches = budget.batches()
    for turn in sorted(range(len(leads)), key=lambda turn: (turn != pinned, -leads[turn])):
        endings = [
            rollouts.lead_after(choices.turns[turn], order)
            for order, _ in zip(orders, batches, strict=False)
        ]
        if len(endings) < len(orders):
            break
        leads[turn] = ways @ endings / ways.sum()  # Divided last, so that equal turns tie exactly.
        merits[turn] = leads[turn] + POINTS_FOR_A_WIN * ways @ np.sign(endings)
    searched = np.isfinite(merits)
    if searched.sum() < min(2, len(leads)):
        return choices.leads, choices.leads
    common = (leads - choices.leads)[searched].mean()
    leads[~searched] = np.minimum(leads[~searched] + common, leads[merits.argmax()])
    return leads, merits


def _orders(tiles: list[int], count: int) -> tuple[list[Array], Array]:
    """The orders of so many draws that differ in a kind of tile, and the ways to draw each."""
    by_kinds = [((*(BOX[tile] for tile in order),), order) for order in permutations(tiles, count)]
    examples, ways = dict(by_kinds), Counter(kinds for kinds, _ in by_kinds)
    orders = [np.array(examples[kinds], np.uint8) for kinds in ways]
    return orders, np.array([*ways.values()])
