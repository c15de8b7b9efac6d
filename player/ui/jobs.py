"""Long work off the window's thread, with progress and cancel."""

import threading
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from fd.progress import Progress
from player.ui.messages import show_error
from player.ui.widgets import OneLine, button, column, row
from schemas.problems import FileError

_STEPS = 1000


class Cancelled(Exception):
    pass


class JobStrip(QFrame):
    """Runs one job at a time, and shows only while it does. A new job cancels the old."""

    # The job has ended, failed or been cancelled.
    idle = Signal()
    _reported = Signal(object, int)
    _ended = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self.title = OneLine()
        self.bar = QProgressBar(maximum=_STEPS)
        self.cancel_button = button("Cancel", self.cancel)
        layout = row(self.title, self.bar, self.cancel_button, gap=12, grow=self.bar)
        layout.setContentsMargins(12, 3, 4, 3)
        self.setLayout(layout)
        self._thread: threading.Thread | None = None
        self._stop = threading.Event()
        self._reported.connect(self._show_progress, Qt.ConnectionType.QueuedConnection)
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)
        self.hide()

    @property
    def busy(self) -> bool:
        return self._thread is not None

    def start(
        self, title: str, work: Callable[[Progress], Any], done: Callable[[Any], object]
    ) -> None:
        """`done` gets the result, on the window's thread, unless the job fails or is cancelled."""
        self.cancel()
        stop = self._stop = threading.Event()

        def progress(share: float) -> None:
            if stop.is_set():
                raise Cancelled
            self._reported.emit(stop, int(share * _STEPS))

        def run() -> None:
            try:
                result = work(progress)
            except Exception as error:
                self._ended.emit(stop, lambda error=error: self._fail(title, error))
            else:
                self._ended.emit(stop, lambda: done(result))

        self.title.setText(f"{title}…")
        self.bar.setValue(0)
        self.show()
        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        """Waits for the job's next report, so that it never outlives the window."""
        if self._thread is not None:
            self._stop.set()
            self._thread.join()
            self._rest()

    def _rest(self) -> None:
        self._thread = None
        self.hide()
        self.idle.emit()

    def _show_progress(self, stop: threading.Event, steps: int) -> None:
        if not stop.is_set():
            self.bar.setValue(steps)

    def _finish(self, stop: threading.Event, conclude: Callable[[], object]) -> None:
        if not stop.is_set():
            self._rest()
            conclude()

    def _fail(self, title: str, error: Exception) -> None:
        if not isinstance(error, FileError):
            raise error
        show_error(self.window(), f"{title} failed", error)


class JobList(QWidget):
    """Runs jobs side by side, each in a strip of its own. Only the user cancels one."""

    def __init__(self) -> None:
        super().__init__()
        self.strips: list[JobStrip] = []
        self._titles: dict[JobStrip, str] = {}
        self._layout = column()
        self.setLayout(self._layout)
        self.hide()

    @property
    def titles(self) -> list[str]:
        """The jobs that are running."""
        return [self._titles[strip] for strip in self.strips if strip.busy]

    def start(
        self, title: str, work: Callable[[Progress], Any], done: Callable[[Any], object]
    ) -> None:
        """Start a job as `JobStrip.start` does, and leave the others running."""
        strip = next((strip for strip in self.strips if not strip.busy), None)
        if strip is None:
            strip = JobStrip()
            strip.idle.connect(lambda: self.setVisible(bool(self.titles)))
            self.strips.append(strip)
            self._layout.addWidget(strip)
        self._titles[strip] = title
        strip.start(title, work, done)
        self.show()

    def cancel(self) -> None:
        """Stop every job, and wait for it."""
        for strip in self.strips:
            strip.cancel()
