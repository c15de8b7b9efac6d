"""Asking for changes that meet the target, looking them over, and applying them."""

from collections.abc import Iterable
from concurrent.futures import Executor
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QStackedWidget, QWidget

from editor.balance.chart import LevelChart, rating_values
from editor.balance.results_by_course import ResultsByCourse
from editor.document.ratings import FrontRatings
from fd.balance.proposal import LevelTuning, Tuning
from fd.balance.tuning import USUAL_VARY, tune
from fd.courses.differences import is_same_in_play
from fd.progress import Progress
from player.appearance import Appearance
from player.ui.figures_table import FiguresTable
from player.ui.split import Split
from player.ui.theme import faded
from player.ui.widgets import STRETCH, OneLine, button, column, hint, label, restyle, row, tip
from schemas.course import Course

_CHOICES = {
    "gravity": ("Gravity", "From 1/60 to 20G."),
    "delays": ("Delays", "The lock and entry delays. The others stay as they are."),
    "goal": ("Goal's size", "From a quarter of what it is to four times as much."),
    "gimmicks": ("Gimmick values", "Such as how often rows rise, or how dense the fog is."),
}
_ADVICE = (
    "Give the course a target on the Ratings page, tick what may change, and press Propose."
    " Nothing changes until you apply the proposal. Pinned levels and values are left alone."
)


class _BeforeAndAfter(LevelChart):
    """A proposal's ratings beside the old ones and the target."""

    tuning: Tuning | None = None

    def draw(self) -> None:
        if self.tuning is None:
            return
        theme, levels = self.appearance.theme, self.tuning.levels
        targets = {each.level: float(each.target) for each in levels if each.target is not None}
        self.add_line(
            "Target", targets, theme.good, dots=False, width=2, style=Qt.PenStyle.DashLine
        )
        self.add_line(
            "Before", rating_values([each.before for each in levels]), faded(theme.dim, 0.8)
        )
        self.add_ratings("After", [each.after for each in levels], theme.series[0])


class _Changes(FiguresTable):
    """A proposal's levels, misses first. Its last column wraps, so that all of it can be read."""

    def __init__(self) -> None:
        super().__init__("The proposed changes", widest=8)
        self.setWordWrap(True)
        # Later, since a stretched column signals before it has its new width.
        self._fitting = QTimer(self, singleShot=True, interval=0)
        self._fitting.timeout.connect(self._fit_rows)
        self.horizontalHeader().sectionResized.connect(lambda: self._fitting.start())

    def show_levels(self, levels: Iterable[LevelTuning]) -> None:
        """List those that change or that miss their target."""
        listed = [each for each in levels if each.changes or each.reason]
        rows = [_as_row(each) for each in sorted(listed, key=lambda each: not each.reason)]
        self.show_rows(len(rows), rows.__getitem__)
        self._fit_rows()

    def _fit_rows(self) -> None:
        around = self.verticalHeader().defaultSectionSize() - self.fontMetrics().height()
        for index in range(self.figures.count):
            self.setRowHeight(index, self.sizeHintForRow(index) + around)


def _as_row(level: LevelTuning) -> dict[str, Any]:
    """Put the reason for a miss with the changes: a column of its own would be mostly empty."""
    cells = level.to_row()
    if reason := cells.pop("why it misses"):
        cells["changes"] = ". ".join(filter(None, (cells["changes"], f"Misses: {reason}")))
    return cells


class TunePage(QWidget):
    """The choices for tuning, and the front course's proposal."""

    def __init__(self, ratings: FrontRatings, appearance: Appearance) -> None:
        super().__init__()
        self.ratings = ratings
        self.documents = ratings.documents
        self.proposals: ResultsByCourse[Tuning] = ResultsByCourse(
            self, self.documents, ratings.workers
        )
        self.vary = {name: QCheckBox(words) for name, (words, _) in _CHOICES.items()}
        for name, box in self.vary.items():
            box.setChecked(name in USUAL_VARY)
            box.setToolTip(_CHOICES[name][1])
            box.toggled.connect(self._refresh)
        self.keep_rising = QCheckBox("Speeds that rose keep rising")
        self.keep_rising.setChecked(True)
        for box in (*self.vary.values(), self.keep_rising):
            box.setAccessibleName(box.text())
        self.propose = button("Propose", self._propose, "primary")
        self.apply = button("Apply", self._apply, "primary")
        self.summary = OneLine()
        self.chart = _BeforeAndAfter(self.documents, appearance, "Rating")
        self.table = _Changes()
        self._pages = QStackedWidget()
        self._pages.addWidget(hint("Tune to the target", _ADVICE))
        self._pages.addWidget(Split("tune", {self.chart: 55, self.table: 45}, stacked=True))
        choices = row(label("May change", "dim"), *self.vary.values(), STRETCH, gap=12)
        tools = row(self.propose, self.keep_rising, STRETCH, gap=12)
        verdict = row(self.summary, self.apply, grow=self.summary)
        parts = choices, tools, self.proposals.jobs, self._pages, verdict
        self.setLayout(column(*parts, margin=6, grow=self._pages))
        self.table.chosen.connect(lambda data: self.documents.current.select([data["level"] - 1]))
        self.proposals.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _propose(self) -> None:
        vary = [name for name, box in self.vary.items() if box.isChecked()]
        keep_rising, cache = self.keep_rising.isChecked(), self.ratings.cache

        def work(course: Course, pool: Executor | None, progress: Progress) -> Tuning:
            return tune(
                course,
                vary=vary,
                keep_rising=keep_rising,
                executor=pool,
                cache=cache,
                progress=progress,
            )

        self.proposals.start("Tuning", work)

    def _is_now(self, course: Course | None) -> bool:
        """Return whether the course in front is this one, in all that tuning goes by."""
        now = self.ratings.course
        return bool(now and course and is_same_in_play(now, course) and _aims(now) == _aims(course))

    def _apply(self) -> None:
        document, tuning = self.documents.current, self.proposals.result
        self.documents.typing_wanted.emit()
        if tuning is not None and self._is_now(self.proposals.course):
            document.set_values("Tune to the target", tuning.edits(document.source))

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        tuning = self.proposals.result
        may_change = any(box.isChecked() for box in self.vary.values())
        self.propose.setEnabled(
            bool(self.ratings.points) and may_change and not self.proposals.jobs.busy
        )
        words, role = self._verdict(tuning)
        self.summary.setText(words)
        self.summary.setToolTip(tip(words))
        restyle(self.summary, "role", role)
        self.apply.setVisible(tuning is not None)
        self.apply.setEnabled(
            role == "" and tuning is not None and any(each.changes for each in tuning.levels)
        )
        self._pages.setCurrentIndex(tuning is not None)
        if tuning is not self.chart.tuning:
            self.chart.tuning = tuning
            self.chart.redraw()
            self.table.show_levels(tuning.levels if tuning else ())

    def _verdict(self, tuning: Tuning | None) -> tuple[str, str]:
        if tuning is None:
            return "" if self.ratings.points else "The course has no target yet.", "dim"
        if self._is_now(self.proposals.course):
            return tuning.summary, ""
        if self._is_now(tuning.course):
            return "Applied. Undo takes all of it back.", "live"
        return "The course has been edited since. Propose again.", "warning"


def _aims(course: Course) -> list[object]:
    return [(level.target_rating, level.pinned) for level in course.levels]
