"""The Parade bots as their callers meet them."""

from collections.abc import Iterator
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from meeplehall.games.chance import Chance
from meeplehall.games.parade import (
    ALL_CARDS,
    RULES,
    Card,
    Cards,
    Color,
    DiscardCards,
    Move,
    Options,
    PlayCard,
    State,
    View,
)
from meeplehall.games.parade.cards import without
from meeplehall.games.plans import BotLevel, Plan
from meeplehall_workers.arena.entrants import parse_entrant
from meeplehall_workers.arena.match import Match, play_deal
from meeplehall_workers.bots.parade import BOTS
from meeplehall_workers.bots.protocol import Budget

THINKERS = [BotLevel.MEDIUM, BotLevel.HARD]


def cards(text: str) -> Cards:
    """From "red 3, blue 0"."""
    names = [name.split() for name in text.split(",") if name]
    return tuple(Card(Color(color.upper()), int(value)) for color, value in names)


def position(hand: Cards, parade: Cards, *piles: Cards, plays_left: int | None = None) -> View:
    """Seat 0 to move. The other hands and the deck are the cards that are left."""
    rest = iter(without(ALL_CARDS, sum(piles, hand + parade)))
    sizes = [5 if plays_left is None or seat < plays_left else 4 for seat in range(1, len(piles))]
    hands = (hand, *(tuple(islice(rest, size)) for size in sizes))
    state = State(tuple(rest), parade, hands, piles, ((),) * len(piles), 0, plays_left)
    return RULES.view(state, 0)


def rank(view: View, level: BotLevel, batches: int = 2) -> list[Plan[Move]]:
    return BOTS.rank(view, level, Budget(most_batches=batches), Random(0))


def turns(seats: int) -> Iterator[tuple[State, int]]:
    """Each turn of a greedy game, whose discards come in any order."""
    rng = Random(seats)
    state = RULES.start(Options(), seats, 1, Chance(b"levels", str(seats))).state
    while turn := RULES.turn(state):
        seat = rng.choice(turn.seats)
        yield state, seat
        [move] = BOTS.greedy(RULES.view(state, seat), rng)
        state = RULES.play(state, seat, move).state


def reshuffled(state: State, viewer: int, rng: Random) -> State:
    """The same game as far as the viewer can tell."""
    others = [seat for seat in range(len(state.hands)) if seat != viewer]
    hidden = [*state.deck, *(c for s in others for c in state.hands[s] + state.discards[s])]
    source = iter(rng.sample(hidden, len(hidden)))

    def dealt_anew(piles: tuple[Cards, ...]) -> tuple[Cards, ...]:
        return tuple(
            pile if seat == viewer else tuple(islice(source, len(pile)))
            for seat, pile in enumerate(piles)
        )

    hands, discards = dealt_anew(state.hands), dealt_anew(state.discards)
    return replace(state, hands=hands, discards=discards, deck=tuple(source))


@pytest.mark.parametrize("level", BotLevel)
@pytest.mark.parametrize("seats", RULES.seats)
def test_every_legal_move_is_ranked_and_accepted(seats: int, level: BotLevel) -> None:
    for state, seat in turns(seats):
        view = RULES.view(state, seat)
        plans = rank(view, level)
        assert sorted(repr(plan.moves) for plan in plans) == sorted(
            repr((move,)) for move in RULES.legal_moves(view)
        )
        leads = [plan.expected_lead for plan in plans]
        assert leads[1:] == sorted(leads[1:], reverse=True)
        assert all(type(lead) is float and abs(lead) < 100 for lead in leads)
        for plan in plans:
            RULES.play(state, seat, *plan.moves)


@pytest.mark.parametrize("level", BotLevel)
@pytest.mark.parametrize("seats", [2, 5])
def test_what_is_hidden_does_not_change_a_choice(seats: int, level: BotLevel) -> None:
    for state, seat in turns(seats):
        twin = reshuffled(state, seat, Random(1))
        assert twin != state
        assert rank(RULES.view(twin, seat), level) == rank(RULES.view(state, seat), level)


ONE_SAFE_CARD = position(
    cards("red 1, blue 1, green 1, grey 1, purple 10"),
    cards("red 10, blue 10, green 10, grey 10, orange 4, purple 5"),
    cards("orange 2"),
    cards("red 2, red 3, red 4, blue 2, blue 3, blue 4, green 2, green 3, grey 2, grey 3"),
    plays_left=1,
)


@pytest.mark.parametrize("level", THINKERS)
def test_the_one_card_that_takes_nothing_is_played(level: BotLevel) -> None:
    assert rank(ONE_SAFE_CARD, level, 50)[0].moves == (PlayCard(Card(Color.PURPLE, 10)),)


@pytest.mark.parametrize("budget", [Budget.of_ms(0), Budget(most_batches=0)])
def test_a_spent_budget_still_gives_mediums_answer(budget: Budget) -> None:
    plans = BOTS.rank(ONE_SAFE_CARD, BotLevel.HARD, budget, Random(0))
    assert plans == rank(ONE_SAFE_CARD, BotLevel.MEDIUM)


@pytest.mark.parametrize("level", THINKERS)
def test_high_cards_are_taken_to_win_a_majority(level: BotLevel) -> None:
    view = position(
        cards("red 0, blue 10, green 10, grey 1, grey 2"),
        cards("red 7, red 6, red 5, orange 9"),
        cards("red 10, red 9, red 8"),
        cards("red 1, red 2, red 3, blue 4"),
        plays_left=1,
    )
    assert rank(view, level, 50)[0].moves == (PlayCard(Card(Color.RED, 0)),)
    assert BOTS.greedy(view, Random(0)) != (PlayCard(Card(Color.RED, 0)),)


TWO_TENS = position(
    cards("red 10, blue 0, green 10, grey 1"),
    cards("orange 5"),
    cards("purple 3"),
    cards("red 1, red 2, green 1, green 2, purple 9, purple 10"),
    cards("blue 8, blue 9, grey 8, purple 6, purple 7, purple 8"),
    plays_left=0,
)


@pytest.mark.parametrize("level", THINKERS)
def test_the_tens_are_discarded(level: BotLevel) -> None:
    best = rank(TWO_TENS, level, 50)[0]
    assert best.moves == (DiscardCards(cards("red 10, green 10")),)
    assert best.moves == BOTS.greedy(TWO_TENS, Random(0))
    assert best.expected_lead > 0


def test_a_search_stops_when_more_thought_cannot_matter() -> None:
    BOTS.rank(TWO_TENS, BotLevel.HARD, Budget(), Random(0))  # This budget never ends.


def test_the_best_move_costs_nothing_in_either_order() -> None:
    for pair in ("red 10, green 10", "green 10, red 10"):
        best, cost = BOTS.appraise(TWO_TENS, (DiscardCards(cards(pair)),), Budget(), Random(0))
        assert (best.moves, cost) == ((DiscardCards(cards("red 10, green 10")),), 0)


def test_a_blunder_costs_its_points() -> None:
    blunder = (DiscardCards(cards("grey 1, blue 0")),)
    _, cost = BOTS.appraise(TWO_TENS, blunder, Budget(most_batches=50), Random(0))
    assert cost == pytest.approx(19, abs=2)


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(("parade_size", "pile_size"), [(0, 0), (55, 0), (1, 27), (0, 55)])
def test_advice_copes_with_positions_that_play_never_reaches(
    parade_size: int, pile_size: int, level: BotLevel
) -> None:
    box = iter(Random(0).sample(ALL_CARDS, len(ALL_CARDS)))
    hand, parade, pile = (tuple(islice(box, size)) for size in (5, parade_size, pile_size))
    plans = rank(position(hand, parade, pile, ()), level, 20)
    assert all(abs(plan.expected_lead) < 150 for plan in plans)


def test_a_position_with_too_few_cards_left_is_refused() -> None:
    view = position(ALL_CARDS[:5], ALL_CARDS[5:64], (), ())
    with pytest.raises(ValueError, match="do not add up"):
        rank(view, BotLevel.HARD)


@pytest.mark.parametrize(
    ("stronger", "weaker"), [("easy", "random"), ("greedy", "easy"), ("medium", "greedy")]
)
def test_each_level_beats_the_one_below(stronger: str, weaker: str) -> None:
    match = Match(Options(), (parse_entrant(stronger), parse_entrant(weaker)), seed=0)
    assert sum(sum(play_deal(match, deal)[0].wins) for deal in range(40)) > 0.6 * 80
