"""The manual's reference pages. `python -m schemas.generate.reference` rewrites them."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from schemas.actions import ACTIONS
from schemas.course import Course
from schemas.expressions.names import COUNTS, FUNCTIONS, GAME_VALUES, TURN_VALUES
from schemas.fields.art import BACKGROUNDS, TUNES
from schemas.fields.model import Model, fields_of, tag_of
from schemas.files.course_writing import file_value, key_order
from schemas.gimmicks import GROUPS
from schemas.gimmicks.sight import PICTURES, Layer
from schemas.level import Delays, Goal, Level
from schemas.own_piece import OwnPiece
from schemas.rules import Cascade, Rules, Score
from schemas.text.toml_writing import format_value
from schemas.triggers import Counter, Grade, Trigger

_NOTE = "<!-- Made from the models by `python -m schemas.generate.reference`. -->"
_KEYS_PURPOSE = """\
Look up any key of a course file here: its default, the values that it allows, and what it does.
[Course files](course-files.md) explains how the tables fit together."""
_GIMMICKS_PURPOSE = """\
A gimmick is a twist on the rules of one level, such as rising rows or an invisible stack. This
page lists them all, each with its keys."""
_TRIGGERS_PURPOSE = """\
Look up here what a trigger can do, and the names that an expression can use.
[Missions](missions.md) explains when triggers run, and gives the rules to the frame."""
_MISSION_TABLES: dict[str, type[Model]] = {
    "triggers": Trigger,
    "counters": Counter,
    "grades": Grade,
}
_VALUE_TABLES: dict[str, Mapping[Any, str]] = {
    "Of the level. They are 0 as each try begins.": COUNTS,
    "Of the game, as it stands.": GAME_VALUES,
    "Of the turn that has just ended. As a level begins they are 0, -1 or no letter.": TURN_VALUES,
}
_TABLES: dict[str, type[Model]] = {
    "The top of the file": Course,
    "`[rules]`": Rules,
    "`cascade`": Cascade,
    "`score`": Score,
    "`[[pieces]]`": OwnPiece,
    "`[[levels]]`; `[defaults]` but for `name`, `solution`, `target_rating`, `pinned`": Level,
    "`goal`": Goal,
    "`delays`": Delays,
}


def _key_table(model: type[Model]) -> Iterator[str]:
    specs = [fields_of(model)[name] for name in key_order(model) if name != "kind"]
    if specs:
        yield from ("", "| Key | Default | Allowed | Meaning |", "|---|---|---|---|")
    for spec in specs:
        value = file_value(spec, spec.default)
        default = "" if value in (None, {}) else f"`{format_value(value, inline=True)}`"
        container = "a list" if spec.is_list else "a table"
        allowed = spec.kind.allowed if spec.kind else container
        cells = (
            f"`{spec.name}`",
            "required" if spec.required else default,
            allowed,
            spec.description,
        )
        yield "| " + " | ".join(cells).replace('"*"', "`*`") + " |"


def course_reference() -> str:
    """Return the page of course keys, as Markdown."""
    lines = ["# Course keys", "", _KEYS_PURPOSE, "", _NOTE]
    for heading, model in _TABLES.items():
        lines += ["", f"## {heading}", *_key_table(model)]
    for heading, names in {"backgrounds": BACKGROUNDS, "music": TUNES}.items():
        lines += ["", f"## Built-in {heading}", *_meaning_table(names.items())]
    return "\n".join(lines) + "\n"


def gimmick_reference() -> str:
    """Return the page of gimmicks, as Markdown."""
    example = '`gimmicks = [{ kind = "rise", every_pieces = 6 }, "no-hold"]`'
    lines = ["# Gimmicks", "", _GIMMICKS_PURPOSE, "", _NOTE]
    lines += ["", f"A level lists its gimmicks by kind: {example}."]
    for group, models in GROUPS.items():
        lines += ["", f"## {group}"]
        for model in models:
            lines += ["", f"### {model.title}: `{tag_of(model)}`", "", str(model.__doc__)]
            lines += _key_table(model)
            if model is Layer:
                lines += ["", *(f"- `{name}`: {text}" for name, text in PICTURES.items())]
    return "\n".join(lines) + "\n"


def trigger_reference() -> str:
    """Return the page of triggers, actions, values and functions, as Markdown."""
    lines = ["# Trigger keys", "", _TRIGGERS_PURPOSE, "", _NOTE]
    for heading, model in _MISSION_TABLES.items():
        lines += ["", f"## `[[{heading}]]`", "", str(model.__doc__), *_key_table(model)]
    lines += ["", "## Actions"]
    for kind, action in ACTIONS.items():
        lines += ["", f"### {action.title}: `{kind}`", "", str(action.__doc__), *_key_table(action)]
    lines += ["", "## Values"]
    for heading, values in _VALUE_TABLES.items():
        lines += ["", heading, *_meaning_table(values.items())]
    lines += ["", "## Functions", *_meaning_table(FUNCTIONS.values())]
    return "\n".join(lines) + "\n"


def _meaning_table(entries: Iterable[tuple[str, str]]) -> list[str]:
    rows = [f"| `{name}` | {meaning} |" for name, meaning in entries]
    return ["", "| Name | Meaning |", "|---|---|", *rows]


PAGES = {
    "course-keys.md": course_reference,
    "gimmicks.md": gimmick_reference,
    "trigger-keys.md": trigger_reference,
}

if __name__ == "__main__":
    for name, page in PAGES.items():
        Path("docs", name).write_text(page(), encoding="utf-8", newline="\n")
