"""Gravity, delays and gimmicks across the course. Points can be dragged."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QWidget

from editor.curves.lanes import Lanes
from editor.document.open_documents import OpenDocuments
from fd.authoring.columns import COLUMNS, GRAVITY_COLUMN, Column
from fd.authoring.ramps import tidy_gravity
from player.appearance import Appearance
from player.ui import widgets
from player.ui.plotting import (
    add_plot,
    level_ticks,
    line_pen,
    series_switch,
    style_plot,
    style_switch,
)
from player.ui.theme import faded
from player.ui.widgets import STRETCH, OneLine, row
from schemas.fields.values import Frames
from schemas.level import Level

_DELAYS = [each for each in COLUMNS if each.path[0] == "delays"]
# Gravity 0 has no logarithm, so it is drawn at the foot of the axis.
_ZERO = math.log10(1 / 400)
# The second rank is left out where the plot is too low for it.
_TICKS = {"1/60": 1 / 60, "20G": 20}, {"1/8": 1 / 8, "1G": 1}
_GRAB_PIXELS = 9
_MOST_POINTS = 150
_PLOTS_HEIGHT = 220


def _height(column: Column, value: Fraction | int) -> float:
    return float(value) if column is not GRAVITY_COLUMN else max(_ZERO, math.log10(value or 1e-9))


def _value(column: Column, height: float) -> Fraction | int:
    if isinstance(kind := column.spec.kind, Frames):
        return min(kind.high, max(kind.low, round(height)))
    return Fraction(0) if height <= _ZERO else tidy_gravity(10 ** min(2.0, height))


class LevelsView(pg.ViewBox):  # type: ignore[misc]
    """A plot's mouse handling: a drag on a point changes it, and elsewhere selects levels."""

    def __init__(self, curves: "Curves", columns: Sequence[Column]) -> None:
        super().__init__(enableMenu=False)
        self.setMouseEnabled(x=True, y=False)
        self._curves = curves
        self._columns = columns
        self._grabbed: Column | None = None
        self._gesture = object()

    def mouseClickEvent(self, event: Any) -> None:
        event.accept()
        level = self._curves.level_at(self.mapSceneToView(event.scenePos()).x())
        document = self._curves.documents.current
        adding = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        document.select(set(document.selection) ^ {level} if adding else [level])

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            super().mouseDragEvent(event, axis)
            return
        event.accept()
        first = self._curves.level_at(self.mapSceneToView(event.buttonDownScenePos()).x())
        now = self.mapSceneToView(event.scenePos())
        if event.isStart():
            self._grabbed, self._gesture = (
                self._nearest(first, event.buttonDownScenePos()),
                object(),
            )
        if self._grabbed is None:
            low, high = sorted((first, self._curves.level_at(now.x())))
            self._curves.documents.current.select(range(low, high + 1))
        else:
            self._curves.drag(first, self._grabbed, now.y(), self._gesture, event.isFinish())

    def _nearest(self, index: int, point: QPointF) -> Column | None:
        def distance(column: Column) -> float:
            height = _height(column, column.value(self._curves.levels[index]))
            return float(abs(self.mapViewToScene(QPointF(index + 1, height)).y() - point.y()))

        shown = [each for each in self._columns if self._curves.lines[each].isVisible()]
        near = [each for each in shown if self._curves.levels and distance(each) <= _GRAB_PIXELS]
        return min(near, key=distance, default=None)


class Curves(QWidget):
    """Plots of gravity and the delays by level, above the gimmick lanes."""

    def __init__(self, documents: OpenDocuments, appearance: Appearance) -> None:
        super().__init__()
        self.documents = documents
        self.appearance = appearance
        self.levels: tuple[Level, ...] = ()
        self._dragging = False
        self._drawn: dict[Column, list[float]] = {}
        self.canvas = pg.GraphicsLayoutWidget()
        self.canvas.ci.setContentsMargins(0, 4, 6, 0)
        self.canvas.ci.setSpacing(4)
        self.canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.gravity = add_plot(self.canvas, 0, viewBox=LevelsView(self, [GRAVITY_COLUMN]))
        self.delays = add_plot(self.canvas, 1, viewBox=LevelsView(self, _DELAYS))
        self.gravity.hideAxis("bottom")
        self.gravity.getAxis("left").setTicks(
            [[(math.log10(rows), name) for name, rows in rank.items()] for rank in _TICKS]
        )
        self.gravity.setYRange(_ZERO, math.log10(30), padding=0.03)
        self.delays.getAxis("bottom").setHeight(18)
        self.delays.setXLink(self.gravity)
        self.lines = {GRAVITY_COLUMN: self.gravity.plot()} | {
            each: self.delays.plot() for each in _DELAYS
        }
        self._bands = [
            pg.BarGraphItem(x0=[], x1=[], y0=-1e4, height=2e4, pen=None) for _ in range(2)
        ]
        for plot, band in zip((self.gravity, self.delays), self._bands, strict=True):
            band.setZValue(-1)
            plot.addItem(band, ignoreBounds=True)
        self.lanes = Lanes(documents, appearance, self.x_of, _PLOTS_HEIGHT)
        self.switches = {
            each: series_switch(
                each.title, each.spec.name not in ("line_entry", "arr"), self._show_lines
            )
            for each in self.lines
        }
        self.readout = OneLine(role="strong")
        legend = row(*self.switches.values(), self.readout, STRETCH, gap=0)
        self.setLayout(widgets.column(legend, self.canvas, self.lanes, gap=0, grow=self.canvas))
        self.gravity.vb.sigXRangeChanged.connect(self._show_points)
        self.gravity.vb.sigResized.connect(self.lanes.update)
        documents.changed.connect(self._draw)
        documents.selection_changed.connect(self._show_selection)
        appearance.changed.connect(self._style)
        self._style()
        self._show_lines()
        self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.lanes.arrange()

    def x_of(self, level: float) -> float:
        """Return where a level is in the panel's pixels, for the lanes to line up with."""
        return float(
            self.canvas.mapFromScene(self.gravity.vb.mapViewToScene(QPointF(level, 0))).x()
        )

    def level_at(self, x: float) -> int:
        """Return the index of the level nearest to a place on the plot's axis."""
        return max(0, min(round(x), len(self.levels)) - 1)

    def drag(self, index: int, column: Column, height: float, gesture: object, done: bool) -> None:
        """Set a level's value from the height of its dragged point.

        One gesture is one undo step.
        """
        value = _value(column, height)
        self._dragging = not done
        self.readout.setText("" if done else f"  {column.write(value)}")
        self.documents.current.select([index])
        label = f"Drag {column.spec.label.lower()}"
        self.documents.current.set_values(label, {("levels", index, *column.path): value}, gesture)
        if done:
            self._fit_delays()

    def _show_lines(self) -> None:
        for column, line in self.lines.items():
            line.setVisible(self.switches[column].isChecked())
        self._fit_delays()

    def _style(self) -> None:
        theme = self.appearance.theme
        self.canvas.setBackground(theme.panel)
        for plot, band in zip((self.gravity, self.delays), self._bands, strict=True):
            style_plot(plot, theme)
            band.setOpts(brush=faded(theme.accent, 0.22), pen=pg.mkPen(None))
        for (column, line), colour in zip(
            self.lines.items(), (theme.text, *theme.series), strict=True
        ):
            line.opts.update(
                symbolBrush=QColor(colour), symbolPen=None, symbolSize=6, antialias=True
            )
            line.setPen(line_pen(colour))
            style_switch(self.switches[column], theme, colour)

    def _draw(self) -> None:
        course = self.documents.current.course
        count_before, self.levels = len(self.levels), course.levels if course else ()
        count = len(self.levels)
        for each, line in self.lines.items():
            heights = [_height(each, each.value(level)) for level in self.levels]
            if heights != self._drawn.get(each):
                self._drawn[each] = heights
                line.setData(np.arange(1, count + 1), np.array(heights))
        if count != count_before:
            for plot in (self.gravity, self.delays):
                plot.setLimits(xMin=0.5, xMax=max(1, count) + 0.5, minXRange=min(count, 3))
            self.gravity.setXRange(0.5, max(1, count) + 0.5, padding=0)
        self._fit_delays()
        self._show_selection()

    def _fit_delays(self) -> None:
        # Under the pointer, the scale holds still.
        if not self._dragging:
            shown = [
                h for c in _DELAYS if self.lines[c].isVisible() for h in self._drawn.get(c, ())
            ]
            top = 10 * math.ceil(max([10, *shown]) * 0.115)
            self.delays.setYRange(0, top, padding=0.12)
            ranks = (0, top), (top // 2,)
            self.delays.getAxis("left").setTicks([[(n, str(n)) for n in rank] for rank in ranks])

    def _show_points(self) -> None:
        left, right = self.gravity.vb.viewRange()[0]
        self.delays.getAxis("bottom").setTicks([level_ticks(self.gravity, len(self.levels))])
        for line in self.lines.values():
            line.setSymbol("o" if right - left <= _MOST_POINTS else None)
        self.lanes.update()

    def _show_selection(self) -> None:
        runs = self.documents.current.selected_runs
        for band in self._bands:
            band.setOpts(x0=[run.start + 0.5 for run in runs], x1=[run.stop + 0.5 for run in runs])
