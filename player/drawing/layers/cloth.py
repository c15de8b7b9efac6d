"""The curtain and the blinds."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPainterPath, QPen

from fd.engine.shapes import VISIBLE_ROWS, WIDTH
from fd.sight import layers
from player.drawing.scene import Scene
from player.drawing.tiles import blank_image
from player.ui.theme import faded
from schemas.gimmicks.sight import Layer

_SWAG_CELLS = 2
# The cloth is wider than the field, so that it can sway.
_CLOTH_CELLS = WIDTH + _SWAG_CELLS
_BRASS = "#e8c069"


def paint_curtain(painter: QPainter, scene: Scene, layer: Layer) -> None:
    """Paint the swaying curtain at its height on the scene's frame."""
    sway = 0.18 * math.sin(0.9 * layers.seconds(layer, scene.frame))
    top = VISIBLE_ROWS - layers.curtain_height(layer, scene.frame) - 0.6
    painter.drawImage(scene.layout.box(sway - 1, top, 0, 0).topLeft(), _velvet(scene.layout.cell))


@lru_cache(maxsize=3)
def _velvet(cell: int) -> QImage:
    image = blank_image(_CLOTH_CELLS * cell, (VISIBLE_ROWS + 1) * cell)
    hem = QPainterPath(QPointF(0, 0.25))
    for left in range(0, _CLOTH_CELLS, _SWAG_CELLS):
        hem.quadTo(left + _SWAG_CELLS / 2, 1.15, left + _SWAG_CELLS, 0.25)
    cloth = QPainterPath(hem)
    cloth.lineTo(_CLOTH_CELLS, VISIBLE_ROWS + 1)
    cloth.lineTo(0, VISIBLE_ROWS + 1)
    folds = QLinearGradient(0, 0, _CLOTH_CELLS, 0)
    for step in range(241):
        x = _CLOTH_CELLS * step / 240
        light = 0.5 + 0.36 * math.sin(5.2 * x + 1.3 * math.sin(1.7 * x)) + 0.14 * math.sin(11.3 * x)
        folds.setColorAt(
            step / 240, QColor(int(52 + 128 * light), int(6 + 26 * light**2), int(24 + 34 * light))
        )
    dusk = QLinearGradient(0, 0, 0, 14)
    dusk.setColorAt(0, faded("#12030a", 0))
    dusk.setColorAt(1, faded("#12030a", 0.6))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(cell, cell)
        painter.fillPath(cloth, folds)
        painter.fillPath(cloth, dusk)
        painter.strokePath(hem.translated(0, 0.14), QPen(faded("#12030a", 0.5), 0.16))
        painter.strokePath(hem, QPen(QColor(_BRASS), 0.13))
        beads = QPen(faded(_BRASS, 0.8), 0.07, Qt.PenStyle.DotLine, Qt.PenCapStyle.RoundCap)
        painter.strokePath(hem.translated(0, 0.36), beads)
        painter.setPen(QPen(QColor(_BRASS), 0.05))
        for left in range(0, _CLOTH_CELLS + 1, _SWAG_CELLS):
            painter.drawEllipse(QPointF(left, 0.18), 0.13, 0.13)
            painter.drawLine(QPointF(left, 0.3), QPointF(left, 1.1))
            for lean in (-0.12, -0.04, 0.04, 0.12):
                painter.drawLine(QPointF(left, 1.05), QPointF(left + lean, 1.6))
    return image


def paint_blinds(painter: QPainter, scene: Scene, layer: Layer) -> None:
    """Paint the slats and their cords."""
    layout = scene.layout
    bottom, thickness = layers.slats(layer, scene.frame)
    for x in (1.6, WIDTH - 1.68):
        painter.fillRect(layout.box(x, 0, 0.08, VISIBLE_ROWS), faded(_BRASS, 0.45))
    slat = _slat(layout.cell, thickness)
    for index in range(-1, math.ceil(VISIBLE_ROWS / layers.SLAT_PITCH)):
        top = VISIBLE_ROWS - (bottom + index * layers.SLAT_PITCH + thickness)
        painter.drawImage(layout.box(0, top, 0, 0).topLeft(), slat)


@lru_cache(maxsize=4)
def _slat(cell: int, thickness: float) -> QImage:
    """Bamboo reeds, bound side by side, over their own shadow."""
    image = blank_image(WIDTH * cell, math.ceil((thickness + 0.4) * cell))
    reeds = max(1, round(thickness / 0.36))
    height = thickness / reeds
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(cell, cell)
        shadow = QLinearGradient(0, thickness, 0, thickness + 0.4)
        shadow.setColorAt(0, faded("black", 0.55))
        shadow.setColorAt(1, faded("black", 0))
        painter.fillRect(QRectF(0, thickness, WIDTH, 0.4), shadow)
        painter.fillRect(QRectF(0, 0, WIDTH, thickness), QColor("#33220f"))
        for index in range(reeds):
            top = index * height
            tone = QColor("#b98f4e").lighter(100 + round(12 * math.sin(2.4 * index)))
            round_side = QLinearGradient(0, top, 0, top + height)
            for at, light in ((0, 90), (0.3, 122), (1, 55)):
                round_side.setColorAt(at, tone.lighter(light))
            painter.fillRect(QRectF(0, top, WIDTH, height * 0.94), round_side)
            for node in range(3):
                x = (3.7 * index + 3.4 * node + 0.6) % WIDTH
                painter.fillRect(QRectF(x, top, 0.07, height), faded("#33220f", 0.45))
        for x in (1.5, WIDTH - 1.78):
            painter.fillRect(QRectF(x, 0, 0.28, thickness), QColor("#7d2230"))
            painter.fillRect(QRectF(x + 0.11, 0, 0.06, thickness), faded(_BRASS, 0.7))
    return image
