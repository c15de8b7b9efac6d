"""People's games of the course, and how they fare on the course as it is now."""

import time
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent

from editor.document.document import Document
from editor.document.open_documents import OpenDocuments
from editor.document.playable import playable_or_complain
from fd.courses.differences import is_same_in_play
from fd.library.filtering import peoples_games
from fd.progress import Progress
from fd.replay.retesting import Retest, retest
from fd.user.folders import Folders
from fd.user.recordings import KeptReplay, kept_replay, recent_recordings
from player.live_library import LiveLibrary
from player.play.recent_replays import RecentReplays
from player.ui.jobs import JobStrip
from player.ui.widgets import action, tip, tool
from schemas.course import Course
from schemas.files.replay_file import load_replay
from schemas.problems import FileError

_POLL_SECONDS = 0.02
# For each file its retest, or why it could not be read.
_Results = dict[Path, Retest | str]


class PlaytestList(RecentReplays):
    """The front course's recordings, each with the verdict of its last retest."""

    compare_requested = Signal(Retest)

    def __init__(
        self, documents: OpenDocuments, folders: Folders, library: LiveLibrary, jobs: JobStrip
    ) -> None:
        super().__init__(folders, "", "Press F5 to play. Each playtest is listed here.")
        self.documents = documents
        self.library = library
        self.jobs = jobs
        self.course_id = ""
        # For each open course, its last retest: the course as it was then, and the results.
        self._retested: dict[Document, tuple[Course, _Results]] = {}
        # The results that hold for the course in front.
        self.retests: _Results = {}
        self.retest = action(
            self, "Retest these on the course as it is now", self.ask_for_retest, picture="loop"
        )
        self.choices.append(self.retest)
        self.tools.insertWidget(0, tool(self.retest))
        self.list.headerItem().setText(1, "Retest")
        self.list.hideColumn(2)
        self.list.itemClicked.connect(self.inspect)
        library.changed.connect(self.refresh)
        documents.changed.connect(self._follow_course)
        documents.list_changed.connect(self._follow_course)

    def showEvent(self, event: QShowEvent) -> None:
        self.library.refresh()
        super().showEvent(event)

    def recordings(self) -> list[KeptReplay]:
        document = self.documents.current
        return self._games_of(document.course_id, document.course.title if document.course else "")

    def _games_of(self, course_id: str, title: str) -> list[KeptReplay]:
        """Return the latest playtests, which need no scan, and all the library's by people."""
        playtests = recent_recordings(self.folders.replays, course_id)
        listed = {kept.path.absolute() for kept in playtests}
        games = peoples_games(self.library.entries.values(), course_id, title)
        others = [
            kept
            for game in games
            if Path(game.path) not in listed and (kept := kept_replay(Path(game.path), game.stamp))
        ]
        return sorted([*playtests, *others], key=lambda kept: kept.header.date, reverse=True)

    def refresh(self) -> None:
        super().refresh()
        for index, kept in enumerate(self.kept):
            if item := self.list.topLevelItem(index):
                verdict = str(self.retests.get(kept.path, "not retested"))
                item.setText(1, verdict)
                item.setToolTip(1, tip(verdict))

    def inspect(self) -> None:
        result = self.retests.get(self.selected) if self.selected else None
        if isinstance(result, Retest) and result.difference is not None:
            self.compare_requested.emit(result)
        else:
            super().inspect()

    def _follow_course(self) -> None:
        for closed in set(self._retested) - set(self.documents.all):
            del self._retested[closed]
        retests, course_id = self._current_results(), self.documents.current.course_id
        if (retests, course_id) != (self.retests, self.course_id):
            self.retests, self.course_id = retests, course_id
            self.refresh()

    def _current_results(self) -> _Results:
        document = self.documents.current
        if document.course is None or document not in self._retested:
            return {}
        course, results = self._retested[document]
        return results if is_same_in_play(course, document.course) else {}

    def ask_for_retest(self) -> None:
        """Retest once the library has been looked through, so that no tester's game is missed."""
        document = self.documents.current
        if (course := playable_or_complain(self, document)) is None:
            return

        def wait(progress: Progress) -> None:
            while self.library.busy:
                progress(self.library.share_read)
                time.sleep(_POLL_SECONDS)

        self.library.refresh()
        self.jobs.start("Looking for games", wait, lambda _: self._retest_all(document, course))

    def _retest_all(self, document: Document, course: Course) -> None:
        paths = [kept.path for kept in self._games_of(course.id, course.title)]

        def work(progress: Progress) -> _Results:
            results: _Results = {}
            for count, path in enumerate(paths):
                progress(count / len(paths))
                try:
                    results[path] = retest(course, load_replay(path))
                except FileError as error:
                    results[path] = f"it cannot be read: {error.problems[0].cause}"
            return results

        def show(results: _Results) -> None:
            self._retested[document] = course, results
            self._follow_course()

        self.jobs.start("Retesting", work, show)
