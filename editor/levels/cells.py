"""The level table's cells, in one pass. Qt would call into Python seven times for each."""

from PySide6.QtCore import QItemSelectionRange, QRect, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QTableView

from editor.levels.model import LevelModel
from fd.authoring.columns import COLUMNS

_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_ELIDE = Qt.TextElideMode.ElideRight
_PADDING = 4


def paint_cells(
    painter: QPainter, view: QTableView, model: LevelModel, selected: list[QItemSelectionRange]
) -> None:
    """Paint the level table's cells that are in view."""
    theme, room = model.appearance.theme, view.viewport().rect()
    height = view.verticalHeader().defaultSectionSize()
    first = max(0, view.rowAt(0))
    rows = range(first, min(len(model.levels), first + room.height() // height + 2))
    tops = [view.rowViewportPosition(row) for row in rows]
    for row, top in zip(rows, tops, strict=True):
        if row % 2:
            painter.fillRect(0, top, room.width(), height, QColor(theme.stripe))
    for span in selected:
        box = view.visualRect(span.topLeft()).united(view.visualRect(span.bottomRight()))
        painter.fillRect(box, QColor(theme.selection))
    if view.hasFocus():
        painter.setPen(QColor(theme.accent_text))
        painter.drawRect(view.visualRect(view.currentIndex()).adjusted(0, 0, -1, -1))

    own, inherited, metrics = QColor(theme.text), QColor(theme.dim), view.fontMetrics()
    for index, column in enumerate(COLUMNS):
        left = view.columnViewportPosition(index) + _PADDING
        width = view.columnWidth(index) - _PADDING
        for row, top in zip(rows, tops, strict=True):
            if text := " ".join(column.text(model.levels[row]).split()):
                painter.setPen(own if model.is_own(row, index) else inherited)
                shown = metrics.elidedText(text, _ELIDE, width)
                painter.drawText(QRect(left, top, width, height), _LEFT, shown)
