"""A shape of the author's own."""

import re
import string
from typing import Annotated, Any

from pydantic import Field

from schemas.fields.diagrams import LIST_OF_TEXTS, PIECE_LETTERS, typed_rows
from schemas.fields.model import Model
from schemas.fields.spelling import capitals, plain
from schemas.fields.spelling_patterns import any_word, text_like
from schemas.fields.values import ValueKind

__all__ = ["OwnPiece"]

OWN_LETTERS = "".join(sorted(set(string.ascii_uppercase) - set(PIECE_LETTERS) - {"X"}))
MOST_CELLS = 6


class OwnLetter(ValueKind):
    @property
    def allowed(self) -> str:
        return f"one of the letters {OWN_LETTERS}"

    def read(self, raw: object) -> str:
        letter = capitals(raw) if isinstance(raw, str) else ""
        if len(letter) != 1 or letter not in OWN_LETTERS:
            raise self.refuse(raw)
        return letter

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string", "enum": list(OWN_LETTERS)}

    def other_spellings(self) -> list[dict[str, Any]]:
        return [text_like(any_word(OWN_LETTERS))]


class Figure(ValueKind):
    """A piece's cells as rows of "X" and ".", cut down to the box around them."""

    @property
    def allowed(self) -> str:
        return f'up to {MOST_CELLS} cells within {MOST_CELLS} x {MOST_CELLS}: "X" a cell, "." none'

    def read(self, raw: object) -> str:
        rows = typed_rows(raw)
        if rows is None or re.search(r"[^.A-Z]", "".join(rows)):
            raise self.refuse(raw, "is not a picture of a piece")
        filled = [index for index, row in enumerate(rows) if row.strip(".")]
        if not filled:
            return ""
        left = min(len(rows[y]) - len(rows[y].lstrip(".")) for y in filled)
        right = max(len(rows[y].rstrip(".")) for y in filled)
        if max(right - left, filled[-1] - filled[0] + 1) > MOST_CELLS:
            raise self.refuse(raw, "is too wide or too tall")
        boxed = [row.ljust(right, ".")[left:right] for row in rows[filled[0] : filled[-1] + 1]]
        return re.sub("[A-Z]", "X", "\n".join(boxed))

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string"}

    def other_spellings(self) -> list[dict[str, Any]]:
        return [LIST_OF_TEXTS]


class Colour(ValueKind):
    @property
    def allowed(self) -> str:
        return 'a colour such as "#ff8800"'

    def read(self, raw: object) -> str:
        digits = plain(raw).lower().removeprefix("#") if isinstance(raw, str) else ""
        if not re.fullmatch(r"([0-9a-f]{3}){1,2}", digits):
            raise self.refuse(raw)
        return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string", "pattern": "^#([0-9a-fA-F]{3}){1,2}$"}

    def other_spellings(self) -> list[dict[str, Any]]:
        return [text_like("#?([0-9a-fA-F]{3}){1,2}")]


class OwnPiece(Model):
    """A shape of your own, for sequences, boards and the `shapes` gimmick."""

    letter: Annotated[str, OwnLetter()] = Field(description="Its name in sequences and boards.")
    colour: Annotated[str | None, Colour()] = Field(
        default=None, description="If not given, one is chosen by its letter."
    )
    shape: Annotated[str, Figure()] = Field(
        description="How it enters. It turns within the smallest square around it."
    )

    @property
    def cells(self) -> list[tuple[int, int]]:
        """(column, row), with row 0 on top."""
        rows = enumerate(self.shape.split())
        return [(x, y) for y, row in rows for x, symbol in enumerate(row) if symbol != "."]
