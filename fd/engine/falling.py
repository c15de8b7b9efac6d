"""A frame with a piece, in the order of the rules: hold, rotate, shift, drops, gravity, lock."""

from typing import Final

from fd.engine import events
from fd.engine.buttons import ANY_TURN, DOWN, HARD, HOLD, LEFT, RIGHT, SIDEWAYS, SONIC
from fd.engine.clearing import lock
from fd.engine.explanation import Reason
from fd.engine.integers import i64
from fd.engine.levels import fail_try
from fd.engine.piece import Dealt, Piece
from fd.engine.rotation import answer_turn_press, rotate, rotate_on_entry
from fd.engine.state import State

_INSTANT_GRAVITY: Final = 20


def update_auto_shift(game: State, pressed: i64) -> None:
    pressed &= SIDEWAYS
    held = game.held & SIDEWAYS
    if pressed == SIDEWAYS:
        game.shift_direction = 0
        game.shift_charge = 0
        game.note_ignored(SIDEWAYS, "opposite-pressed")
    elif pressed:
        game.shift_direction = -1 if pressed == LEFT else 1
        game.shift_charge = 0
    elif game.shift_direction and held & (LEFT if game.shift_direction < 0 else RIGHT):
        game.shift_charge += 1
    elif held in (LEFT, RIGHT):
        game.shift_direction = -1 if held == LEFT else 1
        # Not 0, which would shift at once and undo the tap that has just ended.
        game.shift_charge = 1
    else:
        game.shift_direction = 0
        game.shift_charge = 0


def begin_turn(game: State) -> Dealt:
    """Start a turn, and return the piece that it takes from the queue."""
    game.phase = "falling"
    game.events |= events.SPAWN
    game.hold_used = False
    game.turn_cleared = False
    game.chain = 0
    game.down_frames = 0
    return game.take_next()


def spawn_frame(game: State, pressed: i64) -> None:
    controls = game.conditions.controls
    dealt = begin_turn(game)
    if (game.held if controls.ihs else pressed) & HOLD and may_hold(game):
        dealt = swap_with_hold(game, dealt)
    elif game.explanation is not None:
        has_other = not (controls.hold and game.is_out_of_pieces)
        reason: Reason = "switched-off" if has_other else "nothing-to-hold"
        game.explanation.refuse_on_entry(game.held & HOLD, reason)
    _enter(game, dealt, pressed)


def piece_frame(game: State, piece: Piece, pressed: i64) -> None:
    if pressed:
        if pressed & HOLD and may_hold(game):
            _enter(game, swap_with_hold(game, piece.dealt), pressed)
            return
        if pressed & ANY_TURN:
            answer_turn_press(game, piece, pressed)
    controls = game.conditions.controls
    if controls.roll_frames and (game.frame - piece.entered) % controls.roll_frames == 0:
        rotate(game, piece, controls.roll_direction)
    _move(game, piece, pressed)


def may_hold(game: State) -> bool:
    """Return whether a press of Hold would swap the piece now."""
    if not game.conditions.controls.hold:
        game.note_ignored(HOLD, "switched-off")
        return False
    if game.hold_used and not game.conditions.controls.free_hold:
        game.note_ignored(HOLD, "hold-used")
        return False
    if game.is_out_of_pieces:
        game.note_ignored(HOLD, "nothing-to-hold")
        return False
    return True


def swap_with_hold(game: State, dealt: Dealt) -> Dealt:
    """Put a piece in the hold slot, and return the one that takes its place."""
    released = game.hold
    game.hold = dealt
    game.hold_used = True
    game.events |= events.HOLD
    game.note_used(HOLD)
    return game.take_next() if released is None else released


def entering_piece(game: State, dealt: Dealt) -> Piece:
    """Return a piece where it enters, as the gimmicks make it."""
    shape = dealt.shape
    marks = 0
    for gimmick in game.conditions.acting:
        shape = gimmick.entering_shape(game, shape)
        marks |= gimmick.entering_marks(game)
    piece = Piece(dealt, shape, game.frame)
    piece.marks = marks
    return piece


def _enter(game: State, dealt: Dealt, pressed: i64) -> None:
    conditions = game.conditions
    piece = entering_piece(game, dealt)
    if game.held & ANY_TURN:
        rotate_on_entry(game, piece, pressed)
    if not game.board.fits(piece.form, piece.x, piece.y):
        game.blocked_piece = piece
        fail_try(game, "spawn-blocked")
        return
    game.piece = piece
    piece.rest_y = game.board.rest_y(piece.form, piece.x, piece.y)
    if conditions.gravity_numerator >= _INSTANT_GRAVITY * conditions.gravity_denominator:
        _fall(game, piece, piece.y - piece.rest_y)
    elif conditions.controls.spawn_drop:
        _fall(game, piece, 1)
    _move(game, piece, pressed)


def _move(game: State, piece: Piece, pressed: i64) -> None:
    conditions = game.conditions
    if game.shift_direction:
        charge = game.shift_charge
        if charge == 0 or (
            charge >= conditions.das and (charge - conditions.das) % conditions.arr == 0
        ):
            _shift(game, piece)
    if game.held & (HARD | DOWN | SONIC) and _drop(game, piece, pressed):
        return

    if game.held & DOWN and conditions.gravity_numerator < conditions.gravity_denominator:
        due = 1
        piece.remainder = 0
    else:
        due = 0
        piece.remainder += conditions.gravity_numerator
        if piece.remainder >= conditions.gravity_denominator:
            due = piece.remainder // conditions.gravity_denominator
            piece.remainder -= due * conditions.gravity_denominator
    if due and (piece.y == piece.rest_y or _fall(game, piece, due) < due):
        piece.lock_armed = True

    controls = conditions.controls
    grounded = piece.y == piece.rest_y
    if grounded and controls.lock_arms_on_landing:
        piece.lock_armed = True
    if piece.lock_armed:
        piece.lock_timer += 1
    if grounded:
        if controls.lock_on_contact:
            lock(game, piece, "contact")
        elif piece.lock_timer >= conditions.lock:
            lock(game, piece, "lock-delay")
        elif controls.down_held_locks and game.held & DOWN and piece.down_pressed_since_entry:
            lock(game, piece, "down-held")


def _shift(game: State, piece: Piece) -> None:
    x = piece.x + game.shift_direction * game.conditions.controls.shift_sign * piece.shape.stride
    if game.board.fits(piece.form, x, piece.y):
        piece.x = x
        piece.rest_y = game.board.rest_y(piece.form, x, piece.y)
        piece.turned_last = False
        game.events |= events.SHIFT
        game.note_used(LEFT if game.shift_direction < 0 else RIGHT)
    else:
        game.note_ignored(SIDEWAYS, "no-room")


def _drop(game: State, piece: Piece, pressed: i64) -> bool:
    """Hard drop, manual lock and sonic drop. True if the piece locked."""
    controls = game.conditions.controls
    if game.held & DOWN:
        game.down_frames += 1
    if pressed & HARD:
        if controls.hard_drop:
            _fall(game, piece, piece.y - piece.rest_y)
            game.events |= events.HARD_DROP
            game.note_used(HARD)
            lock(game, piece, "hard-drop")
            return True
        game.note_ignored(HARD, "switched-off")

    if pressed & DOWN and piece.entered != game.frame:
        piece.down_pressed_since_entry = True
        if controls.down_press_locks and piece.y == piece.rest_y:
            game.note_used(DOWN)
            lock(game, piece, "down-pressed")
            return True

    if game.held & SONIC:
        if not controls.sonic_drop:
            game.note_ignored(SONIC, "switched-off")
        elif _fall(game, piece, piece.y - piece.rest_y):
            piece.remainder = 0
            game.events |= events.SONIC_DROP
            game.note_used(SONIC)
        else:
            game.note_ignored(SONIC, "on-the-stack")

    if game.explanation is not None and game.held & DOWN:
        _explain_soft_drop(game, piece)
    return False


def _explain_soft_drop(game: State, piece: Piece) -> None:
    conditions = game.conditions
    grounded = piece.y == piece.rest_y
    slow = conditions.gravity_numerator < conditions.gravity_denominator
    will_lock = conditions.controls.down_held_locks and piece.down_pressed_since_entry
    if will_lock or (slow and not (grounded and piece.lock_armed)):
        game.note_used(DOWN)
    else:
        game.note_ignored(DOWN, "on-the-stack" if grounded else "gravity-is-faster")


def _fall(game: State, piece: Piece, rows: i64) -> i64:
    """Fall up to `rows` rows, and return how many it was."""
    rows = min(rows, piece.y - piece.rest_y)
    if rows:
        piece.lower(rows)
        piece.turned_last = False
        game.events |= events.FALL | events.LAND if piece.y == piece.rest_y else events.FALL
    return rows
