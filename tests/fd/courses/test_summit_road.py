"""Summit Road, and the curve that it is tuned to."""

import fd
from fd.balance.targets import points_of, targets_from

ROAD = fd.load_course("summit-road")
TARGETS = targets_from(points_of(ROAD))


def test_each_climb_ends_in_a_boss_and_a_breather_follows():
    bosses = [n for n, level in enumerate(ROAD.levels, 1) if level.goal.counters]
    assert bosses == [6, 12, 18, 24, 30]
    assert [n - 1 for n in range(2, 31) if TARGETS[n] < TARGETS[n - 1] - 10] == bosses[:-1]
    assert all(ROAD.levels[boss].board == "" for boss in bosses[:-1])


def test_its_ratings_follow_its_target_on_a_seed_that_tuning_never_saw():
    ratings = fd.rate(ROAD, seed=2026)
    assert sum(abs(each.rating - TARGETS[each.level]) for each in ratings) / 30 <= 3
    assert ratings[-1].rating > max(each.rating for each in ratings[:-1]) + 8


def test_a_perfect_game_reaches_the_top_with_a_life_from_each_boss():
    replay = fd.bot_game(ROAD, profile="perfect")
    game = fd.Playback(replay).at(replay.frames)
    assert (game.status, game.grade, game.lives) == ("cleared", "Summiteer", 8)
