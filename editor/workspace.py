"""The Edit workspace."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QHideEvent, QShowEvent, QUndoStack
from PySide6.QtWidgets import QMenu, QStackedWidget, QTabWidget, QUndoView, QWidget

from editor.balance.view import BalanceView
from editor.document.art_check import ArtCheck
from editor.document.open_documents import OpenDocuments
from editor.document.playable import playable_or_complain
from editor.document.ratings import FrontRatings
from editor.files.course_files import CourseFiles
from editor.files.course_tabs import CourseTabs
from editor.files.publish_dialog import PublishDialog
from editor.forms.properties import Properties
from editor.levels.panel import LevelsPanel
from editor.painter.dropping import use_file
from editor.painter.panel import PainterPanel
from editor.panels import Panels, View
from editor.playtest.bot_panel import BotPanel
from editor.playtest.page import PlaytestPage
from editor.playtest.recordings import PlaytestList
from editor.solver.strip import SolverStrip
from editor.text.problem_list import ProblemList
from editor.text.view import TextView
from editor.triggers.parts import mission_lists
from player.preferences import Preferences
from player.ui.jobs import JobStrip
from player.ui.widgets import action, add_groups, column, framed, hint, name_tab, row, tool
from player.workspace import Workspace
from schemas.problems import KeyPath, Problem


class EditWorkspace(Workspace):
    """The workspace in which courses are written and playtested."""

    replay_chosen = Signal(Path)

    def __init__(self, documents: OpenDocuments, preferences: Preferences) -> None:
        super().__init__("Edit")
        self.documents = documents
        self.preferences = preferences
        appearance, messenger = preferences.appearance, preferences.messenger
        # First, so that its warnings are among the problems before any view reads them.
        self.solver = SolverStrip(documents, appearance)
        self.ratings = FrontRatings(
            documents, preferences.store, preferences.workers, preferences.stored_ratings
        )
        self.art_check = ArtCheck(documents)
        self.files = CourseFiles(self, documents, preferences.store, preferences.folders, messenger)
        self.levels = LevelsPanel(documents, self.ratings, appearance, messenger)
        self.table = self.levels.table
        self.text = TextView(documents, appearance)
        self.painter = PainterPanel(documents, appearance, messenger)
        self.playtest = PlaytestPage(documents, preferences)
        self.properties = Properties(documents, mission_lists(self.playtest.watch))
        self.problems = ProblemList(documents, appearance)
        self.bot = BotPanel(documents, preferences.store, preferences.workers)
        self.balance = BalanceView(self.ratings, preferences.library, appearance, self.bot)
        self.jobs = JobStrip()
        self.playtests = PlaytestList(
            documents, preferences.folders, preferences.library, self.jobs
        )
        self.history_view = QUndoView(documents.histories, emptyLabel="As opened")
        self.courses = CourseTabs(documents)
        self._curve_panel = framed(column(margin=4))
        self._arrange()
        self.setFocusProxy(self.table)
        self._offer_commands()
        self._connect()

    def _offer_commands(self) -> None:
        files, playtest = self.files, self.playtest
        self._playtest_selected = action(
            self, "From the Selected &Level", self.begin_playtest, "F5"
        )
        self._show_in_folder = action(self, "Show in Fo&lder", files.show_in_folder)
        self.file_actions = [
            self.levels.import_levels,
            action(self, "&Publish…", self.publish),
            action(self, "Add to Other &Course", files.add_to_other_course),
            self._show_in_folder,
            action(self, "Clos&e", lambda: files.close(self.documents.current), "Ctrl+W"),
        ]
        gimmick = action(self, "Add &Gimmick…", self.properties.add_gimmick, "Ctrl+G")
        trigger = action(self, "Add &Trigger…", self.properties.add_trigger, "Ctrl+T")
        self.menus = [
            add_groups(
                QMenu("&Level"),
                self.levels.level_actions,
                [gimmick, trigger, self.levels.from_fumen],
                self.solver.commands,
            ),
            add_groups(
                QMenu("&Playtest"),
                [
                    self._playtest_selected,
                    action(self, "From the &Start", partial(self.begin_playtest, 1), "Shift+F5"),
                ],
                [playtest.fixed_seed, playtest.loop],
                playtest.time_actions,
                [
                    action(self, "R&ate the Levels", self.rate, "F4"),
                    action(self, "&Tune to the Target…", self.show_tuning, "Shift+F4"),
                    action(self, "Run the &Bot", self.run_bot, "Ctrl+B"),
                    action(self, "&Retest the Playtests", self.retest, "Ctrl+Shift+B"),
                ],
            ),
        ]
        cycle = self.courses.cycle
        self.view_actions = [
            action(self, "Levels or Te&xt", self.switch_view, "Ctrl+U"),
            action(self, "&Next Panel", self.focus_next_panel, "F9"),
            action(self, "Next &Course", partial(cycle, 1), "Ctrl+Tab", "Ctrl+PgDown"),
            action(self, "Previous Course", partial(cycle, -1), "Ctrl+Shift+Tab", "Ctrl+PgUp"),
        ]

    def _update_commands(self) -> None:
        document, playing = self.documents.current, self._panels.is_playing
        for each in (*self.levels.level_actions, self.levels.from_fumen, self.levels.import_levels):
            each.setEnabled(not playing and document.course is not None)
        for each in self.solver.commands:
            each.setEnabled(not playing and document.course is not None)
        for each in self.playtest.time_actions:
            each.setEnabled(playing)
        self._show_in_folder.setEnabled(document.path is not None)
        self._playtest_selected.setIconText(f"Playtest level {document.selection[0] + 1}")
        self.changed.emit()

    @property
    def subject(self) -> str:
        return self.documents.current.name

    @property
    def modified(self) -> bool:
        return self.documents.current.modified

    @property
    def history(self) -> QUndoStack:
        return self.documents.current.history

    @property
    def main_action(self) -> QAction:
        return self._playtest_selected

    def edit_actions(self, focus: QWidget | None) -> list[QAction]:
        if focus is not None and self.painter.isVisible() and self.painter.isAncestorOf(focus):
            return self.painter.menu.actions()
        shows_table = not self._panels.is_playing and self.views.currentWidget() is self.levels
        return self.levels.cell_actions if shows_table else []

    @property
    def edit_actions_by_part(self) -> dict[str, list[QAction]]:
        return {"Level table": self.levels.cell_actions, "Painter": self.painter.menu.actions()}

    def commit_typing(self) -> bool:
        self.text.commit()
        if not self.table.commit():
            return False
        if (invalid := self.properties.commit()) is not None:
            self.properties.bring_into_view(invalid)
        return invalid is None

    def _take_valid_typing(self) -> None:
        self.text.commit()
        self.table.commit()
        self.properties.commit()

    def save(self, ask: bool = False) -> bool:
        return self.files.save_as() if ask else self.files.save()

    def keep_game(self) -> None:
        self.playtest.keep_game()

    def may_quit(self) -> bool:
        front = self.documents.current
        if not all(map(self.files.may_close, list(self.documents.all))):
            return False
        self.documents.bring_to_front(front)
        return True

    def stop(self) -> None:
        self.playtest.leave()
        # The sizes to remember are those with every panel in its place.
        self._leave_balance()
        self.bot.stop()
        self.balance.stop()
        self._set_paused(True)
        self.art_check.stop()
        for dialog in self.findChildren(PublishDialog):
            dialog.jobs.cancel()
        self.jobs.cancel()

    def use_art(self, path: Path) -> None:
        """Make a file the selected levels' background, or their music."""
        self.documents.typing_wanted.emit()
        if place := use_file(self.documents.current, path, as_layer=False):
            self.properties.reveal(place)

    def _arrange(self) -> None:
        self.views = QTabWidget()
        self.views.addTab(self.levels, "Levels")
        self.views.addTab(self.balance, "Balance")
        self.views.addTab(self.text, "Text")
        self.views.setCornerWidget(
            framed(row(*map(tool, self.levels.level_actions), gap=0), "page")
        )
        self.lists = QTabWidget()
        for name, panel in {
            "Problems": self.problems,
            "Playtests": self.playtests,
            "History": self.history_view,
        }.items():
            self.lists.addTab(panel, name)
        self._field = QStackedWidget()
        under = column(self.solver, margin=4)
        self._field.addWidget(framed(column(self.painter, under, gap=0, grow=self.painter)))
        self._field.addWidget(
            hint("Not readable yet", "Mend the errors in the text, and the field comes back.")
        )
        self._panels = Panels(
            views=framed(self.views),
            curves=self._curve_panel,
            lists=framed(self.lists),
            field=self._field,
            stage=framed(column(self.playtest)),
            forms=framed(self.properties),
        )
        columns = self._panels.columns
        self.setLayout(column(self.courses, self.jobs, columns, gap=4, grow=columns))

    def _connect(self) -> None:
        documents = self.documents
        documents.changed.connect(self._show_document)
        for signal in (documents.changed, documents.selection_changed, documents.list_changed):
            signal.connect(self._update_commands)
        documents.problems_changed.connect(self._count_problems)
        self.solver.page_changed.connect(self.painter.canvas.show_solution)
        documents.typing_wanted.connect(self._take_valid_typing)
        documents.paint_requested.connect(self._paint)
        self.courses.tabCloseRequested.connect(lambda tab: self.files.close(documents.all[tab]))
        self.views.currentChanged.connect(self._show_view)
        self.painter.drop_zones.used.connect(self.properties.reveal)
        self.problems.chosen.connect(self._go_to)
        self.playtests.chosen.connect(self.replay_chosen)
        self.playtest.left.connect(self._end_playtest)

    def load_curves(self) -> None:
        """Build the curves. Call it once the window is up, since pyqtgraph is slow to import."""
        from editor.curves.plot import Curves

        layout = self._curve_panel.layout()
        if layout is not None and not layout.count():
            self.curves = Curves(self.documents, self.preferences.appearance)
            layout.addWidget(self.curves)

    def begin_playtest(self, level: int | None = None) -> None:
        """Play the course from a level, or else from the selected one."""
        if playable_or_complain(self, self.documents.current):
            self._show_stage(True)
            self.playtest.begin(level or self.documents.current.selection[0] + 1)

    def publish(self) -> None:
        """Rate and prove the course, and offer to save it as a pack."""
        # The game in progress may be the one that proves a level.
        self.playtest.keep_game()
        if playable_or_complain(self, self.documents.current):
            self._set_paused(True)
            dialog = PublishDialog(self, self.documents.current, self.preferences)
            dialog.finished.connect(lambda: self._set_paused(self._panels.is_playing))
            dialog.open()

    def rate(self) -> None:
        """Show the ratings, and find any that are missing."""
        self._show_balance(self.balance.pages.ratings)
        self.ratings.rate_now()

    def show_tuning(self) -> None:
        """Show the page on which the course is tuned."""
        self._show_balance(self.balance.pages.tuning)

    def run_bot(self) -> None:
        """Show the bot's report, and start it."""
        self._show_balance(self.bot)
        self.bot.run()

    def _show_balance(self, page: QWidget) -> None:
        self.playtest.leave()
        if self.documents.current.course is not None:
            self.balance.pages.setCurrentWidget(page)
            self.views.setCurrentWidget(self.balance)
            self.setFocus()

    def _leave_balance(self) -> None:
        if self.views.currentWidget() is self.balance:
            self.views.setCurrentWidget(self.levels)

    def retest(self) -> None:
        """Show the recorded playtests, and play them on the course as it is now."""
        self.playtest.leave()
        self._leave_balance()
        self.lists.setCurrentWidget(self.playtests)
        self.playtests.ask_for_retest()

    def switch_view(self) -> None:
        """Change from the level table to the text, or else to the table if the text is readable."""
        if self.views.isTabEnabled(0):
            self.playtest.leave()
            shows_table = self.views.currentWidget() is self.levels
            self.views.setCurrentWidget(self.text if shows_table else self.levels)
            self.setFocus()

    def focus_next_panel(self) -> None:
        """Move the focus to the next panel that is in view."""
        every = (self.views, self.painter, self.solver, self.playtest, self.properties, self.lists)
        panels = [panel for panel in every if panel.isVisible() and panel.isEnabled()]
        focus = self.window().focusWidget()
        here = next(
            (i for i, panel in enumerate(panels) if focus and panel.isAncestorOf(focus)), -1
        )
        panel = panels[(here + 1) % len(panels)]
        (self if panel is self.views else panel).setFocus(Qt.FocusReason.TabFocusReason)

    def _end_playtest(self, level: int) -> None:
        self._show_stage(False)
        self.documents.current.select([level - 1])
        self.setFocus()

    def _show_stage(self, playing: bool) -> None:
        self._panels.show_stage(playing)
        self._aim_focus()
        self._update_commands()
        self._set_paused(playing)

    def showEvent(self, event: QShowEvent) -> None:
        self._set_paused(self._panels.is_playing)

    def hideEvent(self, event: QHideEvent) -> None:
        self._set_paused(True)

    def _set_paused(self, paused: bool) -> None:
        self.solver.answers.set_paused(paused)
        self.ratings.set_paused(paused)

    def _aim_focus(self) -> None:
        """Send the focus to the view that is shown. A hidden one would take another's keys."""
        view = self.views.currentWidget()
        self.setFocusProxy(self.playtest if self._panels.is_playing else view)

    def _paint(self, path: KeyPath) -> None:
        self.playtest.leave()
        self._leave_balance()
        self.painter.canvas.aim(path)
        self.painter.setFocus()

    def _go_to(self, problem: Problem) -> None:
        document = self.documents.current
        if document.course is None or self.views.currentWidget() is self.text or not problem.path:
            self.views.setCurrentWidget(self.text)
            self.text.go_to_line(problem.line or 1)
            self.text.setFocus()
            return
        if problem.path[0] == "levels":
            document.select([int(problem.path[1])])
        self.properties.reveal(problem.path)
        if problem.path[-1] == "solution":
            self.solver.show_offender()

    def _show_view(self) -> None:
        as_text = self.views.currentWidget() is self.text
        names: dict[QWidget, View] = {self.balance: "balance", self.text: "text"}
        self._panels.show_view(names.get(self.views.currentWidget(), "levels"))
        self._aim_focus()
        if (
            as_text
            and self.documents.current.course is not None
            and self.documents.current.selection != (0,)
        ):
            self.text.go_to_line(
                self.documents.current.source.line_of(
                    ("levels", self.documents.current.selection[0])
                )
            )

    def _show_document(self) -> None:
        document = self.documents.current
        readable = document.course is not None
        if not readable and self.documents.all:
            self.views.setCurrentWidget(self.text)
        if self.views.isTabEnabled(0) != (usable := readable or not self.documents.all):
            for view in (self.levels, self.balance):
                self.views.setTabEnabled(self.views.indexOf(view), usable)
        self._field.setCurrentIndex(not readable)
        self._count_problems()

    def _count_problems(self) -> None:
        count = len(self.documents.current.problems)
        name_tab(self.lists, 0, f"Problems ({count:,})" if count else "Problems")
