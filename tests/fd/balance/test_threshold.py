"""The adaptive search, against coins whose odds are known."""

import math
import random

import pytest

from fd.balance.threshold import Threshold

SPREADS = (0.7, 2, 5, 13)


def searched(middle, spread, seed, games=64):
    dice, threshold = random.Random(seed), Threshold(100, SPREADS)
    for _ in range(games // 8):
        points = threshold.next_points(8)
        odds = [1 / (1 + math.exp((middle - at) / spread)) for at in points]
        threshold.learn([(at, dice.random() < p) for at, p in zip(points, odds, strict=True)])
    return threshold


@pytest.mark.parametrize(("middle", "spread"), [(12.3, 4), (50, 1), (87.6, 2.5)])
def test_it_finds_the_middle_and_its_interval_is_honest(middle, spread):
    found = [searched(middle, spread, seed) for seed in range(60)]
    errors = [each.quantile(0.5) - middle for each in found]
    assert abs(sum(errors) / 60) < 0.2 * spread
    assert math.sqrt(sum(error**2 for error in errors) / 60) < 0.45 * spread
    assert sum(each.quantile(0.025) <= middle <= each.quantile(0.975) for each in found) >= 53


@pytest.mark.parametrize(("middle", "is_off"), [(-60, True), (160, True), (3, False), (97, False)])
def test_it_knows_when_the_middle_is_past_an_end(middle, is_off):
    assert searched(middle, 2, 0, games=32).is_off_the_scale == is_off


def test_a_guess_moves_the_games_and_not_the_estimate():
    threshold = Threshold(100, SPREADS)
    assert all(abs(at - 80) < 12 for at in threshold.next_points(2, guess=80))
    assert threshold.quantile(0.5) == pytest.approx(50)
