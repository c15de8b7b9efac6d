"""Trying every queue of a pattern on a level."""

import math
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QStackedWidget, QWidget

from editor.document.document import Document
from editor.solver.queue_preview import QueuePreview
from editor.solver.remarks import Remark, RemarkLabel, sentence
from editor.solver.solve_dialog import seconds_box
from fd.progress import Progress
from fd.solver.patterns import PatternError, queues_of
from fd.solver.results import QueueAnswer
from fd.solver.solving import usable_length
from fd.solver.surveys import QueueSurvey, survey
from fd.workers import worker_pool
from player.appearance import Appearance
from player.ui.figures_table import FiguresTable
from player.ui.jobs import JobStrip
from player.ui.seed_field import SeedField
from player.ui.widgets import (
    STRETCH,
    OneLine,
    button,
    column,
    fit_to_screen,
    fit_to_text,
    framed,
    hint,
    label,
    restyle,
    row,
)
from schemas import limits
from schemas.fields.diagrams import PIECE_LETTERS
from schemas.problems import KeyPath, counted

_FILTERS: dict[str, Callable[[QueueAnswer], bool]] = {
    "All": lambda answer: True,
    "Solvable": lambda answer: answer.verdict == "solvable",
    "Exactly one solution": lambda answer: answer.unique,
    "Unsolvable": lambda answer: answer.verdict == "unsolvable",
    "Unknown": lambda answer: answer.verdict == "unknown",
}
_NOTATION = (
    "*p4 is four different pieces in every order. T,[SZ]p2,* is a T, then S and Z in either order,"
    " then any piece. [^I] is any piece but I."
)
# Starting the worker processes takes about this long, so a short search does without them.
_SECONDS_ALONE = 1.0
_USUAL_LENGTH = 4


def _queues(count: int) -> str:
    return counted(count, "queue")


def _summary(found: QueueSurvey) -> str:
    # Rounded down, so that 100% means every one.
    percent = math.floor(1000 * len(found.solvable) / len(found.answers)) / 10
    words = f"{len(found.solvable):,} of {_queues(len(found.answers))} solvable ({percent:g}%)"
    return words + (f", {len(found.unknown):,} unknown" if found.unknown else "")


class QueuesDialog(QDialog):
    """Lists the queues that clear the selected level, and makes one of them its sequence."""

    def __init__(
        self, parent: QWidget, document: Document, seed: int, appearance: Appearance
    ) -> None:
        """The document must be free of errors."""
        super().__init__(parent)
        self.document = document
        self.course = document.playable()
        self.level = document.selection[0] + 1
        self.found: QueueSurvey | None = None
        self._listed: list[QueueAnswer] = []
        self.setWindowTitle(f"Which Queues Work on Level {self.level}?")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        level = self.course.levels[self.level - 1]
        self._usable = usable_length(self.course, self.level)
        length = min(len(PIECE_LETTERS), self._usable or len(level.sequence or "") or _USUAL_LENGTH)
        self.pattern = QLineEdit(f"*p{length}")
        self.pattern.setAccessibleName("Pattern")
        self.pattern.setToolTip(_NOTATION)
        self.note = RemarkLabel()
        self.seed = SeedField(seed)
        fit_to_text(self.seed, f"{limits.SEED:,}")
        self.seconds = seconds_box(10, "Time for each")
        self.search = button("Search", self._search, "primary")
        self.jobs = JobStrip()
        self.summary = OneLine(role="strong")
        self.filter = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.filter.setAccessibleName("Queues to list")
        self.filter.addItems(list(_FILTERS))
        self.table = FiguresTable("Queues")
        self.preview = QueuePreview(appearance, self.course, self.level)
        self.use = button("Use as the Sequence", self._use)
        self._arrange()
        self._connect()
        self._forget()
        self.pattern.setFocus()
        self.pattern.selectAll()

    def _arrange(self) -> None:
        close = button("Close", self.reject)
        for other in (close, self.use, self.jobs.cancel_button):
            other.setAutoDefault(False)
        self.search.setDefault(True)
        asking = row(
            *(label("Pattern"), self.pattern, label("Seed", "dim"), self.seed),
            *(label("Time for each", "dim"), self.seconds, self.search),
            grow=self.pattern,
        )
        top = row(self.summary, self.filter, grow=self.summary)
        self._results = QStackedWidget()
        self._results.addWidget(hint("Type a pattern, and search", _NOTATION))
        self._none = label("No queue is of this kind.", "dim")
        listing = column(top, self._none, self.table, margin=8, grow=self.table)
        self._results.addWidget(framed(listing))
        beside = framed(column(self.preview, margin=8))
        beside.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 38)
        middle = row(self._results, beside, grow=self._results)
        buttons = row(STRETCH, close, self.use)
        self.setLayout(
            column(asking, self.note, self.jobs, middle, buttons, margin=12, grow=middle)
        )
        fit_to_screen(self, 920, 600)

    def _connect(self) -> None:
        for signal in (self.pattern.textChanged, self.seed.textChanged):
            signal.connect(self._forget)
        self.filter.currentIndexChanged.connect(self._list)
        self.table.selectionModel().currentRowChanged.connect(self._show_queue)
        self.table.doubleClicked.connect(self._use)
        # Another program may change its file, and the answers are about the course as it was.
        self.document.changed.connect(self.reject)

    def done(self, result: int) -> None:
        self.jobs.cancel()
        self.preview.clear()
        super().done(result)

    def _forget(self) -> None:
        """Drop the answers to the last question, and check the pattern and the seed."""
        self.jobs.cancel()
        self.found = None
        self._list()
        self._results.setCurrentIndex(0)
        letters = PIECE_LETTERS + "".join(piece.letter for piece in self.course.pieces)
        try:
            queues = queues_of(self.pattern.text(), letters, self._usable)
        except PatternError as error:
            remark = Remark(sentence(str(error)), "error")
        else:
            cut = f"; only the first {self._usable} pieces can matter" if self._usable else ""
            remark = Remark(_queues(len(queues)) + cut)
        restyle(self.pattern, "invalid", remark.role == "error")
        if self.seed.fault:
            remark = Remark(self.seed.fault, "error")
        self.note.say(remark)
        self.search.setEnabled(remark.role != "error")

    def _search(self) -> None:
        pattern, seed, seconds = self.pattern.text(), self.seed.seed, self.seconds.value()
        course, level = self.course, self.level
        assert seed is not None

        def work(progress: Progress) -> QueueSurvey:
            pool = worker_pool(head_start=_SECONDS_ALONE)
            try:
                return survey(
                    course,
                    level,
                    pattern,
                    seed=seed,
                    seconds=seconds,
                    executor=pool,
                    progress=progress,
                )
            finally:
                pool.shutdown(wait=False, cancel_futures=True)

        self.jobs.start("Trying the queues", work, self._show_survey)

    def _show_survey(self, found: QueueSurvey) -> None:
        self.found = found
        self.summary.setText(_summary(found))
        for index, (name, keeps) in enumerate(_FILTERS.items()):
            self.filter.setItemText(index, f"{name} ({sum(map(keeps, found.answers)):,})")
        self._results.setCurrentIndex(1)
        self._list()

    def _list(self) -> None:
        keeps = list(_FILTERS.values())[self.filter.currentIndex()]
        listed = self._listed = list(filter(keeps, self.found.answers)) if self.found else []

        def cells(index: int) -> dict[str, str]:
            answer = listed[index]
            verdict = "exactly one solution" if answer.unique else answer.verdict
            return {"queue": answer.queue, "verdict": verdict}

        self._none.setVisible(not listed)
        self.table.show_rows(len(listed), cells)
        self.table.setColumnWidth(0, self.table.columnWidth(0) + 40)
        self._show_queue()
        if listed:
            self.table.selectRow(0)

    @property
    def _queue(self) -> str | None:
        index = self.table.currentIndex()
        return self._listed[index.row()].queue if index.isValid() else None

    def _show_queue(self) -> None:
        self.use.setEnabled(self._queue is not None)
        if self._queue is None or self.seed.seed is None:
            self.preview.clear()
        else:
            self.preview.solve(self._queue, self.seed.seed, self.seconds.value())

    def _use(self) -> None:
        if (queue := self._queue) is not None:
            level: KeyPath = "levels", self.level - 1
            self.document.changed.disconnect(self.reject)
            values = {(*level, "sequence"): queue, (*level, "repeat"): False}
            self.document.set_values("Use a queue as the sequence", values)
            self.accept()
