"""One pass through a replay, keeping what happened on every frame."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import get_args

from fd.engine import events
from fd.engine.state import Phase
from fd.replay.playback import Playback

_PHASES: tuple[Phase, ...] = get_args(Phase)
_BOARD_CHANGES = events.LOCK | events.COLLAPSE | events.RISE | events.LEVEL_UP


class Analysis:
    def __init__(self, playback: Playback) -> None:
        self.events = array("I")
        self._phases = bytearray()
        self.spawn_frames: list[int] = []
        self.level_frames: list[int] = [0]
        # The stack's height, from each of these frames on.
        self.height_frames: list[int] = []
        self.heights: list[int] = []
        for game in playback.frames():
            self.events.append(game.events)
            self._phases.append(_PHASES.index(game.phase))
            if game.events & events.SPAWN:
                self.spawn_frames.append(game.frame)
            if game.events & events.LEVEL_UP:
                self.level_frames.append(game.frame)
            if game.events & _BOARD_CHANGES or game.frame in (0, playback.last_frame):
                self.height_frames.append(game.frame)
                self.heights.append(game.board.stack_height)

    def phase(self, frame: int) -> Phase:
        return _PHASES[self._phases[frame]]


def next_of(frames: Sequence[int], frame: int, direction: int) -> int | None:
    """The nearest of some sorted frames after `frame`, or before it if `direction` is -1."""
    index = bisect_right(frames, frame) if direction > 0 else bisect_left(frames, frame) - 1
    return frames[index] if 0 <= index < len(frames) else None
