"""The bot's clear rates, under the curves. A click on a point opens a typical game."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QObject, Qt

from editor.curves.plot import Curves, LevelsView
from editor.playtest.bot_panel import BotPanel
from fd.bot.playing import rank_of
from player.ui.plotting import add_plot, style_plot
from player.ui.theme import faded
from schemas.profile import PROFILES

_ROW = 2
_COLOURS = {"novice": 1, "skilled": 0, "master": 4, "perfect": 2}
_COLOUR_OF_A_SKILL = 5


class ClearRates(QObject):
    """Adds a plot of the bot's clear rate on each level to the curves."""

    def __init__(self, curves: Curves, bot: BotPanel) -> None:
        super().__init__(curves)
        self.canvas = curves.canvas
        self.bot = bot
        self.appearance = curves.appearance
        self.plot = add_plot(self.canvas, _ROW, viewBox=LevelsView(curves, []))
        self.plot.hideAxis("bottom")
        self.plot.setXLink(curves.gravity)
        self.plot.setYRange(0, 1, padding=0.15)
        self.plot.getAxis("left").setTicks([[(0, "0%"), (1, "clear")]])
        self.legend = self.plot.addLegend(offset=(2, -1), colCount=len(PROFILES) + 1, verSpacing=-8)
        self.legend.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.canvas.ci.removeItem(self.plot)
        self._drawn: object = None
        bot.results_changed.connect(self._draw)
        curves.appearance.changed.connect(self._draw)

    def _draw(self) -> None:
        bot, theme = self.bot, self.appearance.theme
        self.plot.setOpacity(0.35 if bot.is_stale else 1)
        if (shown := (list(map(id, bot.results)), theme)) == self._drawn:
            return
        self._drawn = shown
        if bot.results and self.plot.scene() is None:
            self.canvas.ci.addItem(self.plot, row=_ROW, col=0)
        elif not bot.results and self.plot.scene() is not None:
            self.canvas.ci.removeItem(self.plot)
        self.plot.clear()
        style_plot(self.plot, theme)
        self.legend.setLabelTextColor(theme.dim)
        if levels := sorted({finding.level for finding in bot.report.findings}):
            marks = pg.BarGraphItem(
                x=levels,
                width=1,
                y0=-1,
                height=3,
                pen=pg.mkPen(None),
                brush=faded(theme.error, 0.25),
            )
            self.plot.addItem(marks, ignoreBounds=True)
        for name in sorted({result.profile for result in bot.results}, key=rank_of):
            results = sorted((r for r in bot.results if r.profile == name), key=lambda r: r.level)
            colour = theme.series[_COLOURS.get(name, _COLOUR_OF_A_SKILL)]
            x, rates = np.array([(r.level, r.rate) for r in results]).T
            low, high = np.array([result.interval for result in results]).T
            self.plot.addItem(
                pg.ErrorBarItem(
                    x=x, y=rates, bottom=rates - low, top=high - rates, pen=faded(colour, 0.45)
                )
            )
            self.plot.plot(x, rates, pen=colour, antialias=True, name=name)
            points = pg.ScatterPlotItem(
                x,
                rates,
                data=results,
                size=7,
                pen=None,
                brush=colour,
                hoverable=True,
                tip=_describe,
            )
            points.sigClicked.connect(lambda _, clicked: bot.open_game(clicked[0].data()))
            self.plot.addItem(points)


def _describe(x: float, y: float, data: Any) -> str:
    row = data.to_row()
    heading = f"Level {row['level']}, {row['profile']}: {row['cleared']} ({row['95%']})"
    return f"{heading}\n{row['failures']}".strip()
