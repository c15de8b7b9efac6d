"""The course's recorded playtests, and how they fare on the course as it is now."""

from pathlib import Path

from PySide6.QtCore import Signal

from editor.document.document import Document
from editor.document.open_documents import OpenDocuments
from editor.document.playable import playable_or_complain
from fd.courses.differences import is_same_in_play
from fd.progress import Progress
from fd.replay.retesting import Retest, retest
from fd.user.folders import Folders
from player.play.recent_replays import RecentReplays
from player.ui.jobs import JobStrip
from player.ui.widgets import action, tip, tool
from schemas.course import Course
from schemas.files.replay_file import load_replay


class PlaytestList(RecentReplays):
    """The front course's recordings, each with the verdict of its last retest."""

    compare_requested = Signal(Retest)

    def __init__(self, documents: OpenDocuments, folders: Folders, jobs: JobStrip) -> None:
        super().__init__(folders, "", "Press F5 to play. Each playtest is listed here.")
        self.documents = documents
        self.jobs = jobs
        # For each open course, its last retest: the course as it was then, and the results.
        self._retested: dict[Document, tuple[Course, dict[Path, Retest]]] = {}
        # The results that hold for the course in front.
        self.retests: dict[Path, Retest] = {}
        self.retest = action(
            self, "Retest these on the course as it is now", self._retest_all, picture="loop"
        )
        self.choices.append(self.retest)
        self.tools.insertWidget(0, tool(self.retest))
        self.list.headerItem().setText(1, "Retest")
        self.list.hideColumn(2)
        self.list.itemClicked.connect(self.inspect)
        documents.changed.connect(self._follow_course)
        documents.list_changed.connect(self._follow_course)

    def refresh(self) -> None:
        super().refresh()
        for index, kept in enumerate(self.kept):
            if item := self.list.topLevelItem(index):
                verdict = str(self.retests.get(kept.path, "not retested"))
                item.setText(1, verdict)
                item.setToolTip(1, tip(verdict))

    def inspect(self) -> None:
        result = self.retests.get(self.selected) if self.selected else None
        if result is not None and result.difference is not None:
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

    def _current_results(self) -> dict[Path, Retest]:
        document = self.documents.current
        if document.course is None or document not in self._retested:
            return {}
        course, results = self._retested[document]
        return results if is_same_in_play(course, document.course) else {}

    def _retest_all(self) -> None:
        document, paths = self.documents.current, [kept.path for kept in self.kept]
        if (course := playable_or_complain(self, document)) is None:
            return

        def work(progress: Progress) -> dict[Path, Retest]:
            results = {}
            for count, path in enumerate(paths):
                progress(count / len(paths))
                results[path] = retest(course, load_replay(path))
            return results

        def show(results: dict[Path, Retest]) -> None:
            self._retested[document] = course, results
            self._follow_course()

        self.jobs.start("Retesting", work, show)
