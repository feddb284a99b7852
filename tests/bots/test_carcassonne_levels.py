"""What the Carcassonne bots answer."""

import math
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from meeplehall.games.carcassonne import (
    RULES,
    Board,
    Figure,
    PlacedTile,
    PlaceMeeple,
    PlaceTile,
    SkipMeeple,
    Spot,
    State,
    Variant,
)
from meeplehall.games.plans import BotLevel
from meeplehall.games.protocol import Phase
from meeplehall_workers.bots.carcassonne import BOTS
from meeplehall_workers.bots.protocol import Budget
from tests.bots.carcassonne_games import (
    EVERYTHING,
    EXPANDED,
    ODD_EXPANSION_PILES,
    ODD_PILES,
    VARIANTS,
    WHOLE_BOX,
    after,
    deal,
    name_of,
    seats_for,
    states_of,
)
from tests.rules.tables import Carcassonne

BRIEF = Budget(most_batches=40)
STRONG_LEVELS = [BotLevel.MEDIUM, BotLevel.HARD]


def rank(view, level=BotLevel.HARD, budget=BRIEF, seed=0):
    return BOTS.rank(view, level, budget, Random(seed))


def midgame(variant=EVERYTHING, seats=2):
    states = states_of(deal(variant, seats), Random(0).choice)
    return next(s for s in islice(states, 50, None) if s.position.phase is Phase.PLACE_TILE)


def lead_if_it_ended(position, seat):
    scores = list(RULES.score(State(position, ())).scores)
    return scores.pop(seat) - max(scores)


def city_to_close(pile):
    """Seat 0 has drawn an E, which would complete its city of three tiles and a shield."""
    game = Carcassonne(f"F B E {pile}")
    game.play("F", 0, -1, 90, meeple="N")
    game.play("B", 0, 1)
    return game.position


@pytest.mark.parametrize("variant", VARIANTS + EXPANDED, ids=name_of)
def test_the_plain_rules_accept_every_plan(variant):
    rng = Random(name_of(variant))
    states = list(states_of(deal(variant, rng.choice(seats_for(variant))), rng.choice))[:-1]
    for state in [states[0], *rng.sample(states, 5), states[-1]]:
        plans = rank(state.position, rng.choice(list(BotLevel)))
        for plan in plans:
            after(state.position, plan.moves)
        assert len({plan.moves for plan in plans}) == len(plans)


@pytest.mark.parametrize("level", BotLevel)
def test_after_the_choice_the_best_plans_come_first(level):
    leads = [plan.expected_lead for plan in rank(midgame(seats=4).position, level)]
    ordered = leads if level in STRONG_LEVELS else leads[1:]
    assert ordered == sorted(ordered, reverse=True)


@pytest.mark.parametrize("level", BotLevel)
def test_the_order_of_the_pile_does_not_change_a_seeded_choice(level):
    state = midgame()
    restacked = replace(state, pile=state.pile[::-1])
    seat = state.position.mover
    assert rank(RULES.view(state, seat), level) == rank(RULES.view(restacked, seat), level)


@pytest.mark.sampled(3)
@pytest.mark.parametrize("pile", ODD_PILES)
def test_hard_copes_with_a_preset_pile(pile):
    variant = EVERYTHING if "any" in pile else Variant(True, False, True)
    play_out(deal(variant, 5, tiles=ODD_PILES[pile]))


@pytest.mark.slow
@pytest.mark.parametrize("pile", ODD_EXPANSION_PILES)
def test_hard_copes_with_a_preset_pile_of_the_expansions(pile):
    play_out(deal(replace(WHOLE_BOX, river=False), 6, tiles=ODD_EXPANSION_PILES[pile]))


def play_out(state):
    while (view := state.position).phase:
        plans = rank(view, BotLevel.HARD if view.tiles_left % 8 == 0 else BotLevel.MEDIUM)
        assert all(math.isfinite(plan.expected_lead) for plan in plans)
        for move in plans[0].moves:
            state = RULES.play(state, view.mover, move).state


def test_a_board_larger_than_any_game_is_refused():
    line = Board(tuple(PlacedTile("U", 0, y, 0) for y in range(126)))
    with pytest.raises(ValueError, match="126 tiles at most"):
        rank(replace(midgame().position, board=line))


def test_points_in_hand_add_to_the_expected_lead():
    view = replace(midgame().position, mover=0, scores=(0, 0))
    level, ahead = rank(view)[0], rank(replace(view, scores=(10_000, 9_000)))[0]
    assert ahead.moves == level.moves
    assert ahead.expected_lead == pytest.approx(level.expected_lead + 1000, abs=0.01)


@pytest.mark.parametrize("level", STRONG_LEVELS)
def test_a_bot_completes_its_city(level):
    assert rank(city_to_close("U V U V"), level)[0].moves[0] == PlaceTile(0, -2, 180)


@pytest.mark.parametrize("level", STRONG_LEVELS)
def test_a_bot_puts_its_abbot_on_a_garden(level):
    game = Carcassonne("Ug" + " U" * 60, abbots=True)
    game.lay("Ug", 1, 0, 90)
    assert rank(game.position, level)[0].moves == (PlaceMeeple(Spot.C, Figure.ABBOT),)


@pytest.mark.parametrize("budget", [Budget(deadline=0), Budget(most_batches=0)])
def test_with_a_spent_budget_hard_plays_as_medium_does(budget):
    view = midgame().position
    assert rank(view, budget=budget)[0].expected_lead == (
        rank(view, BotLevel.MEDIUM)[0].expected_lead
    )


@pytest.mark.parametrize("variant", [EVERYTHING, WHOLE_BOX], ids=name_of)
def test_on_the_last_turn_the_expected_leads_are_exact(variant):
    states = states_of(deal(variant, 3), Random(3).choice)
    view = [state.position for state in states if state.position.drawn][-1]
    for plan in rank(view, budget=Budget())[::5]:
        assert plan.expected_lead == lead_if_it_ended(after(view, plan.moves), view.mover)


@pytest.mark.parametrize("variant", [EVERYTHING, WHOLE_BOX], ids=name_of)
def test_greedy_takes_the_best_lead_if_the_game_ended_now(variant):
    view = midgame(variant, seats=3).position
    leads = {p.moves: lead_if_it_ended(after(view, p.moves), view.mover) for p in rank(view)}
    assert leads[BOTS.greedy(view, Random(0))] == max(leads.values())


def test_each_level_outscores_the_one_below():
    def margin(upper, lower, seed):
        state, rng = deal(Variant(farmers=True), 2, seed), Random(seed)
        while (view := state.position).phase:
            for move in BOTS.rank(view, (upper, lower)[view.mover], BRIEF, rng)[0].moves:
                state = RULES.play(state, view.mover, move).state
        return lead_if_it_ended(view, 0)

    assert sum(margin(BotLevel.EASY, BotLevel.RANDOM, seed) for seed in range(2)) > 20
    assert sum(margin(BotLevel.MEDIUM, BotLevel.EASY, seed) for seed in range(2)) > 60


def test_the_best_turn_costs_nothing_and_a_blunder_costs_points():
    view = city_to_close("U")
    best = rank(view)[0]
    assert BOTS.appraise(view, best.moves, BRIEF, Random(0))[1] == 0
    better, cost = BOTS.appraise(view, (PlaceTile(0, 2, 180), SkipMeeple()), BRIEF, Random(0))
    assert better.moves == best.moves
    assert 3 < cost < 8


def test_a_turn_is_appraised_alike_under_any_of_its_names():
    view = Carcassonne("U V E B").position
    usual = (PlaceTile(1, 0, 90), PlaceMeeple(Spot.E))
    alias = (PlaceTile(1, 0, 270), PlaceMeeple(Spot.W))
    assert BOTS.appraise(view, alias, BRIEF, Random(0)) == BOTS.appraise(
        view, usual, BRIEF, Random(0)
    )


def test_an_illegal_turn_is_not_appraised():
    with pytest.raises(ValueError, match="not a way to play"):
        BOTS.appraise(Carcassonne("U V").position, (PlaceTile(5, 5, 0),), BRIEF, Random(0))
