"""What the headings of a table of levels mean."""

import re
from dataclasses import dataclass

from fd.authoring.columns import ALL_COLUMNS, COLUMNS, GRAVITY_COLUMN, Column
from fd.authoring.units import is_gravity_rate
from fd.formatting.goal_words import OTHER_WORDS
from schemas.fields.spelling import either, nearest, plain, shown
from schemas.fields.values import Flag

_LEVEL_WORDS = ("level", "levels", "lv", "lvl", "stage", "levelno", "levelnumber", "level#")
_COUNTER_WORDS = ("#", "no", "nr", "number")
_COMMUNITY_WORDS: dict[tuple[str, ...], tuple[str, ...]] = {
    ("name",): ("level name", "title"),
    ("gravity",): ("speed", "fall speed", "drop speed", "G", "internal gravity"),
    ("delays", "entry"): ("ARE", "entry delay", "spawn delay", "appearance delay", "ARE delay"),
    ("delays", "line_entry"): ("line ARE", "L.ARE", "line clear ARE", "line entry delay"),
    ("delays", "line_clear"): ("line clear delay", "clear delay", "line delay", "LCD"),
    ("delays", "lock"): ("lock delay", "lock time"),
    ("delays", "das"): ("DAS delay", "delayed auto shift", "auto shift"),
    ("delays", "arr"): ("auto repeat rate", "auto repeat"),
    ("gimmicks",): ("gimmick",),
    ("piece_limit",): ("max pieces",),
    ("triggers",): ("trigger",),
    **{("goal", count): words for count, words in OTHER_WORDS.items() if count != "lines"},
}
_BRACKETED = re.compile(r"([^(\[]*)[(\[](.*)")
_UNIT_START = re.compile(r"(in )?(1/|[0-9]+ths|(ms|s|f|g)\b|sec|milli|min|frame|row|cell|line)")
_LONGEST_HEADING = 100


@dataclass(frozen=True)
class Heading:
    """A header's cell. With no column, it stands over the levels' numbers."""

    column: Column | None
    unit: str = ""
    # "#" may only count the rows, where "Level" surely means the level.
    is_counter: bool = False


def _key(name: str) -> str:
    return re.sub(r"[\s_.:*\-]", "", name.lower())


def _names(column: Column) -> list[str]:
    table, label = column.path[0], column.spec.label
    names = [".".join(column.path), *_COMMUNITY_WORDS.get(column.path, ())]
    if len(column.path) > 1:
        names += [f"{table} {label}", f"{label} {table}"]
        names.append(f"{ALL_COLUMNS[column.path[:1]].title} {label}")
    # Alone, "Size" would say too little, and "dig" is what a goal's cell holds.
    is_amount = table == "goal" and not isinstance(column.spec.kind, Flag)
    if len(column.path) == 1 or column in COLUMNS or is_amount:
        names += [column.spec.name, label, column.title]
    return names


# A level's own keys come last, so that they win over any other use of their names.
_BY_NAME = {
    name: column
    for column in sorted(ALL_COLUMNS.values(), key=lambda column: -len(column.path))
    for name in _names(column)
}
_BY_KEY = {_key(name): column for name, column in _BY_NAME.items()}


def read_heading(cell: str) -> Heading | None:
    """Return what a header's cell names; None if that is not known.

    Its unit may still be unknown.
    """
    if len(cell) > _LONGEST_HEADING:
        return None
    # The figures in square brackets are a wiki's footnotes.
    text = re.sub(r"\[[0-9]\]", "", " ".join(plain(cell).lower().split())).strip(' "\ufeff:*')
    if heading := _named(text, ""):
        return heading
    if is_gravity_rate(text):
        return Heading(GRAVITY_COLUMN, text)
    if bracketed := _BRACKETED.fullmatch(text):
        heading = read_heading(bracketed[1])
        notes = [note.strip() for note in re.split(r"[()\[\]]", bracketed[2]) if note.strip()]
        if heading is None:
            return None
        # As in "Entry delay (ARE)".
        units = [note for note in notes if heading != _named(note, "") or note in ("g", "lines")]
        return Heading(heading.column, " ".join([heading.unit, *units]).strip(), heading.is_counter)
    for gap in reversed(list(re.finditer(r"[ ,_/]+", text))):
        unit = text[gap.end() :].replace("_", " ")
        heading = _named(text[: gap.start()], unit)
        if heading and heading.column and _UNIT_START.match(unit):
            return heading
    return None


def _named(name: str, unit: str) -> Heading | None:
    key = _key(name)
    if key in _LEVEL_WORDS or key in _COUNTER_WORDS:
        return Heading(None, unit, key in _COUNTER_WORDS)
    return Heading(_BY_KEY[key], unit) if key in _BY_KEY else None


def is_remarks(cell: str) -> bool:
    """Whether a heading stands over the author's own notes."""
    return _key(plain(cell)).removesuffix("s") in ("note", "remark", "comment", "memo")


def unknown_heading(cell: str) -> str:
    """The message for a heading that is not known."""
    by_lower_case = {name.lower(): name for name in _BY_NAME}
    if guess := nearest(plain(cell).lower().partition("(")[0].strip(), by_lower_case):
        advice = f'did you mean "{by_lower_case[guess]}"?'
    else:
        names = [c.spec.label for c in ALL_COLUMNS.values() if len(c.path) == 1 or c in COLUMNS]
        advice = f"remove it, or use {either(['Level', *names])}"
    return f"there is no column {shown(cell)}; {advice}"
