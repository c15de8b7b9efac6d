"""The open course, for anything that is about to play it."""

from PySide6.QtWidgets import QWidget

from editor.document.document import Document
from player.ui.messages import show_error
from schemas.course import Course
from schemas.problems import FileError


def playable_or_complain(asker: QWidget, document: Document) -> Course | None:
    """Return a document's course or, after showing why it cannot be played, None."""
    try:
        return document.playable()
    except FileError as error:
        show_error(asker.window(), "The course cannot be played yet", error)
        return None
