"""The bot's report on one course. It fills in whether or not that course is in front."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from editor.document.document import Document
from fd.bot.playing import rank_of
from fd.bot.report import CAVEAT, Finding, LevelResult, findings
from fd.courses.differences import is_same_in_play
from fd.progress import Progress
from player.ui.figures_table import FiguresTable
from player.ui.jobs import JobStrip
from player.ui.widgets import OneLine, column, hint, restyle, tip
from schemas.course import Course
from schemas.profile import Profile

_ADVICE = f"Press Run, and the bot plays many games with each ticked profile. {CAVEAT}"
# Plays a test's games, and hands over each level's result as it is ready.
Work = Callable[[Callable[[LevelResult], None], Progress], None]


@dataclass(frozen=True)
class BotTest:
    """The course and the options of one run of the bot."""

    course: Course
    profiles: dict[str, Profile]
    whole: bool


class BotReport(QWidget):
    """A test's progress, its verdict and its table."""

    changed = Signal()
    chosen = Signal(object)
    _arrived = Signal(object, object)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.test: BotTest | None = None
        self.results: list[LevelResult] = []
        self.findings: list[Finding] = []
        self._complete = False
        self._redraw = QTimer(self, singleShot=True, interval=150)
        self.jobs = JobStrip()
        self.summary = OneLine(role="dim")
        self.summary.hide()
        self.table = FiguresTable("The bot's report")
        self._pages = QStackedWidget()
        self._pages.addWidget(hint("How often is each level cleared?", _ADVICE))
        self._pages.addWidget(self.table)
        self.setLayout(column(self.jobs, self.summary, self._pages, gap=3, grow=self._pages))
        self._arrived.connect(self._add, Qt.ConnectionType.QueuedConnection)
        self._redraw.timeout.connect(self._show)
        self.table.chosen.connect(lambda data: self.chosen.emit(data["_result"]))
        document.changed.connect(self._summarise)

    @property
    def is_stale(self) -> bool:
        """Whether the course has been edited since the test began."""
        course = self.document.course
        return self.test is not None and (
            course is None or not is_same_in_play(course, self.test.course)
        )

    def start(self, test: BotTest, work: Work) -> None:
        """Begin again, with the results of `work`."""
        self.jobs.cancel()
        self.test, self.results, self._complete = test, [], False
        hand_over = partial(self._arrived.emit, test)
        self.jobs.start("The bot's playtest", partial(work, hand_over), self._finish)
        self._show()

    def _finish(self, _: object) -> None:
        self._complete = True
        self._show()

    def _add(self, test: BotTest, result: LevelResult) -> None:
        if test is self.test:
            self.results.append(result)
            if not self._redraw.isActive():
                self._redraw.start()

    def _show(self) -> None:
        self.findings = findings(self.results, bool(self.test and self.test.whole))
        called_out = {finding.level for finding in self.findings}
        ordered = sorted(
            self.results,
            key=lambda r: (r.level not in called_out, r.level, rank_of(r.profile)),
        )

        def make_row(index: int) -> dict[str, Any]:
            result = ordered[index]
            notes = [
                finding.text
                for finding in self.findings
                if finding.level == result.level and finding.profile in (None, result.profile)
            ]
            return result.to_row() | {"note": "; ".join(notes), "_result": result}

        self.table.show_rows(len(ordered), make_row)
        self._pages.setCurrentIndex(bool(ordered))
        self._summarise()

    def _verdict(self) -> str:
        if self.is_stale:
            return "Edited since. Run again."
        if not self.findings:
            return "No spikes." if self._complete else ""
        first, *others = self.findings
        levels = dict.fromkeys(str(other.level) for other in others if other.level != first.level)
        return f"{first} See also {', '.join(levels)}." if levels else str(first)

    def _summarise(self) -> None:
        self.summary.setText(self._verdict())
        self.summary.setVisible(bool(self.summary.text()))
        restyle(self.summary, "role", "error" if self.findings and not self.is_stale else "dim")
        self.summary.setToolTip(tip("\n".join(map(str, self.findings))))
        self.changed.emit()
