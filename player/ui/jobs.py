"""Long work off the window's thread, with progress and cancel."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from fd.progress import Progress
from player.ui import messages
from player.ui.background import Task, TaskRunner
from player.ui.widgets import OneLine, button, column, row
from schemas.problems import FileError

_STEPS = 1000


class ProgressStrip(QFrame):
    """A progress bar with a title and a button to cancel. It begins hidden."""

    def __init__(self, cancel: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self.title = OneLine()
        self.bar = QProgressBar(maximum=_STEPS)
        self.cancel_button = button("Cancel", cancel)
        layout = row(self.title, self.bar, self.cancel_button, gap=12, grow=self.bar)
        layout.setContentsMargins(12, 3, 4, 3)
        self.setLayout(layout)
        self.hide()

    def show_progress(self, title: str, share: float) -> None:
        """Say what is being done, and how far it is, from 0 to 1."""
        self.title.setText(f"{title}…")
        self.bar.setValue(int(share * _STEPS))


class JobStrip(ProgressStrip):
    """A progress bar that runs one job at a time, and shows only then.

    A new job cancels the old.
    """

    # The job has ended, failed or been cancelled.
    idle = Signal()

    def __init__(self) -> None:
        super().__init__(self.cancel)
        self._runner = TaskRunner(self)

    @property
    def busy(self) -> bool:
        return self._runner.busy

    def start(
        self, title: str, work: Callable[[Progress], Any], done: Callable[[Any], object]
    ) -> None:
        """Start a job. `done` gets its result on the window's thread, if it comes to one."""
        self.cancel()

        def run(task: Task) -> Any:
            def progress(share: float) -> None:
                task.pause()
                task.post(partial(self.show_progress, title, share))

            return work(progress)

        self.show_progress(title, 0)
        self.show()
        self._runner.start(run, partial(self._finish, done), partial(self._fail, title))

    def cancel(self) -> None:
        """Stop the job, and wait for its next report, so that it never outlives the window."""
        if self.busy:
            self._runner.cancel(wait=True)
            self._rest()

    def _rest(self) -> None:
        self.hide()
        self.idle.emit()

    def _finish(self, done: Callable[[Any], object], result: Any) -> None:
        self._rest()
        done(result)

    def _fail(self, title: str, error: Exception) -> None:
        self._rest()
        if not isinstance(error, FileError):
            raise error
        messages.show_error(self.window(), f"{title} failed", error)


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

    def may_quit(self) -> bool:
        """Ask whether to quit, if any job is not finished."""
        lines = [f"{title} is not finished." for title in self.titles]
        text = "\n".join([*lines, "Quit anyway?"])
        return not lines or messages.confirm(self.window(), "Still saving", text, "Quit")

    def cancel(self) -> None:
        """Stop every job, and wait for it."""
        for strip in self.strips:
            strip.cancel()
