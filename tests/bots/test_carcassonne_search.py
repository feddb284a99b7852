"""HARD's rollouts, the policy that guides them, and the last tiles."""

import math
from collections import Counter
from itertools import permutations
from random import Random
from statistics import fmean

import numpy as np
import pytest
from msgspec.structs import replace

from meeplehall.games.carcassonne import RULES, Spot, State, Variant
from meeplehall.games.carcassonne.imagined import LaidTile, StandingFigure, imagined_view
from meeplehall.games.carcassonne.pile import stacks
from meeplehall.games.plans import BotLevel
from meeplehall_workers.bots.carcassonne import BOTS
from meeplehall_workers.bots.carcassonne.evaluation.choices import Choices
from meeplehall_workers.bots.carcassonne.evaluation.weights import read_weights, weights_file
from meeplehall_workers.bots.carcassonne.rules.game import BOX
from meeplehall_workers.bots.carcassonne.rules.pile import unseen_tiles
from meeplehall_workers.bots.carcassonne.search.rollouts import Rollouts
from meeplehall_workers.bots.protocol import Budget
from tests.bots.carcassonne_games import EVERYTHING, WHOLE_BOX, deal, name_of

FARMERS = Variant(farmers=True)


def rank(view, level=BotLevel.HARD, most_batches=None):
    return BOTS.rank(view, level, Budget(most_batches=most_batches), Random(0))


def played(state, moves):
    for move in moves:
        state = RULES.play(state, state.position.mover, move).state
    return state


def weights_for(variant):
    return read_weights(weights_file(variant == WHOLE_BOX), variant == WHOLE_BOX)


def mediums_turn(choices):
    """Near ties count as ties, or each build's rounding would lead to a game of its own."""
    return Random(0).choice(np.flatnonzero(choices.leads > choices.leads.max() - 0.001).tolist())


def turns_by_medium(state):
    """The state before each turn."""
    weights = weights_for(state.position.variant)
    while state.position.phase:
        yield state
        choices = Choices(state.position, weights)
        state = played(state, choices.moves[mediums_turn(choices)])


def with_tiles_left(count, variant=FARMERS, seed=0):
    return next(s for s in turns_by_medium(deal(variant, 2, seed)) if len(s.pile) == count)


def brought_ending(drawn, last):
    """The first tile with the mover's knight on it. Only these two others are not discarded."""
    discarded = Counter(stacks(FARMERS)[-1]) - Counter([drawn, last])
    board = [LaidTile("D", 0, 0, 0, StandingFigure(0, Spot.N))]
    return State(imagined_view(FARMERS, board, (0, 0), 0, drawn, [*discarded.elements()]), (last,))


def lead_by_best_play(state, seat):
    """By the plain rules, in a game of two whose pile is known."""
    view = state.position
    if not view.phase:
        return RULES.lead(RULES.score(state).scores, seat)
    leads = [lead_by_best_play(played(state, [move]), seat) for move in RULES.legal_moves(view)]
    return max(leads) if view.mover == seat else min(leads)


def leads_by_order(view, moves):
    """For each order of the last two tiles. The rival's leads are exact, with one tile to come."""
    piles = permutations(BOX[tile] for tile in unseen_tiles(view))
    replies = [played(State(view, pile), moves).position for pile in piles]
    return [-max(plan.expected_lead for plan in rank(reply)) for reply in replies]


@pytest.mark.slow
@pytest.mark.parametrize("variant", [FARMERS, EVERYTHING, WHOLE_BOX], ids=name_of)
def test_with_one_tile_to_come_the_leads_are_those_of_best_play(variant):
    state = with_tiles_left(1, variant)
    plans = rank(state.position)
    for plan in (plans[0], plans[-1]):
        lead = lead_by_best_play(played(state, plan.moves), state.position.mover)
        assert plan.expected_lead == lead


def test_a_last_tile_that_fits_nowhere_ends_the_game():
    state = brought_ending("E", last="C")
    endings = {plan: played(state, plan.moves) for plan in rank(state.position)}
    assert {ending.position.discarded[-1] == "C" for ending in endings.values()} == {False, True}
    for plan, ending in endings.items():
        assert plan.expected_lead == lead_by_best_play(ending, 0)


def test_a_forced_turn_is_played_out_too():
    state = brought_ending("C", last="E")
    [plan] = rank(state.position)
    assert plan.expected_lead == lead_by_best_play(played(state, plan.moves), 0)


def test_turns_that_end_equally_well_have_the_very_same_lead():
    """Or a review would charge one of them a rounding error, and call the other better."""
    leads = {plan.expected_lead for plan in rank(with_tiles_left(3, seed=1).position)}
    assert len(leads) == len({round(lead, 6) for lead in leads})


def test_hard_gives_up_points_for_a_chance_to_win():
    view = replace(with_tiles_left(2, seed=6).position, scores=(53, 70))
    choice, most_points, *_ = rank(view)
    assert sorted(leads_by_order(view, choice.moves)) == [-4, 1]
    assert sorted(leads_by_order(view, most_points.moves)) == [-1, 0]
    assert (choice.expected_lead, most_points.expected_lead) == (-1.5, -0.5)
    assert BOTS.appraise(view, most_points.moves, Budget(), Random(0)) == (most_points, 0)


@pytest.mark.parametrize("most_batches", [0, 1, 7, 30])
def test_an_ending_that_is_cut_short_still_ranks_every_turn(most_batches):
    view = with_tiles_left(3).position
    plans, evaluated = rank(view, most_batches=most_batches), rank(view, BotLevel.MEDIUM)
    assert Counter(plan.moves for plan in plans) == Counter(plan.moves for plan in evaluated)
    assert plans[0].expected_lead == pytest.approx(evaluated[0].expected_lead, abs=5)


def test_in_an_ending_the_worst_turn_costs_what_it_trails_the_choice_by():
    view = with_tiles_left(2).position
    best, *_, worst = rank(view)
    assert BOTS.appraise(view, best.moves, Budget(), Random(0)) == (best, 0)
    cost = BOTS.appraise(view, worst.moves, Budget(), Random(0))[1]
    assert cost == best.expected_lead - worst.expected_lead > 0


@pytest.mark.parametrize("variant", [FARMERS, EVERYTHING, WHOLE_BOX], ids=name_of)
def test_a_turn_in_a_rollout_is_nearly_as_good_as_mediums(variant):
    weights, losses = weights_for(variant), []
    for state in [*turns_by_medium(deal(variant, 2))][:-1]:
        choices = Choices(state.position, weights)
        turn = mediums_turn(choices)
        reply = played(state, choices.moves[turn]).position
        if reply.tiles_left == len(state.pile) - 1 and reply.mover != state.position.mover:
            tile = next(t for t in unseen_tiles(state.position) if BOX[t] == reply.drawn)
            draws = np.array([tile], np.uint8)
            lead = Rollouts(choices.game, weights).lead_after(choices.turns[turn], draws)
            losses.append(Choices(reply, weights).leads.max() + lead)
    assert min(losses) > -0.01
    assert fmean(losses) < 0.5


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_hard_plays_out_the_last_tiles_at_a_table_of_any_size(seats):
    state = next(s for s in turns_by_medium(deal(WHOLE_BOX, seats)) if len(s.pile) <= 6)
    while state.position.phase:
        plans = rank(state.position, most_batches=100)
        assert all(math.isfinite(plan.expected_lead) for plan in plans)
        state = played(state, plans[0].moves)
