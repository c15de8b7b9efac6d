"""The notation of a puzzle's solution, such as "J a1 b1 c1 a2, I j1 j2 j3 j4 / T d1 e1 f1 e2".

Commas part the pieces, in playing order. A slash begins a page: the stack has been moved.
"""

import re
import string
from collections.abc import Iterable
from typing import Any, Final

from schemas import limits
from schemas.fields.spelling import capitals, shown
from schemas.fields.values import ValueKind

Cells = tuple[tuple[int, int], ...]

_COLUMNS: Final = string.ascii_lowercase[: limits.COLUMNS]
_CELL_HELP: Final = f"a column from a to {_COLUMNS[-1]} and a row from 1 to {limits.SOLUTION_ROWS}"
_BETWEEN_PIECES = re.compile("[,;\n\u3001]")
_PIECE = re.compile(r"([A-Z])(?![0-9])[\s:]*(.*)", re.DOTALL)
# A cell's row ends it, so the space between two cells may be left out.
_WORD = re.compile(r"[A-Z][0-9]+(?=[A-Z\s]|$)|\S+")
_CELL = re.compile(r"([A-Z])([0-9]{1,9})")


def parse_solution(text: str) -> list[list[tuple[str, Cells]]]:
    """Return a solution's pages, each a list of pieces: a letter, and sorted cells as (x, y).

    Raises ValueError, naming the piece at fault. A blank text has no pages.
    """
    pages = []
    number = 0
    for typed_page in capitals(text).split("/"):
        page = []
        for typed in filter(None, map(str.strip, _BETWEEN_PIECES.split(typed_page))):
            number += 1
            try:
                page.append(_piece(typed))
            except ValueError as error:
                raise ValueError(f"piece {number:,} {error}") from None
        if page:
            pages.append(page)
    return pages


def format_solution(pages: Iterable[Iterable[tuple[str, Iterable[tuple[int, int]]]]]) -> str:
    """Return pages of pieces in the notation, with each piece's cells from the floor up."""
    return " / ".join(", ".join(_format_piece(*piece) for piece in page) for page in pages)


def _format_piece(letter: str, cells: Iterable[tuple[int, int]]) -> str:
    by_row = sorted(cells, key=lambda cell: cell[::-1])
    return " ".join([letter, *(f"{_COLUMNS[x]}{y + 1}" for x, y in by_row)])


def _piece(typed: str) -> tuple[str, Cells]:
    parts = _PIECE.fullmatch(typed)
    if not parts:
        raise ValueError('does not begin with its letter; write a piece as "T d1 e1 f1 e2"')
    cells: set[tuple[int, int]] = set()
    for word in _WORD.findall(parts[2]):
        cell = _cell(word)
        if cell in cells:
            raise ValueError(f"has the cell {shown(word.lower())} twice")
        cells.add(cell)
    if not cells:
        raise ValueError(f"has no cells; after its letter, give each as {_CELL_HELP}")
    return parts[1], tuple(sorted(cells))


def _cell(word: str) -> tuple[int, int]:
    parts = _CELL.fullmatch(word)
    if parts and parts[1].lower() in _COLUMNS and 1 <= int(parts[2]) <= limits.SOLUTION_ROWS:
        return _COLUMNS.index(parts[1].lower()), int(parts[2]) - 1
    advice = (
        "put a comma between two pieces" if re.fullmatch("[A-Z]", word) else f"use {_CELL_HELP}"
    )
    raise ValueError(f"has {shown(word.lower())}, which is not a cell; {advice}")


class SolutionText(ValueKind):
    """A solution in the notation, kept in the one spelling that `format_solution` gives."""

    @property
    def allowed(self) -> str:
        return 'pieces and their cells, such as "J a1 b1 c1 a2, I j1 j2 j3 j4"'

    def read(self, raw: object) -> str:
        if not isinstance(raw, str):
            raise self.refuse(raw, "is not text in quotes")
        # Both are measured, since the regular spelling can be the longer, and must read back.
        text = raw if len(raw) > limits.SOLUTION else format_solution(parse_solution(raw))
        if len(text) > limits.SOLUTION:
            raise ValueError(f"{shown(raw)} is too long; use up to {limits.SOLUTION:,} characters")
        return text

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string", "maxLength": limits.SOLUTION}
