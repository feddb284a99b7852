"""Players who count only the points in front of them, on the plain rules."""

from collections.abc import Collection
from random import Random

from meeplehall.games.parade import RULES, Card, Color, DiscardCards, Move, PlayCard, View, leavers
from meeplehall.games.parade.cards import without
from meeplehall.games.parade.scoring import color_score

MISCOUNT = 5
"""The standard deviation, in points, of EASY's idea of what a move costs."""


def greedy(view: View, rng: Random) -> Move:
    return min(
        RULES.legal_moves(view), key=lambda move: (points_in_sight(view, move), rng.random())
    )


def noisy_greedy(view: View, rng: Random) -> Move:
    return min(
        RULES.legal_moves(view), key=lambda move: rng.gauss(points_in_sight(view, move), MISCOUNT)
    )


def points_in_sight(view: View, move: Move, overlooked: Collection[Card] = ()) -> int:
    """The face values that a play takes, or the score after a discard if nobody else added any."""
    assert view.seat is not None
    match move:
        case PlayCard(card):
            return sum(each.value for each in leavers(view.parade, card) if each not in overlooked)
        case DiscardCards(cards):
            piles = list(view.collected)
            piles[view.seat] += without(view.hand, (*cards, *overlooked))
            return sum(color_score(piles, view.seat, color).points for color in Color)
