"""Sixty steps a second, whatever the display's rate."""

import math
import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from schemas.limits import FRAMES_A_SECOND

# A tick this many frames late is made up for. Any later is a stall, and the lost time is let go.
_MOST_CAUGHT_UP = 2
# Timers count whole milliseconds, so one may fire a little before its deadline.
_EARLY_SECONDS = 0.001


class Pacer:
    """Counts the steps that are due. Deadlines follow each other, so errors do not add up."""

    def __init__(self, start: float, rate: float) -> None:
        self.period = 1 / rate
        self.deadline = start + self.period

    def steps_due(self, now: float) -> int:
        """Return how many steps to run now. After a long stall it is one, with no catching up."""
        steps = math.floor((now + _EARLY_SECONDS - self.deadline) / self.period) + 1
        if steps > 1 + _MOST_CAUGHT_UP:
            self.deadline = now + self.period
            return 1
        steps = max(0, steps)
        self.deadline += steps * self.period
        return steps


class FrameClock(QObject):
    """Ticks at a steady rate. It aims a timer at each deadline: a repeating one would drift."""

    tick = Signal()

    def __init__(self, parent: QObject, now: Callable[[], float] = time.perf_counter) -> None:
        super().__init__(parent)
        self._now = now
        self._pacer: Pacer | None = None
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._fire)

    @property
    def running(self) -> bool:
        return self._pacer is not None

    def start(self, rate: float = FRAMES_A_SECOND) -> None:
        """Begin ticking, `rate` times a second."""
        self._pacer = Pacer(self._now(), rate)
        self._aim()

    def stop(self) -> None:
        """Tick no more until the next `start`."""
        self._pacer = None
        self._timer.stop()

    def _fire(self) -> None:
        pacer = self._pacer
        for _ in range(pacer.steps_due(self._now()) if pacer else 0):
            if self._pacer is pacer:
                self.tick.emit()
        self._aim()

    def _aim(self) -> None:
        if self._pacer is not None:
            self._timer.start(max(0, round((self._pacer.deadline - self._now()) * 1000)))
