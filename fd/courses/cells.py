"""Levels to and from a spreadsheet's cells."""

from collections.abc import Sequence
from typing import Any

from fd.courses.columns import COLUMNS, Column
from fd.spreadsheet import format_table, parse_table
from schemas import limits
from schemas.level import Level
from schemas.problems import FileError, Problem
from schemas.spelling import as_key, either, nearest, shown

_BY_HEADING = {
    as_key(name): column
    for column in COLUMNS
    for name in (column.spec.name, column.title, ".".join(column.path))
}
_ROW_NUMBERS = ("#", "level", "no", "no.", "")


def format_cells(levels: Sequence[Level], columns: Sequence[Column]) -> str:
    """Whole rows get a header."""
    header = [[column.spec.label for column in columns]] * (len(columns) == len(COLUMNS))
    return format_table(
        [*header, *([c.exported(level) for c in columns] for level in levels)], "\t"
    )


def parse_cells(text: str, first_column: int) -> list[dict[Column, Any]]:
    """A value for each cell of each row; None for an empty cell. Raises FileError.

    With a header row the columns go by its names, and otherwise they start at `first_column`.
    """
    if len(text) > limits.COURSE_BYTES:
        raise FileError([Problem("the text is longer than the limit of 2 MB for a course")])
    try:
        rows = list(enumerate(parse_table(text, _delimiter(text)), 1))
    except ValueError as error:
        raise FileError([Problem(str(error))]) from None
    while rows and not "".join(rows[-1][1]).strip():
        rows.pop()
    columns: Sequence[Column | None] = COLUMNS[first_column:]
    # A title or blank lines may stand above the header.
    for place, (line, row) in enumerate(rows[:5]):
        if _is_header(row, len(rows)):
            columns = _named_columns(row, line)
            rows = [(line, row) for line, row in rows[place + 1 :] if "".join(row).strip()]
            break
    if len(rows) > limits.LEVELS:
        raise FileError([Problem(f"there are {len(rows):,} rows; the limit is {limits.LEVELS:,}")])
    problems: list[Problem] = []
    values = [_read_row(row or [""], columns, line, problems) for line, row in rows]
    if problems:
        raise FileError(problems)
    return values


def _delimiter(text: str) -> str:
    """Cells come with tabs. Commas or semicolons count only if they part a header."""
    if "\t" not in text:
        for line in text[:2000].splitlines()[:5]:
            for mark in ",;":
                if sum(_heading(cell) in _BY_HEADING for cell in line.split(mark)) > 1:
                    return mark
    return "\t"


def _heading(cell: str) -> str:
    """Without a unit, as in "Lock (frames)"."""
    return as_key(cell.strip(' "\ufeff').partition("(")[0])


def _is_header(row: list[str], row_count: int) -> bool:
    known = sum(_heading(cell) in _BY_HEADING for cell in row)
    named = sum(_heading(cell) not in _ROW_NUMBERS for cell in row)
    # One cell alone is a value: a level may well be called "Gravity".
    return 2 * known > named and (row_count > 1 or known > 1)


def _named_columns(row: list[str], line: int) -> list[Column | None]:
    columns: list[Column | None] = []
    for cell in row:
        name = _heading(cell)
        column = _BY_HEADING.get(name)
        if column is None and name not in _ROW_NUMBERS:
            guess = nearest(name, _BY_HEADING)
            advice = (
                f'did you mean "{guess}"?'
                if guess
                else f"use {either(c.spec.label for c in COLUMNS)}"
            )
            raise FileError([Problem(f"there is no column {shown(cell)}; {advice}", line=line)])
        if column is not None and column in columns:
            raise FileError([Problem(f"the column {shown(cell)} is there twice", line=line)])
        columns.append(column)
    return columns


def _read_row(
    row: list[str], columns: Sequence[Column | None], line: int, problems: list[Problem]
) -> dict[Column, Any]:
    if "".join(row[len(columns) :]).strip():
        problems.append(
            Problem(f"there are {len(row)} cells, and room for {len(columns)}", line=line)
        )
    values = {}
    for column, cell in zip(columns, row, strict=False):
        if column is not None:
            try:
                values[column] = column.read(cell)
            except ValueError as error:
                problems.append(Problem(str(error), column.path, line))
    return values
