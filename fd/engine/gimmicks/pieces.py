"""Gimmicks that change the pieces."""

from fd.engine.cells import HARD_BLOCK
from fd.engine.gimmick import ActingBehaviour
from fd.engine.playfield import Playfield
from fd.engine.shapes import Shape


def _is_nth_turn(field: Playfield, every_pieces: int) -> bool:
    return (field.level_pieces + 1) % every_pieces == 0


class Big(ActingBehaviour):
    """Doubles every Nth piece. An `arcade` one also moves by two cells."""

    def __init__(self, every_pieces: int, arcade: bool) -> None:
        self.every_pieces = every_pieces
        self.stride = 2 if arcade else 1

    def entering_shape(self, field: Playfield, shape: Shape) -> Shape:
        return shape.big(self.stride) if _is_nth_turn(field, self.every_pieces) else shape


class Hard(ActingBehaviour):
    """Makes every Nth piece of hard blocks."""

    def __init__(self, every_pieces: int) -> None:
        self.every_pieces = every_pieces

    def entering_marks(self, field: Playfield) -> int:
        return HARD_BLOCK if _is_nth_turn(field, self.every_pieces) else 0


class Transform(ActingBehaviour):
    """Turns a piece into the next of some shapes, or the one before, as it rotates."""

    def __init__(self, order: list[Shape]) -> None:
        self.order = order
        self.letters = "".join([shape.letter for shape in order])

    def turned_shape(self, shape: Shape, direction: int) -> Shape:
        place = self.letters.find(shape.letter)
        if place < 0:
            return shape
        other = self.order[(place + direction) % len(self.order)]
        return other if shape.scale == 1 else other.big(shape.stride)
