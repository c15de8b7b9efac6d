"""The lit rows that a level asks the player to clear."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from fd.engine.shapes import VISIBLE_ROWS, WIDTH
from player.drawing.scene import Scene
from player.drawing.skin import TARGET
from player.ui.theme import faded


def paint_target_rows(painter: QPainter, scene: Scene) -> None:
    """Paint a band of light over each lit row, with an arrowhead at either end."""
    layout = scene.layout
    line = max(1, layout.cell // 14)
    for y in scene.game.lit_rows:
        if y >= VISIBLE_ROWS + layout.extra_rows:
            continue
        band = layout.box(0, VISIBLE_ROWS - 1 - y, WIDTH, 1)
        painter.fillRect(band, faded(TARGET, 0.2))
        for top in (band.top(), band.bottom() + 1 - line):
            painter.fillRect(band.left(), top, band.width(), line, faded(TARGET, 0.85))
        _paint_arrowheads(painter, QRectF(band))


def _paint_arrowheads(painter: QPainter, band: QRectF) -> None:
    size, middle = band.height() * 0.3, band.center().y()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(TARGET))
    for edge, outwards in ((band.left(), -1), (band.right(), 1)):
        base = edge + outwards * size * 1.4
        painter.drawPolygon(
            [QPointF(edge, middle), QPointF(base, middle - size), QPointF(base, middle + size)]
        )
