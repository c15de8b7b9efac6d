"""The whole replay as a bar: its levels, its notable events, the markers and the cursor."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from fd.engine import events
from fd.replay.landmarks import notable_frames
from player.appearance import Appearance
from player.inspector.inspection import Inspection
from player.ui.theme import faded

# The room for the events' ticks, under the levels' numbers.
_TICKS = 16


class Timeline(QWidget):
    """The seek bar of the open replay."""

    def __init__(self, inspection: Inspection, appearance: Appearance) -> None:
        super().__init__()
        self.inspection = inspection
        self.appearance = appearance
        self._backdrop: QPixmap | None = None
        self._anchor = 0
        self.setFixedHeight(self.fontMetrics().height() + _TICKS)
        self.setAccessibleName("Timeline")
        inspection.changed.connect(self._redraw)
        appearance.changed.connect(self._redraw)
        inspection.moved.connect(self.update)
        inspection.selection_changed.connect(self.update)

    def x_of(self, frame: float) -> float:
        """Return where a frame is along the bar, in pixels."""
        return frame * (self.width() - 2) / max(1, self.inspection.last_frame)

    def _redraw(self) -> None:
        features = self.inspection.analysis.features
        marks = ["Clears are green", "cascades purple", "markers yellow"]
        marks += ["triggers blue"] if features.triggers else []
        marks += ["lost lives red"] if features.lives else []
        self.setToolTip(f"{', '.join(marks)}. Shift+drag selects.")
        self._backdrop = None
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._anchor = self._frame_at(event)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        frame = self._frame_at(event)
        self.inspection.seek(frame)
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.inspection.select(range(min(frame, self._anchor), max(frame, self._anchor) + 1))

    def _frame_at(self, event: QMouseEvent) -> int:
        return min(max(0, round(event.position().x() / self.x_of(1))), self.inspection.last_frame)

    def _band(self, first: int, last: int) -> QRectF:
        return QRectF(self.x_of(first), 0, max(2, self.x_of(last - first)), self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, selection = self.appearance.theme, self.inspection.selection
        self._backdrop = self._backdrop or self._draw_backdrop()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._backdrop)
            if selection:
                painter.fillRect(self._band(selection[0], selection[-1]), faded(theme.accent, 0.35))
            painter.fillRect(
                self._band(self.inspection.frame, self.inspection.frame), QColor(theme.text)
            )

    def _draw_backdrop(self) -> QPixmap:
        theme, analysis = self.appearance.theme, self.inspection.analysis
        picture = QPixmap(self.size() * self.devicePixelRatioF())
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        picture.fill(QColor(theme.raised))
        ends = [*(frame for frame, _ in analysis.levels[1:]), self.inspection.last_frame]
        with QPainter(picture) as painter:
            painter.setPen(QColor(theme.dim))
            for (first, level), last in zip(analysis.levels, ends, strict=True):
                band = self._band(first, last)
                painter.fillRect(band, QColor(theme.raised if level % 2 else theme.hover))
                if band.width() > painter.fontMetrics().horizontalAdvance(str(level)) + 5:
                    painter.drawText(band.adjusted(4, 1, 0, 0), str(level))
            foot = self.height()
            # Each kind of event has a tick of its own: its top, width and height.
            for bits, colour, tick in (
                (events.CLEAR, theme.good, (foot - 6, 1, 6)),
                (events.CASCADE, theme.series[4], (foot - 12, 2, 12)),
                (events.TRIGGER, theme.accent_text, (foot - 13, 2, 5)),
                (events.LIFE_LOST, theme.error, (0, 2, foot)),
            ):
                places = (notable_frames(analysis, bits) * self.x_of(1)).astype(int)
                for x in np.unique(places).tolist():
                    top, width, height = tick
                    painter.fillRect(x, top, width, height, QColor(colour))
            for marker in self.inspection.script.markers:
                painter.fillRect(self._band(marker.frame, marker.frame), QColor(theme.warning))
                painter.fillRect(QRectF(self.x_of(marker.frame), 0, 8, 6), QColor(theme.warning))
            if strayed := self.inspection.stray_frames:
                painter.fillRect(self._band(strayed[0], strayed[-1]), faded(theme.error, 0.7))
            if mismatch := analysis.playback.mismatch:
                painter.fillRect(
                    self._band(mismatch.first_frame, mismatch.last_frame), faded(theme.error, 0.7)
                )
        return picture
