"""Ending on a signal, with nothing lost."""

import signal
import socket
from collections.abc import Callable
from types import FrameType

from PySide6.QtCore import QObject, QSocketNotifier

_ENDING = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


class EndOnSignal(QObject):
    """Calls `before_ending` from the event loop, and then lets the signal end the process.

    Python runs no handler while Qt waits, and may run one in the middle of an edit. So the
    signal only wakes the loop, through a socket.
    """

    def __init__(self, parent: QObject, before_ending: Callable[[], object]) -> None:
        super().__init__(parent)
        self._before_ending = before_ending
        self._reader, self._writer = socket.socketpair()
        self._writer.setblocking(False)
        signal.set_wakeup_fd(self._writer.fileno())
        notifier = QSocketNotifier(self._reader.fileno(), QSocketNotifier.Type.Read, self)
        notifier.activated.connect(self._end)
        for number in (signal.Signals[name] for name in _ENDING if hasattr(signal, name)):
            # Under nohup a hang-up is meant to be ignored.
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, _end_at_once_next_time)

    def _end(self) -> None:
        number = self._reader.recv(1)[0]
        try:
            self._before_ending()
        finally:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)


def _end_at_once_next_time(number: int, _: FrameType | None) -> None:
    # So that a window that hangs can still be stopped.
    signal.signal(number, signal.SIG_DFL)
