"""Starting Qt and the window."""

import gc
import os
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from editor.app.crash_handler import CrashHandler
from editor.app.signals import EndOnSignal
from editor.app.window import StudioWindow
from fd.user.folders import Folders
from player.preferences import Preferences
from player.system_check import qt_platform
from player.ui.theme import ART

_WELCOME = "New here? Help > A First Course takes ten minutes. Or click Play, above, for a game."


def run(files: Sequence[Path], play: bool = False) -> int:
    """Start Qt and the window on some files, or to `play` one, and return the exit status."""
    # Left to itself, Qt would first try a stale Wayland display, and blame its plugin.
    is_x = (
        sys.platform == "linux" and not os.environ.get("QT_QPA_PLATFORM") and qt_platform() == "xcb"
    )
    application = QApplication(["fd-studio", *(["-platform", "xcb"] if is_x else [])])
    application.setApplicationName("Falling Down Studio")
    application.setWindowIcon(QIcon(str(ART / "application.svg")))
    window = StudioWindow(Preferences(Folders.of_user()))
    crash_handler = CrashHandler(window)
    sys.excepthook = crash_handler.handle
    threading.excepthook = lambda fault: crash_handler.handle(
        fault.exc_type, fault.exc_value or fault.exc_type(), fault.exc_traceback
    )
    EndOnSignal(window, window.end_unasked)
    window.show_on_screen()
    window.begin([] if play else files)
    if not files:
        welcome_newcomer(window)
    if play:
        window.begin_playing(str(files[0]) if files else None)
    application.processEvents()
    finish_starting(window)
    return application.exec()


def welcome_newcomer(window: StudioWindow) -> None:
    """Say in the editor where to begin, if the window has never been closed before."""
    if not window.preferences.settings.geometry:
        window.notices.add(_WELCOME, window.edit)


def finish_starting(window: StudioWindow) -> None:
    """Do the slow parts of the start, which can wait until the window is up."""
    window.edit.load_curves()
    # Else each full collection walks Qt's and numpy's own objects, and stalls a game for 100 ms.
    gc.freeze()
    gc.enable()
    window.preferences.library.preload()
