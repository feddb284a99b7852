"""Skills 1 to 10: what they overlook, and how they relate to the levels."""

from itertools import islice, pairwise
from random import Random

import pytest
from msgspec.structs import replace

from meeplehall.games import carcassonne, parade
from meeplehall.games.catalog import rules_for
from meeplehall.games.chance import Chance
from meeplehall.games.plans import SKILLS, BotLevel, level_near
from meeplehall_workers.arena.entrants import parse_entrant
from meeplehall_workers.arena.match import Match, play_deal
from meeplehall_workers.bots.carcassonne import skills as carcassonne_skills
from meeplehall_workers.bots.parade import skills as parade_skills
from meeplehall_workers.bots.protocol import Budget
from meeplehall_workers.bots.ranking import rank
from tests.bots.carcassonne_games import WHOLE_BOX
from tests.bots.test_parade_levels import cards, position

GAMES = {
    "parade": parade.Options(),
    "carcassonne": carcassonne.Options(carcassonne.Variant(farmers=True)),
    "expansions": carcassonne.Options(WHOLE_BOX),
}


def at_skill(view, skill, seed=0):
    return rank(view, level_near(skill), skill, Budget(most_batches=2), Random(seed))


def views(options):
    """Of every step of a game for three, in which the low skills take turns."""
    rules, rng = rules_for(options), Random(0)
    state = rules.start(options, 3, 0, Chance(b"skills", "")).state
    while turn := rules.turn(state):
        yield (view := rules.view(state, turn.seats[0]))
        move = at_skill(view, rng.randint(1, 8))[0].moves[0]
        state = rules.play(state, turn.seats[0], move).state


@pytest.mark.parametrize("options", GAMES.values(), ids=GAMES)
def test_a_low_skill_ranks_the_same_plans_as_medium_and_only_chooses_otherwise(options):
    differences = 0
    for view in islice(views(options), 0, None, 3):
        choice, *rest = at_skill(view, 1)
        medium = rank(view, BotLevel.MEDIUM, None, Budget(), Random(0))
        assert rest == [plan for plan in medium if plan != choice]
        assert len(rest) == len(medium) - 1
        differences += choice != medium[0]
    assert differences > 2


@pytest.mark.parametrize("game", ["parade", "carcassonne"])
@pytest.mark.parametrize(("skill", "level"), [(9, BotLevel.MEDIUM), (10, BotLevel.HARD)])
def test_the_top_skills_play_as_the_top_levels(game, skill, level):
    for view in islice(views(GAMES[game]), 0, 20, 4):
        assert at_skill(view, skill) == rank(view, level, None, Budget(most_batches=2), Random(0))


@pytest.mark.parametrize("lapses", [parade_skills.LAPSES, carcassonne_skills.LAPSES])
def test_each_skill_overlooks_less_than_the_one_below(lapses):
    for low, high in pairwise(lapses[skill] for skill in SKILLS[:8]):
        assert low != high
        assert (low.haste, low.oversight) == tuple(map(max, low, high))


@pytest.mark.parametrize(("game", "deals"), [("parade", 20), ("carcassonne", 2)])
def test_a_higher_skill_scores_better(game, deals):
    match = Match(GAMES[game], (parse_entrant("skill7"), parse_entrant("Skill2")), seed=0)
    margins = [margin for deal in range(deals) for margin in play_deal(match, deal)[0].margins]
    assert sum(margins) / len(margins) > 10


def test_in_parade_a_mistake_is_the_rarer_the_more_cards_it_must_overlook():
    """The blue 0 takes both blue cards, the blue 1 takes one, and the red ones take nothing."""
    hand = cards("blue 0, blue 1, red 10, red 9, red 8")
    view = position(hand, cards("blue 9, green 7, blue 8"), (), ())
    choices = [at_skill(view, 3, seed)[0].moves[0].card for seed in range(600)]
    assert 0 < choices.count(hand[0]) < choices.count(hand[1]) < choices.count(hand[4])


def test_in_parade_the_lowest_skill_has_no_luck_but_what_it_overlooks():
    """No card takes anything, so there is nothing to overlook."""
    hand = cards("red 7, blue 4, red 10, red 9, red 8")
    view = position(hand, cards("blue 9, green 7, blue 8"), (), ())
    assert {at_skill(view, 1, seed)[0].moves[0].card for seed in range(50)} == {hand[1]}


def test_in_carcassonne_a_mistake_is_the_best_turn_on_its_square_by_one_measure():
    def leads_on_square(plans, square):
        return {
            plan.moves: plan.expected_lead
            for plan in plans
            if (plan.moves[0].x, plan.moves[0].y) == square
        }

    for seed, view in enumerate(islice(views(GAMES["carcassonne"]), 60)):
        if not isinstance((choice := at_skill(view, 4, seed)[0]).moves[0], carcassonne.PlaceTile):
            continue
        square = choice.moves[0].x, choice.moves[0].y
        measures = (
            leads_on_square(at_skill(each, 9), square)
            for each in (view, replace(view, tiles_left=0))
        )
        assert any(leads[choice.moves] == max(leads.values()) for leads in measures)
