import pytest

from fd import Button, Event
from fd.engine.rotation import kick_tests
from games import board, press, start


def explained(game, script):
    game.explain = True
    press(game, script)
    return game.explanation


@pytest.mark.parametrize(
    ("situation", "direction", "columns"),
    [
        ("left-das", 1, [0, -1, -2, -3, 1, 2, 3]),
        ("right-das", -1, [0, 1, 2, 3, -1, -2, -3]),
        ("no-das", -1, [0, -1, 1, -2, 2, -3, 3]),
        ("no-das", 1, [0, 1, -1, 2, -2, 3, -3]),
    ],
)
def test_the_28_tests_are_in_the_stated_order(situation, direction, columns):
    assert kick_tests(situation, direction) == [(x, y) for y in (0, -1, -2, -3) for x in columns]


def test_both_keys_of_a_direction_turn_and_opposite_presses_cancel():
    game = start("T")
    press(game, ".")
    states = [
        press(game, held) is None or game.piece.rotation for held in ["B", "BY", "AX", ".", "AB"]
    ]
    assert states == [1, 2, 1, 1, 1]


def test_an_upright_i_kicks_off_the_right_wall():
    game = start("I")
    press(game, ". B R9 .")
    rotation = explained(game, "B").rotations[0]
    assert [(t.dx, t.verdict) for t in rotation.tests] == [(0, "wall"), (1, "wall"), (-1, "fits")]
    assert game.piece.cells == [(6, 19), (7, 19), (8, 19), (9, 19)]
    assert game.events == Event.ROTATE | Event.KICK


def test_there_is_no_floor_kick():
    game = start("I")
    press(game, ". S")
    explanation = explained(game, "B")
    assert game.events == Event.ROTATION_FAILED
    assert [test.verdict for test in explanation.rotations[0].tests] == ["wall"] * 28
    assert explanation.ignored == {Button.CW: "no-room"}


def test_a_place_that_shares_no_cell_is_passed_over():
    game = start("I", board(*["....X....."] * 4))
    press(game, ". B S")
    rotation = explained(game, "A").rotations[0]
    assert [(t.dx, t.verdict) for t in rotation.tests] == [
        (0, "block"), (-1, "block"), (1, "block"), (-2, "block"), (2, "fits"),
    ]  # fmt: skip
    boxed = start("I", board(*["....X.X..."] * 4))
    press(boxed, ". B S")
    verdicts = {(t.dx, t.dy): t.verdict for t in explained(boxed, "A").rotations[0].tests}
    assert verdicts[-3, 0] == "no-shared-cell"
    assert boxed.piece.rotation == 1


def test_a_kick_can_go_down():
    game = start("T", board("..XXXXX...", *[".........."] * 20))
    press(game, ". B")
    assert game.piece.cells == [(3, 18), (4, 17), (4, 18), (4, 19)]


@pytest.mark.parametrize(
    ("rules", "script", "situation"),
    [
        ("", "L5 LB", "left-das"),
        ("", "R5 RB", "right-das"),
        ("", "L4 LB", "no-das"),
        ('kick_das = "held"', "L LB", "left-das"),
    ],
)
def test_the_kick_order_follows_a_charged_direction(rules, script, situation):
    assert explained(start("T", rules=rules), script).rotations[0].situation == situation


def test_without_kicks_only_the_first_test_is_tried():
    game = start("I", rules='kicks = "none"')
    press(game, ". B R9 .")
    assert len(explained(game, "B").rotations[0].tests) == 1
    assert game.piece.rotation == 1


@pytest.mark.parametrize(
    ("rules", "script", "state"),
    [
        ("", "B2", 1),
        ("irs = false", "B2", 0),
        ("irs = false", ". A", 3),
        ("", "B AB", 3),
        ("", "AB2", 0),
    ],
)
def test_initial_rotation(rules, script, state):
    game = start("T", rules=f"ready = 1\n{rules}")
    press(game, script)
    assert game.piece.rotation == state


def test_initial_rotation_can_save_a_piece_from_topping_out():
    game = start("I", board(*["...X......"] * 20))
    press(game, "B")
    assert (game.status, game.piece.rotation) == ("playing", 1)


@pytest.mark.parametrize(
    ("rules", "script", "ignored"),
    [
        ("", ". H B", {Button.CW: "no-piece"}),
        ("", ". H L", {}),
        ("", ". C . C", {Button.HOLD: "hold-used"}),
        ("hold = false", ". C", {Button.HOLD: "switched-off"}),
        ("", ". AB", {Button.CW: "opposite-pressed", Button.CCW: "opposite-pressed"}),
        ("", "L9 . L", {Button.LEFT: "no-room"}),
        ("", ". S . S", {Button.SONIC: "on-the-stack"}),
        ("", ". HD", {Button.DOWN: "turn-ended"}),
        ("", ". LBD", {}),
    ],
)
def test_presses_that_did_nothing_are_explained(rules, script, ignored):
    assert explained(start("T", rules=rules), script).ignored == ignored
