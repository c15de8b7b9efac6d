"""The bot's report on the open course."""

from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QMenu, QPushButton, QSpinBox, QStackedWidget, QWidget

from editor.desk import Desk
from editor.document import Document
from editor.panels.profiles_dialog import ProfilesDialog
from editor.playable import playable_or_complain
from fd.bot.playing import bot_game
from fd.bot.playtesting import Games, playtest, worker_pool
from fd.bot.report import CAVEAT, Finding, LevelResult, findings
from fd.progress import Progress
from player.figures_table import FiguresTable
from player.jobs import JobStrip
from player.play.game_page import Recording
from player.preferences import Preferences
from player.widgets import STRETCH, OneLine, button, column, label, restyle, row, tip
from schemas.course import Course
from schemas.problems import FileError
from schemas.profile import PROFILES, Profile
from schemas.replay import Replay


@dataclass(frozen=True)
class _Test:
    """What some results are of."""

    document: Document
    course: Course
    profiles: dict[str, Profile]
    whole: bool


def _as_played(course: Course) -> object:
    return course.rules, course.pieces, course.levels


class BotPanel(QWidget):
    results_changed = Signal()
    inspect_requested = Signal(Recording)
    _arrived = Signal(object, object)

    def __init__(self, desk: Desk, preferences: Preferences) -> None:
        super().__init__()
        self.desk = desk
        self.preferences = preferences
        self.results: list[LevelResult] = []
        self.findings: list[Finding] = []
        self._test: _Test | None = None
        self._complete = False
        self._cache: dict[str, Games] = {}
        self._pool: Executor | None = None
        self._redraw = QTimer(self, singleShot=True, interval=150)
        self.run_button = button("Run", self.run, "primary")
        self.mode = QComboBox()
        self.mode.addItems(["Each level", "Whole course"])
        self.runs = QSpinBox(minimum=1, maximum=10_000, value=50, suffix=" runs")
        # Its own minimum would make the window too wide for a small screen.
        self.runs.setMinimumWidth(self.fontMetrics().horizontalAdvance("0") * 9)
        self.summary = OneLine(role="dim")
        self.summary.hide()
        self.jobs = JobStrip()
        # Its own strip, so that looking at a game does not cancel a report that is filling in.
        self.replaying = JobStrip()
        self.table = FiguresTable("The bot's report")
        self._pages = QStackedWidget()
        self._pages.addWidget(label(f"See how hard each level is. {CAVEAT}", "dim", wrap=True))
        self._pages.addWidget(self.table)
        tools = row(self.run_button, self._profile_button(), self.mode, self.runs, STRETCH)
        lines = tools, self.jobs, self.replaying, self.summary, self._pages
        self.setLayout(column(*lines, margin=3, gap=3, grow=self._pages))
        self.setToolTip(CAVEAT)
        self._arrived.connect(self._add, Qt.ConnectionType.QueuedConnection)
        self._redraw.timeout.connect(self._show)
        self.table.chosen.connect(lambda data: self.open_game(data["_result"]))
        desk.changed.connect(self._note_edit)

    def _profile_button(self) -> QPushButton:
        menu = QMenu(self)
        self.profiles = {name: menu.addAction(name) for name in PROFILES}
        for name, choice in self.profiles.items():
            choice.setCheckable(True)
            choice.setChecked(name in ("novice", "skilled"))
        menu.addSeparator()
        menu.addAction("Edit…", lambda: ProfilesDialog(self.window(), self.preferences).open())
        chooser = QPushButton("Profiles")
        chooser.setMenu(menu)
        return chooser

    @property
    def is_stale(self) -> bool:
        course = self.desk.document.course
        return self._test is not None and (
            course is None or _as_played(course) != _as_played(self._test.course)
        )

    def run(self) -> None:
        if (course := playable_or_complain(self, self.desk.document)) is None:
            return
        ticked = [name for name, choice in self.profiles.items() if choice.isChecked()]
        chosen = ticked or ["skilled"]
        profiles = {name: getattr(self.preferences.settings.profiles, name) for name in chosen}
        whole, runs = bool(self.mode.currentIndex()), self.runs.value()
        self.jobs.cancel()
        test = self._test = _Test(self.desk.document, course, profiles, whole)
        pool = self._pool = self._pool or worker_pool()
        self.results, self._complete = [], False

        def work(progress: Progress) -> None:
            try:
                playtest(
                    course,
                    runs=runs,
                    profiles=profiles,
                    whole=whole,
                    executor=pool,
                    cache=self._cache,
                    progress=progress,
                    on_result=lambda result: self._arrived.emit(test, result),
                )
            except FileError:
                # A pool with a dead worker takes no more work.
                self._pool = None
                raise

        self.jobs.start("The bot's playtest", work, self._finish)
        self._show()

    def open_game(self, result: LevelResult) -> None:
        """Play the level's typical failure again, to look at."""
        if (test := self._test) is None or (seed := result.typical_seed) is None:
            return

        def work(progress: Progress) -> Replay:
            return bot_game(
                test.course,
                profile=test.profiles[result.profile],
                seed=seed,
                level=1 if test.whole else result.level,
                alone=not test.whole,
                progress=progress,
            )

        self.desk.document.select([result.level - 1])
        self.replaying.start(
            "Playing that game again",
            work,
            lambda replay: self.inspect_requested.emit(Recording(replay, None)),
        )

    def stop(self) -> None:
        self.jobs.cancel()
        self.replaying.cancel()
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    def _finish(self, _: object) -> None:
        self._complete = True
        self._show()

    def _add(self, test: _Test, result: LevelResult) -> None:
        if test is self._test:
            self.results.append(result)
            if not self._redraw.isActive():
                self._redraw.start()

    def _note_edit(self) -> None:
        if self._test is not None and self._test.document is not self.desk.document:
            self.jobs.cancel()
            self.replaying.cancel()
            self._test, self.results, self._complete = None, [], False
            self._show()
        elif self._test is not None:
            self._summarise()

    def _show(self) -> None:
        self.findings = findings(self.results, bool(self._test and self._test.whole))
        called_out = {finding.level for finding in self.findings}
        ordered = sorted(
            self.results,
            key=lambda r: (r.level not in called_out, r.level, list(PROFILES).index(r.profile)),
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
        return str(first) + f" See also {', '.join(levels)}." * bool(levels)

    def _summarise(self) -> None:
        self.summary.setText(self._verdict())
        self.summary.setVisible(bool(self.summary.text()))
        restyle(self.summary, "role", "error" if self.findings and not self.is_stale else "dim")
        self.summary.setToolTip(tip("\n".join(map(str, self.findings))))
        self.results_changed.emit()
