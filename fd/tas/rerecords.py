"""Telling a re-record from an edit that only carries a run on."""

from fd.engine import events
from fd.replay.analysis import Analysis

_OUTCOMES = events.LOCK | events.LIFE_LOST | events.GAME_OVER


def is_played_after(analysis: Analysis, frame: int) -> bool:
    """Return whether a button is held after a frame, or a piece or a try ends.

    If not, the run only waits there for its next move, as it does after a piece is placed.
    """
    return any(analysis.playback.replay.inputs[frame:]) or any(
        happened & _OUTCOMES for happened in analysis.events[frame + 1 :]
    )
