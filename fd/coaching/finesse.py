"""The keys that a player used for a piece, beside the fewest that reach the same cells."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from fd.bot.core.frame_search import counted_keys
from fd.bot.reachability import Placements, cheapest_way
from fd.engine import events
from fd.replay.analysis import Analysis, Turn


class Finesse(NamedTuple):
    """The presses that shift or turn. `fewest` is None if the search for them was cut short."""

    keys: int
    fewest: int | None


def finesse_of(
    analysis: Analysis, turn: Turn, pause: Callable[[], object] = lambda: None
) -> Finesse | None:
    """Count a turn's keys, and the fewest. None if its piece never locked."""
    playback = analysis.playback
    if turn.lock_frame is None or (lock := playback.at(turn.lock_frame).last_lock) is None:
        return None
    earlier = analysis.wait_began(turn.spawn_frame)
    # After a hold, only what was done with the piece that came out counts.
    frames = range(turn.spawn_frame, turn.lock_frame + 1)
    start = next((frame for frame in frames if analysis.events[frame] & events.HOLD), earlier)
    from_here = (
        playback.at(start) if start > earlier else playback.before_turn(earlier, turn.spawn_frame)
    )
    held = [from_here.held, *playback.replay.inputs[start : turn.lock_frame]]
    keys = sum(counted_keys(before, now) for before, now in pairwise(held))
    ways = cheapest_way(from_here, lock.piece.cells, pause) if keys else Placements()
    return Finesse(keys, min([keys, *(way.keys for way in ways)]) if ways.complete else None)
