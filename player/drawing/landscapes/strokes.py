"""What the built-in backgrounds are made of, on a canvas of 160 by 90 units."""

import math
import random
from collections.abc import Callable, Iterable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPolygonF, QRadialGradient

from player.ui.theme import faded

WIDE, HIGH = 160, 90
Outline = Callable[[float], float]
Paint = str | QColor | QLinearGradient


def downward(top: float, bottom: float, *colours: str | QColor) -> QLinearGradient:
    """Return a gradient through evenly spaced colours, between two heights."""
    gradient = QLinearGradient(0, top, 0, bottom)
    for index, colour in enumerate(colours):
        gradient.setColorAt(index / (len(colours) - 1), QColor(colour))
    return gradient


class Easel:
    """A painter and its dice."""

    def __init__(self, painter: QPainter, dice: random.Random) -> None:
        self.painter = painter
        self.between = dice.uniform

    def _use(self, paint: Paint) -> None:
        self.painter.setBrush(QBrush(QColor(paint) if isinstance(paint, str) else paint))

    def box(self, x: float, y: float, width: float, height: float, paint: Paint) -> None:
        """Fill a rectangle."""
        self._use(paint)
        self.painter.drawRect(QRectF(x, y, width, height))

    def shape(self, points: Iterable[tuple[float, float]], paint: Paint) -> None:
        """Fill a polygon."""
        self._use(paint)
        self.painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in points]))

    def disc(self, x: float, y: float, radius: float, paint: Paint, squash: float = 1) -> None:
        """Fill a circle or, squashed, an ellipse."""
        self._use(paint)
        self.painter.drawEllipse(QPointF(x, y), radius, radius * squash)

    def sky(self, *colours: str, bottom: float = HIGH) -> None:
        """Fill the canvas with a gradient that ends at a height."""
        self.box(0, 0, WIDE, HIGH, downward(0, bottom, *colours))

    def glow(self, x: float, y: float, radius: float, colour: str, strength: float) -> None:
        """Add a soft light."""
        light = QRadialGradient(x, y, radius)
        for step in range(6):
            light.setColorAt(step / 5, faded(colour, strength * (1 - step / 5) ** 2))
        self.painter.setBrush(light)
        self.painter.drawEllipse(QPointF(x, y), radius, radius)

    def stars(self, count: int, bottom: float, colour: str = "white") -> None:
        """Scatter points of light, fainter towards a height."""
        for _ in range(count):
            x, y, size = self.between(0, WIDE), self.between(0, bottom), self.between(0, 1) ** 4
            strength = (0.3 + 0.7 * size) * (1 - (y / bottom) ** 3)
            self.disc(x, y, 0.07 + 0.17 * size, faded(colour, strength))

    def outline(self, level: float, swing: float, length: float, roughness: float) -> Outline:
        """Return a wandering line around a height. Roughness runs from rolling, 0, to jagged, 1."""
        waves = [
            (math.tau / length * 2.13**n, swing * (0.2 + 0.32 * roughness) ** n, self.between(0, 9))
            for n in range(6)
        ]

        def wave(angle: float) -> float:
            peaked = 2 * abs(math.sin(angle / 2)) - 1.27
            return roughness * peaked + (1 - roughness) * math.sin(angle)

        return lambda x: level + sum(size * wave(pace * x + at) for pace, size, at in waves)

    def land(self, outline: Outline, paint: Paint, edge: float = HIGH) -> None:
        """Fill from a line to the bottom of the canvas, or to another edge."""
        points = [(x / 3, outline(x / 3)) for x in range(3 * WIDE + 1)]
        self.shape([*points, (WIDE, edge), (0, edge)], paint)

    def fir(self, x: float, foot: float, height: float, paint: Paint) -> None:
        """Draw a fir tree."""
        tiers, right = 7, []
        for tier in range(1, tiers + 1):
            y, reach = foot - height * (1 - tier / tiers), 0.2 * height * (tier + 0.4) / tiers
            right += [(reach * self.between(0.85, 1.1), y), (0.5 * reach, y - 0.02 * height)]
        sides = [*right, (0, foot + height), *((-dx, y) for dx, y in reversed(right))]
        self.shape([(x, foot - height), *((x + dx, y) for dx, y in sides)], paint)
