"""Checking the front course's pictures and music, in the background."""

from functools import partial

from PySide6.QtCore import QObject, QTimer

from editor.document.open_documents import OpenDocuments
from fd.art.checking import art_problems
from fd.art.uses import file_uses
from player.ui.background import TaskRunner

# A slider that is being dragged starts no check.
_SETTLE_MS = 150


class ArtCheck(QObject):
    """Adds what is wrong with its files to the problems of whichever course is in front."""

    def __init__(self, documents: OpenDocuments) -> None:
        super().__init__(documents)
        self.documents = documents
        self.runner = TaskRunner(self)
        self._soon = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._soon.timeout.connect(self._check)
        documents.changed.connect(self._note_edit)

    @property
    def busy(self) -> bool:
        return self._soon.isActive() or self.runner.busy

    def stop(self) -> None:
        """Drop any check, and wait for its thread."""
        self._soon.stop()
        self.runner.cancel(wait=True)

    def _note_edit(self) -> None:
        self.runner.cancel()
        self._soon.start()

    def _check(self) -> None:
        document = self.documents.current
        source, art = document.source, document.art
        if source.course is not None and any(file_uses(source.course)):
            self.runner.start(
                lambda task: art_problems(source, art, lambda _: task.pause()),
                partial(document.set_findings, "art"),
            )
