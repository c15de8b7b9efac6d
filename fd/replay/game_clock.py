"""Between a replay's frame numbers and the game's clock, which starts as Ready ends."""

from schemas.replay import Replay


def time_at(replay: Replay, frame: int) -> int:
    """Return what `Game.total_time` is on a frame, without playing up to it."""
    return max(0, frame - replay.course_at(frame).rules.ready)


def frame_at(replay: Replay, time: int) -> int:
    """The frame on which the game's clock shows `time` frames."""
    # An edit in the middle of a playtest may have changed the length of Ready.
    frames = [time + course.rules.ready for course in replay.courses]
    return next((frame for frame in frames if time_at(replay, frame) == time), frames[0])
