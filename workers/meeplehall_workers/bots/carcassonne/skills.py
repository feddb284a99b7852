"""Skills 1 to 8, which overlook squares where the tile fits, and what a turn leads to."""

from random import Random

from msgspec.structs import replace

from meeplehall.games.carcassonne import Move, PlaceTile, Position
from meeplehall.games.plans import BotLevel, Plan
from meeplehall_workers.bots.carcassonne.levels import rank
from meeplehall_workers.bots.lapses import Lapses
from meeplehall_workers.bots.protocol import Budget

LAPSES = {
    1: Lapses(haste=1.0, oversight=0.5),
    2: Lapses(haste=0.79, oversight=0.46),
    3: Lapses(haste=0.6, oversight=0.41),
    4: Lapses(haste=0.44, oversight=0.35),
    5: Lapses(haste=0.31, oversight=0.29),
    6: Lapses(haste=0.2, oversight=0.22),
    7: Lapses(haste=0.11, oversight=0.15),
    8: Lapses(haste=0.04, oversight=0.08),
}

LEAST_SQUARES = 3
"""It looks until it has found this many, so that it always has a choice to make."""


def overlooking(view: Position, skill: int, plans: list[Plan[Move]], rng: Random) -> Plan[Move]:
    lapses = LAPSES[skill]
    preferred = plans
    if rng.random() < lapses.haste:
        preferred = _by_points_in_sight(view, plans, rng)
    squares = list(dict.fromkeys(map(_square_of, plans)))
    rng.shuffle(squares)
    count = sum(rng.random() >= lapses.oversight for _ in squares)
    noticed = squares[: max(count, LEAST_SQUARES)]
    return next(plan for plan in preferred if _square_of(plan) in noticed)


def _by_points_in_sight(view: Position, plans: list[Plan[Move]], rng: Random) -> list[Plan[Move]]:
    """By the lead if the game ended now."""
    at_the_end = rank(replace(view, tiles_left=0), BotLevel.MEDIUM, Budget(), rng)
    leads = {plan.moves: plan.expected_lead for plan in at_the_end}
    return sorted(plans, key=lambda plan: (-leads[plan.moves], rng.random()))


def _square_of(plan: Plan[Move]) -> tuple[int, int] | None:
    """None once the tile lies."""
    first = plan.moves[0]
    return (first.x, first.y) if isinstance(first, PlaceTile) else None
