"""Which parts of missions a replay has, so that a plain game is shown with none of them."""

from schemas.actions import Add
from schemas.course import Course
from schemas.replay import Replay
from schemas.triggers import Trigger


class Features:
    """What any course of a replay uses: the one that it began with, or one that an edit made."""

    def __init__(self, replay: Replay) -> None:
        courses = replay.courses
        triggers = [trigger for course in courses for trigger in _triggers_of(course)]
        self.missions = replay.format > 1 and any(course.has_missions for course in courses)
        self.triggers = bool(triggers)
        self.lives = any(course.rules.lives != 1 for course in courses) or any(
            isinstance(action, Add) and action.name == "lives"
            for trigger in triggers
            for action in trigger.do
        )
        self.grades = any(course.grades for course in courses)
        self.counters = list(
            dict.fromkeys(counter.name for course in courses for counter in course.counters)
        )


def _triggers_of(course: Course) -> list[Trigger]:
    return [*course.triggers, *(trigger for level in course.levels for trigger in level.triggers)]
