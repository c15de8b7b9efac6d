"""A level as a row of text cells, and typed cells back into values."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fd.notation import goal_text, gravity_text
from schemas.level import Delays, Goal, Level
from schemas.model import FieldSpec, fields_of
from schemas.spelling import plain, shown

_GOAL_WORDS = {"line": "lines", "piece": "pieces", "point": "score", "cascade": "cascades"}


@dataclass(frozen=True)
class Column:
    # Within a level.
    path: tuple[str, ...]
    spec: FieldSpec
    write: Callable[[Any], str] = str
    reader: Callable[[str], Any] | None = None

    def value(self, level: Level) -> Any:
        value: Any = level
        for key in self.path:
            value = getattr(value, key)
        return value

    def text(self, level: Level) -> str:
        return self.write(self.value(level))

    def read(self, text: str) -> Any:
        """None for an empty cell, which means the default. Raises ValueError."""
        if not text.strip():
            return None
        if self.reader is not None:
            return self.reader(text)
        assert self.spec.kind is not None
        return self.spec.kind.read(text)


def read_goal(text: str) -> Goal:
    """Reads what `goal_text` writes, a bare number of lines, and any spelling of a time."""
    typed = plain(text).lower()
    if typed in ("dig", "endless"):
        return Goal.model_validate({typed: True})
    found = re.fullmatch(r"([0-9][0-9 ,.:]*?) ?([a-z]*)", typed)
    if not found:
        raise ValueError(f'{shown(text)} is not a goal; use one like "10 lines", "1:30" or "dig"')
    word = found[2].removesuffix("s")
    kind = _GOAL_WORDS.get(word, "time") if found[2] else "time" if ":" in typed else "lines"
    reader = fields_of(Goal)[kind].kind
    assert reader is not None
    return Goal.model_validate({kind: reader.read(typed if kind == "time" else found[1])})


_LEVEL = fields_of(Level)
COLUMNS = (
    Column(("name",), _LEVEL["name"]),
    Column(("goal",), _LEVEL["goal"], goal_text, read_goal),
    Column(("gravity",), _LEVEL["gravity"], gravity_text),
    *(Column(("delays", name), spec) for name, spec in fields_of(Delays).items()),
    Column(("gimmicks",), _LEVEL["gimmicks"], lambda found: ", ".join(g.kind for g in found)),
)
