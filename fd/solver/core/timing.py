"""The spans of time within which a level cannot tell one end of a turn from another."""

from typing import Final

from fd.engine.game import Game
from fd.engine.integers import i64
from fd.solver.core.traits import Traits

_MOST_WAITS: Final = 32
_WAITS_IF_ENDLESS: Final = 2


class Timing:
    """A level's clock, cut at each frame on which a goal, a trigger or a gimmick would differ.

    Within a span the earliest frame is best, since a player can wait. So a turn need be tried only
    as early as it can end, and as each later span begins.
    """

    def __init__(self, traits: Traits) -> None:
        self._traits = traits
        self._marks = sorted(traits.marks)
        self._periods = sorted(traits.periods)
        self.matters = traits.has_time_limit or traits.reads_clock
        # Set once there have been more spans than were tried.
        self.is_incomplete = traits.reads_every_frame

    def span(self, game: Game, frame: int) -> i64:
        """Return the first frame of the span, in a game's level, that a frame lies in."""
        if self._traits.reads_every_frame:
            return frame
        first, clock = 0, frame - game.level_began
        for mark in self._marks:
            if mark <= frame:
                first = mark
        for period in self._periods:
            if clock >= period:
                first = max(first, frame - clock % period)
        return first

    def later_spans(self, game: Game, earliest: int, turn_frames: int) -> list[int]:
        """Return the first frames of the spans after `earliest` in which a game's turn might end.

        It ends `turn_frames` after its lock.
        """
        frames = {mark for mark in self._marks if mark > earliest}
        for period in self._periods:
            last = max([earliest, *frames]) + self._traits.periods_that_differ * period
            if game.last_frame_allowed:
                last = min(last, max([game.last_frame_allowed, *self._marks]) + turn_frames)
            first = earliest + period - (earliest - game.level_began) % period
            if last >= first + _MOST_WAITS * period:
                self.is_incomplete = True
                last = first + (_WAITS_IF_ENDLESS - 1) * period
            frames.update(range(first, last + 1, period))
        return sorted(frames)
