import pytest

from fd.courses.checking import problems_of
from games import board, course_text
from schemas.files.course_text import CourseText

NO_DROPS = "hard_drop = false\nsonic_drop = false"


def warnings(*levels, **parts):
    problems = problems_of(CourseText(course_text(*levels, **parts)))
    assert all(problem.severity == "warning" for problem in problems)
    return [problem.message for problem in problems]


@pytest.mark.parametrize(
    ("bad", "fine", "message"),
    [
        (
            board(*["....X....."] * 19),
            board(*["....X....."] * 18),
            "blocks the place where pieces spawn",
        ),
        ("goal = { dig = true }", 'goal = { dig = true }\ngimmicks = ["dig"]', "nothing to dig"),
        ("time_limit = 72", "time_limit = 73", "the goal takes at least 1.22 s"),
        ("goal = { time = 99 }\ndeadline = 98", "goal = { time = 99 }\ndeadline = 99", "at least"),
        (
            'gravity = "20G"\ndelays.das = 10',
            'gravity = "20G"\ndelays.das = 9',
            "a piece lives for 10",
        ),
        (
            'gravity = 20\ngimmicks = ["lock-on-contact"]',
            'gimmicks = ["lock-on-contact"]',
            "locks as it appears",
        ),
        (
            "goal = { cascades = 1 }\ncascade.enabled = false",
            "goal = { cascades = 1 }",
            "no cascade block",
        ),
        (
            'gimmicks = [{ kind = "layer", picture = "mask" }]',
            'gimmicks = ["layer"]',
            "mask is empty",
        ),
    ],
)
def test_a_warning_and_the_nearest_level_without_it(bad, fine, message):
    (found,) = warnings(bad)
    assert message in found
    assert warnings(fine) == []


def test_gravity_0_with_no_drops_and_levels_after_an_endless_one():
    assert "no way down" in warnings("", rules=NO_DROPS)[0]
    assert warnings("gravity = 1", rules=NO_DROPS) == []
    assert "never reached" in warnings("goal = { endless = true }", "")[0]
