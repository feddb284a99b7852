"""Means with 95% intervals.

The games of one deal share their luck, so the independent samples are the deals. Each function
takes one mean for each deal.
"""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, variance

from msgspec import Struct


class Estimate(Struct, frozen=True):
    """`low` and `high` are None after a single deal, which shows no spread."""

    mean: float
    low: float | None = None
    high: float | None = None


def mean_of(deals: Sequence[float]) -> Estimate:
    """Student's interval."""
    mean = fmean(deals)
    if len(deals) < 2:
        return Estimate(mean)
    reach = _student(len(deals) - 1) * sqrt(variance(deals) / len(deals))
    return Estimate(mean, mean - reach, mean + reach)


def rate_of(deals: Sequence[float], games: int) -> Estimate:
    """Wilson's interval, which keeps its width at 0% and 100%."""
    rate = fmean(deals)
    if len(deals) < 2:
        return Estimate(rate)
    weight = _student(len(deals) - 1) ** 2 / _independent_games(deals, games)
    middle = (rate + weight / 2) / (1 + weight)
    reach = sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    return Estimate(rate, max(0.0, min(rate, middle - reach)), min(1.0, max(rate, middle + reach)))


def _independent_games(deals: Sequence[float], games: int) -> float:
    """How many unrelated games would tell as much: from one a deal up to all that were played."""
    rate, spread = fmean(deals), variance(deals)
    if rate in (0, 1):
        return len(deals)  # Nothing shows how alike a deal's games are, so assume the worst.
    if spread == 0:
        return games
    return min(games, len(deals) * max(1, rate * (1 - rate) / spread))


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t, by its series in 1 / freedom where that converges."""
    if freedom <= 2:
        return (12.706, 4.303)[freedom - 1]
    return sum(term / freedom**n for n, term in enumerate((1.96, 2.372, 2.823, 2.556, 1.59)))
