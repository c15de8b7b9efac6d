"""The icon of the tool for target rows."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap

_GREY = QColor("#848da3")
_GRID = 20


def target_rows_icon() -> QIcon:
    """Return a lit row between two plain ones, in the strokes of the other tools' icons."""
    icon = QIcon()
    for size in (18, 36, 54):
        picture = QPixmap(size, size)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(size / _GRID, size / _GRID)
            painter.setPen(QPen(_GREY, 1.7, c=Qt.PenCapStyle.RoundCap))
            for y in (4, 16):
                painter.drawLine(QPointF(5.5, y), QPointF(14.5, y))
            painter.setBrush(_GREY)
            painter.drawRoundedRect(QRectF(3, 8.5, 14, 3), 0.5, 0.5)
        icon.addPixmap(picture)
    return icon
