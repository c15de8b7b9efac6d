"""A row a frame, a column a button. Only the rows in view are ever touched."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from fd.engine import events
from fd.replay.trace import event_names
from player.inspector.inspection import Inspection
from player.preferences import Preferences
from player.theme import faded
from schemas.buttons import BUTTON_LETTERS

_CENTRE = Qt.AlignmentFlag.AlignCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROWS_KEPT_IN_VIEW = 3


class InputGrid(QAbstractScrollArea):
    def __init__(self, inspection: Inspection, preferences: Preferences) -> None:
        super().__init__()
        self.inspection = inspection
        self.preferences = preferences
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Input grid")
        metrics = self.fontMetrics()
        self._size = metrics.height() + 3
        self._buttons_left = metrics.horizontalAdvance("0,000,000") + 10
        self._phase_left = self._buttons_left + len(BUTTON_LETTERS) * self._size + 8
        self._events_left = self._phase_left + metrics.horizontalAdvance("line-clear") + 10
        inspection.opened.connect(self._fit_scroll_bar)
        inspection.moved.connect(self._follow_cursor)
        preferences.changed.connect(self.viewport().update)

    def minimumSizeHint(self) -> QSize:
        return QSize(self._events_left + 50, 6 * self._size)

    @property
    def rows_in_view(self) -> range:
        first = self.verticalScrollBar().value()
        return range(first, min(first + self._room(), self.inspection.last_frame + 1))

    def cell_rect(self, frame: int, button: int) -> QRect:
        top = (frame - self.verticalScrollBar().value() + 1) * self._size
        return QRect(self._buttons_left + button * self._size, top, self._size, self._size)

    def _room(self) -> int:
        return max(1, self.viewport().height() // self._size - 1)

    def _fit_scroll_bar(self) -> None:
        self.verticalScrollBar().setPageStep(self._room())
        self.verticalScrollBar().setMaximum(max(0, self.inspection.last_frame + 1 - self._room()))

    def _follow_cursor(self) -> None:
        bar, frame, room = self.verticalScrollBar(), self.inspection.frame, self._room()
        margin = min(_ROWS_KEPT_IN_VIEW, (room - 1) // 2)
        if not bar.value() - 1 <= frame <= bar.value() + room:
            bar.setValue(frame - room // 2)
        bar.setValue(max(min(bar.value(), frame - margin), frame + margin + 1 - room))
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bar()
        self._follow_cursor()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if row := int(event.position().y()) // self._size:
            self.inspection.seek(self.verticalScrollBar().value() + row - 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.preferences.theme
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.panel))
            painter.setPen(QColor(theme.dim))
            self._write_row(painter, 0, "Frame", "Phase", "Events")
            for button, letter in enumerate(BUTTON_LETTERS):
                painter.drawText(
                    self.cell_rect(self.rows_in_view.start - 1, button), _CENTRE, letter
                )
            for frame in self.rows_in_view:
                self._paint_frame(painter, frame)

    def _paint_frame(self, painter: QPainter, frame: int) -> None:
        now, theme = self.inspection.now, self.preferences.theme
        if now is None:
            return
        top, width = self.cell_rect(frame, 0).y(), self.viewport().width()
        happened = now.analysis.events[frame]
        if frame == self.inspection.frame:
            painter.fillRect(0, top, width, self._size, QColor(theme.selection))
        if happened & events.SPAWN:
            painter.fillRect(0, top, width, 1, QColor(theme.border))
        painter.setPen(
            QColor(theme.text if now.analysis.phase(frame) == "falling" or happened else theme.dim)
        )
        names = ", ".join(event_names(happened))
        self._write_row(painter, top, f"{frame:,}", now.analysis.phase(frame), names)
        inputs = now.playback.replay.inputs
        held = inputs[frame - 1] if frame else 0
        pressed = held & ~(inputs[frame - 2] if frame > 1 else 0)
        for button, letter in enumerate(BUTTON_LETTERS):
            rect = self.cell_rect(frame, button).adjusted(1, 1, 0, 0)
            if held >> button & 1:
                painter.fillRect(rect, faded(theme.accent, 1 if pressed >> button & 1 else 0.4))
                painter.setPen(QColor("white" if pressed >> button & 1 else theme.text))
                painter.drawText(rect, _CENTRE, letter)
            else:
                painter.fillRect(rect, faded(theme.dim, 0.08))

    def _write_row(
        self, painter: QPainter, top: int, frame: str, phase: str, happened: str
    ) -> None:
        room = self.viewport().width() - self._events_left
        happened = self.fontMetrics().elidedText(happened, Qt.TextElideMode.ElideRight, room)
        painter.drawText(QRect(0, top, self._buttons_left - 8, self._size), _RIGHT, frame)
        painter.drawText(QRect(self._phase_left, top, 200, self._size), _LEFT, phase)
        painter.drawText(QRect(self._events_left, top, room, self._size), _LEFT, happened)
