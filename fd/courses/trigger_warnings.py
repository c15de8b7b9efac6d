"""Warnings of triggers, counters and grades that cannot do what they seem to."""

from collections.abc import Iterator, Sequence

from fd.courses.level_facts import Doubt, LevelFacts
from fd.courses.trigger_effects import levels_allowed
from schemas.actions import Add, AnyAction, Change, CutOff, Finish, GoTo, Lose, Start, Stop
from schemas.course import Course
from schemas.expressions.references import placeholders_in, unknown_name
from schemas.files.course_text import CourseText
from schemas.gimmicks.sight import Layer
from schemas.problems import KeyPath
from schemas.triggers import Trigger

EMPTY_MASK = "the mask is empty; paint the cells that it covers"


def is_empty_mask(gimmick: object) -> bool:
    """Return whether a gimmick is a mask that covers nothing."""
    return (
        isinstance(gimmick, Layer) and gimmick.picture == "mask" and not gimmick.mask.strip(".\n")
    )


def trigger_doubts(
    source: CourseText, course: Course, levels: Sequence[LevelFacts]
) -> Iterator[Doubt]:
    """Yield the warnings about a course's triggers, counters and grades."""
    count = len(course.levels)
    yield from _list_doubts(course, course.triggers, (), range(1, count + 1))
    heirs = []
    for index, level in enumerate(course.levels):
        if level.triggers and source.sets(("levels", index, "triggers")):
            yield from _list_doubts(course, level.triggers, ("levels", index), [index + 1])
        elif level.triggers:
            heirs.append(index + 1)
    if heirs:
        yield from _list_doubts(course, course.defaults.triggers, ("defaults",), heirs)
    for index, grade in enumerate(course.grades):
        if not levels_allowed(grade.when, count):
            yield ("grades", index, "when"), "it is true on no level, so the grade is never earned"
    changed = set().union(*(facts.effects.changed for facts in levels))
    for index, counter in enumerate(course.counters):
        if counter.name not in changed:
            yield ("counters", index), f'nothing changes "{counter.name}"; a trigger can add to it'


def _list_doubts(
    course: Course, triggers: Sequence[Trigger], owner: KeyPath, numbers: Sequence[int]
) -> Iterator[Doubt]:
    """Yield the warnings about a list of triggers that runs on the levels with these numbers."""
    for index, trigger in enumerate(triggers):
        path = (*owner, "triggers", index)
        firing = levels_allowed(trigger.condition, len(course.levels)).intersection(numbers)
        if not trigger.do:
            yield path, "it has no actions"
        elif not firing:
            key = "whenever" if trigger.when is None else "when"
            yield (*path, key), "it is true on no level that has this trigger"
        else:
            yield from _action_doubts(course, trigger, path, firing)


def _action_doubts(
    course: Course, trigger: Trigger, path: KeyPath, firing: frozenset[int]
) -> Iterator[Doubt]:
    of_course = path[0] == "triggers"
    lapsing = [each.kind for each in trigger.do if isinstance(each, Change | Start | Stop)]
    if of_course and trigger.when is not None and lapsing and len(firing) > 1:
        yield (
            (*path, "when"),
            f'it fires once in the game, but "{lapsing[0]}" lapses with the level; use whenever',
        )
    for number, action in enumerate(trigger.do):
        place = (*path, "do", number)
        if cause := _why_useless(course, action, firing, of_course):
            yield place, cause
        # The course's `go-to` is passed over on its level and those after it.
        may_be_passed = of_course and isinstance(action, GoTo) and max(firing) >= action.level
        if action.is_final and not may_be_passed and number + 1 < len(trigger.do):
            cause = f'it never runs, as "{action.kind}" comes before it; move it up'
            yield (*path, "do", number + 1), cause
            return


def _why_useless(course: Course, action: AnyAction, firing: frozenset[int], of_course: bool) -> str:
    levels = course.levels
    match action:
        case Add(name="time_limit") if not any(levels[n - 1].time_limit for n in firing):
            return "there is no time limit to add to on the levels where it runs"
        case Add(name="deadline") if not any(each.deadline for each in levels[min(firing) - 1 :]):
            return "there is no deadline to add to, where it runs or later"
        case Add(name="lives") if isinstance(course.rules.lives, str):
            return "the lives are unlimited, so it changes nothing"
        case GoTo() if of_course and min(firing) >= action.level:
            return (
                f"it leads only forwards, but its trigger never fires before level {action.level}"
            )
        case Start() if is_empty_mask(action.gimmick):
            return EMPTY_MASK
        case Lose() | Finish() | CutOff():
            counters = [counter.name for counter in course.counters]
            causes = (unknown_name(name, counters) for name in placeholders_in(action.text))
            return next(filter(None, causes), "")
    return ""
