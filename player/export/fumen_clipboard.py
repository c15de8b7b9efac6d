"""Fumen through the clipboard."""

from PySide6.QtWidgets import QApplication, QWidget

from fd.fumen.codec import decode
from fd.fumen.converting import Export, describe_losses
from fd.fumen.pages import Page
from player.ui.messages import show_error
from player.ui.messenger import Messenger
from schemas.problems import FileError, counted


def copy_fumen(parent: QWidget, messenger: Messenger, export: Export) -> None:
    """Put a fumen on the clipboard, and tell the user what it leaves out."""
    try:
        QApplication.clipboard().setText(export.text)
    except FileError as error:
        show_error(parent.window(), "Nothing was copied", error)
        return
    pages = counted(len(export.pages), "page")
    messenger.notice.emit(f"Copied a fumen of {pages}. {describe_losses(export.losses)}")


def pasted_pages(parent: QWidget) -> list[Page]:
    """Return the pages of the clipboard's fumen or, after a message, none."""
    try:
        return decode(QApplication.clipboard().text())
    except FileError as error:
        show_error(parent.window(), "Nothing was pasted", error)
        return []
