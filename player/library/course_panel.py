"""What the listed games say of their course."""

from typing import Any

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QComboBox, QTabWidget, QWidget

from fd.library.results import CourseSummary, LevelSummary
from player.appearance import Appearance
from player.library.charts import MEASURES, SurvivalChart, TrendChart
from player.ui.figures_table import FiguresTable
from player.ui.loss_menu import choose_loss
from player.ui.split import Split
from player.ui.widgets import STRETCH, OneLine, column, framed, label, row, tip

_ABOUT_LOSSES = ("lost", "chief_cause")


def _level_row(level: LevelSummary) -> dict[str, Any]:
    words = level.to_words()
    # The chart beside it shows these.
    del words["cleared"], words["survival"]
    return words | {"_level": level}


class CoursePanel(QWidget):
    """Survival and the trend, beside the levels' splits and the causes of the losses."""

    place_chosen = Signal(object)

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self.summary: CourseSummary | None = None
        self.survival, self.trend = SurvivalChart(appearance), TrendChart(appearance)
        self.headline = OneLine(role="strong")
        self.remarks = label(role="dim", wrap=True)
        self.measure = QComboBox()
        self.measure.addItems([f"{name} by date" for name in MEASURES])
        self.measure.setAccessibleName("What to plot by date")
        self.levels = FiguresTable("Levels", sorts=True)
        self.levels.setToolTip("Double-click a best time, or a number of losses, to inspect it.")
        self.losses = FiguresTable("Losses", widest=60, sorts=True)
        self.losses.setToolTip("Double-click a row to inspect one of its losses.")
        self.tabs = QTabWidget()
        self.tabs.addTab(self.levels, "Levels")
        self.tabs.addTab(self.losses, "Why they are lost")
        charts = column(
            self.headline,
            self.survival,
            row(self.measure, STRETCH),
            self.trend,
            margin=6,
            gap=2,
        )
        for chart in (self.survival, self.trend):
            charts.setStretchFactor(chart, 1)
            chart.place_chosen.connect(self.place_chosen)
        tables = framed(column(self.tabs, self.remarks, margin=6, gap=4, grow=self.tabs))
        self.setLayout(column(Split("library-course", {framed(charts): 52, tables: 48})))
        self.measure.currentIndexChanged.connect(self._show_measure)
        self.levels.activated.connect(self._open_level)
        self.losses.activated.connect(self._open_loss)

    def show_summary(self, summary: CourseSummary) -> None:
        """Show a course's figures."""
        self.summary = summary
        versions = len(summary.versions)
        mixed = f"{versions} versions are taken together." if versions > 1 else ""
        self.remarks.setText(" ".join(filter(None, (summary.splits(), summary.manner(), mixed))))
        self.headline.setText(f"{summary.title}: {summary.where_lost()}")
        self.headline.setToolTip(tip(self.headline.text()))
        self.survival.show_summary(summary)
        self.trend.show_summary(summary)
        played = [level for level in summary.levels if level.reached]
        self.levels.show_rows(len(played), lambda index: _level_row(played[index]))
        total = sum(len(level.losses) for level in played)
        causes: list[dict[str, Any]] = [
            {"level": level.level, "lost": count, "share": f"{count / total:.0%}", "cause": cause}
            for level in played
            for cause, count in level.causes.items()
        ]
        causes.sort(key=lambda each: -each["lost"])
        self.losses.show_rows(len(causes), causes.__getitem__)
        self.tabs.setTabEnabled(1, bool(causes))

    def _show_measure(self, index: int) -> None:
        self.trend.measure = list(MEASURES)[index]
        self.trend.redraw()

    def _open_level(self, index: QModelIndex) -> None:
        level = self.levels.figures.row(index.row())["_level"]
        is_about_losses = self.levels.figures.keys[index.column()] in _ABOUT_LOSSES
        if level.best_at and not (is_about_losses and level.losses):
            self.place_chosen.emit(level.best_at)
        else:
            choose_loss(self.levels, level.losses, self.place_chosen.emit)

    def _open_loss(self, index: QModelIndex) -> None:
        assert self.summary is not None
        data = self.losses.figures.row(index.row())
        losses = self.summary.levels[data["level"] - 1].losses
        of_cause = [lost for lost in losses if lost.loss.cause == data["cause"]]
        choose_loss(self.losses, of_cause, self.place_chosen.emit)
