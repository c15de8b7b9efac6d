"""How far players of each skill get through the whole course."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QSpinBox, QStackedWidget, QWidget

from editor.balance.chart import LevelChart
from editor.balance.results_by_course import ResultsByCourse
from editor.document.open_documents import OpenDocuments
from fd.balance.survival import RUNS, Survival, survival
from fd.courses.differences import is_same_in_play
from fd.progress import Progress
from player.appearance import Appearance
from player.ui.figures_table import FiguresTable
from player.ui.split import Split
from player.ui.widgets import OneLine, button, column, hint, row
from player.workers import SharedPool
from schemas.course import Course

_MEASURES = ("Get past it, % of all", "Clear it, % of those who reach it")
_ADVICE = (
    "Press Run, and the bot plays the course from its start at seven skills, with its lives."
    " You see how far each gets, and how long a run takes."
)


class _SurvivalChart(LevelChart):
    """A line for each skill."""

    results: Sequence[Survival] = ()

    def draw(self) -> None:
        theme = self.appearance.theme
        for each, colour in zip(self.results, (*theme.series, theme.text), strict=False):
            levels = range(1, self.count + 1)
            if self.measure == _MEASURES[0]:
                values = {level: 100 * each.share_past(level) for level in levels}
            else:
                tries = {level: each.first_tries(level) for level in levels}
                values = {n: 100 * won / reached for n, (won, reached) in tries.items() if reached}
            name = f"Skill {each.skill}" if each is self.results[0] else str(each.skill)
            self.add_line(
                name, values, colour, dots=self.measure != _MEASURES[0] or self.count == 1, width=2
            )


class SurvivalPage(QWidget):
    """Plays whole games, and shows the front course's."""

    def __init__(
        self, documents: OpenDocuments, appearance: Appearance, workers: SharedPool
    ) -> None:
        super().__init__()
        self.documents = documents
        self.games: ResultsByCourse[list[Survival]] = ResultsByCourse(self, documents, workers)
        self.run = button("Run", self._run, "primary")
        self.runs = QSpinBox(minimum=1, maximum=1000, value=RUNS, suffix=" runs a skill")
        self.runs.setAccessibleName("Runs for each skill")
        self.measure = QComboBox()
        self.measure.addItems(_MEASURES)
        self.measure.setAccessibleName("What to plot")
        self.status = OneLine(role="warning")
        self.chart = _SurvivalChart(documents, appearance, _MEASURES[0])
        self.table = FiguresTable("Whole games by skill")
        self._pages = QStackedWidget()
        self._pages.addWidget(hint("How far do players get?", _ADVICE))
        self._pages.addWidget(Split("survival", {self.chart: 61, self.table: 39}, stacked=True))
        tools = row(self.run, self.runs, self.measure, self.status, grow=self.status)
        self.setLayout(column(tools, self.games.jobs, self._pages, margin=6, grow=self._pages))
        for signal in (
            self.games.changed,
            documents.selection_changed,
            self.measure.currentIndexChanged,
        ):
            signal.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _run(self) -> None:
        runs = self.runs.value()

        def work(course: Course, pool: Executor | None, progress: Progress) -> list[Survival]:
            return survival(course, runs=runs, executor=pool, progress=progress)

        self.games.start("Playing", work)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        results, played, now = (
            self.games.result or (),
            self.games.course,
            self.documents.current.course,
        )
        is_stale = played is not None and not (now and is_same_in_play(played, now))
        self.status.setText("Edited since. Run again." if is_stale else "")
        self._pages.setCurrentIndex(bool(results))
        if (results, self.measure.currentText()) != (self.chart.results, self.chart.measure):
            self.chart.results, self.chart.measure = results, self.measure.currentText()
            self.chart.redraw()
        level = self.documents.current.selection[0] + 1

        def make_row(index: int) -> dict[str, Any]:
            won, reached = results[index].first_tries(level)
            rate = (
                f"{won / reached:.0%} of the {reached:,} who reach it"
                if reached
                else "none reach it"
            )
            return results[index].to_row() | {f"clear level {level}": rate}

        self.table.show_rows(len(results), make_row)
