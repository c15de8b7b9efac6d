"""Message boxes: errors, and questions. What they show stays plain text."""

from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget


def message_box(parent: QWidget | None, title: str, text: str) -> QMessageBox:
    """Return a plain-text message box, not yet shown, that is deleted when it closes."""
    box = QMessageBox(parent)
    box.setWindowTitle(title)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def show_error(parent: QWidget | None, title: str, error: object) -> None:
    """Show an error in a box, and return without waiting for it to be closed."""
    lines = str(error).split("\n")
    box = message_box(parent, title, "\n".join([title, "", *lines[:8]]))
    if len(lines) > 8:
        box.setDetailedText(str(error))
    box.setIcon(QMessageBox.Icon.Warning)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.open()


def confirm(parent: QWidget, title: str, text: str, verb: str) -> bool:
    """Ask whether to go ahead, with `verb` on the button. Cancel is the default."""
    box = message_box(parent, title, text)
    box.setStandardButtons(QMessageBox.StandardButton.Ok | QMessageBox.StandardButton.Cancel)
    box.button(QMessageBox.StandardButton.Ok).setText(verb)
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    return box.exec() == QMessageBox.StandardButton.Ok


def ask_about_unsaved(parent: QWidget, name: str) -> Literal["save", "discard", "cancel"]:
    """Ask what to do with unsaved changes, and wait for the answer."""
    choice = QMessageBox.StandardButton
    box = message_box(parent, "Unsaved changes", f"Save the changes to {name}?")
    box.setStandardButtons(choice.Save | choice.Discard | choice.Cancel)
    box.setDefaultButton(choice.Save)
    answer = box.exec()
    return "save" if answer == choice.Save else "discard" if answer == choice.Discard else "cancel"
