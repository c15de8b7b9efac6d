"""A value that takes a while, worked out off the window's thread."""

import contextlib
import threading
import time
from collections.abc import Callable, Hashable
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from player.ui.jobs import Cancelled

# Work calls this often. It gives the window a turn, and raises if the answer is no longer wanted.
Pause = Callable[[], object]


class Latest(QObject):
    """Only the newest question matters: asking another cancels the one before."""

    ready = Signal()
    _answered = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._answer: tuple[Hashable, Any] = None, None
        self._asked: Hashable = None
        self._answered.connect(self._take, Qt.ConnectionType.QueuedConnection)

    def get(self, key: Hashable, work: Callable[[Pause], Any]) -> Any:
        """The value for `key`, or None for now: ask again on `ready`."""
        is_new, self._asked = key != self._asked, key
        if self._answer[0] == key:
            return self._answer[1]
        if is_new:
            threading.Thread(target=self._run, args=(key, work), daemon=True).start()
        return None

    def _run(self, key: Hashable, work: Callable[[Pause], Any]) -> None:
        def pause() -> None:
            time.sleep(0)
            if key != self._asked:
                raise Cancelled

        with contextlib.suppress(Cancelled):
            value = work(pause)
            # The window may have closed in the meantime.
            with contextlib.suppress(RuntimeError):
                self._answered.emit(key, value)

    def _take(self, key: Hashable, value: Any) -> None:
        if key == self._asked:
            self._answer = key, value
            self.ready.emit()
