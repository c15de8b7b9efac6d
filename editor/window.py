"""The application's window: three workspaces, and the ways between them."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QUndoStack
from PySide6.QtWidgets import (
    QApplication,
    QMainWindow,
    QMenu,
    QMenuBar,
    QStackedWidget,
    QTabBar,
    QWidget,
)

from editor.course_files import CourseFiles
from editor.desk import Desk
from editor.from_replay import add_position_as_level, open_course_of
from editor.help import HelpDialog
from editor.menus import fill_menus
from editor.notices import Notices, Toast
from editor.playable import playable_or_complain
from editor.recovery import Recovery
from editor.unsaved_work import UnsavedWork
from editor.workspace import EditWorkspace
from fd.replay.retesting import Retest
from fd.user.game_keeper import Recording
from player import file_dialogs
from player.icons import icon
from player.inspector.workspace import InspectWorkspace
from player.play.game_page import GameRequest
from player.play.settings_dialog import SettingsDialog
from player.play.workspace import PlayWorkspace
from player.preferences import Preferences
from player.split import Split
from player.theme import apply_theme
from player.widgets import STRETCH, action, button, column, fit_to_screen, framed, row
from schemas.draft import Draft
from schemas.problems import shorten
from schemas.replay_file import REPLAY_SUFFIX

_DISK_CHECK_MS = 2000
_FIRST_SIZE = 1280, 720


def _application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application


class StudioWindow(QMainWindow):
    recent: QMenu

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.desk = Desk(self)
        self.edit = EditWorkspace(self.desk, preferences)
        self.play = PlayWorkspace(preferences)
        self.inspect = InspectWorkspace(preferences)
        self.spaces: dict[str, QWidget] = {
            "Edit": self.edit,
            "Play": self.play,
            "Inspect": self.inspect,
        }
        self.files = CourseFiles(self, self.desk, preferences, self.edit.commit)
        self.recovery = Recovery(self, preferences, UnsavedWork(self.files, self.inspect))
        self.undo = action(self, "&Undo", lambda: self._history().undo(), "Ctrl+Z", picture="undo")
        self.redo = action(
            self, "&Redo", lambda: self._history().redo(), "Ctrl+Shift+Z", "Ctrl+Y", picture="redo"
        )
        self._no_history = QUndoStack(self)
        self.notices = Notices()
        self.toast = Toast(self)
        self.menus = QMenuBar()
        self._disk_check = QTimer(self, interval=_DISK_CHECK_MS)
        self._arrange()
        fill_menus(self)
        self._connect()
        # Last, since under a style sheet every widget is styled again whenever it gets a parent.
        self._apply_theme()

    def _arrange(self) -> None:
        self.workspaces = QStackedWidget()
        self.tabs = QTabBar()
        self.tabs.setProperty("role", "workspaces")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for name, workspace in self.spaces.items():
            self.workspaces.addWidget(workspace)
            self.tabs.addTab(name)
        self.playtest_button = button("", self.playtest, "primary")
        self.playtest_button.setIcon(icon("play", "white"))
        self.playtest_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        left, right = row(self.menus, STRETCH), row(STRETCH, self.playtest_button)
        left.setAlignment(self.menus, Qt.AlignmentFlag.AlignVCenter)
        top = row(left, self.tabs, right)
        for side in (left, right):
            top.setStretchFactor(side, 1)
        page = column(top, self.notices, self.workspaces, margin=6, grow=self.workspaces)
        self.setCentralWidget(framed(page, "page"))
        self.setAcceptDrops(True)
        self.resize(*_FIRST_SIZE)
        settings = self.preferences.settings
        self.restoreGeometry(QByteArray.fromBase64(settings.geometry.encode()))
        for split in self.findChildren(Split):
            split.recall(settings.panels)

    def _connect(self) -> None:
        desk, preferences = self.desk, self.preferences
        self.tabs.currentChanged.connect(self._focus_workspace)
        # A logout or a shutdown. Another program may yet call it off, so the window stays.
        _application().commitDataRequest.connect(self.keep_work)
        preferences.changed.connect(self._apply_theme)
        preferences.notice.connect(self.notices.add)
        preferences.toast.connect(self.toast.say)
        desk.refused.connect(self.notices.add)
        for signal in (desk.changed, desk.selection_changed, desk.documents_changed):
            signal.connect(self._show_titles)
        desk.changed.connect(self.recovery.schedule)
        desk.documents_changed.connect(self.recovery.schedule)
        self._disk_check.timeout.connect(self.files.check_disk)
        self.edit.close_requested.connect(lambda index: self.files.close(desk.documents[index]))
        for chosen in (
            self.edit.replay_chosen,
            self.play.menu.edit_requested,
            self.play.menu.recent.chosen,
        ):
            chosen.connect(self.open_path)
        self.play.menu.settings_requested.connect(self.show_settings)
        self.play.page.inspect_requested.connect(self._inspect)
        self.edit.playtest.inspect_requested.connect(self._inspect)
        self.edit.bot.inspect_requested.connect(self._inspect)
        self.edit.playtests.compare_requested.connect(self._compare_retest)
        self.play.page.left.connect(self._end_take_over)
        self.inspect.open_requested.connect(self.choose_file)
        self.inspect.take_over_requested.connect(self._take_over)
        self.inspect.edit_course_requested.connect(lambda: self._edit_inspected(as_new_level=False))
        self.inspect.new_level_requested.connect(lambda: self._edit_inspected(as_new_level=True))
        self.inspect.changed.connect(self._show_titles)
        self.inspect.changed.connect(self.recovery.schedule)

    def show_on_screen(self) -> None:
        """As it was last time or, on a first start, filling a screen that is small."""
        if self.preferences.settings.geometry or fit_to_screen(self, *_FIRST_SIZE):
            self.show()
        else:
            self.showMaximized()

    def begin(self, files: Sequence[Path]) -> None:
        """Open the files given, beside the last course or, at first, an example."""
        for notice in self.preferences.early_notices:
            self.notices.add(notice)
        for path in files:
            self.open_path(path)
        if not self.desk.documents:
            self.files.restore()
        self._focus_workspace()
        self._disk_check.start()
        self.play.recover_games()
        self.recovery.offer(self._show_restored)

    def switch_to(self, workspace: QWidget) -> None:
        self.tabs.setCurrentIndex(self.workspaces.indexOf(workspace))

    def new_course(self, model: str = "blank") -> None:
        self.files.new(model)
        self.switch_to(self.edit)

    def choose_file(self) -> None:
        folder = self.preferences.folders.replays if self.inspect.isVisible() else self.files.folder
        if path := file_dialogs.ask_open_path(
            self, "Open", folder, file_dialogs.COURSES_AND_REPLAYS
        ):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        if path.suffix.lower() == REPLAY_SUFFIX:
            self.switch_to(self.inspect)
            self.inspect.open(path, path)
        elif self.files.open(path):
            self.switch_to(self.edit)

    def save(self) -> None:
        (self.inspect.save if self.inspect.isVisible() else self.files.save)()

    def save_as(self) -> None:
        if self.inspect.isVisible():
            self.inspect.save(ask=True)
        else:
            self.files.save_as()

    def playtest(self, level: int | None = None) -> None:
        self.switch_to(self.edit)
        if self.edit.commit() and playable_or_complain(self, self.desk.document):
            self.edit.begin_playtest(level or self.desk.document.selection[0] + 1)

    def show_settings(self) -> None:
        SettingsDialog(self, self.preferences).open()

    def show_help(self, page: str) -> None:
        HelpDialog(self, self.menus, self.preferences, page).show()

    def keep_work(self) -> bool:
        """Write out every draft, and any game in progress, now."""
        for page in (self.play.page, self.edit.playtest):
            page.session.pause()
            page.record()
        self.edit.commit()
        return self.recovery.write()

    def end_unasked(self) -> None:
        """Keep all work and stop, for an end that leaves no time for questions."""
        self.keep_work()
        self._stop()

    def switch_theme(self) -> None:
        self.preferences.update(
            theme="light" if self.preferences.settings.theme == "dark" else "dark"
        )

    def reset_layout(self) -> None:
        for split in self.findChildren(Split):
            split.reset()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            if url.isLocalFile():
                self.open_path(Path(url.toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if _application().isSavingSession():
            self.end_unasked()
            return
        front = self.desk.document
        if not (
            all(map(self.files.may_close, list(self.desk.documents))) and self.inspect.may_quit()
        ):
            event.ignore()
            return
        self.desk.bring_to_front(front)
        self._stop()
        self.recovery.finish()

    def _stop(self) -> None:
        self.play.page.leave()
        self.edit.stop()
        self.inspect.stop()
        self._disk_check.stop()
        front = self.desk.document
        if front.path is not None:
            self.preferences.remember_course(front.path)
        self.preferences.remember(
            geometry=bytes(self.saveGeometry().toBase64().data()).decode(),
            panels=" ".join(split.memo() for split in self.findChildren(Split)),
        )

    def _history(self) -> QUndoStack:
        """Undo acts on what is in view, and so on nothing in the Play workspace."""
        if self.inspect.isVisible() and self.inspect.inspection is not None:
            return self.inspect.inspection.history
        return self.desk.document.history if self.edit.isVisible() else self._no_history

    def _show_restored(self, draft: Draft) -> None:
        self.switch_to(self.inspect if draft.holds == "replay" else self.edit)

    def _inspect(self, recording: Recording) -> None:
        """On its last frame: what was just paused or lost is what the user wants to look at."""
        self.switch_to(self.inspect)
        self.inspect.open(
            recording.replay,
            recording.path,
            lambda: self.inspect.panels.transport.go(recording.replay.frames),
        )

    def _compare_retest(self, retest: Retest) -> None:
        if retest.new is not None:
            self.switch_to(self.inspect)
            self.inspect.open(
                retest.new, None, lambda: self.inspect.compare(retest.old, "the playtest as it was")
            )

    def _take_over(self, request: GameRequest) -> None:
        self.switch_to(self.play)
        self.play.start(request)

    def _end_take_over(self) -> None:
        if self.play.page.request and self.play.page.request.takes_over:
            self.switch_to(self.inspect)

    def _edit_inspected(self, as_new_level: bool) -> None:
        if (inspection := self.inspect.inspection) is not None:
            self.edit.commit()
            self.edit.playtest.leave()
            document = open_course_of(self.files, inspection.course, inspection.game.level)
            if as_new_level:
                add_position_as_level(document, inspection.course, inspection.game)
            self.switch_to(self.edit)

    def _focus_workspace(self) -> None:
        self.workspaces.setCurrentIndex(self.tabs.currentIndex())
        if workspace := self.workspaces.currentWidget():
            workspace.setFocus()
        self._show_titles()

    def _show_titles(self) -> None:
        document = self.desk.document
        workspace = self.tabs.tabText(self.tabs.currentIndex())
        shown = self.inspect if self.workspaces.currentWidget() is self.inspect else document
        name = shorten(" ".join(shown.name.split()), 80) + "*" * shown.modified
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')} - {workspace} - Falling Down Studio")
        self.playtest_button.setText(f"Playtest level {document.selection[0] + 1}  (F5)")

    def name_undo_steps(self) -> None:
        self.undo.setText(f"&Undo {self._history().undoText()}")
        self.redo.setText(f"&Redo {self._history().redoText()}")

    def _apply_theme(self) -> None:
        apply_theme(_application(), self.preferences.theme)
