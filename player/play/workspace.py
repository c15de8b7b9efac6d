"""The Play workspace: the mode menu, or a game."""

from PySide6.QtWidgets import QStackedWidget

from fd.user.game_keeper import Recording, recover_games
from fd.user.records import RecordBook
from player.play.game_page import GamePage, GameRequest
from player.play.mode_menu import ModeMenu
from player.preferences import Preferences
from player.ui.widgets import column, framed
from player.workspace import Workspace
from schemas.course import Course
from schemas.problems import shorten


def _has_hints(course: Course) -> bool:
    return any(level.hints for level in course.levels)


class PlayWorkspace(Workspace):
    """The workspace in which courses are chosen and played."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__("Play")
        self.preferences = preferences
        self.book = RecordBook(preferences.folders.records, preferences.messenger.notice.emit)
        self.menu = ModeMenu(preferences, self.book)
        self.page = GamePage(preferences)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.menu)
        self._pages.addWidget(framed(self.page))
        self.setLayout(column(self._pages))
        self.setFocusProxy(self.menu)
        self.menu.play_requested.connect(self.start)
        self.page.recorded.connect(self._keep_record_so_far)
        self.page.abandoned.connect(self._keep_record)
        self.page.left.connect(self._show_menu)

    @property
    def subject(self) -> str:
        recorder = self.page.session.recorder
        return recorder.course.title if recorder else ""

    def keep_game(self) -> None:
        self.page.keep_game()

    def stop(self) -> None:
        self.page.leave()
        self.menu.ratings.set_paused(True)

    def start(self, request: GameRequest) -> None:
        """Show the field, and start a game on it."""
        self._pages.setCurrentIndex(1)
        self.setFocusProxy(self.page)
        self.page.start(request)
        self.changed.emit()

    def recover_games(self) -> None:
        """Record the games that were being played when an earlier run was killed."""
        notice = self.preferences.messenger.notice.emit
        for name, recording in recover_games(self.preferences.folders, notice):
            if name:
                self.book.submit(name, recording.replay)
            title = shorten(" ".join(recording.replay.course.title.split()))
            notice(f"A game of {title} was interrupted. It is under Recent games in Play.")

    def _show_menu(self) -> None:
        self._pages.setCurrentIndex(0)
        self.setFocusProxy(self.menu)
        self.menu.setFocus()
        self.changed.emit()

    def _keep_record_so_far(self, recording: Recording) -> None:
        """A game that may yet take a hint sets no record at a pause: it waits for its end."""
        recorder = self.page.session.recorder
        if recorder and (recorder.finished or not _has_hints(recorder.course)):
            self._keep_record(recording)

    def _keep_record(self, recording: Recording) -> None:
        request = self.page.request
        if request is not None and request.name:
            self.page.praise = self.book.submit(request.name, recording.replay)
