"""Asking for a file, and showing where one is."""

import os
import sys
from pathlib import Path

from PySide6.QtCore import QProcess, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QHeaderView, QToolButton, QTreeView, QWidget

from player.ui import messages
from player.ui.icons import icon
from player.ui.widgets import fit_to_screen

REPLAYS = "Replays (*.fdreplay)"
PACKS = "Packs (*.fdpack)"
COURSES_AND_REPLAYS = "Courses, packs and replays (*.toml *.fdpack *.fdreplay *.fdreplays)"
_ARROWS = {"backButton": "left", "forwardButton": "right", "toParentButton": "up"}


def ask_open_path(parent: QWidget, title: str, folder: Path, kinds: str) -> Path | None:
    """Ask for a file that exists; None if the user cancels."""
    dialog = QFileDialog(parent, title, str(folder), f"{kinds};;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    name = _chosen_name(dialog)
    return Path(name) if name else None


def ask_open_paths(parent: QWidget, title: str, folder: Path, kinds: str) -> list[Path]:
    """Ask for any number of files that exist; none if the user cancels."""
    dialog = QFileDialog(parent, title, str(folder), f"{kinds};;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return [Path(name) for name in dialog.selectedFiles()] if _chosen_name(dialog) else []


def ask_folder(parent: QWidget, title: str, folder: Path) -> Path | None:
    """Ask for a folder; None if the user cancels."""
    dialog = QFileDialog(parent, title, str(folder))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    name = _chosen_name(dialog)
    return Path(name) if name else None


def ask_save_path(parent: QWidget, title: str, suggestion: Path, suffix: str) -> Path | None:
    """Ask where to save, adding the suffix if it is left out; None if the user cancels."""
    dialog = QFileDialog(parent, title, str(suggestion), f"*{suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    name = _chosen_name(dialog)
    if not name or name.lower().endswith(Path(f"x{suffix}").suffix):
        return Path(name) if name else None
    # The dialog has asked about overwriting only the name as it was typed.
    path = Path(name + suffix)
    if path.exists() and not messages.confirm(
        parent, title, f"{path.name} already exists.", "Replace"
    ):
        return None
    return path


def _chosen_name(dialog: QFileDialog) -> str:
    # Where the desktop has no dialog, Qt's own has black arrows, and columns too narrow to read.
    for button in dialog.findChildren(QToolButton):
        if arrow := _ARROWS.get(button.objectName()):
            button.setIcon(icon(arrow))
    if files := dialog.findChild(QTreeView, "treeView"):
        header = files.header()
        # Qt keeps these columns for every program, so they go back to what they were.
        columns = header.saveState()
        dialog.finished.connect(lambda _: header.restoreState(columns))
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        fit_to_screen(dialog, 820, 460)
    name = dialog.selectedFiles()[0] if dialog.exec() else ""
    dialog.deleteLater()
    return name


def show_in_folder(path: Path) -> None:
    """Open the system's file manager at a file."""
    if sys.platform == "win32":
        QProcess.startDetached("explorer", ["/select,", str(path)])
    elif sys.platform == "darwin":
        QProcess.startDetached("open", ["-R", str(path)])
    elif getattr(sys, "frozen", False):
        # The package's own libraries, which its loader has put on this path, would break others.
        libraries = f"LD_LIBRARY_PATH={os.environ.get('LD_LIBRARY_PATH_ORIG', '')}"
        QProcess.startDetached("env", [libraries, "xdg-open", str(path.parent.absolute())])
    else:
        QDesktopServices.openUrl(QUrl.fromLocalFile(path.parent))
