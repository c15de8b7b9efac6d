"""The words by which people call the counts that a goal can ask for."""

import re
from typing import get_args

from schemas.expressions.names import CountName
from schemas.fields.model import fields_of
from schemas.goal import Goal

# Besides each count's key, label and unit, which come from the model.
OTHER_WORDS: dict[CountName, tuple[str, ...]] = {
    "lines": ("rows",),
    "score": ("pts",),
    "time": ("survive",),
    "fours": ("tetris", "tetrises", "quads"),
    "all_clears": ("perfect clears", "PCs", "bravos"),
    "best_combo": ("combo", "max combo"),
    "best_chain": ("chain", "max chain"),
}
TIME_UNITS = re.compile(r"m?s|f|frames?|secs?|seconds?|mins?|minutes?")


def _stem(words: str) -> str:
    return re.sub(r"[\s_-]", "", words.lower()).removesuffix("s")


def _words_for(name: CountName) -> list[str]:
    spec = fields_of(Goal)[name]
    unit = [spec.kind.unit] if spec.kind and spec.kind.unit else []
    return [name, spec.label, *unit, *OTHER_WORDS.get(name, ())]


COUNTS_BY_WORD: dict[str, CountName] = {
    word.lower(): name for name in get_args(CountName) for word in _words_for(name)
}
_BY_STEM = {_stem(word): name for word, name in COUNTS_BY_WORD.items()}


def count_called(words: str) -> CountName | None:
    """Return the count that some words name, in the singular or the plural; None if none."""
    return "time" if TIME_UNITS.fullmatch(words) else _BY_STEM.get(_stem(words))
