"""The kinds of value that only missions have: lives, and lists of rows."""

import re
from typing import Any, Final

from schemas import limits
from schemas.fields.spelling import as_choice, plain
from schemas.fields.values import ValueKind, Whole

UNLIMITED: Final = "unlimited"
_LIVES = Whole(1, limits.LIVES)
_ROW = Whole(0, limits.VISIBLE_ROWS + limits.MOST_HIDDEN_ROWS - 1)


class Lives(ValueKind):
    """A number of lives, or "unlimited"."""

    @property
    def allowed(self) -> str:
        return f'{_LIVES.allowed}, or "{UNLIMITED}"'

    def read(self, raw: object) -> int | str:
        if isinstance(raw, str) and as_choice(raw) == UNLIMITED:
            return UNLIMITED
        try:
            return _LIVES.read(raw)
        except ValueError:
            raise self.refuse(raw) from None

    def json_schema(self) -> dict[str, Any]:
        return {"anyOf": [_LIVES.json_schema(), {"const": UNLIMITED}]}


class RowNumbers(ValueKind):
    """Values of y, from the floor up. In a form or a cell they are typed as "2, 5"."""

    @property
    def allowed(self) -> str:
        return f"a list of rows from {_ROW.allowed}, such as [2, 5]; the floor's row is 0"

    def read(self, raw: object) -> tuple[int, ...]:
        items = re.findall(r"[^\s,;\[\]()]+", plain(raw)) if isinstance(raw, str) else raw
        if not isinstance(items, list | tuple):
            raise self.refuse(raw, "is not a list")
        rows = set()
        for item in items:
            try:
                rows.add(_ROW.read(item))
            except ValueError:
                raise self.refuse(item, "is not a row") from None
        return tuple(sorted(rows))

    def write(self, value: tuple[int, ...]) -> list[int]:
        return list(value)

    def json_schema(self) -> dict[str, Any]:
        return {"type": "array", "items": _ROW.json_schema()}
