"""A level as a row of text cells, and typed cells back into values."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fd.notation import goal_text, gravity_text
from schemas.course_writing import own_values
from schemas.gimmicks import AnyGimmick
from schemas.level import Delays, Goal, Level
from schemas.model import FieldSpec, fields_of
from schemas.spelling import plain, shown
from schemas.text.toml_source import TomlSource
from schemas.text.toml_writing import format_string, format_value
from schemas.text.validation import validate

_GOAL_WORDS = {"line": "lines", "piece": "pieces", "point": "score", "cascade": "cascades"}
_GIMMICK = re.compile(r"\s*([^(),;]*[^(),;\s])\s*(?:\(([^()]*)\))?\s*(?:[,;]|$)")


@dataclass(frozen=True, eq=False)
class Column:
    # Within a level.
    path: tuple[str, ...]
    spec: FieldSpec
    write: Callable[[Any], str] = str
    reader: Callable[[str], Any] | None = None
    # For a spreadsheet, which would take "1/60" for a date and "1:30" for an hour and a half.
    export: Callable[[Any], str] | None = None
    heading: str = ""

    @property
    def title(self) -> str:
        return self.heading or self.spec.label

    def value(self, level: Level) -> Any:
        value: Any = level
        for key in self.path:
            value = getattr(value, key)
        return value

    def text(self, level: Level) -> str:
        return self.write(self.value(level))

    def exported(self, level: Level) -> str:
        return (self.export or self.write)(self.value(level))

    def read(self, text: str) -> Any:
        """None for an empty cell, which means the default. Raises ValueError."""
        if not text.strip():
            return None
        if self.reader is not None:
            return self.reader(text)
        assert self.spec.kind is not None
        return self.spec.kind.read(text.strip())


def read_goal(text: str) -> Goal:
    """Reads what `goal_text` writes, a bare number of lines, and any spelling of a time."""
    typed = plain(text).lower()
    if typed in ("dig", "endless"):
        return Goal.model_validate({typed: True})
    found = re.fullmatch(r"([0-9][0-9 ,.:]*?) ?([a-z]*)", typed[:100])
    word = found[2].removesuffix("s") if found else ""
    if not found or word not in (*_GOAL_WORDS, "", "m", "sec", "second", "min", "minute", "frame"):
        raise ValueError(f'{shown(text)} is not a goal; use one like "10 lines", "1:30" or "dig"')
    kind = _GOAL_WORDS.get(word, "time") if found[2] else "time" if ":" in typed else "lines"
    reader = fields_of(Goal)[kind].kind
    assert reader is not None
    return Goal.model_validate({kind: reader.read(typed if kind == "time" else found[1])})


def gimmicks_text(gimmicks: tuple[AnyGimmick, ...]) -> str:
    """As in: rise(every_pieces = 6), no-hold"""
    values = [own_values(gimmick) for gimmick in gimmicks]
    calls = [(data.pop("kind"), format_value(data, inline=True)[2:-2]) for data in values]
    return ", ".join(f"{kind}({keys})" if keys else kind for kind, keys in calls)


def read_gimmicks(text: str) -> tuple[AnyGimmick, ...]:
    text, tables, at = plain(text), [], 0
    while at < len(text) and text.lower() != "none":
        if not (found := _GIMMICK.match(text, at)):
            raise ValueError(f"{shown(text)} is not a list like: rise(every_pieces = 6), no-hold")
        tables.append(f"{{ kind = {format_string(found[1])}, {found[2] or ''} }}")
        at = found.end()
    source = TomlSource(f"gimmicks = [{', '.join(tables)}]")
    # A cell is not a TOML file, so words without quotes are fine here.
    level, problems = validate(Level, source.data) if source.data else (None, source.problems)
    if level is None:
        raise ValueError(problems[0].message)
    return level.gimmicks


_LEVEL = fields_of(Level)
_HEADINGS = {"line_entry": "L.entry", "line_clear": "Clear"}
GRAVITY_COLUMN = Column(("gravity",), _LEVEL["gravity"], gravity_text, export="{}G".format)
COLUMNS = (
    Column(("name",), _LEVEL["name"]),
    Column(
        ("goal",),
        _LEVEL["goal"],
        goal_text,
        read_goal,
        lambda goal: f"{round(goal.time / 60, 3):.10g}s" if goal.time else goal_text(goal),
    ),
    GRAVITY_COLUMN,
    *(
        Column(("delays", name), spec, heading=_HEADINGS.get(name, ""))
        for name, spec in fields_of(Delays).items()
    ),
    Column(
        ("gimmicks",),
        _LEVEL["gimmicks"],
        lambda gimmicks: ", ".join(gimmick.name for gimmick in gimmicks),
        read_gimmicks,
        gimmicks_text,
    ),
)
