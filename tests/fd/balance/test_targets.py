"""The target curve, and how a course keeps it."""

import pytest

import fd
from balancing import short, short_text
from fd.balance import targets
from fd.courses.fingerprint import fingerprint


@pytest.mark.parametrize(
    "typed", ["1:10,3:45", " 3 : 45 ; 1:10, ", "1:10 3:45", "１：１０，３：４５", "1:10.2,3:44.9"]
)
def test_points_are_read_as_people_type_them(typed):
    assert list(targets.parse_points(typed).items()) == [(1, 10), (3, 45)]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1:10,30", '"30" is not a level and its rating'),
        ("1:10,5", '"5" is not a level and its rating'),
        ("1.5:10", '"1.5:10" is not a level'),
        ("1:hard", '"1:hard" is not a level'),
        ("1:10,1:20", "level 1 is given twice"),
        ("2:101", "level 2's rating, 101, is not from 0 to 100"),
        (" ", "no point is given"),
    ],
)
def test_a_bad_point_is_named(typed, cause):
    with pytest.raises(ValueError, match=cause):
        targets.parse_points(typed)


def test_straight_lines_join_the_points_and_go_no_further():
    assert targets.targets_from({2: 10, 5: 40, 7: 20}) == {2: 10, 3: 20, 4: 30, 5: 40, 6: 30, 7: 20}


def test_a_drawn_curve_keeps_only_its_corners():
    assert targets.fewest_points({1: 10, 2: 20.3, 3: 30, 4: 10, 5: 10.4, 6: 10}) == {
        1: 10,
        3: 30,
        4: 10,
        6: 10,
    }


@pytest.mark.parametrize("shape", targets.SHAPES)
@pytest.mark.parametrize("count", [2, 30, 1000])
def test_a_shape_runs_from_its_first_rating_to_its_last(shape, count):
    curve = targets.targets_from(targets.shaped_points(shape, range(1, count + 1), 10, 70))
    assert (len(curve), curve[1], curve[count]) == (count, 10, 70)
    falls = sum(curve[level + 1] < curve[level] for level in range(1, count))
    assert bool(falls) == ("breathers" in shape and count > 2)


def test_the_target_and_pins_are_saved_and_are_no_part_of_the_fingerprint(tmp_path):
    plain, aimed = short("", ""), short("target_rating = 0", 'pinned = "Lock, gravity"')
    assert aimed.levels[1].pinned == ("gravity", "lock")
    assert fingerprint(aimed) == fingerprint(plain)
    assert "pinned" not in plain.to_data()["levels"][0]
    assert (plain.needed_format, short("target_rating = 0").needed_format) == (1, 2)
    fd.save_course(aimed, tmp_path / "a.toml")
    assert fd.load_course(tmp_path / "a.toml").levels == aimed.levels


def test_a_misspelt_pin_is_named_with_its_line():
    with pytest.raises(
        fd.FileError, match=r'"gravty" is not known \(did you mean "gravity"'
    ) as refusal:
        fd.parse_course(text := short_text('pinned = ["gravty"]'))
    assert refusal.value.problems[0].line == len(text.splitlines())
