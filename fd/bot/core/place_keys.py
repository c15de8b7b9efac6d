"""A piece's shape, rotation and place, packed into one integer."""

from fd.engine.integers import i64
from fd.engine.piece import Piece
from fd.engine.shapes import Shape


def place_key(piece: Piece, y: i64) -> i64:
    """The same for two pieces of one kind that are in the same form and place."""
    return shape_key(piece.shape, piece.rotation, piece.x, y)


def shape_key(shape: Shape, rotation: i64, x: i64, y: i64) -> i64:
    # Periods are powers of two, and a mask is cheaper than a remainder.
    return (shape.code << 2 | rotation & (shape.period - 1)) << 11 | (x + 12) << 6 | (y + 8)
