"""Linked plots over the whole replay. A click seeks, and the wheel zooms."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QFrame, QGraphicsItem, QToolButton, QWidget

from fd.replay.landmarks import series
from player.appearance import Appearance
from player.inspector.inspection import Inspection
from player.ui.plotting import add_plot, series_switch, style_plot, style_switch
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
        for index, name in enumerate(series(inspection.analysis)[1]):
            plot = self.plots[name] = add_plot(self.canvas, index)
            plot.setMouseEnabled(x=True, y=False)
            plot.hideAxis("bottom")
            curve = self.curves[name] = plot.plot()
            curve.setDownsampling(auto=True, method="peak")
            curve.setClipToView(True)
            curve.curve.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
            self.switches[name] = series_switch(name, index < _SHOWN_AT_FIRST, self._arrange)
        # A widget of its own, so that moving it redraws no curve.
        self.cursor_line = QFrame(self.canvas)
        self.cursor_line.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.legend = framed(column(*self.switches.values(), STRETCH, gap=0), "page")
        self.legend.setFixedWidth(self.fontMetrics().horizontalAdvance("Lock used %") + 26)
        self.setLayout(row(self.canvas, self.legend, gap=0, grow=self.canvas))
        for plot in self.plots.values():
            plot.vb.sigXRangeChanged.connect(self._link)
            plot.vb.sigResized.connect(self._move_cursor)
        self.canvas.scene().sigMouseClicked.connect(self._seek_to_click)
        inspection.opened.connect(self._zoom_out)
        inspection.analysis_changed.connect(self._draw)
        inspection.moved.connect(self._move_cursor)
        appearance.changed.connect(self._draw)
        self._arrange()
        self._draw()

    def _shown(self) -> list[Any]:
        names = [name for name, switch in self.switches.items() if switch.isChecked()]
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
        theme, last = self.appearance.theme, max(1, self.inspection.last_frame)
        left, right = self._shown()[0].vb.viewRange()[0]
        zoomed = right - left < self._end - 0.5
        self._end = last
        self.canvas.setBackground(theme.panel)
        self.cursor_line.setStyleSheet(f"background: {theme.text}")
        frames, values = series(self.inspection.analysis)
        for (name, plot), colour in zip(self.plots.items(), theme.series, strict=True):
            style_plot(plot, theme)
            style_switch(self.switches[name], theme, colour)
            self.curves[name].setData(
                frames,
                values[name],
                pen=colour,
                antialias=len(frames) <= _MOST_SMOOTHED,
                symbol="o" if len(frames) <= _MOST_DOTS else None,
                symbolBrush=colour,
                symbolPen=None,
                symbolSize=5,
            )
            top = int(max(2, values[name].max(initial=0) + 0.999))
            plot.setYRange(0, top, padding=0.15)
            plot.getAxis("left").setTicks([[(0, "0"), (top, f"{top:,}")]])
            plot.getAxis("left").setTextPen(colour)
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
