"""Frames, gravity and goals as people read them."""

from fractions import Fraction

from fd.formatting.goal_words import count_called
from schemas.expressions.names import CountName
from schemas.fields.model import fields_of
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


def frames_in_full(frames: int) -> str:
    """Return frames with the time that they come to, such as "90 frames = 1.5 s"."""
    return f"{counted(frames, 'frame')} = {duration(frames)}"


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
    """Return a goal in a few words, such as "10 lines" or "3 four-line clears + dig"."""
    parts = [count_text(name, amount) for name, amount in goal.counts]
    parts += [_counter_text(name, amount) for name, amount in (goal.counters or {}).items()]
    return " + ".join([*parts, *(kind for kind in goal.kinds if kind in ("dig", "endless"))])


def _counter_text(name: str, amount: int) -> str:
    # A counter called "points" must not pass for the score.
    return f"counter {name} {amount}" if count_called(name) else f"{name} {amount}"


def count_text(name: CountName, amount: int) -> str:
    """Return an amount of one of a level's counts, such as "1 gem", "1:30" or "best combo 3"."""
    if name == "time":
        return clock_time(amount).removesuffix(".00")
    spec = fields_of(Goal)[name]
    if spec.kind is not None and spec.kind.unit:
        return counted(amount, spec.kind.unit.removesuffix("s"))
    return f"{spec.label.lower()} {amount}"
