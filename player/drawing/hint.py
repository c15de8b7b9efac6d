"""The cells on which a hint puts the next piece."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from fd.engine.shapes import Cell
from player.drawing.picture import turn_as_seen
from player.drawing.scene import Scene
from player.drawing.skin import INK, WELL
from player.ui.theme import faded


def paint_hint(painter: QPainter, scene: Scene, cells: Sequence[Cell]) -> None:
    """Paint one white outline around the cells, and a dot in each.

    The ghost has the piece's colour and an outline for each cell, so the two differ in shape too.
    """
    layout, shape = scene.layout, QPainterPath()
    boxes = [QRectF(layout.cell_rect(*cell)) for cell in cells]
    for box in boxes:
        shape.addRect(box)
    outline = shape.simplified()
    painter.save()
    turn_as_seen(painter, scene)
    painter.setClipRect(layout.shown_rows.adjusted(-layout.cell, 0, layout.cell, layout.cell))
    painter.fillPath(outline, faded(INK, 0.16))
    # The dark edge keeps it in sight on pale blocks, and on fog.
    for colour, width in ((WELL, layout.cell / 4.5), (INK, layout.cell / 9)):
        pen = QPen(QColor(colour), max(1.5, width), j=Qt.PenJoinStyle.RoundJoin)
        painter.strokePath(outline, pen)
        painter.setPen(QPen(QColor(colour), width + layout.cell / 6, c=Qt.PenCapStyle.RoundCap))
        painter.drawPoints([box.center() + QPointF(0.5, 0.5) for box in boxes])
    painter.restore()
