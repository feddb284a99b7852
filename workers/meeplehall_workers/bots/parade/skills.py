"""Skills 1 to 8, which overlook what a card leads to, and then also cards that it takes."""

from random import Random

from meeplehall.games.parade import Move, View
from meeplehall.games.plans import Plan
from meeplehall_workers.bots.lapses import Lapses
from meeplehall_workers.bots.parade.naive import points_in_sight

LAPSES = {
    1: Lapses(haste=1.0, oversight=0.88),
    2: Lapses(haste=1.0, oversight=0.62),
    3: Lapses(haste=1.0, oversight=0.43),
    4: Lapses(haste=1.0, oversight=0.25),
    5: Lapses(haste=1.0, oversight=0.08),
    6: Lapses(haste=0.84, oversight=0.0),
    7: Lapses(haste=0.56, oversight=0.0),
    8: Lapses(haste=0.28, oversight=0.0),
}


def overlooking(view: View, skill: int, plans: list[Plan[Move]], rng: Random) -> Plan[Move]:
    """A card that is overlooked still holds its place in the parade, but seems to cost nothing."""
    lapses = LAPSES[skill]
    if rng.random() >= lapses.haste:
        return plans[0]
    overlooked = [card for card in (*view.parade, *view.hand) if rng.random() < lapses.oversight]
    return min(
        plans, key=lambda plan: (points_in_sight(view, plan.moves[0], overlooked), rng.random())
    )
