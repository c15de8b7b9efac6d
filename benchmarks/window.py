"""The real window, with a profile of its own, for the parts that time the views."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtWidgets import QApplication

from editor.app.application import finish_starting
from editor.app.window import StudioWindow
from fd.user.folders import Folders
from player.preferences import Preferences


@contextlib.contextmanager
def studio(
    width: int = 1280, height: int = 800, files: Path | None = None
) -> Iterator[StudioWindow]:
    """Off screen unless QT_QPA_PLATFORM says otherwise. The profile begins with `files`."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    application = QApplication.instance() or QApplication([])
    with tempfile.TemporaryDirectory() as home:
        if files is not None:
            shutil.copytree(files, home, dirs_exist_ok=True)
        window = StudioWindow(Preferences(Folders(Path(home))))
        window.resize(width, height)
        window.show()
        window.begin([])
        finish_starting(window)
        window.activateWindow()
        application.processEvents()
        yield window
        for document in window.documents.all:
            document.history.setClean()
        window.close()


def settle() -> None:
    """Until every pending repaint has been made."""
    QApplication.processEvents()
    QApplication.processEvents()
