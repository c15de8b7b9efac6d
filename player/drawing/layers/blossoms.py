"""A blizzard of cherry petals."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPainterPath, QPen, QTransform

from fd.sight import layers
from player.drawing.scene import Scene
from player.drawing.tiles import blank_image
from player.ui.theme import faded
from schemas.gimmicks.sight import Layer

_SPINS = 32
_TUMBLES = 6
# Base and tip, from the farthest petals to the nearest.
_COLOURS = (("#a8517c", "#d596b4"), ("#e578a6", "#fbd0e0"), ("#f794ba", "#fff1f6"))

_OUTLINE = QPainterPath(QPointF(0, 0.5))
_OUTLINE.cubicTo(-0.46, 0.22, -0.5, -0.3, -0.13, -0.5)
# The notch that tells a cherry petal from a plum's.
_OUTLINE.quadTo(-0.04, -0.44, 0, -0.35)
_OUTLINE.quadTo(0.04, -0.44, 0.13, -0.5)
_OUTLINE.cubicTo(0.5, -0.3, 0.46, 0.22, 0, 0.5)


def paint_blossoms(painter: QPainter, scene: Scene, layer: Layer) -> None:
    """Paint the petals where they are on the scene's frame."""
    cell, field = scene.layout.cell, scene.layout.field
    petals = layers.petals(layer, scene.frame, scene.game.seed)
    columns = (
        field.x() + petals.x * cell,
        field.y() + field.height() - petals.y * cell,
        petals.depth,
        petals.spin % 1 * _SPINS,
        np.abs(np.sin(math.tau * petals.tumble)) * (_TUMBLES - 0.01),
    )
    sprites = _sprites(cell)
    for x, y, depth, spin, tumble in np.array(columns, dtype=int).T.tolist():
        image, left, top = sprites[depth, spin, tumble]
        painter.drawImage(x + left, y + top, image)


class _Sprites(dict[tuple[int, int, int], tuple[QImage, int, int]]):
    """A cache of petal pictures. Each is drawn on first use, so a level begins with no pause."""

    def __init__(self, cell: int) -> None:
        self.cell = cell
        sizes = (round(1.3 * size * cell) for size in layers.PETAL_SIZES)
        self.flat = [_flat_petal(size, *tints) for size, tints in zip(sizes, _COLOURS, strict=True)]

    def __missing__(self, pose: tuple[int, int, int]) -> tuple[QImage, int, int]:
        depth, spin, tumble = pose
        size = layers.PETAL_SIZES[depth] * self.cell
        width = size * (0.55 + 0.45 * tumble / (_TUMBLES - 1))
        posed = QTransform().rotate(360 * spin / _SPINS).scale(width, size)
        box = posed.map(_OUTLINE).boundingRect().toAlignedRect().adjusted(-1, -1, 1, 1)
        image = blank_image(box.width(), box.height())
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.translate(-box.topLeft())
            painter.setTransform(posed, True)
            painter.drawImage(QRectF(-0.55, -0.55, 1.1, 1.1), self.flat[depth])
        self[pose] = image, box.x(), box.y()
        return self[pose]


_sprites = lru_cache(maxsize=3)(_Sprites)


def _flat_petal(pixels: int, base: str, tip: str) -> QImage:
    image = blank_image(pixels, pixels)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixels / 1.1, pixels / 1.1)
        painter.translate(0.55, 0.55)
        _paint_petal(painter, base, tip)
    return image


def _paint_petal(painter: QPainter, base: str, tip: str) -> None:
    shade = QLinearGradient(0.1, 0.5, -0.1, -0.3)
    shade.setColorAt(0, QColor(base))
    shade.setColorAt(1, QColor(tip))
    painter.setBrush(shade)
    painter.setPen(QPen(faded(base, 0.55), 0.012))
    painter.drawPath(_OUTLINE)
    painter.setPen(QPen(faded(base, 0.35), 0.012, c=Qt.PenCapStyle.RoundCap))
    for lean in (-0.12, 0, 0.12):
        painter.drawLine(QPointF(0, 0.44), QPointF(lean, 0.5 * abs(lean) - 0.05))
