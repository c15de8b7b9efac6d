"""The base of the Balance view's charts: something from 0 to 100, level by level."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor

from editor.document.open_documents import OpenDocuments
from fd.balance.results import LevelRating
from player.appearance import Appearance
from player.ui.plotting import add_legend, add_plot, level_ticks, line_pen, style_plot
from player.ui.theme import faded
from schemas.profile import SKILLS

_MOST_DOTS = 150
_FLOOR, _CEILING = -4, 118


class _Mouse(pg.ViewBox):  # type: ignore[misc]
    """Hands a plot's clicks and drags to its chart."""

    def __init__(self, chart: "LevelChart") -> None:
        super().__init__(enableMenu=False)
        self.setMouseEnabled(x=True, y=False)
        self._chart = chart

    def mouseClickEvent(self, event: Any) -> None:
        event.accept()
        self._chart.clicked_at(self.mapSceneToView(event.scenePos()), event.button())

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            super().mouseDragEvent(event, axis)
            return
        event.accept()
        start, now = map(self.mapSceneToView, (event.buttonDownScenePos(), event.scenePos()))
        self._chart.dragged(start, now, event.isStart(), event.isFinish())


class LevelChart(pg.GraphicsLayoutWidget):  # type: ignore[misc]
    """A plot over the front course's levels, on which a click or a drag selects them.

    A subclass adds its items in `draw`, and calls `redraw` when they change.
    """

    def __init__(self, documents: OpenDocuments, appearance: Appearance, measure: str) -> None:
        super().__init__()
        self.documents = documents
        self.appearance = appearance
        self.measure = measure
        self.count = 0
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.ci.setContentsMargins(0, 2, 6, 0)
        self.plot = add_plot(self.ci, 0, viewBox=_Mouse(self))
        self._leave_room_for_legend()
        self.plot.vb.sigResized.connect(self._leave_room_for_legend)
        self.plot.getAxis("left").setTicks([[(n, str(n)) for n in range(0, 101, 20)]])
        self.legend = add_legend(self.plot, (0, 0), (2, -4))
        self._band = pg.BarGraphItem(x0=[], x1=[], y0=-100, height=400, pen=None)
        self._band.setZValue(-1)
        self.plot.vb.addItem(self._band, ignoreBounds=True)
        self.plot.vb.sigXRangeChanged.connect(self._label_levels)
        documents.selection_changed.connect(self._show_selection)
        documents.changed.connect(self._follow_course)
        appearance.changed.connect(self.redraw)

    def draw(self) -> None:
        """Add the chart's items to the empty plot."""
        raise NotImplementedError

    def redraw(self) -> None:
        """Draw everything again or, while the chart is hidden, once it is shown."""
        if not self.isVisible():
            return
        theme, course = self.appearance.theme, self.documents.current.course
        if (count := len(course.levels) if course else self.count) != self.count:
            self.count = count
            self.plot.setLimits(xMin=0.5, xMax=count + 0.5, minXRange=min(count, 3))
            self.plot.setXRange(0.5, count + 0.5, padding=0)
            self._label_levels()
        self.setBackground(theme.panel)
        style_plot(self.plot, theme)
        self.plot.setLabel("left", self.measure, color=theme.dim)
        self.plot.setLabel("bottom", "Level", color=theme.dim)
        self.legend.setLabelTextColor(theme.dim)
        self._band.setOpts(brush=faded(theme.accent, 0.22), pen=pg.mkPen(None))
        self.plot.clear()
        self.legend.clear()
        self._show_selection()
        self.draw()

    def showEvent(self, event: Any) -> None:
        super().showEvent(event)
        self.redraw()

    def add_line(
        self,
        name: str,
        values: dict[int, float],
        colour: str | QColor,
        dots: bool = True,
        **pen: Any,
    ) -> Any:
        """Add a line through values by level, with a gap at any level between that has none."""
        levels = range(min(values, default=1), max(values, default=0) + 1)
        line = self.plot.plot(
            np.array(levels),
            np.array([values.get(level, np.nan) for level in levels], dtype=float),
            connect="finite",
            antialias=True,
            pen=line_pen(colour, **pen),
            symbol="o" if dots and self.count <= _MOST_DOTS else None,
            symbolSize=6,
            symbolPen=None,
            symbolBrush=QColor(colour),
            name=name,
        )
        if name and values:
            self.legend.addItem(line, name)
        return line

    def add_intervals(self, spans: dict[int, tuple[float, float]], colour: str | QColor) -> None:
        """Add a whisker for each level's interval."""
        if spans:
            low, high = np.array(list(spans.values()), dtype=float).T
            x = np.array(list(spans))
            self.plot.addItem(
                pg.ErrorBarItem(x=x, y=low, top=high - low, pen=line_pen(faded(colour, 0.5)))
            )

    def add_ratings(self, name: str, ratings: Sequence[LevelRating], colour: str | QColor) -> None:
        """Add a line of ratings with their intervals."""
        self.add_intervals({each.level: each.interval for each in ratings if each.interval}, colour)
        self.add_line(name, rating_values(ratings), colour, width=1.5)

    def add_skill_marks(self) -> None:
        """Add a faint line, with its name, at each named skill."""
        dim = self.appearance.theme.dim
        for name, skill in SKILLS.items():
            words = {"position": 0.004, "anchors": [(0, 1), (0, 1)], "color": dim}
            line = pg.InfiniteLine(skill, 0, line_pen(faded(dim, 0.2)), label=name, labelOpts=words)
            self.plot.addItem(line, ignoreBounds=True)

    def level_at(self, point: QPointF) -> int:
        """Return the number of the level nearest to a point of the plot."""
        return max(1, min(round(point.x()), self.count))

    def x_of(self, level: float) -> float:
        """Return where a level is in the widget's pixels."""
        return float(self.mapFromScene(self.plot.vb.mapViewToScene(QPointF(level, 0))).x())

    def clicked_at(self, point: QPointF, button: Qt.MouseButton) -> None:
        """Answer a click on a point of the plot."""
        self.documents.current.select([self.level_at(point) - 1])

    def dragged(self, start: QPointF, now: QPointF, begins: bool, ends: bool) -> None:
        """Answer one step of a drag."""
        low, high = sorted(map(self.level_at, (start, now)))
        self.documents.current.select(range(low - 1, high))

    def _follow_course(self) -> None:
        course = self.documents.current.course
        if course is not None and len(course.levels) != self.count:
            self.redraw()
        elif self.isVisible():
            self._show_selection()

    def _leave_room_for_legend(self) -> None:
        """Keep the legend above the line of 100, however low the chart is."""
        room = 2 * self.fontMetrics().height()
        share = room / max(2 * room, self.plot.vb.height())
        self.plot.setYRange(_FLOOR, max(_CEILING, _FLOOR + (100 - _FLOOR) / (1 - share)), padding=0)

    def _label_levels(self) -> None:
        self.plot.getAxis("bottom").setTicks([level_ticks(self.plot, self.count)])

    def _show_selection(self) -> None:
        runs = self.documents.current.selected_runs
        self._band.setOpts(
            x0=[run.start + 0.5 for run in runs], x1=[run.stop + 0.5 for run in runs]
        )


def rating_values(ratings: Sequence[LevelRating]) -> dict[int, float]:
    """Return the ratings that are numbers, by level."""
    return {each.level: each.rating for each in ratings if each.rating is not None}
