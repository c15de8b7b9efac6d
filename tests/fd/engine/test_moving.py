"""Auto-shift, gravity, the drops and the lock rules."""

import pytest

from fd import Button, Event
from fd.engine import buttons
from games import board, press, start


def columns_over(game, script):
    return [press(game, held) is None or game.piece.x for held in script.split()]


def test_the_engine_and_the_files_number_the_buttons_alike():
    assert {b.name: b.value for b in Button} == {b.name: getattr(buttons, b.name) for b in Button}


@pytest.mark.parametrize(
    ("letter", "cells"),
    [
        ("I", [(3, 19), (4, 19), (5, 19), (6, 19)]),
        ("O", [(4, 18), (4, 19), (5, 18), (5, 19)]),
        ("T", [(3, 19), (4, 18), (4, 19), (5, 19)]),
        ("J", [(3, 19), (4, 19), (5, 18), (5, 19)]),
        ("L", [(3, 18), (3, 19), (4, 19), (5, 19)]),
        ("S", [(3, 18), (4, 18), (4, 19), (5, 19)]),
        ("Z", [(3, 19), (4, 18), (4, 19), (5, 18)]),
    ],
)
def test_the_first_piece_appears_on_the_frame_after_ready(letter, cells):
    game = start(letter, rules="ready = 3")
    press(game, ".3")
    assert game.piece is None
    assert press(game, ".") == Event.SPAWN
    assert game.piece.cells == cells


def test_a_held_direction_shifts_once_then_repeats_after_das_at_the_arr():
    game = start("O", "delays = { das = 3, arr = 2 }")
    assert columns_over(game, "R R R R R R R R R R") == [4, 4, 4, 5, 5, 6, 6, 7, 7, 7]


def test_auto_shift_charges_before_the_piece_is_there():
    game = start("O", rules="ready = 5")
    press(game, "L5")
    assert columns_over(game, "L L") == [2, 1]


def test_left_and_right_pressed_together_give_no_direction_until_one_is_let_go():
    game = start("O", "delays = { das = 2 }")
    assert columns_over(game, "LR LR LR R R") == [3, 3, 3, 3, 4]


def test_the_older_direction_takes_over_without_undoing_a_tap():
    game = start("O")
    assert columns_over(game, "L LR L L L L L") == [2, 3, 3, 3, 3, 3, 2]


@pytest.mark.parametrize(
    ("gravity", "rows"), [("0.1", 3), ('"1/3"', 10), ('"3/7"', 12), ("0", 0), ('"1/31"', 0)]
)
def test_gravity_is_exact_over_thirty_frames(gravity, rows):
    game = start("I", f"gravity = {gravity}")
    press(game, ".30")
    assert game.piece.cells[0] == (3, 19 - rows)


def test_at_20g_a_piece_lands_as_it_enters_and_lives_for_the_lock_delay():
    game = start("I", 'gravity = "20G"')
    press(game, "L")
    assert game.piece.cells[0] == (2, 0)
    assert Event.LOCK not in press(game, ".8")
    assert Event.LOCK in press(game, ".")
    assert (game.last_lock.cause, game.last_lock.spare_frames) == ("lock-delay", 0)


@pytest.mark.parametrize(("rule", "lock_frame"), [("next-step", 13), ("landing", 10)])
def test_the_lock_delay_starts_by_the_rule(rule, lock_frame):
    game = start("O", 'gravity = "1/4"', rules=f'lock_start = "{rule}"')
    press(game, "S .20")
    assert game.last_lock.frame == lock_frame


def test_falling_a_row_restarts_the_lock_delay_but_shifting_does_not():
    game = start("O", 'gravity = "20G"\n' + board("....X....."))
    press(game, ".3 L")
    assert game.piece.lock_timer == 4
    press(game, ". L")
    assert (game.piece.cells[0], game.piece.lock_timer) == ((2, 0), 1)


def test_soft_drop_is_one_row_a_frame_and_never_slower_than_gravity():
    slow, fast = start("I", 'gravity = "1/60"'), start("I", "gravity = 3")
    press(slow, "D4")
    press(fast, "D4")
    assert (slow.piece.cells[0], fast.piece.cells[0]) == ((3, 15), (3, 7))


def test_sonic_drop_lands_without_locking_and_hard_drop_locks():
    game = start("I")
    assert press(game, ". S") == Event.SPAWN | Event.SONIC_DROP | Event.FALL | Event.LAND
    assert game.piece.grounded
    assert press(game, "H") == Event.HARD_DROP | Event.LOCK
    assert game.board.text_rows() == ["...IIII..."]


def test_drops_that_are_switched_off_do_nothing():
    game = start("I", rules="hard_drop = false\nsonic_drop = false")
    assert press(game, ". S H") == Event.SPAWN


@pytest.mark.parametrize(
    ("rule", "script", "cause"),
    [
        ("press", ". S D", "down-pressed"),
        ("press", ". D20", None),
        ("held", ". D20", "down-held"),
        ("held", "D20", None),
        ("none", ". S D", None),
    ],
)
def test_down_locks_by_the_rule(rule, script, cause):
    game = start("I", rules=f'down_lock = "{rule}"')
    press(game, script)
    assert (game.last_lock and game.last_lock.cause) == cause


def test_down_does_not_lock_on_the_frame_of_entry():
    game = start("I", 'gravity = "20G"')
    assert Event.LOCK not in press(game, "D . CD")


def test_spawn_drop_lowers_the_piece_at_once():
    game = start("I", rules="spawn_drop = true")
    press(game, ".")
    assert game.piece.cells[0] == (3, 18)


def test_hold_works_once_a_turn():
    game = start("TIO")
    press(game, ". C . C")
    assert (game.hold.kind, game.piece.kind) == ("T", "I")
    press(game, "H .3 C")
    assert (game.hold.kind, game.piece.kind) == ("O", "T")


@pytest.mark.parametrize(
    ("rules", "kind"), [("", "I"), ("ihs = false", "T"), ("hold = false", "T")]
)
def test_a_hold_button_already_down_swaps_by_the_rule(rules, kind):
    game = start("TI", rules=f"ready = 2\n{rules}")
    press(game, "C3")
    assert game.piece.kind == kind


def test_a_piece_with_no_room_ends_the_game_and_nothing_moves_after():
    game = start("O", board(*["....X....."] * 19))
    assert Event.GAME_OVER in press(game, ".")
    assert (game.status, game.ending, game.piece) == ("topped-out", "spawn-blocked", None)
    assert (press(game, "H5"), game.frame) == (0, 1)
