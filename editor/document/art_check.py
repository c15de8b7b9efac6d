"""Checking the front course's pictures and music, in the background."""

from functools import partial

from PySide6.QtCore import QObject

from editor.document.open_documents import OpenDocuments
from fd.art.checking import art_problems
from fd.art.uses import file_uses
from player.ui.background import TaskRunner


class ArtCheck(QObject):
    """Adds what is wrong with its files to the problems of whichever course is in front."""

    def __init__(self, documents: OpenDocuments) -> None:
        super().__init__(documents)
        self.documents = documents
        self.runner = TaskRunner(self)
        documents.changed.connect(self._check)

    def _check(self) -> None:
        self.runner.cancel()
        document = self.documents.current
        source, art = document.source, document.art
        if source.course is not None and any(file_uses(source.course)):
            self.runner.start(
                lambda task: art_problems(source, art, lambda _: task.pause()),
                partial(document.set_findings, "art"),
            )
