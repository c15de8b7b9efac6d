"""Edits to a course's text. Each leaves the author's comments, order and spelling alone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Final

from schemas.course import COURSE_FORMAT, Course
from schemas.fields.diagrams import Diagram
from schemas.fields.model import FieldSpec, Model, fields_of
from schemas.files.course_text import CourseText
from schemas.files.course_writing import file_value, key_order, level_section, own_values
from schemas.own_piece import Figure
from schemas.problems import KeyPath
from schemas.text import toml_editing
from schemas.text.toml_batches import Edit, apply_edits
from schemas.text.toml_editing import KeyOrder, ListItem, data_at
from schemas.text.toml_lines import with_blank_line
from schemas.text.toml_matching import match_items, same_data
from schemas.text.toml_sections import arrange_blocks
from schemas.text.toml_writing import Verbatim

# In place of a value: take the key out, so that its default applies.
UNSET: Final = None


def with_values(source: CourseText, values: Mapping[KeyPath, object]) -> CourseText:
    """Set each path to its value, as a model or a file would hold it, or to UNSET."""
    source = _with_tables(_with_own_lists(source, values), values)
    edits: list[Edit] = []
    for path, value in values.items():
        if value is UNSET:
            edits.append((path, toml_editing.remove_value))
            continue
        typed = data_at(source.data, path) if source.course else None
        old = None if typed is None else value_at(source.course, path)
        data = _as_typed(_field_at(source, path)[0], value, old, typed)
        edits.append(_setting(source, path, data))
    return _edited(source, edits)


def with_lists(source: CourseText, lists: Mapping[KeyPath, Sequence[ListItem]]) -> CourseText:
    """Make each list of tables hold these items: old ones by index, new ones as data."""
    kept = [(*path, i) for path, items in lists.items() for i in items if isinstance(i, int)]
    source = _with_tables(_with_own_lists(source, [*lists, *kept]), lists)
    edits: list[Edit] = []
    for path, items in lists.items():
        order = _field_at(source, path)[1]
        edits.append((path, partial(toml_editing.arrange_list, items=items, order=order)))
    return _edited(source, edits)


def with_keys_renamed(source: CourseText, keys: Mapping[KeyPath, str]) -> CourseText:
    """Give the key at each path a new name. Its value and its comments stay where they are."""
    source = _with_own_lists(source, keys)
    edits = [(path, partial(toml_editing.rename_key, name=name)) for path, name in keys.items()]
    return _edited(source, edits)


def with_levels(source: CourseText, items: Sequence[ListItem | str]) -> CourseText:
    """Return the text with these levels: old ones by index, new ones as data.

    An item may also be a level's text, as cut from a course that `is_split` as this one is.
    """
    if not source.is_split:
        return with_lists(source, {("levels",): [i for i in items if not isinstance(i, str)]})
    head, *levels = [part.text for part in source.parts]
    blocks = [item if isinstance(item, int | str) else level_section(item) for item in items]
    return CourseText(head + arrange_blocks(levels, blocks), source.file, source)


def in_needed_format(source: CourseText) -> CourseText:
    """Return the text with its `format` raised, if the course has come to need a later one."""
    course = source.course
    if course is None or course.format == COURSE_FORMAT or course.needed_format <= course.format:
        return source
    return with_values(source, {("format",): course.needed_format})


def value_at(course: Course | None, path: KeyPath) -> Any:
    """The value in effect at a path."""
    value: Any = course
    for key in path:
        value = value[key] if isinstance(key, int) else getattr(value, key)
    return value


def _setting(source: CourseText, path: KeyPath, data: object) -> Edit:
    return path, partial(toml_editing.set_value, value=data, order=_field_at(source, path)[1])


def _edited(source: CourseText, edits: Sequence[Edit]) -> CourseText:
    if not edits:
        return source
    by_part: dict[int, list[Edit]] = defaultdict(list)
    for path, change in edits:
        index, inner = source.locate(path)
        by_part[index].append((inner, change))
    texts = [part.text for part in source.parts]
    for index, part_edits in by_part.items():
        texts[index] = apply_edits(texts[index], part_edits)
    # A blank line keeps the first level's comment apart from a table that has grown above it.
    head = source.parts[0].text
    if source.is_split and (head.endswith("\n\n") or texts[0].startswith(head + "\n[")):
        texts[0] = with_blank_line(texts[0])
    return CourseText("".join(texts), source.file, source)


def _as_typed(spec: FieldSpec, value: Any, old: Any, typed: Any) -> Any:
    """A value's data, spelled as `typed` wherever it means the same as the `old` value."""
    data = file_value(spec, value)
    if typed is None:
        return data
    old_data = file_value(spec, old)
    if same_data(data, old_data):
        return typed
    if (
        isinstance(spec.kind, Diagram | Figure)
        and isinstance(typed, list)
        and isinstance(data, str)
    ):
        return data.split()
    if isinstance(value, tuple) and isinstance(typed, list):
        for at, index in match_items(old_data, data).items():
            data[at] = _as_typed(spec, value[at], old[index], typed[index])
    elif isinstance(value, Model) and type(value) is type(old) and isinstance(typed, dict):
        for key, field in fields_of(type(value)).items():
            new_item, old_item = getattr(value, key), getattr(old, key)
            if key in typed and new_item is not None and (key in data or new_item == old_item):
                data[key] = _as_typed(field, new_item, old_item, typed[key])
        return {key: data[key] for key in key_order(type(value)) if key in data}
    return data


def _with_own_lists(source: CourseText, paths: Iterable[KeyPath]) -> CourseText:
    """To edit inside a list that it inherits, a level gets a copy of the defaults' text for it."""
    lists = {
        path[:3]: None
        for path in paths
        if len(path) > 3 and path[0] == "levels" and isinstance(path[3], int)
    }
    inherited = [path for path in lists if not source.sets(path)]
    copies = {key: _copy_of(source, ("defaults", key)) for key in {path[2] for path in inherited}}
    return _edited(source, [_setting(source, path, copies[path[2]]) for path in inherited])


def _copy_of(source: CourseText, path: KeyPath) -> object:
    head = source.parts[0]
    if entry := head.outline.find(path):
        return Verbatim(head.text[entry.value_start : entry.end])
    return data_at(source.data, path) or []


def _with_tables(source: CourseText, paths: Iterable[KeyPath]) -> CourseText:
    """To edit inside a gimmick or an action that is written as just its kind, make it a table."""
    around = {path[:depth]: None for path in paths for depth in range(1, len(path))}
    words = [path for path in around if isinstance(data_at(source.data, path), str)]
    edits = [_setting(source, path, own_values(value_at(source.course, path))) for path in words]
    return _edited(source, edits)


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
        if len(spec.models) == 1:
            model = spec.models[0]
        elif spec.models and not spec.is_list:
            model = type(value_at(source.course, path[: depth + 1]))
    return spec, order
