"""A row a frame, a column a button. Only the rows in view are ever touched."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from fd.engine import events
from fd.replay.event_words import event_words
from fd.replay.explaining import ignored_presses
from player.appearance import Appearance
from player.inspector.inspection import Inspection
from player.ui.theme import faded
from player.ui.widgets import tip
from schemas import limits
from schemas.buttons import BUTTON_LETTERS, INPUT_LETTERS, INPUT_NAMES, uses_retry

_CENTRE = int(Qt.AlignmentFlag.AlignCenter)
_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_ROWS_KEPT_IN_VIEW = 3
# Empty rows after the last frame, on which more can be painted.
_SPARE_ROWS = 60


class InputGrid(QAbstractScrollArea):
    """The piano roll, in which a replay's inputs are shown and edited."""

    def __init__(self, inspection: Inspection, appearance: Appearance) -> None:
        super().__init__()
        self.inspection = inspection
        self.appearance = appearance
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Input grid")
        metrics = self.fontMetrics()
        self._size = metrics.height() + 3
        self._buttons_left = metrics.horizontalAdvance("000,000") + 16
        # The columns' letters. Retry has one only where it can matter.
        self.letters = BUTTON_LETTERS
        self._choose_columns()
        self._anchor = 0
        # Returns a compared game's buttons on a frame.
        self.other_held: Callable[[int], int] = lambda _: 0
        # While the mouse paints: the button, and the frames that it has crossed.
        self._stroke: tuple[int, range] | None = None
        inspection.changed.connect(self._choose_columns)
        inspection.changed.connect(self._fit_scroll_bar)
        inspection.moved.connect(self._follow_cursor)
        inspection.selection_changed.connect(self.viewport().update)
        appearance.changed.connect(self.viewport().update)

    def minimumSizeHint(self) -> QSize:
        return QSize(self._events_left, 6 * self._size)

    @property
    def rows_in_view(self) -> range:
        first = self.verticalScrollBar().value()
        return range(first, min(first + self._room(), self._last_row() + 1))

    def cell_rect(self, frame: int, button: int) -> QRect:
        """Return where a button's cell on a frame is in the viewport."""
        top = (frame - self.verticalScrollBar().value() + 1) * self._size
        return QRect(self._buttons_left + button * self._size, top, self._size, self._size)

    def toggle(self, button: int, frames: range) -> None:
        """Hold a button on all of these frames or, if it is already, release it on all."""
        script, bit = self.inspection.script, 1 << button
        frames = range(max(1, frames.start), frames.stop)
        release = all(script.held(frame) & bit for frame in frames)
        new = [
            script.held(frame) & ~bit if release else script.held(frame) | bit for frame in frames
        ]
        if new:
            self.inspection.splice(f"Toggle {INPUT_NAMES[button]}", frames.start, len(new), new)

    def _choose_columns(self) -> None:
        features, metrics = self.inspection.analysis.features, self.fontMetrics()
        retries = features.lives or features.triggers or uses_retry(self.inspection.script.inputs)
        self.letters = INPUT_LETTERS if retries else BUTTON_LETTERS
        self._phase_left = self._buttons_left + len(self.letters) * self._size + 8
        self._events_left = self._phase_left + metrics.horizontalAdvance("line-clear") + 8
        self.updateGeometry()

    def _last_row(self) -> int:
        return min(limits.FRAMES, len(self.inspection.script.inputs) + _SPARE_ROWS)

    def _room(self) -> int:
        return max(1, self.viewport().height() // self._size - 1)

    def _fit_scroll_bar(self) -> None:
        self.verticalScrollBar().setPageStep(self._room())
        self.verticalScrollBar().setMaximum(max(0, self._last_row() + 1 - self._room()))

    def _follow_cursor(self) -> None:
        self.viewport().update()
        # Rows must not slide away under the mouse.
        if self._stroke is not None or (
            self.underMouse() and self.inspection.frame in self.rows_in_view
        ):
            return
        bar, frame, room = self.verticalScrollBar(), self.inspection.frame, self._room()
        margin = min(_ROWS_KEPT_IN_VIEW, (room - 1) // 2)
        if not bar.value() - 1 <= frame <= bar.value() + room:
            bar.setValue(frame - room // 2)
        bar.setValue(max(min(bar.value(), frame - margin), frame + margin + 1 - room))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bar()
        self._follow_cursor()

    def _cell_at(self, point: QPoint) -> tuple[int, int | None]:
        frame = self.verticalScrollBar().value() + point.y() // self._size - 1
        button = (point.x() - self._buttons_left) // self._size
        is_button = 0 <= button < len(self.letters)
        return min(max(0, frame), self._last_row()), button if is_button else None

    def _from_anchor(self, frame: int) -> range:
        return range(min(self._anchor, frame), max(self._anchor, frame) + 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        frame, button = self._cell_at(event.position().toPoint())
        if event.button() != Qt.MouseButton.LeftButton or event.position().y() < self._size:
            return
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._anchor = self._anchor if self.inspection.selection else self.inspection.frame
            self.inspection.select(self._from_anchor(frame))
            return
        self._anchor = frame
        self.inspection.select(range(0))
        if button is None:
            self.inspection.seek(frame)
        else:
            self._stroke = button, self._from_anchor(frame)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        frame, _ = self._cell_at(event.position().toPoint())
        if self._stroke is not None:
            self._stroke = self._stroke[0], self._from_anchor(frame)
            self.viewport().update()
        elif event.buttons() & Qt.MouseButton.LeftButton and frame != self._anchor:
            self.inspection.select(self._from_anchor(frame))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._stroke is not None:
            self.toggle(*self._stroke)
            self._stroke = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()))
        letter = event.text().upper()
        if step is not None:
            self._anchor = self._anchor if self.inspection.selection else self.inspection.frame
            self.inspection.step(step)
            extend = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self.inspection.select(self._from_anchor(self.inspection.frame) if extend else range(0))
        elif len(letter) == 1 and letter in self.letters:
            self.toggle(self.letters.index(letter), self.inspection.span)
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            frame, button = self._cell_at(event.pos())
            name = "" if button is None else f"{INPUT_NAMES[button]}: click or drag to change it"
            QToolTip.showText(
                event.globalPos(),
                tip(name if event.y() < self._size else self.remark(frame)[0] or name),
            )
            return True
        return super().viewportEvent(event)

    def remark(self, frame: int) -> tuple[str, str]:
        """Return the words beside a frame, and their colour."""
        theme, analysis = self.appearance.theme, self.inspection.analysis
        if marker := next((m for m in self.inspection.script.markers if m.frame == frame), None):
            text = f"{marker.name}: {marker.note}" if marker.note else marker.name
            return text, theme.warning
        if frame > self.inspection.last_frame:
            return "", theme.dim
        if analysis.ignored[frame]:
            game = analysis.playback.at(frame, explain=True)
            return "; ".join(ignored_presses(analysis, game)), theme.error
        happened = analysis.events[frame]
        colour = theme.accent_text if happened & events.TRIGGER else theme.text
        words = ", ".join(event_words(analysis, frame))
        return words, theme.error if happened & events.LIFE_LOST else colour

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, rows = self.appearance.theme, self.rows_in_view
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.panel))
            painter.setPen(QColor(theme.dim))
            self._write_row(painter, 0, "Frame", "Phase")
            self._write_remark(painter, 0, "Events")
            for button, letter in enumerate(self.letters):
                cell = self.cell_rect(rows.start - 1, button)
                painter.drawText(cell, _CENTRE, letter)
                lane = QRect(cell.x() + 1, self._size, self._size - 1, len(rows) * self._size)
                painter.fillRect(lane, faded(theme.dim, 0.08))
            for frame in rows:
                self._paint_row(painter, frame)
                self._paint_buttons(painter, frame)

    def _paint_row(self, painter: QPainter, frame: int) -> None:
        inspection, theme = self.inspection, self.appearance.theme
        band = QRect(0, self.cell_rect(frame, 0).y(), self.viewport().width(), self._size)
        played, mismatch = frame <= inspection.last_frame, inspection.playback.mismatch
        if frame == inspection.frame or frame in inspection.selection:
            painter.fillRect(band, faded(theme.accent, 0.35 if frame == inspection.frame else 0.16))
        if mismatch and mismatch.first_frame <= frame <= mismatch.last_frame:
            painter.fillRect(0, band.y(), 3, self._size, QColor(theme.error))
        if frame in inspection.stray_frames:
            painter.fillRect(band, faded(theme.error, 0.14))
        spawned = played and bool(inspection.analysis.events[frame] & events.SPAWN)
        painter.fillRect(
            0, band.y(), band.width(), 1, QColor(theme.border if spawned else theme.panel)
        )
        phase = inspection.analysis.phase(frame) if played else ""
        painter.setPen(
            QColor(theme.text) if phase == "falling" else faded(theme.dim, 1 if played else 0.5)
        )
        self._write_row(painter, band.y(), f"{frame:,}", phase)
        text, colour = self.remark(frame)
        if text:
            painter.setPen(QColor(colour))
            self._write_remark(painter, band.y(), text)

    def _paint_buttons(self, painter: QPainter, frame: int) -> None:
        inspection, theme = self.inspection, self.appearance.theme
        held = inspection.script.held(frame)
        if self._stroke is not None and frame in self._stroke[1]:
            painter.fillRect(self.cell_rect(frame, self._stroke[0]), faded(theme.warning, 0.5))
        pressed = held & ~inspection.script.held(frame - 1)
        ignored = inspection.analysis.ignored[frame] if frame <= inspection.last_frame else 0
        for button in range(held.bit_length()):
            if held >> button & 1:
                cell, fresh = (
                    self.cell_rect(frame, button).adjusted(1, 1, 0, 0),
                    pressed >> button & 1,
                )
                colour = "#c92c3f" if ignored >> button & 1 else theme.accent
                painter.fillRect(cell, faded(colour, 1 if fresh else 0.4))
                painter.setPen(QColor("white" if fresh else theme.text))
                painter.drawText(cell, _CENTRE, INPUT_LETTERS[button])
        other = self.other_held(frame)
        painter.setPen(QPen(QColor(theme.warning), 2, j=Qt.PenJoinStyle.MiterJoin))
        for button in range(len(self.letters)):
            if other >> button & 1:
                painter.drawRect(self.cell_rect(frame, button).adjusted(2, 2, -1, -1))

    def _write_row(self, painter: QPainter, top: int, frame: str, phase: str) -> None:
        painter.drawText(QRect(0, top, self._buttons_left - 4, self._size), _RIGHT, frame)
        painter.drawText(QRect(self._phase_left, top, 200, self._size), _LEFT, phase)

    def _write_remark(self, painter: QPainter, top: int, text: str) -> None:
        room = self.viewport().width() - self._events_left
        text = self.fontMetrics().elidedText(
            " ".join(text[:200].split()), Qt.TextElideMode.ElideRight, room
        )
        painter.drawText(QRect(self._events_left, top, room, self._size), _LEFT, text)
