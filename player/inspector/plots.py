"""Linked plots over the whole replay. A click seeks, and the wheel zooms."""

from itertools import cycle
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QGraphicsItem, QMenu, QToolButton, QWidget

from fd.replay.landmarks import series
from player.appearance import Appearance
from player.inspector.inspection import Inspection
from player.ui.plotting import add_plot, line_pen, series_switch, style_plot, style_switch
from player.ui.widgets import STRETCH, column, framed, row

_SHOWN_AT_FIRST = 2
# By the number of pieces. Both are slow on a long game, and a lone piece makes no line.
_MOST_DOTS, _MOST_SMOOTHED = 100, 1000


class Plots(QWidget):
    """The plots under the timeline, with their legend and the cursor's line."""

    def __init__(self, inspection: Inspection, appearance: Appearance) -> None:
        super().__init__()
        self.inspection = inspection
        self.appearance = appearance
        self.canvas = pg.GraphicsLayoutWidget()
        self.canvas.ci.setContentsMargins(0, 4, 0, 4)
        self.canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plots: dict[str, Any] = {}
        self.curves: dict[str, Any] = {}
        # The frame at the right edge when the whole replay is in view.
        self._end = 0
        self.switches: dict[str, QToolButton] = {}
        for name in series(inspection.analysis)[1]:
            if name not in inspection.analysis.features.counters:
                self._add_plot(name)
                shown = len(self.switches) < _SHOWN_AT_FIRST
                self.switches[name] = series_switch(name, shown, self._arrange)
        # A course can have dozens of counters, so they are chosen in a menu, and named in the plot.
        self.counters: dict[str, QAction] = {}
        self._captions: dict[str, Any] = {}
        self.counter_button = QToolButton()
        self.counter_button.setText("Counters ▾")
        self.counter_button.setToolTip("Choose the counters to plot")
        self.counter_button.setMenu(QMenu(self))
        self.counter_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.counter_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        # A widget of its own, so that moving it redraws no curve.
        self.cursor_line = QFrame(self.canvas)
        self.cursor_line.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        entries = column(*self.switches.values(), self.counter_button, STRETCH, gap=0)
        self.legend = framed(entries, "page")
        self.legend.setFixedWidth(self.fontMetrics().horizontalAdvance("Lock used %") + 26)
        self.setLayout(row(self.canvas, self.legend, gap=0, grow=self.canvas))
        for plot in self.plots.values():
            self._follow_plot(plot)
        self.canvas.scene().sigMouseClicked.connect(self._seek_to_click)
        inspection.opened.connect(self._zoom_out)
        inspection.analysis_changed.connect(self._draw)
        inspection.moved.connect(self._move_cursor)
        appearance.changed.connect(self._draw)
        self._arrange()
        self._draw()

    def _add_plot(self, name: str) -> None:
        plot = self.plots[name] = add_plot(self.canvas, len(self.plots))
        plot.setMouseEnabled(x=True, y=False)
        plot.hideAxis("bottom")
        curve = self.curves[name] = plot.plot()
        curve.setDownsampling(auto=True, method="peak")
        curve.setClipToView(True)
        curve.curve.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def _follow_plot(self, plot: Any) -> None:
        plot.vb.sigXRangeChanged.connect(self._link)
        plot.vb.sigResized.connect(self._move_cursor)

    def _offer_counters(self) -> None:
        names = self.inspection.analysis.features.counters
        self.counter_button.setVisible(bool(names))
        if names == list(self.counters):
            return
        chosen, menu = self._chosen_counters(), self.counter_button.menu()
        menu.clear()
        self.counters = {name: menu.addAction(name) for name in names}
        for name, choice in self.counters.items():
            choice.setCheckable(True)
            choice.setChecked(name in chosen)
            choice.toggled.connect(self._choose_counters)
        self._arrange()

    def _chosen_counters(self) -> list[str]:
        return [name for name, choice in self.counters.items() if choice.isChecked()]

    def _choose_counters(self) -> None:
        span = self.plots["Height"].vb.viewRange()[0]
        for name in self._chosen_counters():
            if name not in self.plots:
                self._add_plot(name)
                self.plots[name].setXRange(*span, padding=0)
                self._follow_plot(self.plots[name])
                self._captions[name] = pg.TextItem(name)
                self._captions[name].setParentItem(self.plots[name].vb)
        self._arrange()
        self._draw()

    def _shown(self) -> list[Any]:
        names = [name for name, switch in self.switches.items() if switch.isChecked()]
        names += [name for name in self._chosen_counters() if name in self.plots]
        return [self.plots[name] for name in names or ["Height"]]

    def _arrange(self) -> None:
        self.canvas.ci.clear()
        for index, plot in enumerate(self._shown()):
            self.canvas.ci.addItem(plot, row=index, col=0)

    def _link(self, source: Any, span: list[float]) -> None:
        for plot in self.plots.values():
            if plot.vb is not source and plot.vb.viewRange()[0] != list(span):
                plot.setXRange(*span, padding=0)
        self._move_cursor()

    def _zoom_out(self) -> None:
        for plot in self.plots.values():
            plot.setXRange(0, self._end, padding=0)

    def _draw(self) -> None:
        self._offer_counters()
        theme, last = self.appearance.theme, max(1, self.inspection.last_frame)
        left, right = self._shown()[0].vb.viewRange()[0]
        zoomed = right - left < self._end - 0.5
        self._end = last
        self.canvas.setBackground(theme.panel)
        self.cursor_line.setStyleSheet(f"background: {theme.text}")
        frames, values = series(self.inspection.analysis)
        style_switch(self.counter_button, theme, theme.text)
        # Counters take the colours from the last, since the first plots are most often in view.
        colours = dict(zip(self.switches, theme.series, strict=True))
        colours |= zip(self.counters, cycle(reversed(theme.series)))
        for name in colours.keys() & self.plots.keys():
            plot, colour = self.plots[name], colours[name]
            style_plot(plot, theme)
            if name in self.switches:
                style_switch(self.switches[name], theme, colour)
            else:
                self._captions[name].setColor(colour)
            self.curves[name].setData(
                frames,
                values[name],
                pen=line_pen(colour),
                antialias=len(frames) <= _MOST_SMOOTHED,
                symbol="o" if len(frames) <= _MOST_DOTS else None,
                symbolBrush=colour,
                symbolPen=None,
                symbolSize=5,
            )
            top = int(max(2, values[name].max(initial=0) + 0.999))
            bottom = int(values[name].min(initial=0))
            plot.setYRange(bottom, top, padding=0.15)
            plot.getAxis("left").setTicks([[(bottom, f"{bottom:,}"), (top, f"{top:,}")]])
            plot.getAxis("left").setTextPen(colour)
        for plot in self.plots.values():
            plot.setLimits(xMin=0, xMax=last)
        for plot in self.plots.values():
            plot.setXRange(*((left, right) if zoomed else (0, last)), padding=0)

    def _move_cursor(self) -> None:
        box = self._shown()[0].vb
        x = self.canvas.mapFromScene(box.mapViewToScene(QPointF(self.inspection.frame, 0))).x()
        left, right = box.viewRange()[0]
        self.cursor_line.setGeometry(
            x, 0, int(left <= self.inspection.frame <= right), self.canvas.height()
        )

    def _seek_to_click(self, event: Any) -> None:
        self.inspection.seek(round(self._shown()[0].vb.mapSceneToView(event.scenePos()).x()))
