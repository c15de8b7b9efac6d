"""The application's window: its four workspaces, and the commands that they share."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QMainWindow,
    QStackedWidget,
    QTabBar,
)

from editor.app.handovers import Handovers
from editor.app.help import PAGES as HELP_PAGES
from editor.app.help import HelpDialog
from editor.app.menus import MenuBar, WindowActions
from editor.app.notices import Notices, Toast
from editor.app.opening import Opener
from editor.app.opening_menus import NewFromMenu, RecentMenu
from editor.document.open_documents import OpenDocuments
from editor.files.recovery import Recovery
from editor.files.unsaved_work import UnsavedWork
from editor.workspace import EditWorkspace
from player.inspector.workspace import InspectWorkspace
from player.library.workspace import LibraryWorkspace
from player.play.pad_menus import PadMenus
from player.play.settings_dialog import SettingsDialog
from player.play.workspace import PlayWorkspace
from player.preferences import Preferences
from player.ui import file_dialogs
from player.ui.icons import icon
from player.ui.split import Split, restore_layout, updated_layout
from player.ui.theme import apply_theme
from player.ui.widgets import GAP, STRETCH, action, button, column, fit_to_screen, framed, row
from player.workspace import Workspace
from schemas.draft import Draft
from schemas.problems import shorten
from schemas.settings import Settings

_DISK_CHECK_MS = 2000
_FIRST_SIZE = 1280, 720


def _application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application


class StudioWindow(QMainWindow):
    """Holds the workspaces, and shows the one in front with its commands."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.pad_menus = PadMenus(self, preferences.gamepads, preferences.store)
        self.documents = OpenDocuments(self)
        self.edit = EditWorkspace(self.documents, preferences)
        self.play = PlayWorkspace(preferences)
        self.inspect = InspectWorkspace(preferences)
        self.library = LibraryWorkspace(preferences)
        self.workspaces: list[Workspace] = [self.edit, self.play, self.inspect, self.library]
        self._opener = Opener(self.edit, self.play, self.inspect, self.library, self.switch_to)
        self._handovers = Handovers(
            self, self.edit, self.play, self.inspect, self.library, self.switch_to
        )
        # The workspace that was in front before this one.
        self._came_from: Workspace | None = None
        self.files = self.edit.files
        self.recovery = Recovery(
            self, preferences.folders, preferences.messenger, UnsavedWork(self.files, self.inspect)
        )
        self.notices = Notices()
        self.toast = Toast(self)
        self.recent = RecentMenu(self, preferences.store, self.open_path)
        self._actions = self._shared_actions()
        self.menus = MenuBar(self._actions, self.workspaces)
        self._disk_check = QTimer(self, interval=_DISK_CHECK_MS)
        self._arrange()
        self._connect()
        # Last, since under a style sheet every widget is styled again whenever it gets a parent.
        self._apply_theme()

    def _shared_actions(self) -> WindowActions:
        keys = QKeySequence.StandardKey
        command = partial(action, self)
        # These change no course, so they need not wait for a typed value to be mended.
        aside = partial(action, self, always=True)
        return WindowActions(
            opening=[
                command("&New", self.new_course, keys.New),
                NewFromMenu(self, self.new_course).menuAction(),
                command("New &Replay…", self.new_replay, "Ctrl+Shift+N"),
                command("&Open…", self.choose_file, keys.Open),
                self.recent.menuAction(),
            ],
            save=command("&Save", lambda: self.front.save(), keys.Save),
            save_as=command("Save &As…", lambda: self.front.save(ask=True), "Ctrl+Shift+S"),
            quit=aside("&Quit", self.close, "Ctrl+Q"),
            undo=command("&Undo", self._undo, "Ctrl+Z", picture="undo"),
            redo=command("&Redo", self._redo, "Ctrl+Shift+Z", "Ctrl+Y", picture="redo"),
            settings=aside("&Settings…", self.show_settings, "Ctrl+,"),
            switching=[
                aside(f"&{workspace.name}", partial(self.switch_to, workspace), f"Ctrl+{number}")
                for number, workspace in enumerate(self.workspaces, 1)
            ],
            looks=[
                aside("&Full Screen", self.switch_full_screen, "F11"),
                aside("Switch &Theme", self.switch_theme),
                aside("&Reset Layout", self.reset_layout),
            ],
            help=[
                aside(title, partial(self.show_help, page), "F1" if page == "keys" else "")
                for title, page in HELP_PAGES.items()
            ],
        )

    def _arrange(self) -> None:
        self._pages = QStackedWidget()
        self.tabs = QTabBar()
        self.tabs.setProperty("role", "workspaces")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for workspace in self.workspaces:
            self._pages.addWidget(workspace)
            self.tabs.addTab(workspace.name)
        self.main_button = button("", self._run_main_action, "primary")
        self.main_button.setIcon(icon("play", "white"))
        self.main_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        policy = self.main_button.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.main_button.setSizePolicy(policy)
        left, right = row(self.menus, STRETCH), row(STRETCH, self.main_button)
        left.setAlignment(self.menus, Qt.AlignmentFlag.AlignVCenter)
        top = row(left, self.tabs, right)
        for side in (left, right):
            top.setStretchFactor(side, 1)
        self.header = framed(top, "page")
        self._page = column(self.header, self.notices, self._pages, margin=GAP, grow=self._pages)
        self.setCentralWidget(framed(self._page, "page"))
        self.setAcceptDrops(True)
        self.resize(*_FIRST_SIZE)
        settings = self.preferences.settings
        self.restoreGeometry(QByteArray.fromBase64(settings.geometry.encode()))
        restore_layout(self, settings.panels)

    def _connect(self) -> None:
        documents, preferences = self.documents, self.preferences
        self.tabs.currentChanged.connect(self._show_front)
        # A logout or a shutdown. Another program may yet call it off, so the window stays.
        _application().commitDataRequest.connect(self.keep_work)
        preferences.appearance.changed.connect(self._apply_theme)
        preferences.messenger.notice.connect(self.notices.add)
        preferences.messenger.toast.connect(self.toast.say)
        documents.refused.connect(self._note_refusal)
        for workspace in self.workspaces:
            workspace.changed.connect(self._show_header)
        for signal in (documents.changed, documents.list_changed, self.inspect.changed):
            signal.connect(self.recovery.schedule)
        self._disk_check.timeout.connect(self.files.check_disk)
        for chosen in (
            self.edit.replay_chosen,
            self.play.menu.edit_requested,
            self.play.menu.recent.chosen,
        ):
            chosen.connect(self.open_path)
        self.play.menu.settings_requested.connect(self.show_settings)
        self.play.menu.open_requested.connect(self._choose_pack)
        self.play.menu.full_screen_requested.connect(self.switch_full_screen)
        self.pad_menus.area, self.pad_menus.go_back = self.play, self._back_to_play
        self.inspect.open_requested.connect(self.choose_file)

    @property
    def front(self) -> Workspace:
        """The workspace that is shown."""
        return self.workspaces[self.tabs.currentIndex()]

    def commit_typing(self) -> bool:
        """Take what is still being typed, and return whether it is valid. Every command does."""
        return self.front.commit_typing()

    def show_on_screen(self) -> None:
        """Show the window as it was last time or, on a first start, filling a small screen."""
        if self.preferences.settings.geometry or fit_to_screen(self, *_FIRST_SIZE):
            self.show()
        else:
            self.showMaximized()

    def begin(self, files: Sequence[Path]) -> None:
        """Open the files given, beside the last course or, at first, an example.

        With no files, the workspace that was last used comes to the front.
        """
        for notice in self.preferences.store.early_notices:
            self.notices.add(notice)
        self._opener.open_several(files)
        if not self.documents.all:
            self.files.restore()
        if not files:
            last = self.preferences.settings.workspace
            self.switch_to(next(each for each in self.workspaces if each.name.lower() == last))
        self._show_front()
        self._came_from = None
        self._disk_check.start()
        self.preferences.folders.tidy()
        self.play.recover_games()
        self.recovery.offer(self._show_restored)

    def begin_playing(self, course: str | None) -> None:
        """Bring Play to the front, and begin a game of a course if one is named."""
        self.switch_to(self.play)
        if course is not None:
            self.play.play_course(course)

    def switch_to(self, workspace: Workspace) -> None:
        """Bring a workspace to the front."""
        self.tabs.setCurrentIndex(self.workspaces.index(workspace))

    def new_course(self, model: str = "blank") -> None:
        """Start an unsaved course from a template or a built-in course, in Edit."""
        self.files.new(model)
        self.switch_to(self.edit)

    def new_replay(self) -> None:
        """Start a tool-assisted replay, in Inspect."""
        self.switch_to(self.inspect)
        self.inspect.new_replay()

    def choose_file(self) -> None:
        """Ask for a course, a pack or replays, and open them."""
        folder = (
            self.preferences.folders.replays
            if self.front in (self.inspect, self.library)
            else self.files.folder
        )
        if path := file_dialogs.ask_open_path(
            self, "Open", folder, file_dialogs.COURSES_AND_REPLAYS
        ):
            self.open_path(path)

    def _choose_pack(self) -> None:
        if path := file_dialogs.ask_open_path(self, "Add a Pack", Path.home(), file_dialogs.PACKS):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        """Open a file or a folder in the workspace that it is for."""
        self._opener.open(path)

    def show_settings(self) -> None:
        """Open the settings dialog, and return at once."""
        SettingsDialog(self, self.preferences.store, self.preferences.gamepads).open()

    def show_help(self, page: str) -> None:
        """Open the help at a page."""
        keys, theme = self.preferences.settings.keys, self.preferences.appearance.theme
        HelpDialog(self, self.menus, keys, theme, page)

    def keep_work(self) -> bool:
        """Write out every game in progress and every draft now, and return whether those are."""
        for workspace in self.workspaces:
            workspace.keep_game()
        self.documents.typing_wanted.emit()
        return self.recovery.write()

    def end_unasked(self) -> None:
        """Keep all work and stop, for an end that leaves no time for questions."""
        self.keep_work()
        self._stop()

    def switch_theme(self) -> None:
        """Change from the dark theme to the light one, or back."""
        self.preferences.store.update(
            theme="light" if self.preferences.settings.theme == "dark" else "dark"
        )

    def switch_full_screen(self) -> None:
        """Fill the screen, or go back to the window as it was."""
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _back_to_play(self) -> None:
        if self._came_from is self.play:
            self.switch_to(self.play)

    def reset_layout(self) -> None:
        """Give every panel its default size."""
        for split in self.findChildren(Split):
            split.reset()
        # For the splitters that have not been built or shown yet.
        self.preferences.store.apply(
            lambda settings: settings.model_copy(update={"panels": ""}), announce=False
        )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        self._opener.open_several([Path(url.toLocalFile()) for url in urls if url.isLocalFile()])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc that no part of the window has wanted goes back a step."""
        if event.key() != Qt.Key.Key_Escape or event.isAutoRepeat():
            super().keyPressEvent(event)
        elif self.front is self.inspect and self._came_from is not None:
            self.switch_to(self._came_from)
        elif self.isFullScreen() and self.front is self.play:
            self.switch_full_screen()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange:
            self._show_header()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if _application().isSavingSession():
            self.end_unasked()
        elif all(workspace.may_quit() for workspace in self.workspaces):
            self._stop()
            self.recovery.finish()
        else:
            event.ignore()

    def _stop(self) -> None:
        for workspace in self.workspaces:
            workspace.stop()
        self.preferences.workers.shut_down()
        self.preferences.stored_ratings.tidy()
        self._disk_check.stop()
        self.pad_menus.poll.stop()
        front = self.documents.current
        if front.path is not None:
            self.preferences.store.remember_course(front.path)
        self.preferences.store.apply(self._with_layout, announce=False)

    def _with_layout(self, settings: Settings) -> Settings:
        geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        panels = updated_layout(self, settings.panels)
        last = {"geometry": geometry, "panels": panels, "workspace": self.front.name.lower()}
        return settings.model_copy(update=last)

    def _note_refusal(self, message: str) -> None:
        # One that came from the inspector must not wait for the editor to be shown.
        self.notices.add(message, self.edit if self.front is self.edit else None)

    def _undo(self) -> None:
        if self.front.history is not None:
            self.front.history.undo()

    def _redo(self) -> None:
        if self.front.history is not None:
            self.front.history.redo()

    def _run_main_action(self) -> None:
        if self.front.main_action is not None:
            self.front.main_action.trigger()

    def _show_restored(self, draft: Draft) -> None:
        self.switch_to(self.inspect if draft.holds == "replay" else self.edit)

    def _show_front(self) -> None:
        if (
            isinstance(before := self._pages.currentWidget(), Workspace)
            and before is not self.front
        ):
            self._came_from = before
        if self.front is self.play:
            # Not before, since starting to read pads takes a moment.
            self.pad_menus.poll.start()
        self._pages.setCurrentWidget(self.front)
        self.front.setFocus()
        self.menus.show_workspace(self.front)
        self._show_header()
        if self.front is self.inspect:
            self._handovers.note_course_changes()

    def _show_header(self) -> None:
        front, shared = self.front, self._actions
        subject = shorten(" ".join(front.subject.split()), 80) + ("*" if front.modified else "")
        # Qt takes "[*]" for the place of its own mark.
        parts = subject.replace("[*]", "[*][*]"), front.name, "Falling Down Studio"
        self.setWindowTitle(" - ".join(filter(None, parts)))
        for each in (shared.save, shared.save_as, shared.undo, shared.redo):
            each.setEnabled(front.history is not None)
        is_bare = self.isFullScreen() and front is self.play
        self.header.setVisible(not is_bare)
        self._page.setContentsMargins(*[0 if is_bare else GAP] * 4)
        self.play.menu.full_screen.setText("Windowed" if self.isFullScreen() else "Full screen")
        main = front.main_action
        self.main_button.setVisible(main is not None)
        if main is not None:
            keys = main.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            self.main_button.setText(f"{main.iconText()}  ({keys})")

    def _apply_theme(self) -> None:
        apply_theme(_application(), self.preferences.appearance.theme)
