"""Edits to a course's text. Each leaves the author's comments, order and spelling alone."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final

from schemas.course import Course
from schemas.course_text import CourseText
from schemas.course_writing import file_value, key_order, level_section
from schemas.model import FieldSpec, Model, fields_of
from schemas.problems import KeyPath
from schemas.text import toml_editing
from schemas.text.toml_editing import KeyOrder, ListItem

# In place of a value: take the key out, so that its default applies.
UNSET: Final = None


def with_values(source: CourseText, values: Mapping[KeyPath, object]) -> CourseText:
    """Set each path to its value, as a model or a file would hold it, or to UNSET."""
    source = _with_own_gimmicks(source, values)
    texts = [part.text for part in source.parts]
    for path, value in values.items():
        index, inner = source.locate(path)
        if value is UNSET:
            texts[index] = toml_editing.remove_value(texts[index], inner)
            continue
        spec, order = _field_at(source, path)
        edited = toml_editing.set_value(texts[index], inner, file_value(spec, value), order)
        texts[index] = _spaced(edited, index, len(texts))
    return CourseText("".join(texts), source.file, source)


def with_lists(source: CourseText, lists: Mapping[KeyPath, Sequence[ListItem]]) -> CourseText:
    """Make each list of tables hold these items: old ones by index, new ones as data."""
    source = _with_own_gimmicks(source, [(*path, 0) for path in lists])
    texts = [part.text for part in source.parts]
    for path, items in lists.items():
        index, inner = source.locate(path)
        if source.sets(path):
            edited = toml_editing.arrange_list(texts[index], inner, items)
        else:
            edited = toml_editing.set_value(texts[index], inner, items, _field_at(source, path)[1])
        texts[index] = _spaced(edited, index, len(texts))
    return CourseText("".join(texts), source.file, source)


def with_levels(source: CourseText, items: Sequence[ListItem | str]) -> CourseText:
    """An item may also be a level's text, as cut from a course that `is_split` as this one is."""
    if not source.is_split:
        return with_lists(source, {("levels",): [i for i in items if not isinstance(i, str)]})
    head, *levels = [part.text for part in source.parts]

    def block(item: ListItem | str) -> str:
        if isinstance(item, str):
            return item
        return levels[item] if isinstance(item, int) else level_section(item)

    blocks = toml_editing.join_blocks([block(item) for item in items])
    return CourseText(head + blocks, source.file, source)


def _spaced(part: str, index: int, count: int) -> str:
    """A blank line keeps the first level's comment apart from a table that has grown above it."""
    return toml_editing.with_blank_line(part) if index == 0 and count > 1 else part


def value_at(course: Course | None, path: KeyPath) -> Any:
    value: Any = course
    for key in path:
        value = value[key] if isinstance(key, int) else getattr(value, key)
    return value


def _with_own_gimmicks(source: CourseText, paths: Iterable[KeyPath]) -> CourseText:
    """To edit inside a gimmick, the level needs it as a table of its own.

    It may so far be inherited from the defaults, or be written as just its kind.
    """
    needed = {}
    for path in paths:
        depth = path.index("gimmicks") + 1 if "gimmicks" in path[:-1] else 0
        if depth and not source.sets(path[:depth]):
            needed[path[:depth]] = value_at(source.course, path[:depth])
        elif depth and len(path) > depth + 1 and not source.sets((*path[: depth + 1], "kind")):
            needed[path[: depth + 1]] = value_at(source.course, path[: depth + 1])
    return with_values(source, needed) if needed else source


def _field_at(source: CourseText, path: KeyPath) -> tuple[FieldSpec, KeyOrder]:
    model: type[Model] = Course
    order = {}
    for depth, key in enumerate(path):
        if isinstance(key, int):
            model = type(value_at(source.course, path[: depth + 1]))
            continue
        spec = fields_of(model)[key]
        keys = key_order(model)
        order[depth] = keys[keys.index(key) + 1 :]
        model = spec.models[0] if spec.models else model
    return spec, order
