"""`fd-tool rate` and `fd-tool tune`."""

import json

import pytest

import fd
from balancing import FAST, short_text
from commands import tool

COMMENTED = """# My road.
format = 1
title = "Commented"

[defaults]
goal = { lines = 16 }  # for all
board = ""

# The first.
[[levels]]
gravity = "20G"  # at once
goal = { lines = 3 }

[levels.delays]
lock = 18  # tight

# The second.
[[levels]]
time_limit = "30s"
pinned = ["gravity", "delays"]
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.toml").write_text(short_text(f"{FAST}\ntarget_rating = 5", "time_limit = 30"))
    return tmp_path / "a.toml"


def test_rate_prints_the_apis_numbers(path):
    levels = json.loads(tool("rate", path, "--seed", 3, "--jobs", 2, "--json").stdout)["levels"]
    assert [(each["level"], each["rating"], each["interval"]) for each in levels] == [
        (each.level, each.rating, list(each.interval))
        for each in fd.rate(fd.load_course(path), seed=3)
    ]
    assert (levels[0]["target"], levels[1]["rating"] > 100) == (5, True)


def test_rate_explains_a_level_and_the_whole_course(path):
    text = tool("rate", path, "--why", 1, "--whole", "--jobs", 1).stdout
    for words in (
        "above 100",
        "ran out of time",
        "Lock 18, not 30",
        "half reach level",
        "a model of a player",
    ):
        assert words in text
    data = json.loads(tool("rate", path, "--why", 2, "--whole", "--jobs", 1, "--json").stdout)
    assert [(each["name"], each["adds"]) for each in data["why"]] == [("Time limit 500 ms", 101)]
    assert data["whole"][-1]["levels"][1] == {"level": 2, "cleared": 0, "reached": 20}
    refused = tool("rate", path, "--why", 3)
    assert (refused.exit_code, "the course has 2 levels" in refused.stderr) == (2, True)


def test_tune_keeps_comments_and_saves_the_target(tmp_path):
    source, output = tmp_path / "a.toml", tmp_path / "b.toml"
    source.write_text(COMMENTED)
    result = tool(
        "tune", source, "--target", "1:55,2:50", "--vary", "lock,goal", "--jobs", 1, "-o", output
    )
    text, (first, second) = output.read_text(), fd.load_course(output).levels
    assert [line[line.index("#") :] for line in text.splitlines() if "#" in line] == [
        "# My road.", "# for all", "# The first.", "# at once", "# tight", "# The second.",
    ]  # fmt: skip
    assert (first.target_rating, second.target_rating, first.gravity) == (55, 50, 20)
    assert first.delays.lock < 18
    assert f"goal's lines 16 to {second.goal.lines}" in result.stdout
    assert source.read_text() == COMMENTED
    (new_warning,) = fd.check_course(output)
    assert result.stderr == f"{new_warning}\n"


def test_tune_takes_the_courses_own_target(path, tmp_path):
    result = tool("tune", path, "--jobs", 1, "--json", "-o", tmp_path / "b.toml")
    first, second = json.loads(result.stdout)["levels"]
    assert first["after"] < first["before"] - 30
    assert (first["target"], second["target"], second["changes"]) == (5, None, [])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--target", "1:10,9"], '"9" is not a level and its rating'),
        (["--target", "999:10"], "there is no level 999"),
        (["--target", "1:10", "--vary", "gravty"], 'did you mean "gravity"'),
        (["--target", "1:10", "--vary", ","], "nothing is named"),
        ([], "the course has no target"),
    ],
)
def test_wrong_usage_is_named_and_writes_nothing(options, cause, tmp_path):
    result = tool("tune", "classic", *options, "-o", tmp_path / "b.toml")
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert not (tmp_path / "b.toml").exists()


def test_tune_does_not_write_over_its_input(path):
    before = path.read_text()
    result = tool("tune", path, "-o", path)
    assert (result.exit_code, path.read_text()) == (1, before)
