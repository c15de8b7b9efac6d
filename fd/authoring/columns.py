"""A level as a row of text cells, and typed cells back into values."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fd.authoring.goals import read_goal
from fd.formatting.notation import frames_in_full, goal_text, gravity_text
from schemas import limits
from schemas.expressions.kinds import CounterAmounts
from schemas.fields.diagrams import Diagram
from schemas.fields.mission_values import RowNumbers
from schemas.fields.model import FieldSpec, fields_of
from schemas.fields.spelling import as_choice, plain, shown
from schemas.fields.values import Frames, ValueKind
from schemas.files.course_writing import own_values
from schemas.gimmicks import GIMMICKS, AnyGimmick
from schemas.gimmicks.sight import PICTURES
from schemas.level import Delays, Goal, Level
from schemas.text.toml_source import TomlSource
from schemas.text.toml_writing import format_value
from schemas.text.validation import validate

_KEYS = r'(?:\(((?:"[^"]*"|[^()"])*)\))?'
_GIMMICK = re.compile(r"\s*([^(),;\n]*[^(),;\s])[ \t]*" + _KEYS + r"[ \t\r]*(?:[,;\n]|$)")
# A file's name must not be made plain.
_FILE_NAME = re.compile(r'(\bfile\s*=\s*"[^"]*")')
# The names that the level table and the palette show, and the keys that each implies.
_SHOWN_GIMMICKS: dict[str, dict[str, Any]] = {
    **{as_choice(model.title): {"kind": kind} for kind, model in GIMMICKS.items()},
    **{picture: {"kind": "layer", "picture": picture} for picture in PICTURES},
    "odd-shapes": {"kind": "shapes"},
    "no-previews": {"kind": "previews", "count": 0},
    "slow-gauge": {"kind": "gauge", "speed": 50},
    "fast-gauge": {"kind": "gauge"},
    **{kind: {"kind": kind} for kind in GIMMICKS},
}


@dataclass(frozen=True, eq=False)
class Column:
    """One value of a level as a table's column: where it is, and how it is written and read."""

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
        """Return a level's value in this column; None if it has none."""
        value: Any = level
        for key in self.path:
            value = None if value is None else getattr(value, key)
        return value

    def text(self, level: Level) -> str:
        """Return a level's cell as the level table shows it."""
        return self.write(self.value(level))

    def exported(self, level: Level) -> str:
        """Return a level's cell as it is copied to a spreadsheet."""
        return (self.export or self.write)(self.value(level))

    def read(self, text: str) -> Any:
        """Return a cell's value; None, meaning the default, if it is empty. Raises ValueError."""
        if not text.strip():
            return None
        if self.reader is not None:
            return self.reader(text)
        kind = self.spec.kind
        is_table = isinstance(kind, CounterAmounts)
        if kind is None or is_table or (self.spec.is_list and text.lstrip().startswith("[")):
            return self._read_toml(text.strip())
        if self.spec.is_list:
            items = [read_typed(kind, item) for item in re.split("[,;]", text)]
            return self._checked([kind.write(item) for item in items])
        return read_typed(kind, text)

    def comes_to(self, text: str) -> str:
        """Return what a valid cell means where its text may mislead, as a time with no unit can."""
        value = self.read(text)
        if isinstance(value, Goal):
            notes = [goal_text(value)] if goal_text(value) != text.strip() else []
            if value.time and not re.search(r"[0-9]:[0-9]", text):
                notes = [*(notes if value.kinds[1:] else []), frames_in_full(value.time)]
            return "; ".join(notes)
        is_time = value is not None and isinstance(self.spec.kind, Frames)
        return frames_in_full(value) if is_time else ""

    def _read_toml(self, text: str) -> Any:
        """A table or a list as a course file has it. The outer brackets may be left out."""
        opening, closing = "[]" if self.spec.is_list else "{}"
        source = TomlSource("cell = " + (text if text[0] == opening else opening + text + closing))
        if source.data is None:
            raise ValueError(source.problems[0].message)
        return self._checked(source.data["cell"])

    def _checked(self, data: object) -> Any:
        for key in reversed(self.path):
            data = {key: data}
        level, problems = validate(Level, data)
        if level is None:
            raise ValueError(problems[0].cause)
        return self.value(level)


def read_typed(kind: ValueKind, text: str) -> Any:
    """Read a value, also as only a line of text needs it: hours, a one-line diagram, "none"."""
    text = text.strip()
    clock = re.fullmatch(r"([0-9]{1,2}):([0-5][0-9])(:[0-9.,]+)", plain(text))
    if isinstance(kind, Frames) and clock:
        text = f"{60 * int(clock[1]) + int(clock[2])}{clock[3]}"
    elif isinstance(kind, RowNumbers) and text.lower() == "none":
        text = ""
    elif isinstance(kind, Diagram):
        rows = re.sub("[/|]", "\n", text)
        is_spaced = all(len(word) == limits.COLUMNS for word in rows.split())
        text = "\n".join(rows.split()) if is_spaced else rows
    return kind.read(text)


def _exported_goal(goal: Goal) -> str:
    if goal.time and len(goal.kinds) == 1:
        return f"{round(goal.time / limits.FRAMES_A_SECOND, 3):.10g}s"
    return goal_text(goal)


def gimmicks_text(gimmicks: tuple[AnyGimmick, ...]) -> str:
    """Return gimmicks on one line, as in: rise(every_pieces = 6), no-hold"""
    values = [own_values(gimmick) for gimmick in gimmicks]
    calls = [(data.pop("kind"), format_value(data, inline=True)[2:-2]) for data in values]
    return ", ".join(f"{kind}({keys})" if keys else kind for kind, keys in calls)


def read_gimmicks(text: str) -> tuple[AnyGimmick, ...]:
    """Reads what `gimmicks_text` writes, and the names that the level table shows."""
    parts = _FILE_NAME.split(text)
    text = "".join(part if index % 2 else plain(part) for index, part in enumerate(parts))
    tables, at = [], 0
    while at < len(text) and text.lower() != "none":
        if not (found := _GIMMICK.match(text, at)):
            raise ValueError(f"{shown(text)} is not a list like: rise(every_pieces = 6), no-hold")
        # A cell is not a TOML file, so words without quotes are fine here.
        keys = TomlSource(f"gimmicks = [{{ {found[2] or ''} }}]")
        if keys.data is None:
            raise ValueError(keys.problems[0].message)
        implied = _SHOWN_GIMMICKS.get(as_choice(found[1]), {"kind": found[1]})
        tables.append(implied | keys.data["gimmicks"][0])
        at = found.end()
    level, problems = validate(Level, {"gimmicks": tables})
    if level is None:
        raise ValueError(problems[0].message)
    return level.gimmicks


_LEVEL = fields_of(Level)
_HEADINGS = {"line_entry": "L.entry", "line_clear": "Clear"}
GRAVITY_COLUMN = Column(("gravity",), _LEVEL["gravity"], gravity_text, export="{}G".format)
COLUMNS = (
    Column(("name",), _LEVEL["name"]),
    Column(("goal",), _LEVEL["goal"], goal_text, read_goal, _exported_goal),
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


def _all_columns() -> dict[tuple[str, ...], Column]:
    columns: dict[tuple[str, ...], Column] = {}
    for name, spec in _LEVEL.items():
        columns[name,] = Column((name,), spec)
        if len(spec.models) == 1 and not spec.is_list:
            for key, inner in fields_of(spec.models[0]).items():
                columns[name, key] = Column((name, key), inner)
    return columns | {column.path: column for column in COLUMNS}


# What an imported table can have, by path: every key of a level, and of each table in it.
ALL_COLUMNS = _all_columns()
