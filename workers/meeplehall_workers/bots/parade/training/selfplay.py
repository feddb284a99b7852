"""Games of the network against itself, turned into training examples."""

from typing import Annotated, TypeAlias

import numpy as np
from numpy.typing import NDArray

from meeplehall_workers.bots.compiling import kernel
from meeplehall_workers.bots.parade.evaluation.network import Network
from meeplehall_workers.bots.parade.evaluation.policy import Workspace, evaluate_moves
from meeplehall_workers.bots.parade.evaluation.terms import Terms
from meeplehall_workers.bots.parade.evaluation.utility import LEAD_SCALE, utility_of
from meeplehall_workers.bots.parade.rules.dealing import RngState, deal_game, random_below
from meeplehall_workers.bots.parade.rules.moves import move_count, play, result
from meeplehall_workers.bots.parade.rules.table import CARDS, Table
from meeplehall_workers.bots.records import Array, Real

TRACE_DECAY = 0.7
"""The lambda of TD(lambda): at 0 a target is the next estimate, at 1 the end of the game."""
EXPLORE_ONE_IN = 40
"""Some moves are made at random, or the network would never learn what a bad move costs."""
RANDOM_START_ONE_IN = 5
"""Some games open at random, for the positions that weak players reach."""

Examples: TypeAlias = Array
"""Of `Example` records."""


class Example:
    terms: Annotated[Terms, Terms]
    """After the move that was made."""
    target: Real
    """The lead that the network should have given for them."""
    seat: Annotated[int, "i4"]
    estimate: Real
    """The lead that it gave."""
    best_estimate: Real
    """The lead that it gave for its best move."""


@kernel
def fill_examples(
    examples: Examples,
    seat_counts: NDArray[np.int64],
    network: Network,
    workspace: Workspace,
    rng_state: RngState,
    win: float,
) -> int:
    """Plays games while `examples` has room for another, and returns how many it filled.

    The targets count a win as `win` points of lead.
    """
    table, filled = workspace.playout, 0
    while filled + CARDS <= len(examples):
        deal_game(table, seat_counts[random_below(rng_state, len(seat_counts))], rng_state)
        if random_below(rng_state, RANDOM_START_ONE_IN) == 0:
            _open_at_random(table, rng_state)
        first = filled
        while move_count(table):
            best = evaluate_moves(table, network, workspace)
            move = (
                best
                if random_below(rng_state, EXPLORE_ONE_IN)
                else random_below(rng_state, move_count(table))
            )
            example = examples[filled]
            example.terms, example.seat = workspace.terms[move], table.mover
            example.estimate, example.best_estimate = workspace.leads[move], workspace.leads[best]
            filled += 1
            play(table, move)
        _set_targets(examples[first:filled], table, win)
    return filled


@kernel
def _open_at_random(table: Table, rng_state: RngState) -> None:
    """Plays a random number of random cards."""
    for _ in range(random_below(rng_state, table.deck_size)):
        if table.plays_left != 0:
            play(table, random_below(rng_state, move_count(table)))


@kernel
def _set_targets(game: Examples, end: Table, win: float) -> None:
    """Carries each seat's utility back through its moves, as if it had always made its best.

    An error in utility becomes one in lead by the steepest slope of `utility_of`, so that no
    target overshoots. With `win` at 0, utility is the lead itself.
    """
    slope = 1 + win / (2 * LEAD_SCALE)
    for seat in range(end.seats):
        lead, share = result(end, seat)
        utility = lead + win * share
        for index in range(len(game) - 1, -1, -1):
            example = game[index]
            if example.seat == seat:
                error = utility - utility_of(example.estimate, win)
                example.target = example.estimate + error / slope
                utility = utility_of(example.best_estimate, win) + TRACE_DECAY * error
