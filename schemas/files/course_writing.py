"""A course as new TOML text that sets only what differs from the defaults."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from schemas.course import MERGED_KEY_BY_KEY, Course
from schemas.fields.diagrams import Diagram
from schemas.fields.model import FieldSpec, Model, fields_of
from schemas.fields.values import Gravity
from schemas.level import Defaults
from schemas.own_piece import Figure
from schemas.text.toml_sections import join_blocks
from schemas.text.toml_writing import format_pairs


def format_course(course: Course) -> str:
    """Return a course as TOML text."""
    keys = ("format", "title", "author", "description", "id", "version")
    head = {name: getattr(course, name) for name in keys}
    head["format"] = max(course.format, course.needed_format)
    blocks = [format_pairs({key: value for key, value in head.items() if value or key == "title"})]
    if rules := own_values(course.rules):
        blocks.append("[rules]\n" + format_pairs(rules))
    for name in ("pieces", "counters", "triggers", "grades"):
        for item in getattr(course, name):
            blocks.append(f"[[{name}]]\n" + format_pairs(own_values(item)))
    if defaults := own_values(course.defaults, Defaults(cascade=course.rules.cascade)):
        blocks.append("[defaults]\n" + format_pairs(defaults))
    blocks += [level_section(own_values(level, course.defaults)) for level in course.levels]
    return join_blocks(blocks)


def level_section(data: Mapping[str, Any]) -> str:
    """Return a `[[levels]]` section that holds this data."""
    return "[[levels]]\n" + format_pairs(data)


def key_order(model: type[Model]) -> list[str]:
    """Return a model's keys in the order in which they are written: `kind` and `name` first."""
    first = [key for key in fields_of(model) if key in ("kind", "name")]
    return first + [key for key in fields_of(model) if key not in first]


def own_values(model: Model, inherited: Model | None = None) -> dict[str, Any]:
    """The data that a file needs for this model, given what it would inherit."""
    data = {}
    for name in key_order(type(model)):
        spec = fields_of(type(model))[name]
        value = getattr(model, name)
        fallback = getattr(inherited, name, spec.default)
        if value is None or (value == fallback and name != "kind"):
            continue
        merges = name in MERGED_KEY_BY_KEY
        data[name] = own_values(value, fallback) if merges else file_value(spec, value)
    return data


def file_value(spec: FieldSpec, value: Any) -> Any:
    """A field's value as an author would type it."""
    if isinstance(value, Model):
        return own_values(value)
    if isinstance(value, tuple):
        return [file_value(spec, item) for item in value]
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Fraction):
        if value == Gravity.MOST:
            return "20G"
        return value.numerator if value.denominator == 1 else str(value)
    if isinstance(spec.kind, Diagram | Figure) and value:
        # The line end puts the closing quotes on a line of their own.
        return value.rstrip("\n") + "\n"
    return value
