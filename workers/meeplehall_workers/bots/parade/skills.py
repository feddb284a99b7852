"""Skills 1 to 8, which overlook what a card leads to, and then also cards that it takes."""

from random import Random

from meeplehall.games.parade import DiscardCards, Move, PlayCard, View
from meeplehall.games.plans import Plan
from meeplehall_workers.bots.lapses import Lapses
from meeplehall_workers.bots.parade.naive import points_in_sight

LAPSES = {
    1: Lapses(haste=1.0, oversight=0.82),
    2: Lapses(haste=1.0, oversight=0.53),
    3: Lapses(haste=1.0, oversight=0.36),
    4: Lapses(haste=1.0, oversight=0.21),
    5: Lapses(haste=1.0, oversight=0.06),
    6: Lapses(haste=0.83, oversight=0.0),
    7: Lapses(haste=0.55, oversight=0.0),
    8: Lapses(haste=0.27, oversight=0.0),
}


def overlooking(view: View, skill: int, plans: list[Plan[Move]], rng: Random) -> Plan[Move]:
    """A card that is overlooked still holds its place in the parade, but seems to cost nothing."""
    lapses = LAPSES[skill]
    if rng.random() >= lapses.haste:
        return plans[0]
    overlooked = [card for card in (*view.parade, *view.hand) if rng.random() < lapses.oversight]
    return min(
        plans,
        key=lambda plan: (points_in_sight(view, plan.moves[0], overlooked), _habit(plan.moves[0])),
    )


def _habit(move: Move) -> int:
    """Of moves that seem to cost the same, it plays the lowest card and discards the highest."""
    match move:
        case PlayCard(card):
            return card.value
        case DiscardCards(cards):
            return -sum(card.value for card in cards)
