"""The two arcade courses keep the arcade's count, speeds, score, grades and time checks."""

from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import pytest

import fd
from fd import Button, Event
from games import until_next_piece
from schemas.actions import Add
from schemas.triggers import Trigger

SOLUTIONS = Path(__file__).parent / "solutions"
BOTH = ["arcade-999", "arcade-torikan"]
# In 1/256 G, by the count at which it starts.
GRAVITY = {
    0: 4, 30: 6, 35: 8, 40: 10, 50: 12, 60: 16, 70: 32, 80: 48, 90: 64, 100: 80, 120: 96,
    140: 112, 160: 128, 170: 144, 200: 4, 220: 32, 230: 64, 233: 96, 236: 128, 239: 160,
    243: 192, 247: 224, 251: 256, 300: 512, 330: 768, 360: 1024, 400: 1280, 420: 1024,
    450: 768, 500: 5120,
}  # fmt: skip
GRADES = {
    "9": 0, "8": 400, "7": 800, "6": 1_400, "5": 2_000, "4": 3_500, "3": 5_500, "2": 8_000,
    "1": 12_000, "S1": 16_000, "S2": 22_000, "S3": 30_000, "S4": 40_000, "S5": 52_000,
    "S6": 66_000, "S7": 82_000, "S8": 100_000, "S9": 120_000,
}  # fmt: skip
# One line is an I's width short, above a row that keeps it from being an all clear.
SINGLE = "XXX....XXX\nXXXXXXXXX."


def clock(minutes, seconds):
    return (minutes * 60 + seconds) * 60


def staged(name, count, *, board="", pieces="I", points=0, **counters):
    """A game at this count and score, whose first piece hangs still until Down is held."""
    course, values = fd.load_course(name), {"arcade_level": count, **counters}
    levels, index = list(course.levels), count // 100
    levels[index] = levels[index].replace(board=board, sequence=pieces, gravity=0)
    changed = course.replace(
        levels=levels,
        counters=[
            each.replace(initial=values.get(each.name, each.initial)) for each in course.counters
        ],
        triggers=[
            *course.triggers,
            Trigger(on="begin", when=1, do=[Add(name="score", value=points)]),
        ],
    )
    return fd.new_game(changed, level=index + 1)


def drop(game):
    """Hold Down through a turn. Return the frames that it was held, and the clock at the lock."""
    until_next_piece(game)
    game.step(0)
    held = 0
    while game.piece is not None:
        game.step(Button.DOWN)
        held += 1
    locked_at = game.total_time
    while game.phase == "line-clear":
        game.step(0)
    return held, locked_at


def after_a_single(name, count, *, score, time, **counters):
    """The game after a line that is cleared at exactly this time, and brings exactly this score."""
    rehearsal = staged(name, count, board=SINGLE, **counters)
    _, soonest = drop(rehearsal)
    game = staged(name, count, board=SINGLE, points=score - rehearsal.score, **counters)
    until_next_piece(game)
    game.play([0] * (time - soonest))
    assert (drop(game)[1], game.score) == (time, score)
    return game


def gravity_of(game):
    return Fraction(game.conditions.gravity_numerator, game.conditions.gravity_denominator)


@pytest.mark.parametrize("name", BOTH)
def test_count_and_score_follow_the_arcades_arithmetic_through_a_whole_game(name):
    replay = fd.load_replay(SOLUTIONS / f"{name}.fdreplay")
    game = fd.new_game(fd.load_course(name), seed=replay.seed)
    count = score = soft = 0
    combo = 1
    for buttons in replay.inputs:
        lines_before, was_falling = game.lines, game.piece is not None
        events = game.step(buttons)
        if events & Event.SPAWN:
            soft = 0
            if game.pieces > bool(events & Event.LOCK) and count % 100 != 99 and count != 998:
                count += 1
            assert (game.counters["arcade_level"], game.score) == (count, score)
        if buttons & Button.DOWN and (was_falling or events & Event.SPAWN):
            soft += 1
        if events & Event.LOCK and count < 999:
            lines = game.lines - lines_before
            combo = combo + 2 * lines - 2 if lines else 1
            bravo = 1 if game.board.stack_height else 4
            score += ((count + lines) // 4 + soft) * lines * combo * bravo
            count = min(999, count + lines)
    assert (count, game.score) == (999, score)


@pytest.mark.parametrize("name", BOTH)
@pytest.mark.parametrize("stop", [*range(99, 900, 100), 998])
def test_only_a_line_passes_a_section_stop(name, stop):
    game = staged(name, stop - 1, board="XXX....XXX\n" + "XXX.XXXXXX\n" * 2, pieces="O")
    drop(game)
    drop(game)
    assert (game.counters["arcade_level"], game.level) == (stop, stop // 100 + 1)
    game = staged(name, stop, board=SINGLE)
    drop(game)
    if stop == 998:
        assert (game.counters["arcade_level"], game.status) == (999, "cleared")
    else:
        # One for the line, and one for the next piece.
        assert (game.counters["arcade_level"], game.level) == (stop + 2, stop // 100 + 2)


@pytest.mark.parametrize("name", BOTH)
def test_a_combo_and_an_all_clear_multiply_the_score(name):
    game = staged(name, 50, board="XXXX..XXXX\n" * 4, pieces="O")
    first, _ = drop(game)
    assert game.score == (13 + first) * 2 * 3
    second, _ = drop(game)
    assert game.score == (13 + first) * 2 * 3 + (13 + second) * 2 * 5 * 4
    drop(game)
    assert (game.counters["multiplier"], game.counters["arcade_level"]) == (1, 57)


@pytest.mark.parametrize(("before", "count"), list(pairwise(GRAVITY)))
def test_gravity_changes_at_the_listed_counts(before, count):
    course = fd.load_course("arcade-999")
    counter, *others = course.counters
    # It takes a line to reach a new section.
    levels = [level.replace(board="", sequence="I") for level in course.levels]
    if count % 100 == 0:
        levels[count // 100 - 1] = levels[count // 100 - 1].replace(board="XXX....XXX\nXXXXXXXXX.")
    course = course.replace(levels=levels, counters=[counter.replace(initial=count - 1), *others])
    game = fd.new_game(course, level=(count - 1) // 100 + 1)
    drop(game)
    assert gravity_of(game) == Fraction(GRAVITY[count], 256)
    game = staged("arcade-999", count - 2)
    drop(game)
    assert game.counters["arcade_level"] == count - 1
    # A section's first gravity is the one that `staged` sets to 0.
    assert gravity_of(game) == (Fraction(GRAVITY[before], 256) if before % 100 else 0)


@pytest.mark.parametrize(("lower", "grade"), list(pairwise(GRADES)))
def test_a_grade_comes_at_its_score(lower, grade):
    short = after_a_single("arcade-999", 10, score=GRADES[grade] - 1, time=100)
    enough = after_a_single("arcade-999", 10, score=GRADES[grade], time=100)
    assert (short.grade, enough.grade) == (lower, grade)


@pytest.mark.parametrize(
    ("count", "score", "time"),
    [(299, 12_000, clock(4, 15)), (499, 40_000, clock(7, 30)), (998, 126_000, clock(13, 30))],
)
def test_a_checkpoint_of_gm_is_exact_to_the_point_and_the_frame(count, score, time):
    games = [
        after_a_single("arcade-999", count, score=score - short, time=time + late)
        for short, late in [(0, 0), (1, 0), (0, 1)]
    ]
    assert [game.counters["checkpoints"] for game in games] == [1, 0, 0]


@pytest.mark.parametrize(
    ("passed", "score", "outcome"),
    [
        (2, 126_000, ("playing", 11, "GM")),
        (2, 125_999, ("cleared", 10, "S9")),
        (1, 126_000, ("cleared", 10, "S9")),
    ],
)
def test_the_ending_is_only_for_a_gm(passed, score, outcome):
    game = after_a_single("arcade-999", 998, score=score, time=100, checkpoints=passed)
    assert (game.status, game.level, game.grade) == outcome


def test_the_ending_cannot_be_lost():
    game = after_a_single("arcade-999", 998, score=126_000, time=100, checkpoints=2)
    while game.status == "playing":
        drop(game)
    assert game.board.stack_height > 18
    assert (game.status, game.grade, game.score) == ("cleared", "GM", 126_000)


@pytest.mark.parametrize(
    ("late", "outcome"), [(0, ("playing", 6, "M", 501)), (1, ("cut-off", 5, None, 500))]
)
def test_the_torikan_is_exact_to_the_frame(late, outcome):
    game = after_a_single("arcade-torikan", 499, score=9_000, time=clock(3, 25) + late)
    assert (game.status, game.level, game.grade, game.counters["arcade_level"]) == outcome


def test_the_torikans_course_has_the_delays_of_death():
    homage, course = fd.load_course("death-homage"), fd.load_course("arcade-torikan")
    speeds = [[(level.gravity, level.delays) for level in c.levels] for c in (homage, course)]
    assert speeds[0] == speeds[1]


@pytest.mark.parametrize("name", BOTH)
def test_a_game_that_starts_on_a_later_section_starts_at_its_count(name):
    assert fd.new_game(fd.load_course(name), level=8).counters["arcade_level"] == 700
