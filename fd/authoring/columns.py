"""A level as a row of text cells, and typed cells back into values."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fd.formatting.notation import goal_text, gravity_text
from schemas import limits
from schemas.fields.diagrams import Diagram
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

_GOAL_WORDS = {
    "lines": ("line", "row"),
    "pieces": ("piece",),
    "score": ("point", "score", "pt"),
    "cascades": ("cascade",),
    "time": ("", "m", "f", "sec", "second", "min", "minute", "frame", "time"),
}
_GIMMICK = re.compile(r"\s*([^(),;\n]*[^(),;\s])[ \t]*(?:\(([^()]*)\))?[ \t\r]*(?:[,;\n]|$)")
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
        if kind is None or (self.spec.is_list and text.lstrip().startswith("[")):
            return self._read_toml(text.strip())
        if self.spec.is_list:
            items = [_read_value(kind, item) for item in re.split("[,;]", text)]
            return self._checked([kind.write(item) for item in items])
        return _read_value(kind, text)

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


def _read_value(kind: ValueKind, text: str) -> Any:
    """Read a value, also in the spellings that only a cell needs: hours, and a one-line diagram."""
    text = text.strip()
    clock = re.fullmatch(r"([0-9]{1,2}):([0-5][0-9])(:[0-9.,]+)", plain(text))
    if isinstance(kind, Frames) and clock:
        text = f"{60 * int(clock[1]) + int(clock[2])}{clock[3]}"
    elif isinstance(kind, Diagram):
        rows = re.sub("[/|]", "\n", text)
        is_spaced = all(len(word) == limits.COLUMNS for word in rows.split())
        text = "\n".join(rows.split()) if is_spaced else rows
    return kind.read(text)


def read_goal(text: str) -> Goal:
    """Reads what `goal_text` writes, "score = 900", a bare number of lines, and any time."""
    typed = plain(text).lower().strip("{ }")
    if flag := re.fullmatch(r"(dig|endless)( ?= ?true)?", typed):
        return Goal.model_validate({flag[1]: True})
    kind = None
    if keyed := re.fullmatch(r'([a-z]+) ?[=: ] ?"?([0-9][^"]*)"?', typed):
        amount, kind = keyed[2], _goal_kind(keyed[1])
        if kind == "time" and keyed[1] != "time":
            amount += keyed[1]
    elif found := re.fullmatch(r"([0-9][0-9 ,.:]{0,99}?) ?([a-z]*)", typed):
        kind = _goal_kind(found[2]) if found[2] or ":" in typed else "lines"
        amount = typed.removesuffix("time") if kind == "time" else found[1]
    if kind is None:
        raise ValueError(f'{shown(text)} is not a goal; use one like "10 lines", "1:30" or "dig"')
    return Goal.model_validate({kind: ALL_COLUMNS["goal", kind].read(amount)})


def _goal_kind(word: str) -> str | None:
    singular = word.removesuffix("s")
    return next((kind for kind, words in _GOAL_WORDS.items() if singular in words), None)


def gimmicks_text(gimmicks: tuple[AnyGimmick, ...]) -> str:
    """Return gimmicks on one line, as in: rise(every_pieces = 6), no-hold"""
    values = [own_values(gimmick) for gimmick in gimmicks]
    calls = [(data.pop("kind"), format_value(data, inline=True)[2:-2]) for data in values]
    return ", ".join(f"{kind}({keys})" if keys else kind for kind, keys in calls)


def read_gimmicks(text: str) -> tuple[AnyGimmick, ...]:
    """Reads what `gimmicks_text` writes, and the names that the level table shows."""
    text, tables, at = plain(text), [], 0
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
