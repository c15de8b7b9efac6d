"""The wait for a piece, and the buttons that turn it and drop it."""

from typing import Final

from fd.engine import events
from fd.engine.buttons import CCW, CCW2, CW, CW2, DOWN, HARD, LEFT, RIGHT, SIDEWAYS, SONIC
from fd.engine.game import Game
from fd.engine.integers import i64
from fd.engine.piece import Piece
from fd.engine.probing import untimed_copy

# All that a frame can do with the direction buttons, and with those that turn.
SIDES: Final = [0, LEFT, RIGHT, SIDEWAYS]
TURNS: Final = [0, 1, -1]
_LONGEST_DROP: Final = 20_000


def frames_to_wait(game: Game) -> int:
    """Return the frames that pass before the next spawn frame, if no button is held."""
    if game.phase in ("ready", "entry"):
        return game.timer
    waiting, frames = untimed_copy(game), 0
    while waiting.ending is None and not waiting.turn_begins_next:
        waiting.step(0)
        frames += 1
        # With no gravity, a piece in play would never land.
        if waiting.piece is not None and frames >= _LONGEST_DROP:
            break
    return frames


def hold_for(probe: Game, buttons: i64, frames: i64) -> i64:
    """Hold buttons for some frames. Return the frames played: fewer if the piece locks."""
    for played in range(frames):
        if probe.piece is None:
            return played
        probe.step(buttons)
    return frames


def turn_key(direction: i64, held: i64) -> i64:
    """Return whichever of a turn's two buttons is free to be pressed; 0 for no turn."""
    if direction > 0:
        return CW2 if held & CW else CW
    if direction < 0:
        return CCW2 if held & CCW else CCW
    return 0


def dropping_buttons(game: Game, piece: Piece) -> i64:
    """Return the next frame's buttons for the quickest lock straight below a piece."""
    controls = game.conditions.controls
    if controls.hard_drop:
        return 0 if game.held & HARD else HARD
    if piece.y != piece.rest_y:
        return SONIC if controls.sonic_drop else DOWN
    return 0 if controls.down_press_locks and game.held & DOWN else DOWN


def drop_and_settle(game: Game, pressed: list[int]) -> int:
    """Lock the piece where it is, and play on to the end of its turn or try. Returns the events."""
    happened = 0
    for _ in range(_LONGEST_DROP):
        piece = game.piece
        if game.ending is not None or (piece is None and game.phase == "entry"):
            break
        buttons = 0 if piece is None else dropping_buttons(game, piece)
        pressed.append(buttons)
        happened |= game.step(buttons)
        if happened & events.LIFE_LOST:
            break
    return happened
