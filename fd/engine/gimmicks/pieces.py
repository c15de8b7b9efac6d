"""Gimmicks that change the pieces."""

from fd.engine.gimmick import Gimmick
from fd.engine.shapes import Shape
from fd.engine.state import State


class Big(Gimmick):
    def __init__(self, every_pieces: int, arcade: bool) -> None:
        self.every_pieces = every_pieces
        self.stride = 2 if arcade else 1

    def entering_shape(self, game: State, shape: Shape) -> Shape:
        return shape if (game.level_pieces + 1) % self.every_pieces else shape.big(self.stride)


class Transform(Gimmick):
    def __init__(self, order: str) -> None:
        self.order = order

    def turned_shape(self, game: State, shape: Shape, direction: int) -> Shape:
        place = self.order.find(shape.letter)
        if place < 0:
            return shape
        other = game.config.shapes[self.order[(place + direction) % len(self.order)]]
        return other if shape.scale == 1 else other.big(shape.stride)
