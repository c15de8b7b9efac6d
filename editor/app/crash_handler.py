"""An exception that nothing expected: keep the open work, log it, and say where."""

import contextlib
import sys
import tempfile
import traceback
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox

from editor.app.window import StudioWindow
from fd import __version__, engine_build
from player.ui.messages import message_box


class CrashHandler(QObject):
    """Keeps the work, logs an uncaught exception and tells the user. The application goes on."""

    _happened = Signal(str)

    def __init__(self, window: StudioWindow) -> None:
        super().__init__(window)
        self.window = window
        self._told = False
        # Queued, since the exception may have come from a paint event or another thread.
        self._happened.connect(self._respond, Qt.ConnectionType.QueuedConnection)

    def handle(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """Report an exception from any thread. This is the `sys.excepthook`."""
        report = "".join(traceback.format_exception(kind, error, trace))
        if sys.stderr is not None:
            sys.stderr.write(report)
        # A fault that repeats on every repaint gets one message, not hundreds.
        if not self._told:
            self._told = True
            self._happened.emit(report)

    def _respond(self, report: str) -> None:
        log = self._log(report)
        kept = False
        with contextlib.suppress(Exception):
            kept = self.window.keep_work()
        work = (
            "Your unsaved work has been copied, and will be offered back if the application stops."
            if kept
            else "Your unsaved work could not be copied, so save it now."
        )
        box = message_box(
            self.window,
            "Unexpected error",
            f"Something went wrong. {work}\n\nThe details are in {log}",
        )
        box.setIcon(QMessageBox.Icon.Critical)
        box.setDetailedText(report)
        box.finished.connect(self._listen_again)
        box.open()

    def _listen_again(self) -> None:
        self._told = False

    def _log(self, report: str) -> str:
        heading = (
            f"== {datetime.now():%Y-%m-%d %H:%M:%S}, {__version__} {engine_build()}, {sys.platform}"
        )
        home = self.window.preferences.folders.home
        for folder in (home, Path(tempfile.gettempdir())):
            with contextlib.suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                with open(folder / "errors.log", "a", encoding="utf-8", errors="replace") as log:
                    log.write(f"{heading}\n{report}\n")
                return str(folder / "errors.log")
        return "the box below"
