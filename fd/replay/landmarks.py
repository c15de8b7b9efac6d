"""The frames that are worth jumping to, and the series that are worth plotting."""

import numpy as np

from fd.engine import events
from fd.replay.analysis import Analysis
from fd.replay.trigger_notes import fired_triggers, is_routine
from schemas.limits import FRAMES_A_SECOND

_PACE_PIECES = 10
NOTABLE = "Notable events"
EVENT_FILTERS = {
    NOTABLE: events.CLEAR | events.T_SPIN | events.CASCADE | events.RISE
    | events.STACK_CHANGED | events.LEVEL_UP | events.GAME_OVER | events.ROTATION_FAILED
    | events.TRIGGER | events.MESSAGE | events.LIFE_LOST | events.GRADE_UP,
    "Clears": events.CLEAR,
    "Cascades": events.CASCADE | events.CHAIN,
    "T-spins": events.T_SPIN,
    "Kicks": events.KICK,
    "Failed rotations": events.ROTATION_FAILED,
    "Holds": events.HOLD,
    "Locks": events.LOCK,
    "Gimmicks": events.RISE | events.STACK_CHANGED,
    "Levels": events.LEVEL_UP | events.GAME_OVER,
    "Everything": -1,
}  # fmt: skip


def event_filters(analysis: Analysis) -> dict[str, int]:
    """Return the event bits of each filter, with those for missions only where they can occur."""
    features = analysis.features
    for_missions = [
        ("Triggers", events.TRIGGER, features.triggers),
        ("Messages", events.MESSAGE, features.triggers),
        ("Lives", events.LIFE_LOST | events.GAME_OVER, features.lives),
        ("Grades", events.GRADE_UP, features.grades),
        ("Gems and targets", events.GEM | events.TARGET, features.missions),
    ]
    *plain, everything = EVENT_FILTERS.items()
    return dict([*plain, *((name, bits) for name, bits, used in for_missions if used), everything])


def frames_with(analysis: Analysis, bits: int) -> np.ndarray:
    """Return the frames that have any of these event bits."""
    return np.flatnonzero(np.asarray(analysis.events) & np.uint32(bits & 0xFFFFFFFF))


def notable_frames(analysis: Analysis, bits: int) -> np.ndarray:
    """Return the frames that have any of these event bits, not counting routine triggers."""
    frames = frames_with(analysis, bits & ~events.TRIGGER)
    if not bits & events.TRIGGER:
        return frames
    fired = [
        frame
        for frame in analysis.log.fired
        if not all(is_routine(trigger) for _, trigger in fired_triggers(analysis, frame))
    ]
    return np.union1d(frames, np.array(fired, dtype=int))


def frames_with_ignored_presses(analysis: Analysis) -> np.ndarray:
    """Return the frames that have a press which never acted."""
    return np.flatnonzero(np.asarray(analysis.ignored))


def input_changes(analysis: Analysis) -> np.ndarray:
    """Return the frames whose buttons differ from those of the frame before."""
    inputs = analysis.playback.replay.inputs[: analysis.playback.last_frame]
    return np.flatnonzero(np.diff(np.frombuffer(b"\0\0" + inputs.to_bytes(), "<u2"))) + 1


def series(analysis: Analysis) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """The lock frames, and a value for each under each plot's name, and then each counter's."""
    turns = [turn for turn in analysis.turns if turn.lock_frame]
    frames = np.array([turn.lock_frame for turn in turns], dtype=float)
    count = np.minimum(np.arange(1, len(turns) + 1), _PACE_PIECES)
    start = analysis.playback.replay.course.rules.ready
    earlier = np.concatenate([np.full(_PACE_PIECES, start), frames])[: len(turns)]
    return frames, {
        "Height": np.array([turn.height for turn in turns]),
        "Holes": np.array([turn.holes for turn in turns]),
        "Pieces/s": count * FRAMES_A_SECOND / (frames - earlier),
        "Lock used %": np.array([100 * turn.lock_share for turn in turns]),
        "Gauge": np.array([turn.gauge for turn in turns]),
        "Score": np.array([turn.score for turn in turns]),
        **{
            name: np.array([turn.counters.get(name) or 0 for turn in turns])
            for name in analysis.features.counters
        },
    }
