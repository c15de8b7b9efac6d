"""Skill as one number."""

import json
from itertools import pairwise

import pytest

import fd
from commands import tool
from fd.bot.core.human_error import HumanError
from fd.bot.playing import load_profile, skill_of
from games import course, course_text
from schemas.profile import MOST_SKILL, PROFILES, SKILLS, profile_at

EASY = 'gravity = "1/30"\ngoal = { lines = 3 }'


def test_the_human_names_are_points_on_the_scale():
    assert {name: profile_at(skill) for name, skill in SKILLS.items()} == {
        name: profile for name, profile in PROFILES.items() if name != "perfect"
    }


def test_no_ability_falls_as_skill_rises_and_perfect_is_above_it():
    scale = [*map(profile_at, range(MOST_SKILL + 1)), PROFILES["perfect"]]
    for less, more in pairwise(scale):
        assert all(getattr(more, k) <= getattr(less, k) for k in ("reaction", "tap", "slips"))
        assert more.doubt <= less.doubt
        assert (more.look_ahead >= less.look_ahead, more.memory >= less.memory) == (True, True)


def test_between_the_names_abilities_are_means_and_not_rounded():
    skill = skill_of(profile_at(70))
    error, turns = HumanError(skill, 0), []
    for _ in range(2000):
        error.begin_turn()
        turns.append((skill.reaction, skill.tap, skill.look_ahead))
    assert [sum(each) / 2000 for each in zip(*turns, strict=True)] == pytest.approx(
        [17.5, 5, 0.5], abs=0.05
    )
    assert (profile_at(61).tap, profile_at(61).tap_percent) == (5, 60)


def test_more_skill_clears_more_of_speed_road():
    road = fd.load_course("speed-road")
    sample = road.replace(levels=road.levels[9::10])
    results = fd.playtest(sample, runs=3, profiles=[0, 30, 55, 85])
    cleared = [sum(r.cleared for r in results if r.profile == s) for s in ("0", "30", "55", "85")]
    assert all(less < more for less, more in pairwise(cleared))


def test_beginners_hold_less_and_soft_drop_more():
    def presses(button, skill):
        inputs = fd.bot_game(course("goal = { pieces = 40 }", defaults=""), profile=skill).inputs
        return sum(bool(now & ~before & button) for before, now in pairwise(inputs))

    assert presses(fd.Button.HOLD, 10) < presses(fd.Button.HOLD, 85) / 2
    assert presses(fd.Button.DOWN, 10) > 2 * presses(fd.Button.DOWN, 85)


@pytest.mark.parametrize("spelling", [42, "42", " 42 ", "42.0", "\uff14\uff12"])
def test_a_skill_is_read_as_people_type_it(spelling):
    assert load_profile(spelling) == profile_at(42)


@pytest.mark.parametrize("spelling", [101, -1, "42.5"])
def test_a_number_off_the_scale_is_refused(spelling):
    with pytest.raises(fd.FileError, match="a whole number from 0 to 100"):
        fd.bot_game(course(EASY), profile=spelling)


def test_the_commands_take_a_skill(tmp_path):
    path, replay = tmp_path / "a.toml", tmp_path / "a.fdreplay"
    path.write_text(course_text(EASY))
    assert tool("bot", path, "--profile", 42, "-o", replay).exit_code == 0
    assert fd.load_replay(replay).inputs == fd.bot_game(course(EASY), profile=42).inputs
    options = "--runs", 1, "--jobs", 1, "--profile", 42, "--profile", "master", "--json"
    rows = json.loads(tool("playtest", path, *options).stdout)["levels"]
    assert [row["profile"] for row in rows] == ["42", "master"]
    refused = tool("bot", path, "--profile", 101, "-o", replay)
    assert (refused.exit_code, "from 0 to 100" in refused.stderr) == (2, True)
