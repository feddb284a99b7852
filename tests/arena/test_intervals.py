from random import Random

import pytest

from meeplehall_workers.arena.intervals import Estimate, mean_of, rate_of


def width(estimate: Estimate) -> float:
    assert estimate.low is not None
    assert estimate.high is not None
    return estimate.high - estimate.low


def test_a_mean_has_students_interval() -> None:
    estimate = mean_of([1, 2, 3, 4, 5])
    assert (estimate.low, estimate.mean, estimate.high) == pytest.approx((1.04, 3, 4.96), abs=0.01)


def test_one_deal_gives_no_interval() -> None:
    assert mean_of([3]) == Estimate(3)
    assert rate_of([0.5], games=2) == Estimate(0.5)


def test_a_clean_sweep_still_leaves_doubt() -> None:
    swept, lost = rate_of([1] * 200, games=400), rate_of([0] * 200, games=400)
    assert (swept.low, swept.high) == pytest.approx((0.981, 1), abs=0.001)
    assert (lost.low, lost.high) == pytest.approx((0, 0.019), abs=0.001)


def test_games_that_always_go_alike_count_once_a_deal() -> None:
    alike = rate_of([0, 1] * 100, games=400)
    unrelated = rate_of([0, 0.5, 0.5, 1] * 50, games=400)
    assert width(alike) == pytest.approx(width(unrelated) * 2**0.5, rel=0.01)


def test_deals_that_all_split_evenly_do_not_give_certainty() -> None:
    assert width(rate_of([0.5] * 200, games=400)) == pytest.approx(0.098, abs=0.001)


def test_the_interval_holds_the_true_rate_when_deals_are_lucky_or_unlucky() -> None:
    rng = Random(0)

    def deal() -> float:
        chance = rng.choice([0.4, 1.0])
        return sum(rng.random() < chance for _ in range(2)) / 2

    estimates = [rate_of([deal() for _ in range(40)], games=80) for _ in range(500)]
    hits = sum((each.low or 0) <= 0.7 <= (each.high or 1) for each in estimates)
    assert 0.93 <= hits / 500 <= 0.98
