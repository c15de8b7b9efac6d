"""The names of the values that tuning can change, as a kind of value."""

import re
from typing import Any, Final

from schemas.fields.spelling import as_key, either, nearest, plain
from schemas.fields.spelling_patterns import any_word, text_like
from schemas.fields.values import ValueKind

_DELAYS: Final = ("entry", "line_entry", "line_clear", "lock", "das", "arr")
TUNABLE: Final = ("gravity", *_DELAYS, "goal", "gimmicks")
_GROUPS: Final = {"delays": _DELAYS, "all": TUNABLE}
_WORDS: Final = (*TUNABLE, *_GROUPS)


class TunableNames(ValueKind):
    """Some of a level's values, by name. In a form or a cell they are typed as "gravity, lock"."""

    @property
    def allowed(self) -> str:
        return f"a list of {either(_WORDS)}"

    def read(self, raw: object) -> tuple[str, ...]:
        items = (
            re.split("[,;]", re.sub(r"[][\"']", "", plain(raw))) if isinstance(raw, str) else raw
        )
        if not isinstance(items, list | tuple):
            raise self.refuse(raw, "is not a list")
        words = {self._word(item) for item in items if str(item).strip()}
        return tuple(word for word in _WORDS if word in words)

    def _word(self, item: object) -> str:
        if (word := as_key(str(item))) in _WORDS:
            return word
        guess = nearest(word, _WORDS)
        hint = f' (did you mean "{guess}"?)' if guess else ""
        raise self.refuse(item.strip() if isinstance(item, str) else item, f"is not known{hint}")

    def write(self, value: tuple[str, ...]) -> list[str]:
        return list(value)

    def json_schema(self) -> dict[str, Any]:
        return {"type": "array", "items": {"enum": list(_WORDS)}}

    def other_spellings(self) -> list[dict[str, Any]]:
        word = any_word(each.replace("_", "-") for each in _WORDS)
        return [text_like(rf"({word}[\s,;]*)*"), {"type": "array", "items": text_like(word)}]


def named_values(words: tuple[str, ...]) -> frozenset[str]:
    """Return the values that some names stand for, with "delays" and "all" spelled out."""
    return frozenset(name for word in words for name in _GROUPS.get(word, (word,)))
