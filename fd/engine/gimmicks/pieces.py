"""Gimmicks that change the pieces."""

from fd.engine.gimmick import Gimmick
from fd.engine.shapes import Shape
from fd.engine.state import State


class Big(Gimmick):
    def __init__(self, big_shapes: dict[str, Shape]) -> None:
        self.big_shapes = big_shapes

    def entering_shape(self, game: State, shape: Shape) -> Shape:
        return self.big_shapes[shape.letter]
