import itertools
import json
import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

import fd
from commands import tool
from fd.bot import playtesting
from fd.bot.report import findings, wilson_interval
from fd.sight.view import Sight
from fd.workers import worker_pool
from games import ROOT, course, course_text, own_piece
from schemas.gimmicks import GIMMICKS
from schemas.gimmicks.sight import AnyLayer, SightGimmick

EASY = 'gravity = "1/30"\ngoal = { lines = 3 }'
# With pieces to count it does not stack for fours, so a high stack shows trouble.
WARY = "piece_limit = 99"
HOPELESS = 'gravity = 20\ndelays.lock = 1\ngimmicks = ["no-rotation"]'


def test_a_bot_game_is_an_ordinary_replay_and_its_seed_decides_it():
    one, same, other = (fd.bot_game(course(EASY, EASY), seed=seed) for seed in (1, 1, 2))
    assert (one.result.status, one.origin, fd.verify(one)) == ("cleared", "bot", None)
    assert one.inputs == same.inputs != other.inputs
    assert any(held & fd.Button.HOLD for held in one.inputs)


# As they come, these would wait longer than the bot takes over a piece.
SOONER = {"roll": ", every_time = 10", "fade": ", after = 30"}


@cache
def long_game(gimmick, gravity, profile):
    """Long enough for a gimmick that acts on every eighth turn to act twice."""
    level = f'gravity = "{gravity}"\ngoal = {{ pieces = 20 }}\ngimmicks = [{gimmick}]'
    played = course(level, head=own_piece("P", "XXX", "XX."), defaults="")
    return fd.bot_game(played, profile=profile)


@pytest.mark.parametrize("kind", GIMMICKS)
def test_the_bot_copes_with_every_gimmick(kind):
    gravity = "1" if kind == "lock-on-contact" else "1/30"
    # Looking ahead through every shape that a piece can turn into takes a minute.
    profile = "skilled" if kind == "transform" else "master"
    played = long_game(f'{{ kind = "{kind}"{SOONER.get(kind, "")} }}', gravity, profile)
    assert played.result.status == "cleared"
    if issubclass(GIMMICKS[kind], SightGimmick | AnyLayer):
        rules, (level,) = played.course.rules, played.course.levels
        assert Sight.of(rules, level.gimmicks) != Sight.clear(rules)
    elif kind != "free-hold":  # That one changes only a second Hold, which the bot never presses.
        # It has acted if the buttons that clear the plain level give another game under it.
        plain = long_game("", gravity, profile)
        games = [fd.new_game(each.course, seed=plain.seed) for each in (plain, played)]
        steps = [[(game.step(held), game.checksum()) for held in plain.inputs] for game in games]
        assert steps[0] != steps[1]


@pytest.mark.parametrize(
    "level",
    [
        'goal = { dig = true }\ngimmicks = ["dig"]',
        "goal = { cascades = 2 }\ncascade.size = 12",
        "goal = { score = 900 }",
        "goal = { time = 300 }",
    ],
)
def test_the_bot_pursues_the_goal(level):
    result = fd.bot_game(course(level), profile="master").result
    assert (result.status, result.pieces < 45) == ("cleared", True)


def test_perfect_solves_the_example_puzzles():
    result = fd.bot_game(
        fd.load_course(ROOT / "examples/puzzle.course.toml"), profile="perfect"
    ).result
    assert (result.status, result.pieces) == ("cleared", 4)


def test_a_profile_keeps_to_its_tap_rate_and_reaction():
    slow = fd.Profile(reaction=40, tap=9)
    inputs = fd.bot_game(course(EASY, rules="previews = 0"), profile=slow).inputs
    presses = [
        n
        for n in range(1, len(inputs))
        if inputs[n] & ~inputs[n - 1] & (fd.Button.CW | fd.Button.CCW | fd.Button.HOLD)
    ]
    assert presses[0] >= 20
    assert min(b - a for a, b in itertools.pairwise(presses)) >= 9


def test_what_is_hidden_makes_a_limited_profile_worse_but_not_perfect():
    def heights(gimmick, profile, runs):
        (result,) = fd.playtest(
            course(f"goal = {{ pieces = 60 }}\ngimmicks = [{gimmick}]\n{WARY}"),
            runs=runs,
            profiles=[profile],
        )
        return sum(outcome.height for outcome in result.outcomes)

    assert heights('"invisible"', "novice", 6) > 1.2 * heights("", "novice", 6)
    assert heights('"invisible"', "skilled", 40) > 1.2 * heights("", "skilled", 40)
    assert heights('"invisible"', "perfect", 1) == heights("", "perfect", 1)


def test_the_report_is_the_same_on_any_executor_and_its_failures_can_be_replayed():
    played = course(EASY, HOPELESS, EASY + '\ngimmicks = ["dig"]', defaults="")
    alone = fd.playtest(played, runs=4)
    with ThreadPoolExecutor(3) as threads:
        assert fd.playtest(played, runs=4, executor=threads) == alone
    assert [result.cleared for result in alone] == [4, 0, 4]
    assert findings(alone, False) == [(2, "nobody cleared it", None)]
    for result in alone:
        outcome = result.outcomes[result.typical_seed]
        replay = fd.bot_game(played, seed=outcome.seed, level=result.level, alone=True)
        assert replay.frames == outcome.frames
    survival = fd.playtest(played, runs=2, whole=True)
    assert [(result.cleared, len(result.outcomes)) for result in survival] == [
        (2, 2),
        (0, 2),
        (0, 0),
    ]


def test_only_levels_that_changed_are_played_again(monkeypatch):
    cache, played, real = {}, [], playtesting._play_batch
    monkeypatch.setattr(
        playtesting,
        "_play_batch",
        lambda batch, *rest: played.append(batch.number) or real(batch, *rest),
    )
    fd.playtest(course(EASY, HOPELESS), runs=1, cache=cache)
    fd.playtest(
        course(HOPELESS + '\nname = "moved"', EASY, EASY + "\ndelays.das = 9"), runs=1, cache=cache
    )
    assert played == [1, 2, 3]


def test_a_game_that_cannot_end_is_unfinished():
    (result,) = fd.playtest(course("goal = { endless = true }\ndelays.entry = 900"), runs=1)
    assert result.to_data()["failures"] == {"unfinished": 1}


def test_a_slow_level_is_given_its_time():
    slow = course("delays = { entry = 3600, line_entry = 3600, line_clear = 3600 }")
    assert fd.bot_game(slow).result.status == "cleared"


def test_a_worker_that_dies_is_reported():
    with worker_pool(1) as pool:
        pool.submit(os._exit, 1)
        with pytest.raises(fd.FileError, match="a worker died"):
            fd.playtest(course(EASY), runs=2, executor=pool)


def test_wilson_interval():
    assert wilson_interval(8, 10) == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert wilson_interval(0, 100) == pytest.approx((0, 0.0370), abs=1e-4)


def test_the_commands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.toml").write_text(course_text(EASY, EASY))
    (tmp_path / "slow.json").write_text('{"Tap": "0.2s"}')
    reports = [
        tool("playtest", "a.toml", "--runs", 3, "--jobs", jobs, "--json").stdout for jobs in (1, 2)
    ]
    assert reports[0] == reports[1]
    assert [
        (row["level"], row["runs"], row["cleared"]) for row in json.loads(reports[0])["levels"]
    ] == [(1, 3, 3), (2, 3, 3)]
    assert (
        "not measurements of people" in tool("playtest", "a.toml", "--runs", 1, "--jobs", 1).stdout
    )
    assert tool("bot", "a.toml", "--profile", "wizard", "-o", "a.fdreplay").exit_code == 2
    assert tool("bot", "a.toml", "--profile", "slow.json", "-o", "a.fdreplay").stdout.startswith(
        "cleared"
    )
    assert tool("retest", "a.toml", "a.fdreplay").stdout == "a.fdreplay: unchanged\n"
    (tmp_path / "a.toml").write_text(course_text(EASY, EASY.replace("1/30", "1/29")))
    changed = tool("retest", "a.toml", "a.fdreplay")
    assert (
        changed.exit_code,
        "differs from level 2" in changed.stdout,
        "still clears" in changed.stdout,
    ) == (1, True, True)
