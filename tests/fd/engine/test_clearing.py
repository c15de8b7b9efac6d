"""Clears, rewards, cascades, levels and the two basic gimmicks."""

import pytest

from fd import Event
from fd.engine.cells import lock_frame_of
from fd.engine.shapes import TETROMINOES
from games import board, press, start, until_next_piece

GAP = "XXX....XXX"
WELL = "XXXXX.XXXX"


def test_rows_empty_on_the_lock_frame_and_move_down_after_the_delay():
    game = start("I", board("J.........", GAP))
    press(game, "H")
    assert (game.lines, game.board.text_rows()) == (1, ["J.........", ".........."])
    assert press(game, ".2") == 0
    assert press(game, ".") == Event.COLLAPSE
    assert game.board.text_rows() == ["J........."]
    assert press(game, ".4") == 0
    assert press(game, ".") == Event.SPAWN


def test_with_no_delays_a_piece_follows_on_the_next_frame():
    game = start("I", "delays = { line_clear = 0, line_entry = 0 }\n" + board(GAP))
    assert Event.COLLAPSE in press(game, "H")
    assert press(game, ".") == Event.SPAWN


def test_cells_remember_their_lock_frame():
    game = start("I", board("X........."))
    press(game, ".6 H")
    assert [lock_frame_of(cell) for cell in game.board.rows[0][:4]] == [0, 0, 0, 7]


def test_four_lines_feed_the_gauge_and_the_score():
    game = start("I", board(*[WELL] * 4))
    press(game, "BH")
    assert (game.lines, game.gauge, game.score) == (4, 14, 800)


def test_a_combo_counts_locks_in_a_row_that_clear():
    game = start("I", board(GAP, GAP, GAP))
    seen = []
    for _ in range(4):
        until_next_piece(game)
        press(game, "H")
        seen.append((game.combo, game.gauge, game.score))
    assert seen == [(0, 2, 100), (1, 8, 250), (2, 18, 450), (0, 20, 450)]


T_SLOT = board("...X......", "XXX...XXXX", "XXXX.XXXXX")


def test_a_t_spin_double():
    game = start("T", T_SLOT)
    assert Event.T_SPIN in press(game, "A S B H")
    assert (game.lines, game.gauge, game.score) == (2, 14, 300 + 3 * 400)


@pytest.mark.parametrize("script", ["A S H", ". A H"])
def test_it_is_no_t_spin_if_the_piece_fell_last(script):
    assert Event.T_SPIN not in press(start("T", T_SLOT), script)


def test_a_full_gauge_gives_the_next_piece_a_cascade_block_that_survives_hold():
    game = start("OTI", rules="cascade = { size = 2 }")
    assert Event.GAUGE_FULL in press(game, "H")
    assert game.gauge == 0
    press(game, ".3")
    assert game.piece.cascade_cell == (4, 19)
    press(game, "C")
    assert (game.piece.cascade_cell, game.hold.cascade) == (None, True)


def test_a_gauge_that_is_off_stays_empty():
    game = start("O", rules="cascade = { enabled = false, size = 1 }")
    press(game, "H")
    assert (game.gauge, game.queue[0].cascade) == (0, False)


@pytest.mark.parametrize(
    ("form", "centre"),
    [
        (TETROMINOES["I"].forms[0], (1, -1)),
        (TETROMINOES["I"].forms[1], (2, -1)),
        (TETROMINOES["O"].forms[0], (1, -1)),
        (TETROMINOES["S"].forms[1], (0, -1)),
        (TETROMINOES["T"].forms[2], (1, -2)),
        (TETROMINOES["O"].big(1).forms[0], (3, -3)),
    ],
)
def test_the_cascade_block_is_nearest_the_mean_then_highest_then_leftmost(form, centre):
    assert form.centre == centre


def test_a_cascade_drops_what_was_above_and_leaves_overhangs_below():
    game = start("I", board("L........J", "XXX....XX*", ".XXXXXXXXX", "XX.XXXXXX."))
    press(game, "H .3")
    assert game.phase == "cascade"
    press(game, ".")
    assert game.board.text_rows() == [".........J", "LXXXXXXXXX", "XX.XXXXXX."]
    assert press(game, ".") == Event.CHAIN | Event.CLEAR
    until_next_piece(game)
    assert (game.lines, game.board.text_rows()) == (2, ["XX.XXXXXXJ"])
    assert (game.gauge, game.combo, game.score) == (2, 0, 100 + 100 + 300)


def test_a_hard_block_survives_one_clear_and_its_row_stays():
    game = start("I", board("J.........", "%XX....XXX"))
    press(game, "H")
    until_next_piece(game)
    assert (game.lines, game.board.text_rows()) == (1, ["J.........", "X........."])


def test_surplus_is_not_carried_and_the_next_level_sets_the_entry_delay():
    second = "goal = { lines = 1 }\ndelays = { line_entry = 9 }\n" + board("Z.........")
    game = start("I", "goal = { lines = 1 }\n" + board(*[WELL] * 4), second)
    assert Event.LEVEL_UP in press(game, "BH .3")
    assert (game.level, game.level_lines, game.timer) == (2, 0, 9)
    assert game.board.text_rows() == ["Z........."]


def test_the_last_goal_clears_the_game():
    game = start("O", "goal = { pieces = 1 }")
    press(game, "H")
    assert (game.status, game.level) == ("cleared", 1)


def test_a_level_with_its_own_sequence_always_starts_alike():
    puzzle = 'sequence = "SZ"\ngoal = { pieces = 1 }\nboard = ""'
    game = start("TI", "goal = { pieces = 1 }", puzzle, "")
    press(game, "CH")
    assert ([d.kind for d in game.queue], game.hold, game.gauge) == (["S", "Z", "S"], None, 0)
    press(game, ".3 H .3")
    assert [game.piece.kind, *[d.kind for d in game.queue]] == ["Z", "S", "Z", "I"]


def test_a_big_piece_is_doubled_but_moves_by_single_cells():
    game = start("O", 'gimmicks = [{ kind = "big" }]')
    press(game, "L")
    assert game.piece.cells == [(x, y) for x in range(2, 6) for y in range(16, 20)]


RISE = 'gimmicks = [{ kind = "rise", rows = "copy", every_pieces = 2 }]\n'


def test_a_grey_copy_rises_after_every_second_turn():
    game = start("I", RISE + board("J*......%."))
    assert Event.RISE not in press(game, "H .2")
    assert Event.RISE in press(game, "H")
    assert game.board.text_rows() == ["...IIII...", "J*.IIII.%.", "XX.XXXX.X."]


def test_a_rise_that_would_push_a_cell_out_ends_the_game():
    game = start("I", RISE + board(*["X........."] * 23))
    press(game, "H .2 H")
    assert (game.status, game.ending, game.board.stack_height) == ("topped-out", "pushed-out", 23)
    assert game.board.text_rows()[-2:] == ["X..IIII..."] * 2
