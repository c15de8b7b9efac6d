"""Asking for a file, and asking about unsaved work."""

import sys
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QProcess, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from player.widgets import message_box

REPLAYS = "Replays (*.fdreplay)"
COURSES_AND_REPLAYS = "Courses and replays (*.toml *.fdreplay)"


def ask_open_path(parent: QWidget, title: str, folder: Path, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(folder), f"{kinds};;All files (*)")
    return Path(name) if name else None


def ask_save_path(parent: QWidget, title: str, suggestion: Path, suffix: str) -> Path | None:
    name, _ = QFileDialog.getSaveFileName(parent, title, str(suggestion), f"*{suffix}")
    if not name or name.lower().endswith(Path(f"x{suffix}").suffix):
        return Path(name) if name else None
    # The dialog has asked about overwriting only the name as it was typed.
    path = Path(name + suffix)
    if path.exists() and not confirm(parent, title, f"{path.name} already exists.", "Replace"):
        return None
    return path


def confirm(parent: QWidget, title: str, text: str, verb: str) -> bool:
    box = message_box(parent, title, text)
    box.setStandardButtons(QMessageBox.StandardButton.Ok | QMessageBox.StandardButton.Cancel)
    box.button(QMessageBox.StandardButton.Ok).setText(verb)
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    return box.exec() == QMessageBox.StandardButton.Ok


def ask_about_unsaved(parent: QWidget, name: str) -> Literal["save", "discard", "cancel"]:
    choice = QMessageBox.StandardButton
    box = message_box(parent, "Unsaved changes", f"Save the changes to {name}?")
    box.setStandardButtons(choice.Save | choice.Discard | choice.Cancel)
    box.setDefaultButton(choice.Save)
    answer = box.exec()
    return "save" if answer == choice.Save else "discard" if answer == choice.Discard else "cancel"


def show_in_folder(path: Path) -> None:
    if sys.platform == "win32":
        QProcess.startDetached("explorer", ["/select,", str(path)])
    elif sys.platform == "darwin":
        QProcess.startDetached("open", ["-R", str(path)])
    else:
        QDesktopServices.openUrl(QUrl.fromLocalFile(path.parent))
