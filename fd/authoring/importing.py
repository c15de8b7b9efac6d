"""Putting a table's rows into a course's text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from fd.authoring.cells import Table
from schemas import limits
from schemas.files import course_edits
from schemas.files.course_text import CourseText
from schemas.problems import FileError, KeyPath, Problem


@dataclass(frozen=True)
class Imported:
    """A course with levels brought in, their indices, and what its author should know."""

    source: CourseText
    levels: tuple[int, ...]
    warnings: list[Problem]


def with_table(source: CourseText, table: Table, selection: Sequence[int] = (0,)) -> Imported:
    """Return a course with a table's values put into its levels.

    Rows go to the levels that they name, or else from the selection on. Raises FileError.
    """
    assert source.course is not None
    count = len(source.course.levels)
    if 0 < (short := len(selection) - len(table.rows)) <= len(table.empty_rows):
        table = replace(table, rows=table.rows + table.empty_rows[:short])
    row_of = _rows_by_level(table, selection, count)
    needed = max(row_of, default=0) + 1
    if needed > limits.LEVELS:
        raise FileError([Problem(f"it would pass the limit of {limits.LEVELS:,} levels")])
    warnings = list(table.warnings)
    if gaps := [index for index in range(count, needed) if index not in row_of]:
        cause = f"the table has no row for {levels_text(gaps)}, added with the defaults"
        warnings.append(Problem(cause, severity="warning"))
    if needed > count:
        source = course_edits.with_levels(source, [*range(count), *[{}] * (needed - count)])
    levels = (source.course or source.playable()).levels
    values: dict[KeyPath, object] = {
        ("levels", index, *column.path): value
        for index, row in row_of.items()
        for column, value in table.rows[row].items()
        # A value that is already in effect does not become an override.
        if value != column.value(levels[index])
    }
    return Imported(course_edits.with_values(source, values), tuple(sorted(row_of)), warnings)


def _rows_by_level(table: Table, selection: Sequence[int], count: int) -> dict[int, int]:
    row_of: dict[int, int] = {}
    for row, numbers in enumerate(table.numbers):
        later = range(numbers.indices[-1], count) if numbers.and_later else ()
        row_of |= dict.fromkeys([*numbers.indices, *later], row)
    if table.numbers:
        return row_of
    if len(table.rows) == 1:
        return dict.fromkeys(selection, 0)
    if len(table.rows) != len(selection):
        selection = range(selection[0], selection[0] + len(table.rows))
    return {index: row for row, index in enumerate(selection)}


def levels_text(indices: Sequence[int]) -> str:
    """Return sorted indices as level numbers in words: [0, 1, 2, 6] is "levels 1 to 3, 7"."""
    runs = []
    for _, pairs in groupby(enumerate(indices), lambda pair: pair[1] - pair[0]):
        first, *rest = [index + 1 for _, index in pairs]
        runs.append(f"{first} to {rest[-1]}" if rest else str(first))
    return f"{'level' if len(indices) == 1 else 'levels'} {', '.join(runs)}"
