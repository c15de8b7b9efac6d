"""Turning a piece: one kick search for every shape."""

from typing import Final

from fd.engine import events
from fd.engine.buttons import ANY_TURN, turn_direction
from fd.engine.explanation import Reason, Rotation, Situation
from fd.engine.integers import i64
from fd.engine.piece import Piece
from fd.engine.shapes import Cell
from fd.engine.state import State


def _on_four_rows(columns: list[int]) -> list[Cell]:
    return [(dx, -depth) for depth in range(4) for dx in columns]


_LEFT_DAS: Final = _on_four_rows([0, -1, -2, -3, 1, 2, 3])
_RIGHT_DAS: Final = _on_four_rows([0, 1, 2, 3, -1, -2, -3])
_NO_DAS_CCW: Final = _on_four_rows([0, -1, 1, -2, 2, -3, 3])
_NO_DAS_CW: Final = _on_four_rows([0, 1, -1, 2, -2, 3, -3])
_IN_PLACE: Final = [(0, 0)]


def kick_tests(situation: Situation, direction: i64) -> list[Cell]:
    """The (dx, dy) offsets that a rotation tries, in order."""
    if situation == "no-das":
        return _NO_DAS_CW if direction > 0 else _NO_DAS_CCW
    return _LEFT_DAS if situation == "left-das" else _RIGHT_DAS


def _situation(game: State) -> Situation:
    conditions = game.conditions
    if not game.shift_direction or (
        conditions.controls.kick_needs_charge and game.shift_charge < conditions.das
    ):
        return "no-das"
    return "left-das" if game.shift_direction != conditions.controls.shift_sign else "right-das"


def _report(game: State, direction: i64, situation: Situation) -> Rotation | None:
    if game.explanation is None:
        return None
    return game.explanation.begin_rotation(direction, situation)


def answer_turn_press(game: State, piece: Piece, pressed: i64) -> None:
    direction = turn_direction(pressed)
    if not game.conditions.controls.rotation:
        game.note_ignored(ANY_TURN, "switched-off")
    elif not direction:
        game.note_ignored(ANY_TURN, "opposite-pressed")
    elif rotate(game, piece, direction):
        game.note_used(pressed & ANY_TURN)
    else:
        game.events |= events.ROTATION_FAILED
        game.note_ignored(ANY_TURN, "no-room")


def rotate(game: State, piece: Piece, direction: i64) -> bool:
    board = game.board
    shape = piece.shape
    for gimmick in game.conditions.acting:
        shape = gimmick.turned_shape(shape, direction)
    rotation = (piece.rotation + direction) & 3
    form = shape.forms[rotation]
    situation = _situation(game)
    report = _report(game, direction, situation)
    tests = kick_tests(situation, direction) if game.conditions.controls.kicks else _IN_PLACE
    for columns, rows in tests:
        dx = columns * shape.stride
        dy = rows * shape.stride
        fits = board.fits(form, piece.x + dx, piece.y + dy)
        accepted = fits and piece.form.shares_cell(form, dx, dy)
        if report is not None:
            report.add_test(board, form, piece.x, piece.y, (dx, dy), accepted)
        if accepted:
            piece.shape = shape
            piece.rotation = rotation
            piece.form = form
            piece.x += dx
            if dy:
                piece.lower(-dy)
            piece.rest_y = board.rest_y(form, piece.x, piece.y)
            piece.turned_last = True
            game.events |= events.ROTATE | events.KICK if dx or dy else events.ROTATE
            return True
    return False


def rotate_on_entry(game: State, piece: Piece, pressed: i64) -> None:
    """Initial rotation: no kicks, and the piece has no earlier cells to share."""
    controls = game.conditions.controls
    turning = game.held & ANY_TURN
    if turn_direction(pressed) or not controls.irs:
        turning &= pressed
    if not controls.rotation or not turning:
        _refuse_on_entry(game, "switched-off")
        return
    direction = turn_direction(turning)
    if not direction:
        _refuse_on_entry(game, "opposite-pressed")
        return
    rotation = (piece.rotation + direction) & 3
    form = piece.shape.forms[rotation]
    accepted = game.board.fits(form, piece.x, piece.y)
    report = _report(game, direction, "entering")
    if report is not None:
        report.add_test(game.board, form, piece.x, piece.y, (0, 0), accepted)
    if accepted:
        piece.rotation = rotation
        piece.form = form
        game.events |= events.INITIAL_ROTATION
        game.note_used(turning)
    else:
        game.events |= events.ROTATION_FAILED
        _refuse_on_entry(game, "no-room")


def _refuse_on_entry(game: State, reason: Reason) -> None:
    if game.explanation is not None:
        game.explanation.ignore(ANY_TURN, reason)
        game.explanation.refuse_on_entry(game.held & ANY_TURN, reason)
