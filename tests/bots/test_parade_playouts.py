"""What a playout of HARD's search tells about a move."""

from random import Random

import numpy as np
import pytest

from meeplehall.games.parade import RULES
from meeplehall_workers.bots.parade.evaluation.network import POINTS, Network
from meeplehall_workers.bots.parade.evaluation.policy import Workspace
from meeplehall_workers.bots.parade.evaluation.terms import TableTerm
from meeplehall_workers.bots.parade.evaluation.utility import WIN, utility_of
from meeplehall_workers.bots.parade.rules.dealing import deal_game, new_rng_state
from meeplehall_workers.bots.parade.rules.moves import move_count, play
from meeplehall_workers.bots.parade.rules.table import NOT_YET, Table
from meeplehall_workers.bots.parade.search.playouts import LEAD, UTILITY, play_samples
from meeplehall_workers.bots.records import Array, blank

MY_ESTIMATE, MEDIUMS_ESTIMATE = 2.5, -1.25


def always_expecting(lead: float) -> Network:
    network = blank(Network)
    network.table_out[TableTerm.ALWAYS] = lead / POINTS
    return network


def opening(seats: int) -> Table:
    table = blank(Table)
    deal_game(table, seats, new_rng_state(Random(0)))
    return table


def outcomes_of(table: Table) -> Array:
    moves = np.arange(move_count(table))
    room = np.empty((3, len(moves), 2))
    mine, mediums = always_expecting(MY_ESTIMATE), always_expecting(MEDIUMS_ESTIMATE)
    rng_state = new_rng_state(Random(0))
    return room[: play_samples(table, moves, mine, mediums, blank(Workspace), rng_state, room)]


@pytest.mark.parametrize("seats", RULES.seats)
def test_early_on_utility_is_by_my_network_and_the_lead_by_mediums(seats: int) -> None:
    outcomes = outcomes_of(opening(seats))
    assert np.median(outcomes[..., UTILITY]) == pytest.approx(utility_of(MY_ESTIMATE, WIN))
    assert np.median(outcomes[..., LEAD]) == pytest.approx(MEDIUMS_ESTIMATE)


@pytest.mark.parametrize("seats", RULES.seats)
def test_in_the_last_round_only_the_final_scores_count(seats: int) -> None:
    table = opening(seats)
    while table.plays_left == NOT_YET:
        play(table, 0)
    for lead, utility in outcomes_of(table).reshape(-1, 2):
        assert lead == round(lead)
        if lead != 0:
            assert utility == lead + (WIN if lead > 0 else 0)
