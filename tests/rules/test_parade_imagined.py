"""Parade positions that a caller brings for advice."""

import random

import pytest
from msgspec.structs import replace

from meeplehall.games.parade import ALL_CARDS, RULES
from meeplehall.games.parade.imagined import imagined_view
from meeplehall.games.protocol import Phase, Turn
from tests.rules.refusing import invalid
from tests.rules.tables import Parade, cards

FIVE = cards("red 0, red 1, red 2, red 3, red 4")
SIX_COLOURS = cards("red 9, blue 9, purple 9, green 9, grey 9, orange 9")


def imagine(hand=FIVE, parade=ALL_CARDS[5:8], collected=((), ()), plays_left=None):
    return imagined_view(hand, parade, collected, plays_left)


def from_own_seat(view):
    """The same view, with the seats numbered from the viewer's."""

    def turned(by_seat):
        return by_seat[view.seat :] + by_seat[: view.seat]

    owing = sorted((seat - view.seat) % len(view.collected) for seat in view.turn.seats)
    return replace(
        view,
        seat=0,
        turn=Turn(view.turn.phase, tuple(owing)),
        collected=turned(view.collected),
        hand_sizes=turned(view.hand_sizes),
    )


@pytest.mark.parametrize("seats", RULES.seats)
def test_every_position_of_real_play_is_accepted_and_gives_the_real_view(seats):
    for seed in range(20):
        game, lots = Parade(seats, seed=seed), random.Random(seed)
        while True:
            for real in (from_own_seat(game.view(seat)) for seat in game.turn.seats):
                assert imagine(real.hand, real.parade, real.collected, real.plays_left) == real
            if game.turn.phase is Phase.DISCARD_CARDS:
                break
            game.move(lots.choice(game.legal_moves()))


def test_cards_that_are_not_given_are_in_the_other_hands_and_the_deck():
    view = imagine(parade=(), collected=((), cards("blue 1"), ()), plays_left=2)
    assert (view.hand_sizes, view.deck_size) == ((5, 5, 4), 51)


def test_the_deck_may_be_down_to_one_card_before_the_last_round():
    assert imagine(parade=ALL_CARDS[5:60]).deck_size == 1


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ({"collected": ()}, "Parade seats 2 to 6, not 0."),
        ({"collected": ((),)}, "Parade seats 2 to 6, not 1."),
        ({"collected": ((),) * 7}, "Parade seats 2 to 6, not 7."),
        ({"hand": FIVE[:4] + FIVE[:1]}, "The red 0 is given twice"),
        ({"parade": cards("red 4")}, "The red 4 is given twice"),
        ({"collected": (cards("grey 1"), cards("grey 1"))}, "The grey 1 is given twice"),
        ({"parade": cards("grey 11")}, "There is no grey 11"),
        ({"collected": ((), cards("grey -1"))}, "There is no grey -1"),
        ({"hand": FIVE[:4]}, "Before a play a hand holds 5 cards, not 4."),
        ({"hand": FIVE[:4], "plays_left": 1}, "Before a play a hand holds 5 cards, not 4."),
        ({"plays_left": 0}, "At the discard a hand holds 4 cards, not 5."),
        ({"plays_left": 3}, "With 2 seats the last round has 0 to 2 plays left, not 3."),
        ({"plays_left": -1}, "0 to 2 plays left, not -1."),
        ({"parade": ALL_CARDS[5:62]}, "this position needs 67: 57 face up and 10 in the hands."),
        ({"parade": ALL_CARDS * 1000}, "The box holds 66 cards, but this position needs 66010"),
        ({"parade": ALL_CARDS[5:61]}, "No card is left for the deck, so the last round has begun."),
        ({"collected": ((), SIX_COLOURS)}, "Seat 1 has collected all six colours, so the last"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(position, words):
    with invalid(words):
        imagine(**position)
