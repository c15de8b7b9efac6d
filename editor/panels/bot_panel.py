"""The bot's report on the open course."""

from concurrent.futures import Executor
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QMenu, QPushButton, QSpinBox, QStackedWidget, QWidget

from editor.desk import Desk
from editor.panels.profiles_dialog import ProfilesDialog
from fd.bot.playing import bot_game
from fd.bot.playtesting import Games, playtest, worker_pool
from fd.bot.report import CAVEAT, LevelResult, findings
from fd.progress import Progress
from player.figures_table import FiguresTable
from player.jobs import JobStrip
from player.messages import show_error
from player.play.game_page import Recording
from player.preferences import Preferences
from player.widgets import OneLine, button, column, label, row, tip
from schemas.course import Course
from schemas.problems import FileError
from schemas.profile import PROFILES, Profile


class BotPanel(QWidget):
    results_changed = Signal()
    inspect_requested = Signal(Recording)
    _arrived = Signal(object, object)

    def __init__(self, desk: Desk, preferences: Preferences) -> None:
        super().__init__()
        self.desk = desk
        self.preferences = preferences
        self.results: list[LevelResult] = []
        self.findings: list[tuple[int, str]] = []
        # What the results are of: the document, its course then, the profiles, and if it was whole.
        self._tested: tuple[object, Course, dict[str, Profile], bool] | None = None
        self._complete = False
        self._cache: dict[str, Games] = {}
        self._pool: Executor | None = None
        self._redraw = QTimer(self, singleShot=True, interval=150)
        self.run_button = button("Run the bot", self.run, "primary")
        self.mode = QComboBox()
        self.mode.addItems(["Each level", "Whole course"])
        self.runs = QSpinBox(minimum=1, maximum=10_000, value=50, suffix=" runs")
        self.summary = OneLine(role="dim")
        self.jobs = JobStrip()
        self.table = FiguresTable("The bot's report")
        self._pages = QStackedWidget()
        self._pages.addWidget(label(f"See how hard each level is. {CAVEAT}", "dim", wrap=True))
        self._pages.addWidget(self.table)
        tools = row(
            self.run_button,
            self._profile_button(),
            self.mode,
            self.runs,
            self.summary,
            grow=self.summary,
        )
        self.setLayout(column(tools, self.jobs, self._pages, margin=3, gap=3, grow=self._pages))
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
        tested = self._tested[1] if self._tested else None
        return tested is not None and (
            course is None or (tested.rules, tested.levels) != (course.rules, course.levels)
        )

    def run(self) -> None:
        try:
            course = self.desk.document.playable()
        except FileError as error:
            show_error(self.window(), "The course cannot be played yet", error)
            return
        chosen = [name for name, choice in self.profiles.items() if choice.isChecked()] or [
            "skilled"
        ]
        profiles = {name: getattr(self.preferences.settings.profiles, name) for name in chosen}
        whole, runs = bool(self.mode.currentIndex()), self.runs.value()
        self.jobs.cancel()
        tested = self._tested = self.desk.document, course, profiles, whole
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
                    on_result=lambda result: self._arrived.emit(tested, result),
                )
            except FileError:
                # A pool with a dead worker takes no more work.
                self._pool = None
                raise

        self.jobs.start("The bot's playtest", work, self._finish)
        self._show()

    def open_game(self, result: LevelResult) -> None:
        """Play the level's typical failure again, to look at."""
        if self._tested is None or (seed := result.typical_seed) is None:
            return
        _, course, profiles, whole = self._tested
        level = 1 if whole else result.level
        replay = bot_game(
            course, profile=profiles[result.profile], seed=seed, level=level, alone=not whole
        )
        self.desk.document.select([result.level - 1])
        self.inspect_requested.emit(Recording(replay, None))

    def stop(self) -> None:
        self.jobs.cancel()
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    def _finish(self, _: object) -> None:
        self._complete = True
        self._show()

    def _add(self, tested: object, result: LevelResult) -> None:
        if tested is self._tested:
            self.results.append(result)
            if not self._redraw.isActive():
                self._redraw.start()

    def _note_edit(self) -> None:
        if self._tested is not None and self._tested[0] is not self.desk.document:
            self.jobs.cancel()
            self._tested, self.results, self._complete = None, [], False
            self._show()
        elif self._tested is not None:
            self._summarise()

    def _show(self) -> None:
        self.findings = findings(self.results, bool(self._tested and self._tested[3]))
        called_out = {level for level, _ in self.findings}
        ordered = sorted(
            self.results,
            key=lambda r: (r.level not in called_out, r.level, list(PROFILES).index(r.profile)),
        )

        def make_row(index: int) -> dict[str, Any]:
            result = ordered[index]
            notes = [
                text
                for level, text in self.findings
                if level == result.level and ("nobody" in text or result.profile in text)
            ]
            return result.to_row() | {"note": "; ".join(notes), "_result": result}

        self.table.show_rows(len(ordered), make_row)
        self._pages.setCurrentIndex(bool(ordered))
        self._summarise()

    def _summarise(self) -> None:
        levels = ", ".join(map(str, dict.fromkeys(level for level, _ in self.findings)))
        found = f"Look at level {levels}." if levels else "No spikes." if self._complete else ""
        self.summary.setText("Edited since. Run again." if self.is_stale else found)
        self.summary.setToolTip(
            tip("\n".join(f"Level {level}: {text}" for level, text in self.findings))
        )
        self.results_changed.emit()
