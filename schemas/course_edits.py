"""Edits to a course's text. Each leaves the author's comments, order and spelling alone."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from schemas.course import Course
from schemas.course_text import CourseText
from schemas.course_writing import file_value, key_order, level_section
from schemas.model import FieldSpec, Model, fields_of, tag_of
from schemas.problems import KeyPath
from schemas.spelling import as_choice
from schemas.text import toml_editing
from schemas.text.toml_editing import ListItem

# In place of a value: take the key out, so that its default applies.
UNSET: Final = None


def with_values(source: CourseText, values: Mapping[KeyPath, object]) -> CourseText:
    """Set each path to its value, as a model or a file would hold it, or to UNSET."""
    texts = [part.text for part in source.parts]
    for path, value in values.items():
        index, inner = source.locate(path)
        if value is UNSET:
            texts[index] = toml_editing.remove_value(texts[index], inner)
            continue
        spec, later_keys = _field_at(source, path)
        edited = toml_editing.set_value(texts[index], inner, file_value(spec, value), later_keys)
        is_last = index == len(texts) - 1
        texts[index] = edited if is_last or index else toml_editing.with_blank_line(edited)
    return CourseText("".join(texts), source.file, source)


def with_lists(source: CourseText, lists: Mapping[KeyPath, Sequence[ListItem]]) -> CourseText:
    """Make each list of tables hold these items: old ones by index, new ones as data."""
    texts = [part.text for part in source.parts]
    for path, items in lists.items():
        index, inner = source.locate(path)
        texts[index] = toml_editing.arrange_list(texts[index], inner, items)
    return CourseText("".join(texts), source.file, source)


def with_levels(source: CourseText, items: Sequence[ListItem]) -> CourseText:
    if not source.is_split:
        return with_lists(source, {("levels",): items})
    head, *levels = [part.text for part in source.parts]
    blocks = [levels[item] if isinstance(item, int) else level_section(item) for item in items]
    return CourseText(head + toml_editing.join_blocks(blocks), source.file, source)


def _field_at(source: CourseText, path: KeyPath) -> tuple[FieldSpec, list[str]]:
    """The field at a path, and the keys that are written after the first one that is new."""
    model: type[Model] = Course
    data: Any = source.data
    later_keys: list[str] | None = None
    for depth, key in enumerate(path):
        if isinstance(key, str):
            spec = fields_of(model)[key]
            if later_keys is None and not source.sets(path[: depth + 1]):
                order = key_order(model)
                later_keys = order[order.index(key) + 1 :]
        data = data[key] if isinstance(key, int) else (data or {}).get(key)
        if len(spec.models) == 1:
            model = spec.models[0]
        elif spec.models and isinstance(key, int):
            kind = as_choice(data if isinstance(data, str) else data["kind"])
            model = next(model for model in spec.models if tag_of(model) == kind)
    return spec, later_keys or []
