"""A level's `hints` and `solution`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fd
from fd.authoring.positions import level_at
from fd.courses.differences import describe_differences
from fd.courses.fingerprint import fingerprint
from games import course
from schemas.fields.solutions import format_solution, parse_solution
from schemas.files.course_writing import format_course
from schemas.problems import FileError

SOLUTION = "J a1 b1 c1 a2, I j1 j2 j3 j4 / T d1 e1 f1 e2"
KEYS = ["hints = true", f'solution = "{SOLUTION}"']


def test_a_solution_is_pages_of_pieces_with_sorted_cells():
    assert parse_solution(SOLUTION) == [
        [("J", ((0, 0), (0, 1), (1, 0), (2, 0))), ("I", ((9, 0), (9, 1), (9, 2), (9, 3)))],
        [("T", ((3, 0), (4, 0), (4, 1), (5, 0)))],
    ]
    assert parse_solution(" ") == []


CELLS = st.sets(st.tuples(st.integers(0, 9), st.integers(0, 998)), min_size=1, max_size=6)
PIECES = st.tuples(st.sampled_from("AIJTZ"), CELLS.map(sorted).map(tuple))


@given(st.lists(st.lists(PIECES, min_size=1, max_size=3), max_size=3))
def test_any_solution_reads_back(pages):
    assert parse_solution(format_solution(pages)) == pages


@pytest.mark.parametrize(
    "typed",
    [
        "j A1 B1 C1 A2,i J4 J3 J2 J1/t D1 E1 F1 E2",
        "Ja1b1c1a2; I: j1 j2 j3 j4,\\n / T d1  e1\\tf1 e2 /",
        "".join("\u3000" if each == " " else chr(ord(each) + 0xFEE0) for each in SOLUTION),
    ],
)
def test_other_spellings_come_to_the_same(typed):
    assert course(f'solution = "{typed}"').levels[0].solution == SOLUTION


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ('"T a1, O k1"', 'piece 2 has "k1", which is not a cell; use a column from a to j'),
        ('"T a0"', '"a0", which is not a cell'),
        ('"T a1000"', "a row from 1 to 999"),
        ('"T a1 / b2 c2"', "piece 2 does not begin with its letter"),
        ('"T a1 O b1"', "put a comma between two pieces"),
        ('"T a1 A1"', 'has the cell "a1" twice'),
        ('"T"', "piece 1 has no cells"),
        ("4", "is not text in quotes"),
        pytest.param(f'"{"Ta1," * 20_000}"', "is too long", id="long"),
    ],
)
def test_a_bad_solution_is_refused_with_its_place(typed, cause):
    with pytest.raises(FileError, match="level 1, solution") as error:
        course(f"solution = {typed}")
    assert cause in str(error.value)


@pytest.mark.parametrize("key", KEYS)
def test_each_needs_format_2_and_changes_nothing_in_play(key):
    plain, keyed = course(), course(key)
    assert (plain.needed_format, keyed.needed_format) == (1, 2)
    assert fingerprint(keyed) == fingerprint(plain)
    assert describe_differences(plain, keyed) == ""
    assert fd.parse_course(format_course(keyed)).levels == keyed.levels


@pytest.mark.parametrize("level", ["", 'briefing = "In format 2"'])
def test_a_course_that_uses_neither_is_written_without_them(level):
    data = course(level).to_data()
    assert not {"hints", "solution"} & {*data["defaults"], *data["levels"][0]}


def test_a_level_inherits_hints_or_turns_them_off_also_in_a_replay():
    played = course("", "hints = false", defaults="hints = true")
    for each in (played, fd.Course.model_validate(played.to_data())):
        assert [level.hints for level in each.levels] == [True, False]


def test_a_level_made_from_a_position_has_not_the_old_solution():
    played = course("\n".join(KEYS))
    level = level_at(played.levels[0], fd.new_game(played))
    assert (level.hints, level.solution) == (True, "")
