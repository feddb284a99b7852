"""HARD's search, a racing algorithm.

All moves are played out on the same samples of the hidden cards, and those that are clearly
behind are eliminated.
"""

from random import Random

import numpy as np
from numpy.typing import NDArray

from meeplehall_workers.bots.parade.evaluation.policy import Workspace, evaluate_moves
from meeplehall_workers.bots.parade.evaluation.utility import WIN, utility_of
from meeplehall_workers.bots.parade.evaluation.weights import hard_network_for, network_for
from meeplehall_workers.bots.parade.rules.dealing import new_rng_state
from meeplehall_workers.bots.parade.rules.moves import move_count
from meeplehall_workers.bots.parade.rules.table import Table
from meeplehall_workers.bots.parade.search.playouts import LEAD, UTILITY, play_samples
from meeplehall_workers.bots.protocol import Budget
from meeplehall_workers.bots.records import blank

MIN_SAMPLES = 24
"""Until there are so many, no move drops out, and the network stands in for the missing ones."""
ENOUGH_SAMPLES = 128
"""So many tell a move's lead to about a point."""
SAMPLES_A_BATCH = 64
"""At most: a batch of long playouts holds fewer."""

TOLERANCE = 0.1
"""A difference in utility that is not worth more search."""
REVIEW_ERROR = 0.5
"""The standard error in utility at which a move under review is measured well enough."""


def evaluated_leads(table: Table) -> list[float]:
    """The network's lead for each move."""
    workspace = blank(Workspace)
    evaluate_moves(table, network_for(table.seats), workspace)
    leads: list[float] = workspace.leads[: move_count(table)].tolist()
    return leads


def search(
    table: Table, budget: Budget, rng: Random, reviewed: int | None = None
) -> tuple[int, list[float]]:
    """The best move, and each move's lead. A `reviewed` move stays in even when it has lost."""
    network, mine = network_for(table.seats), hard_network_for(table.seats)
    workspace, rng_state = blank(Workspace), new_rng_state(rng)
    race = Race(evaluated_leads(table))
    for spent in budget.batches():
        outcomes = np.empty((SAMPLES_A_BATCH, len(race.candidates), 2))
        samples = play_samples(
            table, race.candidates, mine, network, workspace, rng_state, outcomes
        )
        race.record(outcomes[:samples])
        if race.samples >= MIN_SAMPLES:
            # As time runs out, less proof will do: what is left goes to the closest rivals.
            race.eliminate(standard_errors=3 - 1.5 * spent, spared=reviewed)
        if len(race.candidates) == 1 and race.samples >= ENOUGH_SAMPLES:
            break
    return race.leader, race.estimates[:, LEAD].tolist()


class Race:
    """The statistics of a search. Moves are compared sample by sample, which lowers variance."""

    def __init__(self, leads: list[float]) -> None:
        self.candidates = np.arange(len(leads))
        self.samples = 0
        self._priors = np.array([(lead, utility_of(lead, WIN)) for lead in leads])
        self._means = np.zeros_like(self._priors)
        self._squared_gaps = np.zeros((len(leads), len(leads)))

    @property
    def estimates(self) -> NDArray[np.float64]:
        """LEAD and UTILITY, by move."""
        trust = min(1, self.samples / MIN_SAMPLES)
        blend: NDArray[np.float64] = trust * self._means + (1 - trust) * self._priors
        return blend

    @property
    def leader(self) -> int:
        return int(self.candidates[self.estimates[self.candidates, UTILITY].argmax()])

    def record(self, outcomes: NDArray[np.float64]) -> None:
        """Takes in a batch, indexed by sample and by place in `candidates`."""
        self.samples += len(outcomes)
        changes = (outcomes - self._means[self.candidates]).sum(axis=0) / self.samples
        # A move that has dropped out keeps its distance from the leader.
        shifts = np.tile(changes[self.candidates == self.leader], (len(self._means), 1))
        shifts[self.candidates] = changes
        self._means += shifts
        gaps = outcomes[:, :, None, UTILITY] - outcomes[:, None, :, UTILITY]
        self._squared_gaps[np.ix_(self.candidates, self.candidates)] += (gaps**2).sum(axis=0)

    def eliminate(self, standard_errors: float, spared: int | None) -> None:
        """Drops the moves that cannot be more than `TOLERANCE` better than the leader."""
        leader, candidates = self.leader, self.candidates
        behind = self._means[leader, UTILITY] - self._means[candidates, UTILITY]
        error = np.sqrt(self._squared_gaps[leader, candidates]) / self.samples
        may_be_better = standard_errors * error - behind > TOLERANCE
        is_spared = (candidates == spared) & (error > REVIEW_ERROR)
        self.candidates = candidates[(candidates == leader) | may_be_better | is_spared]
