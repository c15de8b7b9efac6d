"""The base of the strips that line up under a plot's levels."""

from collections.abc import Callable

from PySide6.QtCore import QEvent
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip, QWidget

from editor.document.open_documents import OpenDocuments
from player.appearance import Appearance
from player.ui.plotting import axis_width
from player.ui.widgets import tip


class LevelStrip(QWidget):
    """A strip with a column for each of the front course's levels. A click selects one.

    A subclass paints it, and says with `describe` what a column's tooltip is.
    """

    def __init__(
        self, documents: OpenDocuments, appearance: Appearance, x_of: Callable[[float], float]
    ) -> None:
        super().__init__()
        self.documents = documents
        self.appearance = appearance
        self._x_of = x_of

    def describe(self, index: int) -> str:
        """Return a level's column in words."""
        raise NotImplementedError

    def has_level(self, index: int) -> bool:
        """Return whether a level has a column."""
        course = self.documents.current.course
        return course is not None and 0 <= index < len(course.levels)

    def columns(self) -> tuple[float, float]:
        """Return the first column's left edge, and a width that whole pixels would not give."""
        start = self._x_of(0.5)
        return start, (self._x_of(1000.5) - start) / 1000

    def prepare_for_names(self, painter: QPainter) -> None:
        """Give a painter the small, dim letters of the names at the left."""
        font = painter.font()
        font.setPointSizeF(font.pointSizeF() * 0.8)
        painter.setFont(font)
        painter.setPen(QColor(self.appearance.theme.dim))

    def clip_to_plot(self, painter: QPainter) -> None:
        """Keep a painter to the width of the plot above."""
        painter.setClipRect(axis_width(), 0, self.width() - axis_width() - 6, self.height())

    def _level_at(self, x: float) -> int | None:
        start, width = self.columns()
        index = int((x - start) // width)
        return index if self.has_level(index) else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self._level_at(event.position().x())) is not None:
            self.documents.current.select([index])

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self._level_at(event.x())) is not None:
            QToolTip.showText(event.globalPos(), tip(self.describe(index)))
            return True
        return super().event(event)
