"""How long work reports on itself."""

from collections.abc import Callable

# Given the share that is done, from 0 to 1. To cancel the work, it raises.
Progress = Callable[[float], object]


def no_progress(_: float) -> None:
    """Ignore a report of progress: the default for callers that show none."""
