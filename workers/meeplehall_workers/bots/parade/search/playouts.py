"""Playing a position on, to see how a move turns out."""

import numpy as np
from numpy.typing import NDArray

from meeplehall_workers.bots.compiling import kernel
from meeplehall_workers.bots.parade.evaluation.network import Network, evaluate
from meeplehall_workers.bots.parade.evaluation.policy import Workspace, evaluate_moves
from meeplehall_workers.bots.parade.evaluation.utility import WIN, utility_of
from meeplehall_workers.bots.parade.rules.dealing import (
    RngState,
    deal_game,
    deal_unseen,
    random_below,
)
from meeplehall_workers.bots.parade.rules.moves import move_count, play, result
from meeplehall_workers.bots.parade.rules.table import NOT_YET, Table

HORIZON = 3
"""A playout ends at this turn of my own, unless the last round has begun."""
TRACE_DECAY = 0.7
"""At each of my turns, the rest of the playout has this weight, and the estimate the remainder."""
MOVES_A_BATCH = 250
"""About a millisecond."""

LEAD, UTILITY = 0, 1
"""The two measures of an outcome. Leads are what users are told; HARD maximises utility."""


@kernel
def play_samples(
    table: Table,
    moves: NDArray[np.intp],
    my_network: Network,
    network: Network,
    workspace: Workspace,
    rng_state: RngState,
    outcomes: NDArray[np.float64],
) -> int:
    """One batch: samples the hidden cards, and tries each of `moves` on the same sample.

    The mover plays on by `my_network`, and the other seats by `network`.
    Fills `outcomes[sample, index in moves, LEAD or UTILITY]`, and returns the number of samples.
    """
    samples = effort = 0
    while effort < MOVES_A_BATCH and samples < len(outcomes):
        workspace.sample = table
        deal_unseen(workspace.sample, rng_state)
        for index in range(len(moves)):
            workspace.playout = workspace.sample
            play(workspace.playout, moves[index])
            lead, utility, length = _play_on(table.mover, my_network, network, workspace)
            outcomes[samples, index, LEAD] = lead
            outcomes[samples, index, UTILITY] = utility
            effort += length
        samples += 1
    return samples


@kernel
def _play_on(
    seat: int, my_network: Network, network: Network, workspace: Workspace
) -> tuple[float, float, int]:
    """Plays `workspace.playout` on, each seat on what it could know.

    Returns lead, utility and the moves made. The first two are λ-returns: means of the estimates
    at my turns and of the result, which vary far less than the result alone.
    """
    table = workspace.playout
    lead = utility = 0.0
    weight_left, length = 1.0, 0
    while move_count(table):
        is_mine = table.mover == seat
        best = evaluate_moves(table, my_network if is_mine else network, workspace)
        length += 1
        if is_mine and table.plays_left == NOT_YET:
            is_horizon = length == HORIZON * table.seats
            weight = weight_left if is_horizon else weight_left * (1 - TRACE_DECAY)
            # A network that is trained to win tells utility well, but not points.
            lead += weight * evaluate(network, workspace.terms[best], workspace.layers)
            utility += weight * utility_of(workspace.leads[best], WIN)
            weight_left -= weight
            if is_horizon:
                return lead, utility, length
        play(table, best)
    last_lead, share = result(table, seat)
    return lead + weight_left * last_lead, utility + weight_left * (last_lead + WIN * share), length


@kernel
def play_random_games(table: Table, seats: int, games: int, rng_state: RngState) -> float:
    """Deals, plays and scores whole games, to time the rules. Returns the first seat's wins."""
    wins = 0.0
    for _ in range(games):
        deal_game(table, seats, rng_state)
        while move_count(table):
            play(table, random_below(rng_state, move_count(table)))
        wins += result(table, 0)[1]
    return wins
