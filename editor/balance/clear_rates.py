"""The bot report's clear rates as a chart. A click on a point opens a typical game."""

from typing import Any

import pyqtgraph as pg

from editor.balance.chart import LevelChart
from editor.playtest.bot_panel import BotPanel
from fd.bot.playing import rank_of
from player.appearance import Appearance
from player.ui.theme import faded

_COLOURS = {"novice": 1, "skilled": 0, "master": 4, "perfect": 2}
_COLOUR_OF_A_SKILL = 5


class ClearRates(LevelChart):
    """Each profile's clear rate on each level. It shows only while there is a report."""

    def __init__(self, bot: BotPanel, appearance: Appearance) -> None:
        super().__init__(bot.documents, appearance, "Cleared, %")
        self.bot = bot
        self._drawn: list[int] = []
        bot.results_changed.connect(self._follow_report)
        self._follow_report()

    def _follow_report(self) -> None:
        self.plot.vb.setOpacity(0.35 if self.bot.is_stale else 1)
        self.setHidden(not self.bot.results)
        if (shown := list(map(id, self.bot.results))) != self._drawn:
            self._drawn = shown
            self.redraw()

    def draw(self) -> None:
        bot, theme = self.bot, self.appearance.theme
        if levels := sorted({finding.level for finding in bot.report.findings}):
            red = faded(theme.error, 0.25)
            marks = pg.BarGraphItem(
                x=levels, width=1, y0=-100, height=300, pen=pg.mkPen(None), brush=red
            )
            self.plot.addItem(marks, ignoreBounds=True)
        for name in sorted({result.profile for result in bot.results}, key=rank_of):
            results = [result for result in bot.results if result.profile == name]
            colour = theme.series[_COLOURS.get(name, _COLOUR_OF_A_SKILL)]
            rates = {each.level: 100 * each.rate for each in results}
            spans = {
                each.level: (100 * each.interval[0], 100 * each.interval[1]) for each in results
            }
            self.add_intervals(spans, colour)
            self.add_line(name, rates, colour, dots=False)
            points = pg.ScatterPlotItem(
                list(rates),
                list(rates.values()),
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
