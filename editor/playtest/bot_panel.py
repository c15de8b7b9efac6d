"""Running the bot on the open courses."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QMenu,
    QPushButton,
    QSpinBox,
    QStackedWidget,
    QWidget,
    QWidgetAction,
)

from editor.document.document import Document
from editor.document.open_documents import OpenDocuments
from editor.document.playable import playable_or_complain
from editor.playtest.bot_report import BotReport, BotTest
from editor.playtest.profiles_dialog import ProfilesDialog
from fd.bot.playing import bot_game
from fd.bot.playtesting import Games, playtest
from fd.bot.report import CAVEAT, LevelResult
from fd.progress import Progress
from fd.user.game_keeper import Recording
from player.settings_store import SettingsStore
from player.ui.figures_table import FiguresTable
from player.ui.jobs import JobStrip
from player.ui.split import Split
from player.ui.widgets import STRETCH, OneLine, button, column, framed, row
from player.workers import SharedPool
from schemas.profile import MOST_SKILL, PROFILES, SKILLS, profile_at
from schemas.replay import Replay


class BotPanel(QWidget):
    """Runs the bot. Each open course has its own report, and the front one's is shown."""

    results_changed = Signal()
    inspect_requested = Signal(Recording)

    def __init__(self, documents: OpenDocuments, store: SettingsStore, workers: SharedPool) -> None:
        super().__init__()
        self.documents = documents
        self.store = store
        self._reports: dict[Document, BotReport] = {}
        self._cache: dict[str, Games] = {}
        self._workers = workers
        self.run_button = button("Run", self.run, "primary")
        self.mode = QComboBox()
        self.mode.addItems(["Each level", "Whole course"])
        self.runs = QSpinBox(minimum=1, maximum=10_000, value=50, suffix=" runs")
        self.mode.setAccessibleName("What to play")
        self.runs.setAccessibleName("Runs")
        # Its own strip, so that looking at a game does not cancel a report that is filling in.
        self.replaying = JobStrip()
        self._pages = QStackedWidget()
        tools = row(self.run_button, self._profile_button(), self.mode, self.runs, STRETCH)
        self._layout = column(tools, self.replaying, self._pages, margin=6, grow=self._pages)
        self.setLayout(self._layout)
        self.setToolTip(CAVEAT)
        documents.list_changed.connect(self._follow_documents)
        self._follow_documents()

    def add_chart(self, chart: QWidget) -> None:
        """Put a chart above the reports."""
        self._layout.addWidget(Split("bot", {chart: 45, self._pages: 55}, stacked=True), 1)

    def _profile_button(self) -> QPushButton:
        menu = QMenu(self)
        self.profiles = {name: menu.addAction(name) for name in PROFILES}
        for name, choice in self.profiles.items():
            choice.setCheckable(True)
            choice.setChecked(name in ("novice", "skilled"))
        self.by_skill = QCheckBox("skill")
        self.by_skill.setAccessibleName("Play at a skill")
        self.skill = QSpinBox(maximum=MOST_SKILL, value=40)
        self.skill.setAccessibleName("Skill")
        self.skill.setToolTip(", ".join(f"{name} is {skill}" for name, skill in SKILLS.items()))
        self.skill.valueChanged.connect(lambda: self.by_skill.setChecked(True))
        entry = QWidgetAction(menu)
        entry.setDefaultWidget(framed(row(self.by_skill, self.skill, margin=6), "page"))
        menu.addAction(entry)
        menu.addSeparator()
        menu.addAction("Edit…", lambda: ProfilesDialog(self.window(), self.store).open())
        chooser = QPushButton("Profiles")
        chooser.setMenu(menu)
        return chooser

    @property
    def report(self) -> BotReport:
        """The report of the course in front."""
        document = self.documents.current
        if document not in self._reports:
            report = self._reports[document] = BotReport(document)
            report.changed.connect(self.results_changed)
            report.chosen.connect(self.open_game)
            self._pages.addWidget(report)
        return self._reports[document]

    @property
    def jobs(self) -> JobStrip:
        """The front report's progress."""
        return self.report.jobs

    @property
    def table(self) -> FiguresTable:
        """The front report's table."""
        return self.report.table

    @property
    def summary(self) -> OneLine:
        """The front report's verdict."""
        return self.report.summary

    @property
    def results(self) -> list[LevelResult]:
        """The front report's results so far."""
        return self.report.results

    @property
    def is_stale(self) -> bool:
        """Whether the course in front has been edited since its report."""
        return self.report.is_stale

    def run(self) -> None:
        """Start the bot on the course in front, with the ticked profiles."""
        if (course := playable_or_complain(self, self.documents.current)) is None:
            return
        ticked = [name for name, choice in self.profiles.items() if choice.isChecked()]
        chosen = ticked or ([] if self.by_skill.isChecked() else ["skilled"])
        profiles = {name: getattr(self.store.current.profiles, name) for name in chosen}
        if self.by_skill.isChecked():
            profiles[str(self.skill.value())] = profile_at(self.skill.value())
        whole, runs = bool(self.mode.currentIndex()), self.runs.value()

        def work(hand_over: Callable[[LevelResult], None], progress: Progress) -> None:
            with self._workers.borrowed() as pool:
                playtest(
                    course,
                    runs=runs,
                    profiles=profiles,
                    whole=whole,
                    executor=pool,
                    cache=self._cache,
                    progress=progress,
                    on_result=hand_over,
                )

        self.report.start(BotTest(course, profiles, whole), work)

    def open_game(self, result: LevelResult) -> None:
        """Play the level's typical failure again, to look at."""
        if (test := self.report.test) is None or (seed := result.typical_seed) is None:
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

        self.documents.current.select([result.level - 1])
        self.replaying.start(
            "Playing that game again",
            work,
            lambda replay: self.inspect_requested.emit(Recording(replay, None)),
        )

    def stop(self) -> None:
        """Cancel every run."""
        for report in self._reports.values():
            report.jobs.cancel()
        self.replaying.cancel()

    def _follow_documents(self) -> None:
        for closed in set(self._reports) - {*self.documents.all, self.documents.current}:
            report = self._reports.pop(closed)
            report.jobs.cancel()
            self._pages.removeWidget(report)
            report.deleteLater()
        self._pages.setCurrentWidget(self.report)
        self.results_changed.emit()
