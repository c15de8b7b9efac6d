"""The condition that is true halfway to a level's goal."""

from schemas.course import Course
from schemas.limits import FRAMES_A_SECOND


def halfway_condition(course: Course, index: int) -> str:
    """Return an expression for every part of a level's goal being half done.

    A part with no half, such as `dig` or a single gem, is left out. With none left it is "".
    """
    goal, marks = course.levels[index].goal, []
    for name, amount in goal.counts:
        half, unit = (amount // 2 // FRAMES_A_SECOND, "s") if name == "time" else (amount // 2, "")
        if half:
            marks.append(f"{name} >= {half}{unit}")
    for counter, amount in (goal.counters or {}).items():
        start = _start_of(counter, course, index)
        if (middle := (start + amount) // 2) > start:
            marks.append(f"{counter} >= {middle}")
    return " and ".join(marks)


def _start_of(name: str, course: Course, index: int) -> int:
    """Return a counter's value as a level begins. A kept one has met the earlier levels' goals."""
    counter = next((each for each in course.counters if each.name == name), None)
    if counter is None:
        return 0
    earlier = [level.goal.counters for level in course.levels[:index] if counter.keep]
    return max([counter.initial, *(each[name] for each in earlier if each and name in each)])
