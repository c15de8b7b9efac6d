"""Asking for a file, and showing where one is."""

import sys
from pathlib import Path

from PySide6.QtCore import QProcess, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from player import messages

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
    if path.exists() and not messages.confirm(
        parent, title, f"{path.name} already exists.", "Replace"
    ):
        return None
    return path


def show_in_folder(path: Path) -> None:
    if sys.platform == "win32":
        QProcess.startDetached("explorer", ["/select,", str(path)])
    elif sys.platform == "darwin":
        QProcess.startDetached("open", ["-R", str(path)])
    else:
        QDesktopServices.openUrl(QUrl.fromLocalFile(path.parent))
