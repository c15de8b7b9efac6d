"""Choosing the place that a point on the field stands for."""

from collections.abc import Sequence
from typing import NamedTuple

from fd.bot.core.frame_search import Placement
from fd.engine.shapes import Cell

# The column under the pointer matters more than its row.
_ACROSS_WEIGHT = 4


class Aim(NamedTuple):
    """A point in cells, how often the piece was turned, and whether Hold is to bring it out."""

    x: float
    y: float
    turns: int
    holds: bool

    def choose(self, places: Sequence[Placement]) -> Placement:
        """Return the nearest of some places in which the piece is turned that way."""
        outlines = list(dict.fromkeys(map(_outline, sorted(places, key=lambda p: p.rotation))))
        wanted = outlines[self.turns % len(outlines)]
        return min((place for place in places if _outline(place) == wanted), key=self._distance)

    def _distance(self, place: Placement) -> tuple[bool, float]:
        across, up = (sum(axis) / len(axis) for axis in zip(*place.cells, strict=True))
        misses = (round(self.x), round(self.y)) not in place.cells
        return misses, _ACROSS_WEIGHT * abs(across - self.x) + abs(up - self.y)


def _outline(placement: Placement) -> tuple[Cell, ...]:
    left, bottom = (min(axis) for axis in zip(*placement.cells, strict=True))
    return tuple((x - left, y - bottom) for x, y in placement.cells)
