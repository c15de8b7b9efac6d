"""A value that takes a while, worked out off the window's thread."""

import contextlib
import threading
from collections.abc import Callable, Hashable
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal


class Latest(QObject):
    """Only the newest question matters. Those asked while one is being answered are skipped."""

    ready = Signal()
    _answered = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._answer: tuple[Hashable, Any] = None, None
        self._busy = False
        self._answered.connect(self._take, Qt.ConnectionType.QueuedConnection)

    def get(self, key: Hashable, work: Callable[[], Any]) -> Any:
        """The value for `key`, or None for now: ask again on `ready`."""
        if self._answer[0] == key:
            return self._answer[1]
        if not self._busy:
            self._busy = True
            threading.Thread(target=self._run, args=(key, work), daemon=True).start()
        return None

    def _run(self, key: Hashable, work: Callable[[], Any]) -> None:
        value = None
        try:
            value = work()
        finally:
            # The window may have closed in the meantime.
            with contextlib.suppress(RuntimeError):
                self._answered.emit(key, value)

    def _take(self, key: Hashable, value: Any) -> None:
        self._answer, self._busy = (key, value), False
        self.ready.emit()
