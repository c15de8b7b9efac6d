"""A course's charts, in which every dot is a moment of a game, and a click opens it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QDateTime, QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPen
from PySide6.QtWidgets import QToolTip

from fd.library.entries import Entry
from fd.library.results import CourseSummary, LostTry, Place
from fd.library.summaries import is_whole_clear
from fd.library.words import game_text, loss_text
from fd.replay.splits import CLEAR_SIZES
from player.appearance import Appearance
from player.ui.plotting import add_legend, add_plot, level_ticks, line_pen, style_plot
from player.ui.theme import faded
from player.ui.widgets import tip
from schemas.limits import FRAMES_A_SECOND

_GRAB_PIXELS = 9
_MOST_LARGE_DOTS = 300
_HEADROOM = 0.3
_DAY = 24 * 60 * 60
_MONTH = 28 * _DAY
_TIME, _SIZES = "Time to clear", "Clear sizes"
# Each measure's axis, and its value.
MEASURES: dict[str, tuple[str, Callable[[Entry], float]]] = {
    "Level reached": ("Level", lambda game: game.level),
    "Score": ("Score", lambda game: game.score),
    _TIME: ("Seconds", lambda game: game.game_frames / FRAMES_A_SECOND),
    "Pace": ("Pieces/s", lambda game: game.pace),
    _SIZES: ("% of clears", lambda game: sum(game.clears)),
}


class _Dots(pg.GraphicsObject):  # type: ignore[misc]
    """Dots of one look. pyqtgraph's scatter plot takes ten times as long over many thousands."""

    def __init__(self, points: np.ndarray, size: int, colour: QColor) -> None:
        super().__init__()
        self._points = pg.functions.arrayToQPolygonF(*points.T)
        self._pen = QPen(colour, size, c=Qt.PenCapStyle.RoundCap)
        self._is_smooth = len(points) <= _MOST_LARGE_DOTS
        if not self._is_smooth:
            self._pen.setCapStyle(Qt.PenCapStyle.SquareCap)

    def boundingRect(self) -> QRectF:
        return self.viewRect() or QRectF()

    def viewRangeChanged(self) -> None:
        self.prepareGeometryChange()

    def paint(self, painter: QPainter, *_: object) -> None:
        in_pixels = painter.transform().map(self._points)
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, self._is_smooth)
        painter.setPen(self._pen)
        painter.drawPoints(in_pixels)


class DotChart(pg.GraphicsLayoutWidget):  # type: ignore[misc]
    """A plot of dots that each stand for a game or a loss. A subclass adds them in `draw`."""

    place_chosen = Signal(object)

    def __init__(self, appearance: Appearance, name: str, **options: Any) -> None:
        super().__init__()
        self.appearance = appearance
        self.summary: CourseSummary | None = None
        self.dots: list[Entry | LostTry] = []
        self.points = np.zeros((0, 2))
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(60)
        self.ci.setContentsMargins(0, 2, 8, 0)
        self.plot = add_plot(self.ci, 0, **options)
        self.plot.setMouseEnabled(x=True, y=False)
        self.legend = add_legend(self.plot, (1, 0), (-2, -6))
        self.scene().sigMouseClicked.connect(self._choose)
        appearance.changed.connect(self.redraw)

    def draw(self, summary: CourseSummary) -> None:
        """Add the chart's items to the empty plot."""
        raise NotImplementedError

    def show_summary(self, summary: CourseSummary) -> None:
        """Draw another course's games."""
        self.summary = summary
        self.redraw()

    def redraw(self) -> None:
        """Draw everything again."""
        theme = self.appearance.theme
        self.setBackground(theme.panel)
        style_plot(self.plot, theme)
        self.legend.setLabelTextColor(theme.dim)
        self.plot.clear()
        self.legend.clear()
        self.dots, self.points = [], np.zeros((0, 2))
        if self.summary is not None:
            self.draw(self.summary)

    def add_dots(
        self,
        name: str,
        colour: str,
        dots: Sequence[Entry | LostTry],
        points: Sequence[tuple[float, float]],
    ) -> None:
        """Add a series of dots, with a point for each."""
        if dots:
            size, at = 7 if len(dots) <= _MOST_LARGE_DOTS else 3, np.array(points, dtype=float)
            self.plot.addItem(_Dots(at, size, QColor(colour)), ignoreBounds=True)
            self.legend.addItem(pg.ScatterPlotItem(size=7, pen=None, brush=colour), name)
            self.dots += dots
            self.points = np.concatenate([self.points, at])

    def _dot_at(self, in_scene: QPointF) -> Entry | LostTry | None:
        if not self.dots:
            return None
        point = self.plot.vb.mapSceneToView(in_scene)
        apart = (self.points - (point.x(), point.y())) / self.plot.vb.viewPixelSize()
        distances = np.hypot(*apart.T)
        return self.dots[distances.argmin()] if distances.min() <= _GRAB_PIXELS else None

    def _choose(self, event: Any) -> None:
        dot = (
            self._dot_at(event.scenePos()) if event.button() == Qt.MouseButton.LeftButton else None
        )
        if dot is not None:
            self.place_chosen.emit(
                dot.place if isinstance(dot, LostTry) else Place(dot.path, dot.frames)
            )

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return bool(super().viewportEvent(event))
        dot = self._dot_at(self.mapToScene(event.pos()))
        words = (
            "" if dot is None else loss_text(dot) if isinstance(dot, LostTry) else game_text(dot)
        )
        QToolTip.showText(event.globalPos(), tip(words and f"{words}\nClick to inspect it."), self)
        return True


class SurvivalChart(DotChart):
    """The share of games that are still going, level by level. Each loss is a dot on the line."""

    def __init__(self, appearance: Appearance) -> None:
        super().__init__(appearance, "Survival by level")
        self.plot.setYRange(-6, 100 * (1 + _HEADROOM), padding=0)
        self.plot.getAxis("left").setTicks([[(n, str(n)) for n in (0, 50, 100)]])
        self.plot.vb.sigXRangeChanged.connect(self._label_levels)

    def draw(self, summary: CourseSummary) -> None:
        theme, alive = self.appearance.theme, 100.0
        played = [level for level in summary.levels if level.reached] or summary.levels
        line = [(played[0].level - 0.5, alive)]
        dots: dict[bool, list[tuple[LostTry, tuple[float, float]]]] = {True: [], False: []}
        for level in summary.levels[played[0].level - 1 : played[-1].level]:
            after = alive if level.survival is None else 100 * level.survival
            for rank, lost in enumerate(level.losses):
                way = (rank + 0.5) / len(level.losses)
                point = level.level - 0.5 + way, alive + way * (after - alive)
                dots[lost.loss.final].append((lost, point))
            line.append((level.level + 0.5, alive := after))
        pen, fill = line_pen(theme.series[0], width=1.5), faded(theme.series[0], 0.12)
        self.plot.plot(np.array(line), pen=pen, antialias=True, fillLevel=0, brush=fill)
        for final, name, colour in (
            (False, "Lost a life", theme.warning),
            (True, "Game lost", theme.error),
        ):
            self.add_dots(
                name, colour, [dot for dot, _ in dots[final]], [at for _, at in dots[final]]
            )
        self.plot.setLabel("left", "Survival %", color=theme.dim)
        self.plot.setLabel("bottom", "Level", color=theme.dim)
        self.plot.setLimits(xMin=0.5, xMax=len(summary.levels) + 0.5, minXRange=1)
        self.plot.setXRange(line[0][0], line[-1][0], padding=0)
        self._label_levels()

    def _label_levels(self) -> None:
        if self.summary is not None:
            self.plot.getAxis("bottom").setTicks([level_ticks(self.plot, len(self.summary.levels))])


class _MeasureAxis(pg.AxisItem):  # type: ignore[misc]
    """Has no ticks between whole numbers while its measure is a count."""

    counts = False

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        levels: list[tuple[float, list[float]]] = super().tickValues(low, high, size)
        if not self.counts:
            return levels
        return [
            (max(1, step), [at for at in ticks if abs(at - round(at)) < 1e-6])
            for step, ticks in levels
        ]


class _DateAxis(pg.DateAxisItem):  # type: ignore[misc]
    """Names the month with every day, where its base gives the number alone."""

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        levels: list[tuple[float, list[float]]] = super().tickValues(low, high, size)
        # The months' own ticks would run into those of days.
        return levels[-1:] if levels and _DAY <= levels[-1][0] < _MONTH else levels

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        texts: list[str] = super().tickStrings(values, scale, spacing)
        if _DAY <= spacing < _MONTH:
            return [QDateTime.fromSecsSinceEpoch(int(each)).toString("d MMM") for each in values]
        return texts


class TrendChart(DotChart):
    """One of the `MEASURES` of each game by its date, with the best so far."""

    def __init__(self, appearance: Appearance) -> None:
        axes = {"left": _MeasureAxis("left"), "bottom": _DateAxis()}
        super().__init__(appearance, "Games by date", axisItems=axes)
        self.measure = next(iter(MEASURES))
        self.plot.getAxis("left").enableAutoSIPrefix(False)

    def draw(self, summary: CourseSummary) -> None:
        theme, (axis, value) = self.appearance.theme, MEASURES[self.measure]
        self.plot.setLabel("left", axis, color=theme.dim)
        self.plot.getAxis("left").counts = axis in ("Level", "Score")
        games = [game for game in summary.entries if game.date > 0]
        if self.measure == _SIZES:
            games = [game for game in games if any(game.clears)]
            for size, (name, colour) in enumerate(zip(CLEAR_SIZES, theme.series, strict=False)):
                shares = [(game.date, 100 * game.clears[size] / value(game)) for game in games]
                self.add_dots(name.capitalize(), colour, games, shares)
        else:
            games = list(filter(is_whole_clear, games)) if self.measure == _TIME else games
            self._add_results(games, value)
        if not games:
            self.legend.addItem(pg.PlotDataItem(pen=None), "No game has this yet")
            return
        (first, low), (last, high) = self.points.min(axis=0), self.points.max(axis=0)
        across, up = max(0.02 * (last - first), 30), (high - low) or 1
        self.plot.setXRange(first - across, last + across, padding=0)
        self.plot.setYRange(low - 0.1 * up, high + _HEADROOM * up, padding=0)

    def _add_results(self, games: Sequence[Entry], value: Callable[[Entry], float]) -> None:
        theme = self.appearance.theme
        # A game that began on a later level has not earned its place.
        if whole := [game for game in games if game.start_level == 1]:
            record = np.minimum if self.measure == _TIME else np.maximum
            best = record.accumulate(np.array([value(game) for game in whole], dtype=float))
            dates, pen = np.array([game.date for game in whole]), line_pen(faded(theme.dim, 0.8))
            self.legend.addItem(
                self.plot.plot(dates, best, stepMode="right", pen=pen), "Best so far"
            )
        for name, colour in (("Not cleared", theme.series[0]), ("Cleared", theme.good)):
            some = [game for game in games if (game.status == "cleared") == (name == "Cleared")]
            self.add_dots(name, colour, some, [(game.date, value(game)) for game in some])
