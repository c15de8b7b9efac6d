"""Which gimmicks each level has, lined up under the curves."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from editor.document.open_documents import OpenDocuments
from player.appearance import Appearance
from player.ui.plotting import AXIS_WIDTH
from player.ui.theme import faded
from player.ui.widgets import tip
from schemas.fields.model import tag_of
from schemas.gimmicks import GROUPS

_GROUP_OF = {tag_of(model): group for group, models in GROUPS.items() for model in models}


class Lanes(QWidget):
    """A chart of the levels' gimmicks: a lane for each kind or, if room is short, each group."""

    def __init__(
        self, documents: OpenDocuments, appearance: Appearance, x_of: Callable[[float], float]
    ) -> None:
        super().__init__()
        self.documents = documents
        self.appearance = appearance
        self._x_of = x_of
        # Each lane's name, its group, and the levels that are in it.
        self.lanes: list[tuple[str, str, list[int]]] = []
        self._pitch = self.fontMetrics().height() - 3
        documents.changed.connect(self.arrange)
        documents.selection_changed.connect(self.update)

    def arrange(self) -> None:
        """Work out the lanes from the course in front."""
        course = self.documents.current.course
        having: dict[str, list[int]] = {kind: [] for kind in _GROUP_OF}
        for index, level in enumerate(course.levels if course else ()):
            for gimmick in level.gimmicks:
                having[gimmick.kind].append(index)
        self.lanes = [(kind, _GROUP_OF[kind], levels) for kind, levels in having.items() if levels]
        panel = self.parentWidget()
        if len(self.lanes) > max(
            len(GROUPS), (panel.height() - 220 if panel else 0) // self._pitch
        ):
            grouped = {
                group: [n for _, g, levels in self.lanes if g == group for n in levels]
                for group in GROUPS
            }
            self.lanes = [
                (group.lower(), group, levels) for group, levels in grouped.items() if levels
            ]
        self.setFixedHeight(len(self.lanes) * self._pitch)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.appearance.theme
        start = self._x_of(0.5)
        width = (self._x_of(1000.5) - start) / 1000
        with QPainter(self) as painter:
            font = painter.font()
            font.setPointSizeF(font.pointSizeF() * 0.8)
            painter.setFont(font)
            painter.setPen(QColor(theme.dim))
            for lane, (name, _, _) in enumerate(self.lanes):
                name = painter.fontMetrics().elidedText(
                    name, Qt.TextElideMode.ElideRight, AXIS_WIDTH - 4
                )
                box = QRect(0, lane * self._pitch, AXIS_WIDTH - 4, self._pitch)
                painter.drawText(
                    box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, name
                )
            painter.setClipRect(AXIS_WIDTH, 0, self.width() - AXIS_WIDTH - 6, self.height())
            for run in self.documents.current.selected_runs:
                band = QRectF(start + run.start * width, 0, len(run) * width, self.height())
                painter.fillRect(band, faded(theme.accent, 0.22))
            for lane, (_, group, levels) in enumerate(self.lanes):
                top, colour = (
                    lane * self._pitch + 2,
                    QColor(theme.series[list(GROUPS).index(group)]),
                )
                painter.fillRect(
                    0, top + self._pitch // 2 - 2, self.width(), 1, QColor(theme.border)
                )
                for index in levels:
                    painter.fillRect(
                        QRectF(start + index * width, top, max(1, width - 1), self._pitch - 4),
                        colour,
                    )

    def _level_at(self, x: float) -> int | None:
        start, course = self._x_of(0.5), self.documents.current.course
        index = int((x - start) // ((self._x_of(1000.5) - start) / 1000))
        return index if course and 0 <= index < len(course.levels) else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self._level_at(event.position().x())) is not None:
            self.documents.current.select([index])

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self._level_at(event.x())) is not None:
            names = [g.name for g in self.documents.current.value_at(("levels", index, "gimmicks"))]
            QToolTip.showText(
                event.globalPos(), tip(f"Level {index + 1}: {', '.join(names) or 'none'}")
            )
            return True
        return super().event(event)
