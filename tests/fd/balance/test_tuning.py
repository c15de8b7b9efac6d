"""Tuning a course to a target."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

import fd
from balancing import FAST, USUAL, short
from fd.balance.knobs import GIMMICK_STEPS, knobs_of, with_settings
from fd.balance.ladders import ladders_of
from fd.balance.rising import RisingSpeeds
from fd.balance.targets import points_of
from schemas.fields.model import fields_of
from schemas.fields.pins import TUNABLE
from schemas.fields.values import Whole
from schemas.gimmicks import GIMMICKS
from schemas.level import Level

RISE = 'gimmicks = [{ kind = "rise", rows = "random", every_pieces = 8 }]\ngoal = { pieces = 40 }'


def changed(tuning):
    return [[change.name for change in level.changes] for level in tuning.levels]


def test_a_tuned_course_meets_its_target_on_fresh_seeds_with_speeds_still_rising():
    course = short(
        'gravity = "1/8"', 'gravity = "1/2"', "gravity = 2", "gravity = 5", defaults=USUAL
    )
    tuning = fd.tune(course, {1: 20, 4: 56})
    assert [each.target for each in tuning.levels] == [20, 32, 44, 56]
    fresh = [each.rating for each in fd.rate(tuning.course, seed=77)]
    assert sum(abs(a - b) for a, b in zip(fresh, (20, 32, 44, 56), strict=True)) / 4 <= 3
    assert [each.after for each in tuning.levels] == fd.rate(tuning.course)
    gravities = [level.gravity for level in tuning.course.levels]
    assert gravities == sorted(gravities)
    assert {level.delays.das for level in tuning.course.levels} == {14}
    assert points_of(tuning.course) == {1: 20, 4: 56}


def test_levels_on_target_or_outside_it_are_left_alone_on_any_executor():
    course = short(FAST, FAST, FAST)
    target = {1: fd.rate(course)[0].rating, 2: 35}
    tuning = fd.tune(course, target, vary="lock")
    assert changed(tuning) == [[], ["lock"], []]
    assert tuning.course.levels[1].delays.lock > 18
    with ThreadPoolExecutor(2) as threads:
        assert fd.tune(course, target, vary=["lock"], executor=threads) == tuning


def test_the_goal_and_gimmicks_change_only_if_asked():
    course = short('time_limit = "30s"\ngoal = { lines = 16 }', RISE)
    tuning = fd.tune(course, "1:50,2:45", vary="goal")
    assert changed(tuning)[0] == ["goal's lines"]
    assert tuning.levels[0].after.rating == pytest.approx(50, abs=7)
    tuning = fd.tune(course, "2:30", vary="gimmicks")
    assert changed(tuning) == [[], ["rising rows every pieces"]]
    assert tuning.levels[1].after.rating > tuning.levels[1].before.rating + 15


def test_of_several_ways_the_one_that_works_is_taken_alone():
    tuning = fd.tune(short('time_limit = "30s"\ngoal = { lines = 16 }'), "1:50", vary="all")
    assert changed(tuning) == [["goal's lines"]]


def test_it_says_which_levels_cannot_get_there_and_why():
    course = short(
        'pinned = ["all"]',
        "time_limit = 30",
        'sequence = "I"\nrepeat = false',
        "goal = { endless = true }",
        "goal = { pieces = 1 }",
    )
    tuning = fd.tune(course, "1:50,5:50")
    assert [each.reason for each in tuning.levels] == [
        "it is pinned",
        "it is too hard even at the gentlest values",
        "a puzzle has no rating to tune",
        "it has no end",
        "it is too easy even at the harshest values",
    ]
    assert changed(tuning) == [[]] * 5


def test_a_speed_that_rose_stays_rising_unless_it_is_let_fall():
    course = short(
        'gravity = "20G"\ndelays = { lock = 16 }\npinned = ["lock"]\ntarget_rating = 40',
        'gravity = "20G"\ndelays = { lock = 15 }\ntarget_rating = 22',
    )
    held = fd.tune(course, vary="lock")
    assert held.course.levels[1].delays.lock <= 16
    assert held.levels[1].reason == "its lock must keep in order with other levels"
    assert fd.tune(course, vary="lock", keep_rising=False).course.levels[1].delays.lock > 20


def test_keeping_order_never_makes_a_level_unclearable():
    fragile = 'gravity = "1/20"\ngimmicks = ["lock-on-contact"]'
    course = short('gravity = "1/60"', 'gravity = "1/40"', 'gravity = "1/30"', fragile)
    tuning = fd.tune(course, "1:45,4:45", vary=["gravity", "lock"])
    assert tuning.levels[3].after.rating == pytest.approx(45, abs=8)
    assert tuning.levels[0].reason.startswith("speed must keep rising up to level 4,")
    assert max(level.gravity for level in tuning.course.levels) == tuning.course.levels[3].gravity


def gravities(*values):
    return [Level(gravity=value) for value in values]


@pytest.mark.parametrize(
    ("before", "targets", "wished", "kept"),
    [
        ((1, 2, 3, 4), {}, (1, 8, 3, 4), (1, 3, 3, 4)),
        ((1, 2, 2, 3), {}, (4, 5, 2, 6), (4, 4, 4, 6)),
        ((1, 2, 2, 3), {2: 50, 3: 20}, (4, 5, 2, 6), (4, 5, 2, 6)),
        ((2, 2, 2), {}, (4, 1, 3), (4, 1, 3)),
        ((1, 5, 2, 3), {}, (1, 6, 2, 4), (1, 6, 2, 4)),
    ],
)
def test_only_runs_that_rose_are_put_back_in_order(before, targets, wished, kept):
    assert RisingSpeeds(gravities(*before), targets).restored(gravities(*wished)) == gravities(
        *kept
    )


def test_speed_goes_the_arcades_way_in_tidy_steps():
    level = Level(gravity=10)
    (ladder,) = ladders_of(knobs_of(level, ["gravity", "lock"]), lambda *_: True)
    near = [
        with_settings(level, rung) for rung in ladder.rungs[ladder.start - 4 : ladder.start + 2]
    ]
    assert [(each.gravity, each.delays.lock) for each in near] == [
        (20, 29),
        (20, 30),
        (15, 30),
        (12, 30),
        (10, 30),
        (8, 30),
    ]
    assert with_settings(level, ladder.rungs[-1]).gravity == Fraction(1, 60)


def test_entry_delays_that_were_equal_stay_so():
    level = Level(gravity=20)
    (ladder,) = ladders_of(knobs_of(level, ["lock", "entry", "line_entry"]), lambda *_: True)
    delays = [with_settings(level, rung).delays for rung in ladder.rungs]
    assert len({each.entry for each in delays}) > 20
    assert all(each.entry == each.line_entry for each in delays)


def test_every_rung_of_every_built_in_level_is_a_valid_level():
    checked = 0
    for name in ("chaos-road", "twenty-missions", "boss-rush", "gem-hunt"):
        course = fd.load_course(name)
        for end in (0, -1):
            ends = [
                with_settings(
                    level, ladders_of(knobs_of(level, TUNABLE), lambda *_: True)[-1].rungs[end]
                )
                for level in course.levels
            ]
            tuned = course.replace(levels=[level.to_data() for level in ends])
            checked += len(fd.new_game(tuned).config.levels)
    assert checked > 150


def test_each_number_of_each_gimmick_is_tuned_or_knowingly_left():
    numbers = {
        (kind, key)
        for kind, model in GIMMICKS.items()
        for key, spec in fields_of(model).items()
        if isinstance(spec.kind, Whole)
    }
    tuned = {(kind, key) for kind, keys in GIMMICK_STEPS.items() for key in keys}
    assert tuned <= numbers
    assert {".".join(each) for each in numbers - tuned} == {
        *("rise.count", "rise.holes", "dig.holes", "dig.mess", "dig.cascade_blocks"),
        *("mirror.every_pieces", "mirror.every_time", "gauge.speed"),
        *("fade.over", "x-ray.every_time", "layer.speed"),
        *("picture.speed", "picture.size", "picture.height"),
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "the course has no target"),
        ({"target": {2: 10}}, "there is no level 2: the course has 1 level"),
        ({"target": {1: 10}, "vary": []}, "nothing may change"),
        ({"target": {1: 10}, "vary": ["speed"]}, '"speed" is not known'),
    ],
)
def test_a_bad_request_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        fd.tune(short(""), **arguments)
