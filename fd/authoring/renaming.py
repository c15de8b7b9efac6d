"""Renaming a counter, together with everything in the course that refers to it."""

from collections.abc import Iterator, Mapping

from schemas.actions import Add, CutOff, Finish, Lose, Say, Set
from schemas.checks.triggers import actions_of
from schemas.course import Course
from schemas.expressions.kinds import CounterName, expressions_of
from schemas.expressions.names import VALUES
from schemas.expressions.references import with_names_replaced, with_placeholders_replaced
from schemas.fields.model import Model
from schemas.files import course_edits
from schemas.files.course_text import CourseText
from schemas.problems import KeyPath


def with_counter_renamed(source: CourseText, index: int, name: str) -> CourseText:
    """Return the text with a new name for a counter, wherever the course uses the old one.

    Raises ValueError if the name is taken, or would change what an expression means.
    """
    course = source.course
    assert course is not None
    old, new = course.counters[index].name, CounterName().read(name)
    others = [counter.name for at, counter in enumerate(course.counters) if at != index]
    if new == old:
        return source
    if new in others:
        raise ValueError(f'another counter is called "{new}"')
    if new in VALUES and _mended_values(source, course, new, old):
        raise ValueError(f'the course uses the value "{new}", which the counter would hide')
    own_name: dict[KeyPath, str] = {("counters", index, "name"): new}
    if old in others:
        # Two counters had the name, and what refers to it stays with the other.
        return course_edits.with_values(source, own_name)
    goal_keys = {
        (*table, "goal", "counters", old): new
        for table in _level_tables(course)
        if source.sets((*table, "goal", "counters", old))
    }
    if any(source.sets((*path[:-1], new)) for path in goal_keys):
        raise ValueError(f'a goal asks for both "{old}" and "{new}"')
    values = own_name | _mended_values(source, course, old, new)
    return course_edits.with_values(course_edits.with_keys_renamed(source, goal_keys), values)


def renamed_texts(model: Model, path: KeyPath, names: Mapping[str, str]) -> dict[KeyPath, str]:
    """Return those of a model's own texts that change when counters get other names."""
    texts = {
        key: with_names_replaced(expression, names)
        for key, expression in expressions_of(model).items()
        if isinstance(expression, str)
    }
    if isinstance(model, Add | Set):
        texts["name"] = names.get(model.name, model.name)
    if isinstance(model, Say | Lose | Finish | CutOff):
        placeholders = {old: f"{{{new}}}" for old, new in names.items()}
        texts["text"] = with_placeholders_replaced(model.text, placeholders)
    return {(*path, key): text for key, text in texts.items() if text != getattr(model, key)}


def _level_tables(course: Course) -> list[KeyPath]:
    return [("defaults",), *(("levels", index) for index in range(len(course.levels)))]


def _mended_values(source: CourseText, course: Course, old: str, new: str) -> dict[KeyPath, str]:
    """Return the new text of each expression, action and message that has the old name."""
    values: dict[KeyPath, str] = {}
    for model, path in _users_of_names(source, course):
        values |= renamed_texts(model, path, {old: new})
    return values


def _users_of_names(source: CourseText, course: Course) -> Iterator[tuple[Model, KeyPath]]:
    """Yield the grades, triggers and actions that the file gives, and not inherited copies."""
    for index, grade in enumerate(course.grades):
        yield grade, ("grades", index)
    for owner in [(), *_level_tables(course)]:
        if source.sets((*owner, "triggers")):
            triggers = course_edits.value_at(course, (*owner, "triggers"))
            for index, trigger in enumerate(triggers):
                yield trigger, (*owner, "triggers", index)
            yield from actions_of(triggers, owner)
