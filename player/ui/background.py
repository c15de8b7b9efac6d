"""Work off the window's thread: the one runner, and a value that is computed with it."""

import contextlib
import gc
import threading
import time
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

# Work calls this often. It gives the window a turn, and raises if the task has been cancelled.
Pause = Callable[[], object]


_COLLECTION_MS = 100
_threads: list[threading.Thread] = []


def _collect_for(thread: threading.Thread) -> None:
    """Keep the garbage collector on the window's thread for as long as another runs.

    It works in whichever thread allocates, and a widget that is destroyed in another one crashes.
    """
    gc.disable()
    _threads.append(thread)
    if len(_threads) == 1:
        QTimer.singleShot(_COLLECTION_MS, _collect)


def _collect() -> None:
    _threads[:] = [thread for thread in _threads if thread.is_alive()]
    if _threads:
        gc.disable()
        gc.collect(1)
        QTimer.singleShot(_COLLECTION_MS, _collect)
    else:
        gc.enable()


class Cancelled(Exception):
    """Raised inside a task's work, to end it once it has been cancelled."""


class Task:
    """One run of some work, as that work sees it from its own thread."""

    def __init__(self, deliver: Callable[["Task", Callable[[], object]], object]) -> None:
        self.cancelled = False
        self._deliver = deliver

    def pause(self) -> None:
        """Give the window's thread a turn. Raises Cancelled if the task has been."""
        time.sleep(0)
        if self.cancelled:
            raise Cancelled

    def post(self, call: Callable[[], object]) -> None:
        """Have a call made on the window's thread, unless the task is cancelled first."""
        # The window may have closed in the meantime.
        with contextlib.suppress(RuntimeError):
            self._deliver(self, call)


def _reraise(error: Exception) -> None:
    raise error


class TaskRunner(QObject):
    """Runs one task at a time on a thread. Starting another cancels the one before."""

    _posted = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: tuple[Task, threading.Thread] | None = None
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._running is not None

    def start(
        self,
        work: Callable[[Task], Any],
        done: Callable[[Any], object],
        failed: Callable[[Exception], object] = _reraise,
    ) -> None:
        """Start `work`. On the window's thread, `done` gets its result or `failed` its error."""
        self.cancel()
        task = Task(self._posted.emit)

        def run() -> None:
            try:
                result = work(task)
            except Exception as error:
                task.post(partial(self._finish, failed, error))
            else:
                task.post(partial(self._finish, done, result))

        thread = threading.Thread(target=run, daemon=True)
        self._running = task, thread
        _collect_for(thread)
        thread.start()

    def cancel(self, *, wait: bool = False) -> None:
        """Drop the running task. With `wait`, return only once its thread has ended."""
        if self._running is not None:
            task, thread = self._running
            self._running = None
            task.cancelled = True
            if wait:
                thread.join()

    def _call(self, task: Task, call: Callable[[], object]) -> None:
        if not task.cancelled:
            call()

    def _finish(self, receive: Callable[[Any], object], outcome: object) -> None:
        self._running = None
        receive(outcome)


class BackgroundValue(QObject):
    """A cached value that is computed in the background, for the key last asked for."""

    ready = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._runner = TaskRunner(self)
        self._cached: tuple[Hashable, Any] = None, None
        self._asked: Hashable = None

    def get(self, key: Hashable, work: Callable[[Pause], Any]) -> Any:
        """Return the value for `key`, or None while `work` computes it: ask again on `ready`."""
        is_new = key != self._asked
        self._asked = key
        cached_key, value = self._cached
        if key == cached_key:
            self._runner.cancel()
            return value
        if is_new:
            self._runner.start(lambda task: work(task.pause), partial(self._keep, key))
        return None

    def stop(self) -> None:
        """Drop any work, and wait for its thread."""
        self._asked = None
        self._runner.cancel(wait=True)

    def _keep(self, key: Hashable, value: Any) -> None:
        self._cached = key, value
        self.ready.emit()
