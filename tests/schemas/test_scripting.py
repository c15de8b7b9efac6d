"""A script builds a course from the public models, changes it and saves it."""

from fractions import Fraction

import numpy as np
import pytest

import fd
from schemas.course import Course
from schemas.gimmicks.field import Rise
from schemas.level import Defaults, Delays, Goal, Level
from schemas.rules import Cascade, Rules

COURSE = Course(
    title="Made",
    defaults=Defaults(gravity="1/30", delays=Delays(entry=10)),
    levels=[Level(delays=Delays(lock=20)), Level(gravity=2, gimmicks=[Rise(every_time="5s")])],
)


def test_a_built_course_inherits_and_reads_back(tmp_path):
    first, second = COURSE.levels
    assert (first.delays.entry, first.delays.lock, first.gravity) == (10, 20, Fraction(1, 30))
    assert second.gimmicks[0].every_time == 300
    fd.save_course(COURSE, tmp_path / "made.course.toml")
    assert fd.load_course(tmp_path / "made.course.toml") == COURSE


def test_a_file_must_still_give_its_format():
    with pytest.raises(fd.FileError, match="format: this key is missing"):
        fd.parse_course('title = "A"\n[[levels]]\n')
    assert "format" in Course.model_json_schema()["required"]


@pytest.mark.parametrize("gravity", ["1/30", Fraction(1, 30), 1 / 30, np.float64(1 / 30)])
def test_replace_reads_a_value_as_the_constructor_does(gravity):
    assert Level().replace(gravity=gravity).gravity == Fraction(1, 30)


def test_computed_numbers_are_taken():
    assert Delays(lock=np.int64(20), entry=10.0, das=Fraction(8)) == Delays(
        lock=20, entry=10, das=8
    )
    assert float(Level(gravity=2**0.5).gravity) == pytest.approx(2**0.5)


def test_one_alternative_takes_the_place_of_another():
    assert Rise(count=2).replace(every_time=60) == Rise(count=2, every_time=60)
    assert Rise(every_time=60).replace(count=2) == Rise(count=2, every_time=60)
    assert Goal(lines=5).replace(lines=None, time="1s") == Goal(time=60)


def test_a_changed_level_still_inherits():
    changed = COURSE.replace(levels=[Level().replace(name="New")])
    assert changed.levels[0].gravity == Fraction(1, 30)


def test_new_defaults_and_rules_reach_the_levels_that_had_the_old_ones():
    changed = COURSE.replace(defaults=Defaults(gravity=1, delays=Delays(entry=5)))
    values = [(level.gravity, level.delays.entry, level.delays.lock) for level in changed.levels]
    assert values == [(1, 5, 20), (2, 5, 30)]
    changed = COURSE.replace(rules=Rules(cascade=Cascade(size=50)))
    assert [level.cascade.size for level in changed.levels] == [50, 50]


def test_model_copy_and_moved_levels_keep_their_values():
    assert COURSE.model_copy(update={"defaults": Defaults(gravity=1)}).levels == COURSE.levels
    other = Course(format=1, title="B", defaults=Defaults(gravity=1), levels=COURSE.levels)
    assert other.levels == COURSE.levels


@pytest.mark.parametrize(
    ("model", "field", "value"),
    [
        (Level(), "gravity", 21),
        (Level(), "gravity", 1e-9),
        (Level(), "gravity", float("nan")),
        (Level(), "gravty", 1),
        (Delays(), "lock", 0.5),
        (Goal(lines=1), "lines", 0),
        (Rise(), "every_time", "soon"),
        (COURSE, "levels", []),
    ],
)
def test_a_bad_value_is_refused_by_name(model, field, value):
    with pytest.raises(ValueError, match=f"(?m)^{field}$"):
        model.replace(**{field: value})
