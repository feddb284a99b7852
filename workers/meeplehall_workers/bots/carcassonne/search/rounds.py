"""HARD's search: rollouts correct what the evaluation thinks of the most promising turns.

It goes in rounds. A round plays a few contenders on through the same imagined draws, so that the
effect of those draws is common to them all and can be subtracted (common random numbers).
"""

from collections.abc import Iterator

import numpy as np

from meeplehall_workers.bots.carcassonne.evaluation.choices import Choices
from meeplehall_workers.bots.carcassonne.rules.pile import spread_draws, unseen_tiles
from meeplehall_workers.bots.carcassonne.search.endgame import ENDGAME_TILES, search_endgame
from meeplehall_workers.bots.carcassonne.search.rollouts import Rollouts
from meeplehall_workers.bots.protocol import Budget
from meeplehall_workers.bots.records import Array

PRIOR_ERROR = 2.5
"""How many points a turn may be better than the evaluation says, before any rollout."""
PRIOR_ROLLOUTS = 8
"""The evaluation counts for as much as this many rollouts."""
FORESIGHT = 1.15
"""What short rollouts find tends to grow by this much in longer ones."""
FIRST_WIDTH, LAST_WIDTH = 7, 3
"""The contenders in the first round, and in the last."""
DEPTHS = {0: 4, 8: 6, 64: 8, 240: 10}
"""From which round on a rollout is how many draws long. Longer ones see more, but vary more."""


class Estimates:
    """What the rollouts so far say of each turn."""

    def __init__(self, evaluated: Array) -> None:
        self._evaluated = evaluated
        self._residuals = np.zeros_like(evaluated)
        self._samples = np.full_like(evaluated, PRIOR_ROLLOUTS)
        self._round_effects = 0.0
        self.rounds = 0

    @property
    def leads(self) -> Array:
        """What the rollouts find for all turns alike is credited to the unsearched ones too."""
        common = self._round_effects / (PRIOR_ROLLOUTS + self.rounds)
        leads: Array = self._evaluated + FORESIGHT * self._residuals / self._samples + common
        return leads

    def contenders(self, most: int) -> list[int]:
        """The leader, and the turns that are likeliest to be better still."""
        leads, errors = self.leads, PRIOR_ERROR * np.sqrt(PRIOR_ROLLOUTS / self._samples)
        leader = int(leads.argmax())
        upper_bounds = leads + errors
        upper_bounds[leader] = np.inf
        candidates = np.argsort(-upper_bounds, kind="stable")[:most]
        return [
            int(turn) for turn in candidates if upper_bounds[turn] > leads[leader] - errors[leader]
        ]

    def add_round(self, turns: list[int], leads: list[float]) -> None:
        residuals = leads - self._evaluated[turns]
        round_effect = (residuals - self._residuals[turns] / self._samples[turns]).mean()
        self._residuals[turns] += residuals - round_effect
        self._samples[turns] += 1
        self._round_effects += round_effect
        self.rounds += 1


def search(
    choices: Choices, weights: Array, budget: Budget, seed: int, pinned: int | None = None
) -> tuple[Array, Array]:
    """The lead to expect after each turn, and its merit, by which to choose.

    The two differ only in the endgame. A pinned turn is searched however poor it seems.
    """
    rollouts, tiles = Rollouts(choices.game, weights), unseen_tiles(choices.view)
    if len(tiles) <= ENDGAME_TILES:
        return search_endgame(choices, rollouts, tiles, budget, pinned)
    piles = spread_draws(tiles, np.random.default_rng(seed))
    leads = _search_in_rounds(choices, rollouts, piles, budget, pinned)
    return leads, leads


def _search_in_rounds(
    choices: Choices, rollouts: Rollouts, piles: Iterator[Array], budget: Budget, pinned: int | None
) -> Array:
    estimates = Estimates(choices.leads)
    seats, tiles_left = int(choices.game.seats), int(choices.game.tiles_left)
    batches = budget.batches()
    spent = 0.0
    # The last few tiles can fall in only so many ways.
    while estimates.rounds < 32 * tiles_left**2:
        turns = estimates.contenders(round(FIRST_WIDTH + (LAST_WIDTH - FIRST_WIDTH) * spent))
        if pinned is not None and pinned not in turns:
            turns.append(pinned)
        if len(turns) == 1:
            break
        draws = next(piles)[: _depth(estimates.rounds, seats)]
        leads = []
        for turn in turns:
            if (spent := next(batches, 1.0)) == 1:
                return estimates.leads
            leads.append(rollouts.lead_after(choices.turns[turn], draws))
        estimates.add_round(turns, leads)
    return estimates.leads


def _depth(rounds: int, seats: int) -> int:
    """Rounded up, so that every seat has as many turns as the next."""
    depth = max(draws for first, draws in DEPTHS.items() if rounds >= first)
    return depth + -depth % seats
