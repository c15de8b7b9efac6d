"""New actions, with first values that suit the course."""

from collections.abc import Mapping, Sequence

from schemas.actions import Start
from schemas.checks.triggers import actions_of
from schemas.course import Course
from schemas.expressions.kinds import CounterName
from schemas.files import course_edits
from schemas.files.course_text import CourseText
from schemas.level import Defaults
from schemas.problems import KeyPath
from schemas.text.toml_editing import ListItem

_FIRST_COUNTER = "count"
_FIRST_VALUES: dict[str, dict[str, object]] = {
    "erase": {"rows": 1},
    "pile": {"pattern": "XXXX..XXXX"},
    "put": {"x": 0, "y": 0},
    "deal": {"pieces": "I"},
    "scenery": {"background": "embers", "music": "boss"},
    "say": {"text": "Keep going!"},
}


def with_action(
    source: CourseText, lists: Sequence[KeyPath], kind: str, keys: Mapping[str, object]
) -> CourseText:
    """Return the text with a new action last in each of some `do` lists.

    It has these `keys`, and what else it must have. A `set` in a course with no counter adds one.
    """
    course = source.course
    assert course is not None
    action = {"kind": kind, **_first_values(course, lists[-1], kind), **keys}
    edits: dict[KeyPath, list[ListItem]] = {
        path: [*range(len(course_edits.value_at(course, path))), action] for path in lists
    }
    if kind == "set" and not course.counters:
        edits[("counters",)] = [{"name": _FIRST_COUNTER}]
    return course_edits.with_lists(source, edits)


def with_counter_for(source: CourseText, actions: Sequence[KeyPath], name: str) -> CourseText:
    """Return the text with some `add` or `set` actions changing a counter, added if it is new.

    Raises ValueError if no counter can have that name.
    """
    assert source.course is not None
    name, counters = CounterName().read(name), source.course.counters
    source = course_edits.with_values(source, {(*path, "name"): name for path in actions})
    if any(counter.name == name for counter in counters):
        return source
    items: list[ListItem] = [*range(len(counters)), {"name": name}]
    return course_edits.with_lists(source, {("counters",): items})


def _first_values(course: Course, path: KeyPath, kind: str) -> dict[str, object]:
    counter = course.counters[-1].name if course.counters else None
    of_level = path[0] == "levels"
    level: Defaults = course.levels[int(path[1])] if of_level else course.defaults
    match kind:
        case "add":
            return {"name": counter or "score", "value": 1 if counter else 100}
        case "set":
            return {"name": counter or _FIRST_COUNTER, "value": 0}
        case "stop":
            actions = [action for action, _ in actions_of((*course.triggers, *level.triggers), ())]
            started = [action.gimmick for action in actions if isinstance(action, Start)]
            return {"gimmick": next((each.kind for each in (*started, *level.gimmicks)), "rise")}
        case "go-to":
            return {"level": max(2, len(course.levels))}
    return _FIRST_VALUES.get(kind, {})
