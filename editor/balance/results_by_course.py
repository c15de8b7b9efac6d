"""A page whose long job gives each open course a result of its own."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from editor.document.document import Document
from editor.document.open_documents import OpenDocuments
from editor.document.playable import playable_or_complain
from fd.progress import Progress
from player.ui.jobs import JobStrip
from player.workers import SharedPool
from schemas.course import Course

_Result = TypeVar("_Result")


class ResultsByCourse(QObject, Generic[_Result]):
    """Runs one job at a time on the workers, and keeps each result with its course."""

    changed = Signal()

    def __init__(self, page: QWidget, documents: OpenDocuments, workers: SharedPool) -> None:
        super().__init__(page)
        self.jobs = JobStrip()
        self._page = page
        self._documents = documents
        self._workers = workers
        self._kept: WeakKeyDictionary[Document, tuple[Course, _Result]] = WeakKeyDictionary()
        documents.changed.connect(self.changed)
        self.jobs.idle.connect(self.changed)

    @property
    def result(self) -> _Result | None:
        """The latest result for the course in front."""
        kept = self._kept.get(self._documents.current)
        return kept[1] if kept else None

    @property
    def course(self) -> Course | None:
        """The version of the course in front that its result is of."""
        kept = self._kept.get(self._documents.current)
        return kept[0] if kept else None

    def start(
        self, title: str, work: Callable[[Course, Executor | None, Progress], _Result]
    ) -> None:
        """Start a job on the course in front, if that can be played."""
        document = self._documents.current
        if (course := playable_or_complain(self._page, document)) is None:
            return

        def on_workers(progress: Progress) -> _Result:
            with self._workers.borrowed() as pool:
                return work(course, pool, progress)

        self.jobs.start(
            f"{title} {document.name}", on_workers, partial(self._keep, document, course)
        )
        self.changed.emit()

    def _keep(self, document: Document, course: Course, result: _Result) -> None:
        self._kept[document] = course, result
        self.changed.emit()
