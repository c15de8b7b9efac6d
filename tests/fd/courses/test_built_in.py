import json
from fractions import Fraction
from itertools import pairwise

import pytest

import fd
from commands import tool
from fd.courses.library import BUILT_IN_FOLDER, GRADES, built_in_courses, templates
from games import ROOT, frames

FILES = [c.path for c in (*built_in_courses(), *templates())] + sorted(ROOT.glob("examples/*.toml"))


def kinds(level):
    return frozenset(gimmick.kind for gimmick in level.gimmicks)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_our_own_courses_have_no_errors_or_warnings(path):
    assert fd.check_course(path) == []


def test_list_names_every_file():
    listed = json.loads(tool("list", "--json").stdout)
    assert {f"{row['name']}.course.toml" for row in listed} == {
        p.name for p in BUILT_IN_FOLDER.iterdir()
    }
    assert [row["mode"] for row in listed] == [
        "speed-road",
        "chaos-road",
        *["grade-test"] * 10,
        *["other"] * 18,
        "summit-road",
    ]
    assert all(len(fd.load_course(row["name"]).levels) == 10 for row in listed[13:24])
    assert [(row["name"], len(fd.load_course(row["name"]).levels)) for row in listed[24:]] == [
        ("thirty-puzzles", 30),
        ("twenty-missions", 20),
        ("gem-hunt", 12),
        ("boss-rush", 5),
        ("arcade-999", 11),
        ("arcade-torikan", 10),
        ("summit-road", 30),
    ]


def test_a_mistyped_name_gets_a_suggestion():
    assert 'did you mean "speed-road"?' in tool("show", "speedroad").stderr


@pytest.mark.parametrize(("name", "first_20g"), [("speed-road", 21), ("chaos-road", 46)])
def test_gravity_rises_until_it_is_20g(name, first_20g):
    gravities = [level.gravity for level in fd.load_course(name).levels]
    assert all(a < b for a, b in pairwise(gravities[:first_20g]))
    assert gravities[first_20g - 1 :] == [20] * (61 - first_20g)


def test_speed_road():
    levels = fd.load_course("speed-road").levels
    assert {(level.goal.lines, level.gimmicks, level.cascade.enabled) for level in levels} == {
        (10, (), True)
    }
    for name in ("line_clear", "lock", "entry"):
        delays = [getattr(level.delays, name) for level in levels]
        assert len(set(delays[:21])) == 1
        assert all(0 <= a - b <= 2 for a, b in pairwise(delays))
        assert delays[-1] < delays[0] / 2


def test_chaos_road_uses_every_gimmick_of_release_1_and_no_set_twice():
    levels = fd.load_course("chaos-road").levels
    sets = {kinds(level) for level in levels} - {frozenset()}
    # Later gimmicks stay out of it: a change to the course would hide its players' records.
    assert (len(sets), len(set().union(*sets))) == (60, 26)
    assert len({g.picture for level in levels for g in level.gimmicks if g.kind == "layer"}) == 6


@pytest.mark.parametrize("name", GRADES)
def test_a_grade_follows_the_pattern(name):
    levels = [level.to_data() for level in fd.load_course(name).levels]
    road = [level.to_data() for level in fd.load_course("speed-road").levels]
    assert all(level in road for level in levels[:5])
    assert (levels[5]["gravity"], levels[5]["gimmicks"]) == ("1/60", [])
    assert [{g["kind"] for g in level["gimmicks"]} for level in levels[6:9]] == [{"layer"}] * 3
    assert (len(levels), {g["kind"] for g in levels[9]["gimmicks"]} - {"layer"} != set()) == (
        10,
        True,
    )


def test_classic_and_the_first_20g():
    classic = fd.load_course("classic")
    assert (classic.rules.previews, classic.rules.preview_style, classic.rules.kicks) == (
        1,
        "box",
        "none",
    )
    assert [level.delays.lock for level in classic.levels] == list(range(30, 15, -1))
    assert classic.levels[-1].goal.endless
    first = fd.load_course("first-20g").levels[0]
    assert (first.gravity, first.delays.lock) == (Fraction(20), 180)


def test_the_example_puzzles_can_be_solved():
    recorder = fd.Recorder(fd.load_course(ROOT / "examples/puzzle.course.toml"))
    for moves in ("R H", "A S B H", "H", "H"):
        while recorder.game.piece is None:
            recorder.step(0)
        recorder.play(frames(moves))
    recorder.play([0] * 200)
    assert (recorder.game.status, recorder.game.pieces) == ("cleared", 4)


def test_a_novice_passes_the_first_grade_and_never_the_last_of_speed_road():
    grade = fd.playtest(fd.load_course(GRADES[0]), runs=10, profiles=["novice"], whole=True)
    road = fd.load_course("speed-road")
    last = road.model_copy(update={"levels": road.levels[-1:]})
    (level_60,) = fd.playtest(last, runs=20, profiles=["novice"])
    assert (grade[-1].cleared >= 8, level_60.cleared) == (True, 0)
