"""The stack's height over the whole replay. A click seeks."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtWidgets import QWidget

from player.inspector.inspection import Inspection
from player.plotting import add_plot, style_plot
from player.preferences import Preferences
from player.theme import faded
from player.widgets import column


class Plots(QWidget):
    def __init__(self, inspection: Inspection, preferences: Preferences) -> None:
        super().__init__()
        self.inspection = inspection
        self.preferences = preferences
        self.canvas = pg.GraphicsLayoutWidget()
        self.plot = add_plot(self.canvas, 0)
        self.plot.setMouseEnabled(x=True, y=False)
        self.plot.setLabel("left", "Stack height")
        self.curve = self.plot.plot(stepMode="right", fillLevel=0)
        self.cursor_line = self.plot.addLine(x=0)
        self.setLayout(column(self.canvas))
        self.canvas.scene().sigMouseClicked.connect(self._seek_to_click)
        inspection.opened.connect(self._draw)
        inspection.moved.connect(self._move_cursor)
        preferences.changed.connect(self._draw)

    def _draw(self) -> None:
        theme = self.preferences.theme
        self.canvas.setBackground(theme.panel)
        style_plot(self.plot, theme)
        self.cursor_line.setPen(theme.text)
        if now := self.inspection.now:
            colour = theme.series[0]
            heights = now.analysis.heights
            self.curve.setData(
                now.analysis.height_frames, heights, pen=colour, brush=faded(colour, 0.2)
            )
            self.plot.setRange(
                xRange=(0, max(1, self.inspection.last_frame)), yRange=(0, max(8, *heights))
            )

    def _move_cursor(self) -> None:
        self.cursor_line.setValue(self.inspection.frame)

    def _seek_to_click(self, event: Any) -> None:
        self.inspection.seek(round(self.plot.vb.mapSceneToView(event.scenePos()).x()))
