"""Kinds of level that other games have, each as a course: its goal and its twist must work.

The courses are played as they are. Between turns a test may choose the next piece and lay a stack,
so that a hundred lines take a few pieces' time.
"""

from fractions import Fraction

import pytest

import fd
from fd import Button
from real_levels import FOLDER, LOOSE_ROW, SECOND, WELL, Player, row_without

BONUS_ROW = "X@XXX.XX@X"


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.toml")), ids=lambda path: path.name)
def test_a_course_has_no_errors_or_warnings(path):
    assert [problem.message for problem in fd.check_course(path)] == []


# The clears that meet the goal with the last of them, clears that just miss it, and the seconds.
CLEARS = {
    "first-thousand": ([4, 2], [4, 1], None),
    "gear-changes": ([4, 4, 2], [4, 4, 1], None),
    "molehills": ([4, 4, 2], [4, 4, 1], None),
    "shifting-smoke": ([4, 4, 2], [4, 4, 1], None),
    "second-helpings": ([4] * 10, [4] * 9 + [3], None),
    "full-set": ([3, 1, 4, 2], [4, 4, 3, 1, 1, 1], 120),
    "two-fours": ([4, 1, 4], [4, 3, 3, 2, 1, 1], None),
    "five-fours": ([4] * 5, [4] * 4 + [1] * 18, 120),
    "full-set-and-trim": ([1, 2, 3, 4], [1, 2, 3, 3, 3], 100),
    "fours-and-flood": ([4, 4], [4, 3, 3], None),
    "dead-weight": ([4] * 7 + [2], [4] * 7 + [1], 70),
    "no-warning": ([4, 1], [4], 70),
    "five-pairs": ([2] * 5, [2] * 4 + [1, 1, 3, 4], 90),
    "tumblers": ([4, 1], [4], 60),
    "short-breath": ([4] * 50, [4] * 49 + [3], None),
    "boomerang": ([4] * 24 + [3, 3], [4] * 24 + [3, 2] + [1] * 8, None),
    "twenty-lines": ([4] * 5, [4] * 4 + [3], None),
    "small-change": ([4] * 10, [4] * 9 + [3], None),
}


def assert_times_out(player, seconds):
    assert player.outcome == "playing"
    player.idle_until(seconds + 1)
    assert (player.game.status, player.game.level_time) == ("timed-out", seconds * SECOND)


@pytest.mark.parametrize("name", CLEARS)
def test_the_clears_asked_for_meet_the_goal_and_the_nearest_others_do_not(name):
    right, wrong, seconds = CLEARS[name]
    player = Player(name)
    player.clear(*right[:-1])
    assert player.outcome == "playing"
    player.clear(right[-1])
    assert player.outcome == "cleared"

    player = Player(name)
    player.clear(*wrong)
    assert player.outcome == "playing"
    if seconds:
        assert_times_out(player, seconds)


@pytest.mark.parametrize(
    ("name", "seconds"),
    [("two-shapes", 120), ("closing-time", 180), ("cellar-stock", 80), ("head-start", 60)],
)
def test_a_timed_round_ends_by_the_clock_alone(name, seconds):
    player = Player(name)
    player.clear(*[4] * 5)
    player.hurry_until(seconds - 1)
    assert player.outcome == "playing"
    player.hurry_until(seconds)
    assert player.outcome == "cleared"


@pytest.mark.parametrize(
    ("name", "clears", "erased"),
    [("full-set-and-trim", [1, 2, 3], 5), ("no-warning", [1], 4), ("tumblers", [1], 4)],
)
def test_the_top_rows_go_only_as_the_goal_is_met(name, clears, erased):
    player = Player(name)
    player.clear(*clears, under=7)
    assert len(player.rows) == 7
    player.clear(4, under=7)
    assert player.rows == [LOOSE_ROW] * (7 - erased)


def test_only_squares_and_triangles_come_three_to_four():
    letters = fd.deal_pieces(fd.load_course(FOLDER / "two-shapes.course.toml"), 2100)
    assert set(letters) == {"O", "V"}
    assert letters.count("O") == pytest.approx(900, abs=60)


@pytest.mark.parametrize(("clears", "outcome"), [([1], "failed"), ([1, 0, 1], "cleared")])
def test_lasting_the_time_needs_200_points(clears, outcome):
    player = Player("closing-time")
    player.clear(*clears)
    player.idle_until(180)
    assert player.outcome == outcome
    assert player.game.level_time >= 180 * SECOND


def test_speed_follows_the_piece_count():
    player, frames_a_row = Player("gear-changes"), []
    for _ in range(16):
        now = player.game.conditions
        frames_a_row.append(Fraction(now.gravity_denominator, now.gravity_numerator))
        player.waste(1)
    assert frames_a_row == [60] * 5 + [8] * 5 + [30] * 5 + [2]


def test_night_falls_for_four_pieces_in_twelve():
    player, dark = Player("molehills"), []
    for _ in range(24):
        dark.append([gimmick.picture for gimmick in player.gimmicks] == ["spotlight"])
        player.waste(1)
    assert dark == ([False] * 8 + [True] * 4) * 2


@pytest.mark.parametrize(("disturbed", "gems"), [(False, 1), (True, 0)])
def test_a_mole_digs_up_a_gem_unless_a_piece_lands_on_it(disturbed, gems):
    player = Player("molehills")
    player.drop("O", 4)
    mole = player.game.counters["mole_x"]
    elsewhere = 0 if mole > 4 else 8
    player.drop("O", min(mole, 8) if disturbed else elsewhere)
    player.drop("O", elsewhere)
    assert "@" not in "".join(player.rows)
    player.drop("O", elsewhere)
    assert "".join(player.rows).count("@") == gems


@pytest.mark.parametrize(("name", "low_rows"), [("second-helpings", 3), ("cellar-stock", 9)])
def test_a_low_clear_brings_a_row_with_bonuses(name, low_rows):
    player = Player(name)
    player.clear(1, y=low_rows)
    assert BONUS_ROW not in player.rows
    player.clear(1, y=low_rows - 1)
    assert player.rows[-1] == BONUS_ROW


@pytest.mark.parametrize("name", ["molehills", "second-helpings", "cellar-stock"])
def test_each_bonus_scores(name):
    player = Player(name)
    player.lay(BONUS_ROW)
    player.drop("I", WELL, Button.CW)
    assert player.game.score == 100 + 2 * 50


def test_a_timer_brings_a_row_every_24_seconds():
    player = Player("second-helpings")
    for seconds in (24, 48):
        player.hurry_until(seconds - 1)
        assert BONUS_ROW not in player.rows
        player.hurry_until(seconds)
        assert player.rows[-1] == BONUS_ROW


def test_smoke_changes_sides():
    player, sides = Player("shifting-smoke"), []
    for _ in range(9):
        player.waste(1)
        (smoke,) = player.gimmicks
        sides += set(smoke.mask.split())
    assert sides == ["XXXXX....."] * 4 + [".....XXXXX"] * 4 + ["XXXXX....."]


def test_a_prepared_board_is_there_to_be_cleared():
    player = Player("head-start")
    player.drop("O", 3)
    assert (player.game.lines, player.rows) == (2, [])


def test_a_t_spin_counts_only_if_it_clears():
    player = Player("one-twist")
    player.lay("XXXX...XXX", "XXXXX.XXXX")
    player.drop("T", 4)
    assert (player.game.lines, player.outcome) == (2, "playing")
    player.lay("XXXXX.....", ".XXX...XXX", ".XXXX.XXXX")
    player.spin(5)
    assert (player.game.last_lock.t_spin, player.outcome) == (True, "playing")
    player.lay("XXXXX.....", ".XXX...XXX", "XXXXX.XXXX")
    player.spin(5)
    assert player.outcome == "cleared"


def test_garbage_is_pushed_under_the_stack_that_the_mission_begins_with():
    player = Player("lifted-stack")
    player.clear(4, under=2)
    assert player.rows[:2] == [LOOSE_ROW] * 2
    assert [row.count("X") for row in player.rows[2:]] == [9] * 6
    player.clear(4)
    assert player.game.status == "playing"
    player.clear(1)
    assert player.game.status == "cleared"
    assert_times_out(Player("lifted-stack", level=2), 60)


def test_four_rows_rise_after_the_second_four():
    player = Player("fours-and-flood")
    player.clear(4)
    assert player.rows == []
    player.clear(4)
    assert [row.count("X") for row in player.rows] == [9] * 4


@pytest.mark.parametrize(
    ("name", "lit", "erased"),
    [("five-lamps", [1, 3, 4, 7, 9], 5), ("six-lamps", [0, 2, 5, 6, 8, 11], 0)],
)
def test_each_lit_row_must_be_cleared(name, lit, erased):
    player = Player(name)
    for y in [*lit[1:], *lit[1:], 10]:
        player.clear(1, y=y)
    assert (player.game.lit_rows, player.outcome) == (lit[:1], "playing")
    player.clear(1, y=lit[0], under=7)
    assert (len(player.rows), player.outcome) == (lit[0] + 7 - erased, "cleared")
    assert_times_out(Player(name), 120)


def test_big_pieces_clear_twenty_lines_and_the_top_rows_go():
    player = Player("giant-steps")
    for _ in range(10):
        assert player.outcome == "playing"
        player.lay(*[LOOSE_ROW] * 7, *["XXXX....XX"] * 4)
        player.drop("O", 4)
    assert (player.game.lines, player.outcome, player.rows) == (20, "cleared", [LOOSE_ROW] * 2)
    assert_times_out(Player("giant-steps"), 120)


@pytest.mark.parametrize("name", ["dead-weight", "short-breath"])
def test_a_piece_enters_on_the_floor_at_20g(name):
    player = Player(name)
    player.game.step(0)
    assert player.game.piece.grounded


def test_previews_are_hidden_for_the_mission_only():
    player = Player("no-warning")
    assert [(each.kind, each.count) for each in player.gimmicks] == [("previews", 0)]
    player.clear(4, 1)
    assert player.gimmicks == []


def test_a_piece_turns_itself():
    player = Player("tumblers")
    player.spawn("T")
    player.game.play([0] * 28)
    assert player.game.piece.rotation == 0
    player.game.step(0)
    assert player.game.piece.rotation == 1


@pytest.mark.parametrize(
    ("size", "well", "outcome"),
    [(4, 0, "playing"), (4, 9, "playing"), (3, 9, "failed")]
    + [(4, well, "failed") for well in range(1, 9)],
)
def test_a_four_needs_a_column_that_the_last_eight_did_not_use(size, well, outcome):
    player = Player("wandering-well")
    for column in range(9):
        player.clear(4, 0, well=column)
    player.clear(size, well=well)
    assert player.outcome == outcome


def test_the_entry_delay_shrinks_every_ten_lines():
    player = Player("short-breath")
    for lines in range(3, 200, 3):
        player.clear(3)
        assert player.game.frame - player.game.last_turn_end == 24 - lines // 10


def test_the_well_grows_back_for_a_hundred_lines():
    player = Player("narrow-street")
    start = player.rows
    for _ in range(100):
        assert (player.outcome, player.rows) == ("playing", start)
        player.drop("I", 3)
    assert player.outcome == "cleared"


def test_a_piece_that_clears_nothing_in_the_well_loses():
    player = Player("narrow-street")
    player.drop("I", 3)
    player.drop("O", 3)
    assert player.outcome == "failed"


@pytest.mark.parametrize(("size", "attack"), [(1, 0), (2, 1), (3, 2), (4, 4)])
def test_attack_comes_back_as_garbage(size, attack):
    player = Player("boomerang")
    player.clear(size)
    assert player.game.counters["attack"] == attack
    assert [row.count("X") for row in player.rows if "X" in row] == [9] * attack


def test_only_small_pieces_come():
    letters = fd.deal_pieces(fd.load_course(FOLDER / "small-change.course.toml"), 100)
    assert set(letters) == set("ABCV")


def test_the_sandbox_waits_and_holds_without_limit():
    player = Player("sandpit")
    game = player.game
    player.spawn("T")
    cells = game.piece.cells
    game.play([0] * 10 * SECOND)
    assert game.piece.cells == cells
    for _ in range(4):
        assert game.step(Button.HOLD) & fd.Event.HOLD
        game.step(0)
    player.tap(Button.SONIC)
    game.play([0] * 120 * SECOND)
    assert (game.pieces, game.piece.grounded) == (0, True)
    player.lock()
    player.clear(*[4] * 10)
    assert player.outcome == "playing"


@pytest.mark.parametrize(("clears", "rows"), [([], 4), ([1], 4), ([3], 2), ([4], 0)])
def test_attack_offsets_the_next_wave(clears, rows):
    player = Player("sea-wall")
    player.clear(*clears)
    player.hurry_until(10)
    assert len([row for row in player.rows if "X" in row]) == rows


def test_waves_come_ever_faster():
    player = Player("sea-wall")
    for seconds in (10, 19.5, 28.5, 37, 45):
        player.hurry_until(seconds - 1)
        assert len(player.rows) == 4
        player.hurry_until(seconds)
        assert len(player.rows) == 8


@pytest.mark.parametrize(("spins", "outcome"), [(4, "failed"), (5, "cleared"), (12, "cleared")])
def test_a_miss_ends_the_ladder_and_wins_from_ten_lines(spins, outcome):
    player, slots = Player("corkscrew", seed=spins), []
    for _ in range(spins):
        slots.append(player.rows[2].index("."))
        player.spin(slots[-1])
        assert (player.outcome, len(player.rows)) == ("playing", 6)
    assert len(set(slots)) > 1
    player.drop("T", 3)
    assert player.outcome == outcome


def test_ten_rows_are_there_until_a_hundred_are_dug():
    player = Player("deep-shaft")
    player.lay("JJJJJ.JJJJ", *[row_without(0)] * 10)
    player.drop("I", WELL, Button.CW)
    assert (player.game.lines, player.game.counters["dug"]) == (1, 0)

    player = Player("deep-shaft")
    while player.outcome == "playing":
        garbage = [row for row in player.rows if "X" in row]
        assert len(garbage) == 10
        # Take away what is left of the last I, which would cover a hole.
        player.lay(*[row.replace("I", ".") for row in garbage])
        player.drop("I", player.rows[0].index("."), Button.CW)
    assert player.outcome == "cleared"
    assert 100 <= player.game.lines < 104


GEM_STAGES = {
    "attic": [("O", 8), ("O", 0)],
    "hopper": [("I", 4, Button.CW), ("I", 3), ("I", 3), ("T", 4, Button.CW)],
    "toadstool": [("O", 0), ("O", 8), ("O", 0), ("O", 8)],
    "looking-glass": [("O", 8), ("O", 6), ("O", 0), ("O", 0)],
}


@pytest.mark.parametrize("name", GEM_STAGES)
def test_seven_gems_clear_a_stage_and_add_to_the_shared_clock(name):
    player = Player(name)
    game = player.game
    start = player.rows
    # Long enough that the shared clock runs out before the next stage's own.
    player.hurry_until(45)
    player.waste(-game.level_pieces % 3)
    player.lay(*start)
    for move in GEM_STAGES[name]:
        assert player.outcome == "playing"
        player.drop(*move)
    assert player.outcome == "cleared"
    player.idle_until(60)
    assert (game.status, game.total_time) == ("timed-out", (90 + 7) * SECOND)


@pytest.mark.parametrize("name", GEM_STAGES)
def test_lines_without_gems_do_not_clear_a_stage(name):
    player = Player(name)
    player.clear(4, 4)
    assert_times_out(player, 60)


def test_the_mound_is_mirrored_by_every_third_piece():
    player, floors = Player("looking-glass"), []
    for _ in range(6):
        player.drop("O", 4)
        floors.append(player.rows[-1])
    assert floors == ["XXXXXXXX.."] * 2 + ["..XXXXXXXX"] * 3 + ["XXXXXXXX.."]
