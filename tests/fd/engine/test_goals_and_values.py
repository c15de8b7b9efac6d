"""What a mission counts, and when its goal is met."""

import pytest

import fd
from fd import Event
from games import board, course, press, start, until_next_piece
from missions import WELL, on_begin, seen, turn


@pytest.mark.parametrize(
    ("rows", "name"), [(1, "singles"), (2, "doubles"), (3, "triples"), (4, "fours")]
)
def test_a_clear_counts_by_its_size(rows, name):
    game = start("I", board("X.........", *["XXXXX.XXXX"] * rows))
    turn(game, "B H")
    sizes = {each: seen(game, each) for each in ("singles", "doubles", "triples", "fours")}
    assert sizes == dict.fromkeys(sizes, 0) | {name: 1}
    assert (seen(game, "clear_size"), seen(game, "clear_row"), seen(game, "piece_x")) == (
        rows,
        0,
        5,
    )


def test_singles_do_not_pass_for_a_four_and_every_part_of_a_goal_is_needed():
    game = start("I", "goal = { fours = 1, lines = 2 }\n" + board(*[WELL] * 6))
    for _ in range(6):
        turn(game)
    assert (game.lines, game.status) == (6, "playing")


@pytest.mark.parametrize(
    ("rows", "status"), [([WELL], "cleared"), (["X" + "." * 9, WELL], "playing")]
)
def test_an_all_clear_leaves_no_block(rows, status):
    game = start("I", "goal = { all_clears = 1 }\n" + board(*rows))
    turn(game)
    assert game.status == status


def test_a_cascades_link_counts_gems_and_targets_but_no_clear_size():
    game = start("I", "target_rows = [0, 1]\n" + board("@.........", "*XX....XXX", ".XXXXXXX@X"))
    assert turn(game) & Event.CHAIN
    names = ("gems", "targets", "singles", "chain", "best_chain", "all_clears", "clear_row")
    assert [seen(game, name) for name in names] == [2, 2, 1, 1, 1, 1, 1]
    assert game.lit_rows == []


def test_a_row_with_a_hard_block_counts_its_gem_and_its_target_and_is_no_all_clear():
    game = start("I", "target_rows = [0, 3]\n" + board("%@X....XXX"))
    assert turn(game) & (Event.GEM | Event.TARGET) == Event.GEM | Event.TARGET
    assert (seen(game, "gems"), seen(game, "all_clear"), game.lit_rows) == (1, 0, [3])
    assert game.board.text_rows() == ["X........."]


def test_an_arcade_big_pieces_two_rows_are_a_single():
    game = start("I", 'gimmicks = [{ kind = "big", arcade = true }]\n' + board(*["XX........"] * 2))
    turn(game)
    assert (seen(game, "singles"), seen(game, "doubles")) == (1, 0)


def test_a_gem_moves_with_its_block_but_is_not_copied_or_counted_when_erased():
    game = start(
        "I",
        board("@X........") + on_begin('"apply", gimmick = "mirror"', '"apply", gimmick = "rise"'),
    )
    assert game.board.text_rows() == ["........X@", "........XX"]
    game = start("I", board("@.........", "@X........") + on_begin('"erase", rows = 1'))
    assert [seen(game, name) for name in ("gems", "gems_left", "blocks")] == [0, 1, 2]


def test_the_fields_values():
    game = start("I", board("T........X", ".....T....", "X....T...."))
    names = ("height", "holes", "blocks", "grey_rows", "height_at(5)", "height_at(10)")
    assert [seen(game, name) for name in names] == [3, 3, 5, 2, 2, 0]
    assert [seen(game, f"block_at({x}, 0)") for x in (-1, 0, 1)] == [0, 1, 0]


def test_down_frames_counts_from_the_spawn_to_the_lock():
    game = start("T")
    press(game, "D2 . D H")
    assert seen(game, "down_frames") == 3
    turn(game)
    assert seen(game, "down_frames") == 0


def test_a_finite_queue_runs_out_through_the_hold_slot():
    game = start(None, 'sequence = "TO"\nrepeat = false', rules="cascade.size = 1")
    assert game.pieces_left == 2
    turn(game, "C H")
    assert (game.queue, game.hold.kind, game.hold.cascade, game.pieces_left) == ([], "T", False, 1)
    until_next_piece(game)
    assert (game.piece.kind, game.hold, press(game, "C") & Event.HOLD) == ("T", None, 0)
    press(game, "H")
    assert (game.status, game.lives, game.ending) == ("failed", 0, "out-of-pieces")


def test_what_is_left_of_a_finite_queue_stays_behind():
    game = start("I", 'sequence = "TOS"\nrepeat = false\ngoal = { pieces = 1 }', "")
    turn(game, "C H")
    assert (game.level, game.hold, [each.kind for each in game.queue]) == (2, None, ["I"] * 3)
    assert fd.deal_pieces(course('sequence = "TOS"\nrepeat = false'), 9) == "TOS"


@pytest.mark.parametrize(("goal", "status"), [("pieces = 2", "cleared"), ("pieces = 3", "failed")])
def test_the_piece_limit_comes_after_the_goal(goal, status):
    game = start("T", f"piece_limit = 2\ngoal = {{ {goal} }}")
    turn(game)
    turn(game)
    assert game.status == status


def test_a_turn_knows_the_gems_and_grey_rows_of_its_own_clear():
    game = start("O", board("IIII..IIII", "@@XX..XXXX"))
    turn(game)
    assert [seen(game, name) for name in ("clear_gems", "clear_grey", "used_hold")] == [2, 1, 0]
    turn(game, "C . H")
    assert [seen(game, name) for name in ("clear_gems", "clear_grey", "used_hold")] == [0, 0, 1]


@pytest.mark.parametrize(("roof", "spin"), [("XXXXX.....", 1), ("XXXX......", 0)])
def test_a_spin_is_a_turn_into_a_place_with_no_way_out(roof, spin):
    game = start("O", board(roof, "XXXX..XXXX", "XXXX..XXXX"))
    until_next_piece(game)
    piece = game.piece
    piece.y = piece.rest_y = -piece.form.bottom
    piece.turned_last = True
    turn(game)
    assert (seen(game, "clear_size"), seen(game, "spin")) == (2, spin)
