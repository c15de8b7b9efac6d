"""Frames, gravity and goals as people read them."""

from fractions import Fraction

from schemas.level import Goal
from schemas.limits import FRAMES_A_SECOND
from schemas.problems import counted


def clock_time(frames: int) -> str:
    """Return frames as a clock shows them: 5012 is "1:23.53"."""
    seconds, hundredths = divmod(frames * 100 // FRAMES_A_SECOND, 100)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    start = f"{hours}:{minutes:02}" if hours else str(minutes)
    return f"{start}:{seconds:02}.{hundredths:02}"


def duration(frames: int) -> str:
    """Return frames as a length of time in a fitting unit: 28 is "467 ms"."""
    if frames < FRAMES_A_SECOND:
        return f"{round(frames * 1000 / FRAMES_A_SECOND)} ms"
    if frames < 60 * FRAMES_A_SECOND:
        return f"{round(frames / FRAMES_A_SECOND, 2):g} s"
    return clock_time(frames).removesuffix(".00")


def gravity_text(gravity: Fraction) -> str:
    """Return a gravity in its short form, such as "1/60" or "20G"."""
    return f"{gravity}G" if gravity.denominator == 1 and gravity else str(gravity)


def gravity_in_words(gravity: Fraction) -> str:
    """Return what a gravity does, such as "60 frames a row"."""
    if gravity == 0:
        return "no falling"
    if gravity == 20:
        return "lands at once"
    if gravity < 1:
        return f"{round(float(1 / gravity), 1):,g} frames a row"
    return f"{round(float(gravity), 2):g} {'row' if gravity == 1 else 'rows'} a frame"


def goal_text(goal: Goal) -> str:
    """Return a goal in a few words, such as "10 lines"."""
    match goal.kind:
        case "dig" | "endless":
            return goal.kind
        case "time":
            return clock_time(goal.amount).removesuffix(".00")
        case "score":
            return counted(goal.amount, "point")
        case _:
            return counted(goal.amount, goal.kind.removesuffix("s"))
