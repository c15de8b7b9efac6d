"""Goals as people type them, and as the table writes them."""

import pytest

from fd.authoring.cells import parse_cells
from fd.authoring.columns import ALL_COLUMNS
from fd.authoring.goals import OWN_PARTS, GoalPart, goal_of, read_goal
from fd.formatting.notation import goal_text
from schemas.goal import Goal
from schemas.problems import FileError

GOAL = ALL_COLUMNS["goal",]


@pytest.mark.parametrize("amount", [1, 2, 61, 1_001, 216_001])
@pytest.mark.parametrize("part", [part for part in OWN_PARTS if part.has_amount], ids=str)
def test_what_is_written_reads_back(part, amount):
    amount = min(amount, part.kind.high)
    counters = {GoalPart(name, True): -3 for name in ("tsd", "points", "dig", "s", "x2", "counter")}
    for others in ({}, {GoalPart("dig"): True, GoalPart("time"): 90, **counters}):
        goal = goal_of(others | {part: amount})
        assert read_goal(goal_text(goal)) == read_goal(GOAL.export(goal)) == goal


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("3 fours + 10 lines", {"fours": 3, "lines": 10}),
        ("2 t-spins, dig", {"t_spins": 2, "dig": True}),
        ("3 Tetrises", {"fours": 3}),
        ("perfect clear", {"all_clears": 1}),
        ("a tetris and 2,000 points", {"fours": 1, "score": 2000}),
        ("tsd 2", {"counters": {"tsd": 2}}),
        ("2 tsd; combo 4", {"counters": {"tsd": 2}, "best_combo": 4}),
        ("2 4-line clears & T-spin x3", {"fours": 2, "t_spins": 3}),
        ("３ｘ ｇｅｍｓ＋１，５ｓ", {"gems": 3, "time": 90}),
        ("{ fours = 1, counters = { a = 2, b = 3 } }", {"fours": 1, "counters": {"a": 2, "b": 3}}),
        ("survive 2 min", {"time": 7200}),
    ],
)
def test_what_people_type(typed, values):
    assert read_goal(typed) == Goal(**values)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("endless + 3 lines", "stands alone"),
        ("3 fours + 2 tetrises", "gives fours twice"),
        ("lines", "is not a goal"),
        ("+", "is not a goal"),
        ("0 gems", "out of range"),
    ],
)
def test_a_bad_goal_says_why(typed, cause):
    with pytest.raises(ValueError, match=cause):
        read_goal(typed)


def test_a_table_names_only_the_courses_counters():
    table = "Goal\tLock\ntsd 2\t9\n10 lnes\t9\n"
    with pytest.raises(FileError) as caught:
        parse_cells(table, None, ["tsd"])
    (problem,) = caught.value.problems
    assert (problem.line, 'did you mean "lines"?' in problem.cause) == (3, True)
