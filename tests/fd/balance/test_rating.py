"""Rating levels."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

import fd
from balancing import FAST, TALL, USUAL, short
from fd.balance.rating import Rater
from fd.balance.stages import stages_of
from fd.balance.stored import StoredRatings
from fd.balance.typical_failure import typical_failure
from fd.workers import worker_pool
from games import board

ONE_PIECE = "goal = { pieces = 1 }"


def ratings(course, **options):
    return [each.rating for each in fd.rate(course, **options)]


def test_the_bot_at_a_levels_rating_clears_about_half_of_fresh_games():
    course = short(FAST)
    (rated,) = fd.rate(course)
    low, high = rated.interval
    assert low < rated.rating < high < low + 8
    skills = [round(rated.rating) + step for step in (-8, 0, 8)]
    weaker, level, stronger = (r.rate for r in fd.playtest(course, runs=150, profiles=skills))
    assert weaker < 0.3 < 0.35 <= level <= 0.65 < 0.7 < stronger


def test_the_ends_of_the_scale():
    easy, hopeless, endless = fd.rate(
        short(ONE_PIECE, "time_limit = 30", "goal = { endless = true }")
    )
    assert (easy.rating, easy.interval, easy.words) == (0, (0, 0), "0")
    assert (hopeless.rating, hopeless.words) == (101, "above 100")
    assert hopeless.games < 40
    assert (endless.rating, endless.games, endless.note) == (101, 0, "it has no end")


def test_the_numbers_are_the_same_on_any_executor_and_differ_by_seed():
    course = short(FAST, FAST, "gravity = 3", defaults=USUAL)
    alone = fd.rate(course)
    with worker_pool(2) as processes, ThreadPoolExecutor(3) as threads:
        assert fd.rate(course, executor=processes) == fd.rate(course, executor=threads) == alone
    other = ratings(course, seed=1)
    assert other != [each.rating for each in alone]
    assert other[:2] == pytest.approx([each.rating for each in alone[:2]], abs=4)


def test_a_level_is_rated_from_the_stack_that_it_inherits():
    finale = "gravity = 1\ngoal = { pieces = 20 }"
    # The stack comes from two levels back.
    course = short(f"{ONE_PIECE}\n{TALL}", ONE_PIECE, finale, f'{finale}\nboard = ""', defaults="")
    _, _, inherits, wiped = fd.rate(course)
    assert inherits.rating > wiped.rating + 15
    assert (inherits.arrival_height >= 14, wiped.arrival_height) == (True, None)
    *_, whole, _ = fd.playtest(course, runs=150, profiles=[round(inherits.rating)], whole=True)
    assert 0.35 <= whole.cleared / len(whole.outcomes) <= 0.65


def test_a_deadline_counts_the_time_spent_on_the_levels_before():
    last = 'goal = { pieces = 5 }\ndeadline = "30s"'
    assert ratings(short(last)) == [0]
    after_a_long_level = fd.rate(short("goal = { pieces = 25 }", last))[1]
    assert after_a_long_level.rating > 20
    assert after_a_long_level.causes[0][0] == "ran out of time"


@pytest.mark.parametrize("wall", ["time_limit = 30", "goal = { endless = true }"])
def test_a_level_that_nobody_reaches_is_still_rated_and_says_so(wall):
    _, behind = fd.rate(short(wall, FAST, defaults=USUAL))
    assert behind.rating == pytest.approx(ratings(short(FAST))[0], abs=4)
    assert (behind.arrival_height, behind.note) == (
        None,
        "nobody gets here, so it is rated from an empty field",
    )


def test_a_puzzle_has_the_solvers_answer_in_place_of_a_rating():
    puzzle = "repeat = false\ngoal = { lines = 1 }\n" + board("XXX....XXX")
    course = short(
        f'sequence = "I"\n{puzzle}', f'sequence = "S"\n{puzzle}', "piece_limit = 30", defaults=USUAL
    )
    solvable, unsolvable, mission = fd.rate(course)
    assert (solvable.rating, solvable.interval, solvable.words) == (
        None,
        None,
        "Solvable in 1 piece, 1 way",
    )
    assert (unsolvable.rating, unsolvable.puzzle.verdict) == (101, "unsolvable")
    assert (mission.puzzle, mission.games > 0) == (None, True)


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        (
            'gimmicks = [{ kind = "rise", rows = "random", every_pieces = 2 }]'
            "\ngoal = { pieces = 40 }",
            "buried by rising rows",
        ),
        ('time_limit = "12s"', "ran out of time"),
        ("piece_limit = 9", "ran out of pieces"),
        (FAST, "had too little time for each piece"),
        ('gravity = "20G"\ngimmicks = ["lock-on-contact"]', "could not reach the wall"),
        ('gimmicks = ["invisible"]\ngoal = { lines = 10 }', "lost track of the stack"),
        (
            'gimmicks = [{ kind = "big", every_pieces = 2 }]\ngoal = { pieces = 20 }',
            "found no room for awkward pieces",
        ),
        (
            'triggers = [{ when = "height > 4", do = [{ kind = "lose", text = "{height} up" }] }]',
            'broke a rule: "N up"',
        ),
    ],
)
def test_the_chief_cause_is_in_a_players_words(level, cause):
    (rated,) = fd.rate(short(level, rules="lives = 3"))
    assert rated.causes[0][0] == cause
    assert sum(share for _, share in rated.causes) == pytest.approx(1, abs=0.03)


def test_a_typical_failure_is_a_real_game_that_arrives_and_loses():
    course = short(ONE_PIECE, 'time_limit = "12s"', defaults=USUAL)
    easy, timed = fd.rate(course)
    replay = typical_failure(course, timed)
    assert fd.verify(replay) is None
    assert (replay.start_level, replay.result.level, replay.result.status) == (1, 2, "timed-out")
    assert typical_failure(course, easy) is None


def known_after(edit, *levels):
    course, cache = short(*levels, defaults=ONE_PIECE), {}
    fd.rate(course, cache=cache)
    edited = course.replace(
        levels=[level.replace(**edit.get(n, {})) for n, level in enumerate(course.levels, 1)]
    )
    return [each.level for each in Rater(edited, cache=cache).known()], edited, cache


def test_an_edit_outdates_only_the_levels_that_inherit_from_it():
    known, edited, cache = known_after({2: {"gravity": 2}}, "", "", "", 'board = ""', "")
    assert known == [1, 4, 5]
    assert fd.rate(edited, cache=cache) == fd.rate(edited)


def test_names_targets_and_pins_outdate_nothing():
    words = {"name": "New", "briefing": "Go", "target_rating": 40, "pinned": "all"}
    assert known_after({1: words}, "", "")[0] == [1, 2]


def test_a_long_course_is_cut_into_stretches_with_lead_ins():
    stages = stages_of(fd.load_course("speed-road"))
    assert [stage.number for stage in stages if not stage.follows] == [1, 11, 21, 31, 41, 51]
    assert [list(stages[at].lead_in) for at in (0, 1, 20)] == [[], [1], [19, 20]]


@pytest.mark.parametrize(
    ("trigger", "reads_history"),
    [
        ('whenever = "total_time > 600"\ndo = ["cut-off"]', True),
        ('whenever = "kept > 3"\ndo = ["lose"]', True),
        ('when = "height > 9"\ndo = [{ kind = "erase", rows = 9 }]', True),
        ('whenever = "height > 9"\ndo = ["lose"]', False),
        ('whenever = "total_lines == 9"\ndo = [{ kind = "add", name = "lives" }]', False),
    ],
)
def test_a_level_that_reads_the_whole_game_is_led_in_from_the_start(trigger, reads_history):
    head = f'[[counters]]\nname = "kept"\nkeep = true\n[[triggers]]\n{trigger}'
    assert list(stages_of(short("", "", "", head=head))[2].lead_in) == [1, 2] * reads_history


def test_stored_ratings_outlive_the_process_and_survive_damage(tmp_path):
    course = short(FAST, FAST, defaults=USUAL)
    first = fd.rate(course, cache=StoredRatings(tmp_path, "1"))
    assert Rater(course, cache=StoredRatings(tmp_path, "1")).known() == first
    assert Rater(course, cache=StoredRatings(tmp_path, "2")).known() == []
    for damaged in list(tmp_path.iterdir()):
        damaged.write_bytes(damaged.read_bytes()[:100])
        assert len(Rater(course, cache=StoredRatings(tmp_path, "1")).known()) == 1
        assert fd.rate(course, cache=StoredRatings(tmp_path, "1")) == first


def test_a_cache_that_cannot_be_written_stops_nothing(tmp_path):
    (tmp_path / "file").touch()
    assert ratings(short(ONE_PIECE), cache=StoredRatings(tmp_path / "file" / "ratings", "1")) == [0]


def test_the_longest_unused_files_are_tidied_away(tmp_path, monkeypatch):
    monkeypatch.setattr("fd.balance.stored._MOST_FILES", 2)
    for age, name in enumerate("cab"):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (1000 - age, 1000 - age))
    StoredRatings(tmp_path, "1").tidy()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "c"]


def test_a_bad_seed_is_refused():
    with pytest.raises(ValueError, match="the seed -1 is not a whole number"):
        fd.rate(short(""), seed=-1)
