"""Counting a search's work, so that it can be paused, limited and cancelled."""

from collections.abc import Callable
from typing import Final

from fd.engine.integers import i64

# A unit of work is about one frame tried or one placement weighed.
_WORK_A_PAUSE: Final = 2_000
_NO_LIMIT: Final = 1 << 60


class OutOfEffortError(Exception):
    """Raised when the work that was allowed has been done."""


class Effort:
    """The work done so far. `pause` is called now and then, and may raise to cancel."""

    def __init__(self, pause: Callable[[], object]) -> None:
        self.pause = pause
        self.spent: i64 = 0
        self._next_pause: i64 = 0
        self._limit: i64 = _NO_LIMIT

    def allow(self, work: int | None) -> None:
        """Allow only so much more work; with None, any amount."""
        self._limit = _NO_LIMIT if work is None else self.spent + work

    def spend(self, work: i64) -> None:
        """Count some work. Raises OutOfEffortError past the limit."""
        self.spent += work
        if self.spent >= self._next_pause:
            self._next_pause = self.spent + _WORK_A_PAUSE
            self.pause()
            if self.spent > self._limit:
                raise OutOfEffortError
