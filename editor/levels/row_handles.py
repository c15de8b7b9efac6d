"""The left edge of the level table."""

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QRubberBand, QTableView, QToolTip

from editor.document.ratings import FrontRatings
from editor.levels.edits import move_levels
from editor.levels.rating_cells import cell_tip, paint_rating
from player.appearance import Appearance
from player.ui.widgets import label, tip


class RowHandles(QHeaderView):
    """The levels' numbers and ratings. Dragging a selected one moves the selected levels."""

    # Levels were dragged, with these warnings.
    moved = Signal(list)

    def __init__(self, table: QTableView, ratings: FrontRatings, appearance: Appearance) -> None:
        super().__init__(Qt.Orientation.Vertical, table)
        self.table = table
        self.ratings = ratings
        self.documents = ratings.documents
        self.appearance = appearance
        self._heading = label("Rating", "dim")
        self._heading.setParent(table)
        self._heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._heading.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setSectionsClickable(True)
        self.setHighlightSections(True)
        self._pressed: int | None = None
        self._drop_before: int | None = None
        self._line = QRubberBand(QRubberBand.Shape.Line, table.viewport())
        ratings.changed.connect(self.viewport().update)

    @property
    def _rating_width(self) -> int:
        return max(map(self.table.fontMetrics().horizontalAdvance, ("Rating", "puzzle"))) + 6

    def sizeHint(self) -> QSize:
        digits = self.fontMetrics().horizontalAdvance(str(max(10, self.count())))
        return QSize(digits + 12 + self._rating_width, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        width = self._rating_width
        self._heading.setGeometry(self.width() - width - 2, 0, width, self.y() - 1)
        self._heading.raise_()

    def paintSection(self, painter: QPainter, rect: QRect, index: int) -> None:
        theme, level, live = self.appearance.theme, index + 1, self.ratings
        is_selected = self.table.selectionModel().rowIntersectsSelection(index)
        painter.setPen(QColor(theme.accent_text if is_selected else theme.dim))
        number = rect.adjusted(0, 0, -self._rating_width, 0)
        painter.drawText(number, Qt.AlignmentFlag.AlignCenter, str(level))
        if (rating := live.ratings.get(level)) is not None:
            cell = rect.adjusted(number.width(), 0, 0, 0)
            paint_rating(painter, cell, theme, rating, live.targets.get(level), level in live.stale)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        level, live = self.logicalIndexAt(event.pos()) + 1, self.ratings
        words = "Click to select a level, then drag to move it"
        if level and event.x() >= self.width() - self._rating_width:
            words = cell_tip(live.ratings.get(level), live.targets.get(level), level in live.stale)
        QToolTip.showText(event.globalPos(), tip(words))
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self.logicalIndexAt(event.position().toPoint())
        self.table.setFocus()
        if row in self.documents.current.selection and not event.modifiers():
            self._pressed = row
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            super().mouseMoveEvent(event)
            return
        height = self.defaultSectionSize()
        before = min(max(0, round((event.position().y() + self.offset()) / height)), self.count())
        if self._drop_before is not None or before not in (self._pressed, self._pressed + 1):
            self._drop_before = before
            self.table.scrollTo(self.model().index(min(before, self.count() - 1), 0))
            self._line.setGeometry(0, before * height - self.offset() - 1, self.table.width(), 3)
            self._line.show()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, before = self._pressed, self._drop_before
        self._pressed = self._drop_before = None
        self._line.hide()
        if before is not None:
            self.moved.emit(move_levels(self.documents.current, before))
        elif pressed is not None:
            self.table.selectRow(pressed)
        else:
            super().mouseReleaseEvent(event)
