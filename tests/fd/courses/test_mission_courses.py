"""The shipped courses with missions can be cleared, and do what their briefings say."""

from pathlib import Path

import pytest

import fd
from fd import Button, Event
from fd.courses.library import built_in_courses, templates
from fd.formatting.outcomes import message_text, reason_text
from games import ROOT, frames, until_next_piece
from schemas.buttons import RETRY

SOLUTIONS = Path(__file__).parent / "solutions"
COURSES = {
    **{listing.name: listing.path for listing in built_in_courses()},
    **{f"{listing.name}-template": listing.path for listing in templates()},
    "missions-example": ROOT / "examples/missions.course.toml",
}
TOP_GRADES = {
    "twenty-missions": "Flawless",
    "gem-hunt": "Diamond",
    "boss-rush": "Legend",
    "arcade-999": "GM",
    "arcade-torikan": "GM",
    "missions-example": "Courier",
    "missions-template": None,
}
# A word a piece, and a letter a press. They do as the level's hints say.
PUZZLES = {
    "Too Early": "CLLLLH CBRRRRH",
    "Clean Sweep": "CH RRH LH",
    "Under the Eaves": "SLLH H H",
    "First Twist": "ASBH",
    "Landslide": "LLLH RH",
    "Jigsaw": "BBH BBRH RRH LLH H",
    "Double Twist": "LLLH LASBH BBRRRRH RRBSAH",
}


def start(name, level_name, **changes):
    course = fd.load_course(name)
    index = [level.name for level in course.levels].index(level_name)
    levels = list(course.levels)
    levels[index] = levels[index].replace(**changes)
    return fd.new_game(course.replace(levels=levels), level=index + 1)


def place(game, pieces):
    """Play whole turns, with a third of a second before every press."""
    for presses in pieces.split():
        until_next_piece(game)
        for letter in presses:
            game.play(frames(f".20 {letter}"))
        while game.phase in ("line-clear", "cascade"):
            game.step(0)


def said(game):
    return [message_text(message) for message in game.mission.messages]


def test_every_shipped_course_with_missions_has_a_clearing_game():
    with_missions = {n for n, path in COURSES.items() if fd.load_course(path).needed_format > 1}
    # The puzzles have tests of their own.
    assert with_missions == {*TOP_GRADES, "thirty-puzzles", "summit-road"}


@pytest.mark.parametrize(("name", "grade"), TOP_GRADES.items())
def test_a_recorded_game_clears_every_level_with_no_life_lost(name, grade):
    replay, course = fd.load_replay(SOLUTIONS / f"{name}.fdreplay"), fd.load_course(COURSES[name])
    game, levels = fd.new_game(course, seed=replay.seed), set()
    for buttons in replay.inputs:
        assert not game.step(buttons) & Event.LIFE_LOST
        levels.add(game.level)
    assert (game.status, game.grade) == ("cleared", grade)
    assert levels == set(range(1, len(course.levels) + 1))


@pytest.mark.parametrize("level", fd.load_course("twenty-missions").levels, ids=lambda x: x.name)
def test_no_mission_is_passed_by_dropping_pieces_as_they_come(level):
    game = start("twenty-missions", level.name)
    number = game.level
    while game.lives == 5 and game.level == number:
        game.step(Button.HARD if game.frame % 2 else 0)
    assert (game.level, game.lives) == (number, 4)


@pytest.mark.parametrize(("name", "solution"), PUZZLES.items())
def test_a_puzzle_gives_a_hint_after_a_miss_and_is_solved_with_slow_presses(name, solution):
    game = start("twenty-missions", name)
    number = game.level
    until_next_piece(game)
    assert said(game) == []
    game.step(RETRY)
    assert len(said(game)) == 1
    place(game, solution)
    assert (game.level, game.counters["misses"]) == (number + 1, 1)


def test_every_fifth_mission_gives_a_life():
    game = start("twenty-missions", "Clean Sweep")
    place(game, PUZZLES["Clean Sweep"])
    assert (game.lives, game.grade) == (6, None)


def test_the_low_ceiling_allows_six_rows():
    game = start("twenty-missions", "Low Ceiling", sequence="O")
    place(game, "H H H")
    assert game.lives == 5
    place(game, "H")
    assert reason_text(game.mission.last_try_end) == "The stack was 8 rows high"


@pytest.mark.parametrize("level", fd.load_course("gem-hunt").levels, ids=lambda x: x.name)
def test_a_cave_asks_for_all_its_gems(level):
    assert level.goal.gems == level.board.count("@")


@pytest.mark.parametrize(("wait", "retries", "seconds"), [(0, 0, 150), (1200, 0, 140), (0, 1, 140)])
def test_the_caves_share_a_clock_that_a_quick_first_try_adds_most_to(wait, retries, seconds):
    game = start("gem-hunt", "Glint", sequence="I", gravity=0)
    until_next_piece(game)
    game.play([0] * wait + [RETRY] * retries)
    place(game, "H")
    assert game.level == 2
    while game.status == "playing":
        game.step(0)
    assert (game.status, game.total_time) == ("timed-out", seconds * 60)


@pytest.mark.parametrize(("lines", "damage"), [(1, 1), (2, 3), (3, 5), (4, 8)])
def test_a_bigger_clear_hurts_a_boss_more(lines, damage):
    game = start("boss-rush", "The Mole", sequence="I", board="XXXXX.XXXX\n" * lines)
    place(game, "BH")
    assert game.counters["damage"] == damage


def test_the_mason_lays_its_brick_in_the_column_that_it_named():
    game = start("boss-rush", "The Mason", sequence="O")
    place(game, "H H H H")
    (warning,) = said(game)
    place(game, "H H")
    (column,) = [row.index("X") + 1 for row in game.board.text_rows() if "X" in row]
    assert warning == f"It eyes column {column}..."


def test_the_knight_parries_a_single():
    game = start("boss-rush", "The Knight", sequence="I", board="XXX....XXX\nXXXXXXXXX.")
    place(game, "H")
    assert (game.counters["damage"], game.board.text_rows()) == (0, ["XXXXXXXXX."] * 2)


def test_a_gem_hurts_the_dragon_once():
    game = start("boss-rush", "The Dragon", sequence="I", board="X@X....XXX")
    place(game, "H H")
    assert game.counters["damage"] == 1 + 3
