"""The application's window: three workspaces, and the ways between them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QCloseEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenuBar, QStackedWidget, QTabBar, QWidget

from editor.course_files import CourseFiles
from editor.desk import Desk
from editor.notices import Notices
from editor.workspace import EditWorkspace
from player import file_dialogs
from player.icons import icon
from player.inspector.workspace import InspectWorkspace
from player.play.game_page import GameRequest, Recording
from player.play.settings_dialog import SettingsDialog
from player.play.workspace import PlayWorkspace
from player.preferences import Preferences
from player.theme import apply_theme
from player.widgets import STRETCH, action, button, column, framed, row, show_error
from schemas.problems import FileError
from schemas.replay_file import REPLAY_SUFFIX, load_replay

_Keys = QKeySequence.StandardKey


class StudioWindow(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self._apply_theme()
        self.desk = Desk(self)
        self.edit = EditWorkspace(self.desk, preferences)
        self.play = PlayWorkspace(preferences)
        self.inspect = InspectWorkspace(preferences)
        self.files = CourseFiles(self, self.desk, preferences, self.edit.commit)
        self.notices = Notices()
        self.workspaces = QStackedWidget()
        self.tabs = QTabBar()
        self.tabs.setProperty("role", "workspaces")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.playtest_button = button("", self.playtest, "primary")
        self.playtest_button.setIcon(icon("play", "white"))
        self.playtest_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.menus = QMenuBar()
        self._fill_menus()
        top = row(self.menus, STRETCH, self.tabs, STRETCH, self.playtest_button)
        top.setAlignment(self.menus, Qt.AlignmentFlag.AlignVCenter)
        page = column(top, self.notices, self.workspaces, margin=6, grow=self.workspaces)
        self.setCentralWidget(framed(page, "page"))
        self.resize(1280, 720)
        self.restoreGeometry(QByteArray.fromBase64(preferences.settings.geometry.encode()))
        self._connect()

    def begin(self, files: Sequence[Path]) -> None:
        """Open the files given, beside the last course or, at first, an example."""
        for notice in self.preferences.early_notices:
            self.notices.add(notice)
        for path in files:
            self.open_path(path)
        if not self.desk.documents:
            self.files.restore()
        self._focus_workspace()

    def _fill_menus(self) -> None:
        self.menus.addMenu("&File").addActions(
            [
                action(self, "&New", self.files.new, _Keys.New),
                action(self, "&Open…", self._choose_file, _Keys.Open),
                action(self, "&Save", self.files.save, _Keys.Save),
                action(self, "Save &As…", self.files.save_as, "Ctrl+Shift+S"),
                action(self, "&Quit", self.close, "Ctrl+Q"),
            ]
        )
        undo = self.desk.histories.createUndoAction(self)
        redo = self.desk.histories.createRedoAction(self)
        undo.setShortcut("Ctrl+Z")
        redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self.menus.addMenu("&Edit").addActions(
            [undo, redo, action(self, "&Settings…", self.show_settings, "Ctrl+,")]
        )
        self.menus.addMenu("&Level").addActions(self.edit.level_actions)
        self.menus.addMenu("&Playtest").addActions(
            [
                action(self, "From the Selected &Level", self.playtest, "F5"),
                action(self, "From the &Start", lambda: self.playtest(1), "Shift+F5"),
            ]
        )
        view = self.menus.addMenu("&View")
        spaces = {"Edit": self.edit, "Play": self.play, "Inspect": self.inspect}
        for number, (name, workspace) in enumerate(spaces.items(), 1):
            self.workspaces.addWidget(workspace)
            self.tabs.addTab(name)
            view.addAction(
                action(self, f"&{name}", partial(self.switch_to, workspace), f"Ctrl+{number}")
            )
        view.addAction(action(self, "Switch &Theme", self._switch_theme))

    def _connect(self) -> None:
        self.tabs.currentChanged.connect(self._focus_workspace)
        self.preferences.changed.connect(self._apply_theme)
        self.preferences.notice.connect(self.notices.add)
        self.desk.refused.connect(self.notices.add)
        for signal in (self.desk.changed, self.desk.selection_changed, self.desk.documents_changed):
            signal.connect(self._show_titles)
        self.play.menu.edit_requested.connect(self.open_path)
        self.play.menu.recent.chosen.connect(self.open_path)
        self.play.menu.settings_requested.connect(self.show_settings)
        self.play.page.left.connect(self._return_to_editor)
        self.play.page.inspect_requested.connect(self._inspect)
        self.inspect.open_requested.connect(self._choose_file)

    def switch_to(self, workspace: QWidget) -> None:
        self.tabs.setCurrentIndex(self.workspaces.indexOf(workspace))

    def open_path(self, path: Path) -> None:
        if path.suffix.lower() != REPLAY_SUFFIX:
            if self.files.open(path):
                self.switch_to(self.edit)
            return
        try:
            self._inspect(Recording(load_replay(path), path))
        except FileError as error:
            show_error(self, "The replay cannot be opened", error)

    def playtest(self, level: int | None = None) -> None:
        if not self.edit.commit():
            self.switch_to(self.edit)
            return
        document = self.desk.document
        try:
            course = document.playable()
        except FileError as error:
            show_error(self, "The course cannot be played yet", error)
            return
        self.switch_to(self.play)
        self.play.start(GameRequest(course, "playtest", level or document.selection[0] + 1))

    def show_settings(self) -> None:
        SettingsDialog(self, self.preferences).open()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_close():
            event.ignore()
            return
        self.play.page.leave()
        self.preferences.remember(geometry=bytes(self.saveGeometry().toBase64().data()).decode())

    def _choose_file(self) -> None:
        inspecting = self.workspaces.currentWidget() is self.inspect
        folder = self.preferences.folders.replays if inspecting else self.files.folder
        if path := file_dialogs.ask_open_path(
            self, "Open", folder, file_dialogs.COURSES_AND_REPLAYS
        ):
            self.open_path(path)

    def _inspect(self, recording: Recording) -> None:
        self.inspect.open(recording.replay, recording.path)
        self.switch_to(self.inspect)

    def _return_to_editor(self, level: int) -> None:
        if self.play.page.request and self.play.page.request.origin == "playtest":
            self.desk.document.select([level - 1])
            self.switch_to(self.edit)

    def _focus_workspace(self) -> None:
        self.workspaces.setCurrentIndex(self.tabs.currentIndex())
        if workspace := self.workspaces.currentWidget():
            workspace.setFocus()
        self._show_titles()

    def _show_titles(self) -> None:
        document = self.desk.document
        workspace = self.tabs.tabText(self.tabs.currentIndex())
        mark = "*" if document.modified else ""
        self.setWindowTitle(f"{document.name}{mark} - {workspace} - Falling Down Studio")
        self.playtest_button.setText(f"Playtest level {document.selection[0] + 1}  (F5)")

    def _switch_theme(self) -> None:
        self.preferences.update(
            theme="light" if self.preferences.settings.theme == "dark" else "dark"
        )

    def _apply_theme(self) -> None:
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        apply_theme(application, self.preferences.theme)
