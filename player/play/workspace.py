"""The Play workspace: the mode menu, a course's levels, or a game."""

from pathlib import Path

from PySide6.QtWidgets import QPushButton, QStackedWidget, QWidget

from fd.courses.library import course_path
from fd.user.game_keeper import recover_games
from fd.user.records import RecordBook
from player.play.game_page import GameRequest
from player.play.level_grid import LevelGrid
from player.play.mode_menu import ModeMenu
from player.play.play_page import PlayPage
from player.play.shelf import Shelf
from player.preferences import Preferences
from player.ui import messages
from player.ui.widgets import column, framed
from player.workspace import Workspace
from schemas.files.pack_file import is_pack
from schemas.problems import FileError, shorten


class PlayWorkspace(Workspace):
    """The workspace in which courses are chosen and played."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__("Play")
        self.preferences = preferences
        self.book = RecordBook(preferences.folders.records, preferences.messenger.notice.emit)
        self.shelf = Shelf(preferences)
        self.menu = ModeMenu(preferences, self.book, self.shelf)
        self.levels = LevelGrid(preferences.appearance, self.book)
        self.page = PlayPage(preferences, self.book)
        self._plays_once_installed = False
        self._pages = QStackedWidget()
        self._holders: dict[QWidget, QWidget] = {
            self.menu: self.menu,
            self.levels: framed(self.levels),
            self.page: framed(self.page),
        }
        for holder in self._holders.values():
            self._pages.addWidget(holder)
        self.setLayout(column(self.shelf, self._pages, grow=self._pages))
        self.setFocusProxy(self.menu)
        # Outside a dialog, Enter would else not press the button that has the focus.
        for each in (*self.menu.findChildren(QPushButton), *self.levels.findChildren(QPushButton)):
            each.setAutoDefault(True)
        self.menu.play_requested.connect(self.start)
        self.menu.levels_requested.connect(self._show_levels)
        self.levels.play_requested.connect(self.start)
        self.levels.left.connect(lambda: self._show(self.menu))
        self.page.left.connect(self._go_back)
        self.page.next_requested.connect(self.play_course)
        self.shelf.installed.connect(self._show_installed)

    @property
    def subject(self) -> str:
        recorder = self.page.session.recorder
        return recorder.course.title if recorder else ""

    def keep_game(self) -> None:
        self.page.keep_game()

    def stop(self) -> None:
        self.shelf.stop()
        self.page.leave()
        self.menu.ratings.set_paused(True)

    def start(self, request: GameRequest) -> None:
        """Show the field, and start a game on it."""
        self.page.came_from_levels = self.levels.isVisible() and request.is_practice
        self._show(self.page)
        self.page.start(request)
        self.changed.emit()

    def add_pack(self, path: Path) -> None:
        """Check and install a pack, and point at it in the menu."""
        self._plays_once_installed = False
        self.shelf.add(path)

    def play_course(self, course: str) -> None:
        """Begin a game of a built-in course, a file or a pack, which waits for the first key."""
        if is_pack(course):
            self.add_pack(Path(course))
            self._plays_once_installed = True
            return
        try:
            listing = self.menu.offer(Path(course_path(course)).absolute())
            listing.load()
        except FileError as error:
            messages.show_error(self.window(), "The course cannot be played", error)
        else:
            self._begin(listing.name)

    def recover_games(self) -> None:
        """Record the games that were being played when an earlier run was killed."""
        notice = self.preferences.messenger.notice.emit
        for name, recording in recover_games(self.preferences.folders, notice):
            if name:
                self.book.submit(name, recording.replay)
                self.book.note_progress(name, recording.replay)
            title = shorten(" ".join(recording.replay.course.title.split()))
            notice(f"A game of {title} was interrupted. It is under Recent games in Play.")

    def _begin(self, name: str) -> None:
        self.page.leave()
        self._show(self.menu)
        self.menu.choose(name)
        if (
            (chosen := self.menu.chosen)
            and chosen.name == name
            and (request := self.menu.request())
        ):
            self.start(request)
            self.page.session.wait()

    def _show_installed(self, name: str) -> None:
        if self._plays_once_installed:
            self._plays_once_installed = False
            self._begin(name)
            return
        # A game that could go on is not thrown away: the pack is pointed at once it is left.
        if self.page.session.state in ("idle", "over"):
            self.page.leave()
            self._show(self.menu)
        self.menu.choose(name)

    def _show_levels(self, request: GameRequest, level: int | None = None) -> None:
        self.levels.present(request, level)
        self._show(self.levels)

    def _go_back(self, level: int) -> None:
        if self.page.came_from_levels and self.levels.request is not None:
            self._show_levels(self.levels.request, level)
        else:
            self._show(self.menu)

    def _show(self, page: QWidget) -> None:
        self._pages.setCurrentWidget(self._holders[page])
        self.setFocusProxy(page)
        if self.isVisible():
            page.setFocus()
        self.changed.emit()
