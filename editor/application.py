"""Starting Qt and the window."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from editor.window import StudioWindow
from fd.user.folders import Folders
from player.preferences import Preferences
from player.theme import ART


def run(files: Sequence[Path]) -> int:
    application = QApplication(["fd-studio"])
    application.setApplicationName("Falling Down Studio")
    application.setWindowIcon(QIcon(str(ART / "application.svg")))
    window = StudioWindow(Preferences(Folders.of_user()))
    window.show()
    window.begin(files)
    application.processEvents()
    window.edit.load_curves()
    return application.exec()
