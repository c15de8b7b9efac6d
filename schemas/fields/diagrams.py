"""Values that are typed as letters: boards and piece sequences."""

import re
import string
from typing import Any

from schemas import limits
from schemas.fields.spelling import capitals, shown
from schemas.fields.values import ValueKind

PIECE_LETTERS = "IJLOSTZ"
SPECIAL_BLOCKS = "X*%@"
GEM = "@"
_SYMBOLS = "." + SPECIAL_BLOCKS + string.ascii_uppercase
_LEGEND = '"." empty, a piece\'s letter, "X" grey, "*" cascade block, "%" hard block, "@" gem'
LIST_OF_TEXTS = {"type": "array", "items": {"type": "string"}}
_TYPED_AS = str.maketrans({"_": ".", "#": "X", "\u30fb": ".", "\u00b7": ".", " ": None, "\t": None})


def typed_rows(raw: object) -> list[str] | None:
    """The rows of a text or of a list of texts, in their usual spelling and without blank ones."""
    if isinstance(raw, list | tuple) and all(isinstance(row, str) for row in raw):
        raw = "\n".join(raw)
    if not isinstance(raw, str):
        return None
    return capitals(raw).translate(_TYPED_AS).split()


class RowError(ValueError):
    """Faults in rows of a diagram, each as (row from the top, cause)."""

    def __init__(self, faults: list[tuple[int, str]]) -> None:
        super().__init__("; ".join(f"row {row + 1}: {cause}" for row, cause in faults))
        self.faults = faults


class Diagram(ValueKind):
    """Rows of cells from top to bottom, held as one string with a line a row."""

    def __init__(self, most_rows: int = limits.VISIBLE_ROWS + limits.MOST_HIDDEN_ROWS) -> None:
        self.most_rows = most_rows
        self.symbols = _SYMBOLS
        self.legend = _LEGEND

    @property
    def allowed(self) -> str:
        return f"up to {self.most_rows} rows of {limits.COLUMNS} cells: {self.legend}"

    def read(self, raw: object) -> str:
        rows = typed_rows(raw)
        if rows is None:
            raise self.refuse(raw, "is not rows of text")
        if len(rows) > self.most_rows:
            raise ValueError(f"there are {len(rows):,} rows; the limit is {self.most_rows}")
        faults = [(index, fault) for index, row in enumerate(rows) if (fault := self._fault(row))]
        if faults:
            raise RowError(faults)
        return "\n".join(rows)

    def _fault(self, row: str) -> str:
        if unknown := row.strip(self.symbols):
            return f"it has the unknown cell {shown(unknown[0])}; use {self.legend}"
        if len(row) != limits.COLUMNS:
            return f'it has {len(row):,} cells; use {limits.COLUMNS}, with "." for an empty one'
        return ""

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string"}

    def other_spellings(self) -> list[dict[str, Any]]:
        return [LIST_OF_TEXTS]


class Block(ValueKind):
    """One cell of a diagram."""

    @property
    def allowed(self) -> str:
        return f"one cell: {_LEGEND}"

    def read(self, raw: object) -> str:
        cell = "".join(typed_rows(raw) or [])
        if len(cell) != 1 or cell not in _SYMBOLS:
            raise self.refuse(raw)
        return cell

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string", "minLength": 1, "maxLength": 1}


class Letters(ValueKind):
    """Piece letters in order."""

    unit = "pieces"

    @property
    def allowed(self) -> str:
        return f'1 to {limits.SEQUENCE:,} piece letters, such as "TIOL"'

    def read(self, raw: object) -> str:
        if isinstance(raw, list | tuple) and all(isinstance(item, str) for item in raw):
            raw = "".join(raw)
        if not isinstance(raw, str):
            raise self.refuse(raw, "is not text in quotes")
        letters = re.sub(r"[\s,]", "", capitals(raw))
        if not letters:
            raise self.refuse(raw, "has no pieces")
        if len(letters) > limits.SEQUENCE:
            raise self.refuse(raw, f"has {len(letters):,} pieces")
        if unknown := letters.strip(string.ascii_uppercase):
            raise self.refuse(raw, f"has {shown(unknown[0])}, which is not a piece")
        return letters

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string", "minLength": 1}

    def other_spellings(self) -> list[dict[str, Any]]:
        return [LIST_OF_TEXTS]
