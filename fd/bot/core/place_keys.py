"""A piece's shape, rotation and place, packed into one integer.

From the high bits to the low: the shape's code, the rotation, x and y.
"""

from typing import Final

from fd.engine.integers import i64
from fd.engine.piece import Piece
from fd.engine.shapes import Shape

_ROTATION_BITS: Final = 2
_X_BITS: Final = 5
_Y_BITS: Final = 6
# A piece's box can reach past the left wall and the floor. These keep x and y positive.
_X_OFFSET: Final = 12
_Y_OFFSET: Final = 8
# Every key fits in this many bits, so a search may use those above.
PLACE_KEY_BITS: Final = 24


def place_key(piece: Piece, y: i64) -> i64:
    """Return the key of a piece as it would be in row `y`."""
    return shape_key(piece.shape, piece.rotation, piece.x, y)


def shape_key(shape: Shape, rotation: i64, x: i64, y: i64) -> i64:
    """Return the key of a shape in a place. Rotations a whole period apart share a key."""
    # Periods are powers of two, and a mask is cheaper than a remainder.
    form = shape.code << _ROTATION_BITS | rotation & (shape.period - 1)
    return (form << _X_BITS | (x + _X_OFFSET)) << _Y_BITS | (y + _Y_OFFSET)
