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


def trigger(*actions, keys=""):
    return f"triggers = [{{ {keys} do = [{', '.join(actions)}] }}]\n"


def add(name):
    return f'{{ kind = "add", name = "{name}", value = 60 }}'


RISE = '{ kind = "apply", gimmick = "rise" }'
START = '{ kind = "start", gimmick = "big" }'
GO_TO = '{ kind = "go-to", level = 2 }'
GEM = "goal = { gems = 1 }\n" + board("@.........")
ALL_CLEAR = "goal = { all_clears = 1 }\n"
FOUR = "goal = { fours = 1, lines = 2 }\n"


@pytest.mark.parametrize(
    ("bad", "mending", "message"),
    [
        ("goal = { endless = true }\n", trigger('"win"'), "never reached"),
        ("goal = { endless = true }\n", trigger(GO_TO), "never reached"),
        ("time_limit = 9\n", trigger(add("time_limit")), "takes at least"),
        ("deadline = 9\n", trigger(add("deadline")), "takes at least"),
        ("time_limit = 9\n", trigger('"win"'), "takes at least"),
        ("goal = { lines = 40, time = 1 }\ntime_limit = 9\n", trigger(RISE), "takes at least"),
        ("goal = { dig = true }\n", trigger(RISE, keys='on = "begin",'), "nothing to dig"),
        ("goal = { gems = 1 }\n", board("@........."), "1 gem, but the level has none"),
        (GEM.replace("1", "2"), trigger('{ kind = "pile", pattern = "@........." }'), "has 1"),
        (
            GEM + 'gimmicks = ["shotgun"]\n',
            trigger('"lose"', keys='when = "not gems_left",'),
            "destroy",
        ),
        ("goal = { targets = 2 }\n", "target_rows = [0, 3]", "2 target rows, but"),
        (ALL_CLEAR + board("X........."), 'gimmicks = ["shotgun"]', "no all clear is possible"),
        (ALL_CLEAR + "piece_limit = 4\n", board("XX........"), "at least 5 pieces"),
        (FOUR + "piece_limit = 9\n", board("XXXX......"), "at least 10 pieces"),
        (
            FOUR + 'sequence = "I"\nrepeat = false\n',
            trigger('{ kind = "deal", pieces = "I" }'),
            "runs out",
        ),
        ('goal = { t_spins = 1 }\nsequence = "I"\n', 'gimmicks = ["transform"]', "has no T"),
        (trigger(add("time_limit")), "time_limit = 9000", "no time limit"),
        (trigger(add("deadline")), "deadline = 9000", "no deadline"),
    ],
)
def test_a_warning_about_a_mission_and_what_ends_it(bad, mending, message):
    (found,) = warnings(bad, "")
    assert message in found
    assert warnings(bad + mending, "") == []


@pytest.mark.parametrize(
    ("bad", "fine", "message"),
    [
        (trigger(), trigger('"win"'), "no actions"),
        (
            trigger('{ kind = "lose", text = "{livs} left" }'),
            trigger('{ kind = "lose", text = "{lives} left" }'),
            'did you mean "lives"',
        ),
        (trigger('"win"', RISE), trigger(GO_TO, RISE), "never runs"),
        (
            trigger(START, keys='when = "lines",'),
            trigger(START, keys='when = "level == 2",'),
            "lapses",
        ),
        (trigger(GO_TO, keys='when = "level >= 2",'), trigger(GO_TO), "only forwards"),
        (trigger(RISE, keys='when = "level == 3",'), trigger(RISE), "true on no level"),
        (
            'counters = [{ name = "n" }]',
            'counters = [{ name = "n" }]\n' + trigger(add("n")),
            "nothing changes",
        ),
    ],
)
def test_a_warning_about_the_courses_triggers(bad, fine, message):
    (found,) = warnings("", "", head=bad)
    assert message in found
    assert warnings("", "", head=fine) == []


def test_what_earlier_levels_may_do_is_allowed_for():
    assert warnings(board("@........."), "goal = { gems = 1 }") == []
    assert warnings("", "piece_limit = 2") == []
    skip = trigger(GO_TO.replace("2", "3"))
    assert warnings(skip, "goal = { endless = true }", "") == []
    assert warnings(skip, "goal = { time = 9000 }", "deadline = 900") == []
    assert len(warnings("", "goal = { time = 9000 }", "deadline = 900")) == 1


def test_a_default_trigger_is_warned_of_once():
    assert warnings("", "", defaults=trigger()) == ["defaults.trigger 1: it has no actions"]
