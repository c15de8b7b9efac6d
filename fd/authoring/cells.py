"""Levels to and from a spreadsheet's cells."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from fd.authoring.columns import ALL_COLUMNS, COLUMNS, Column
from fd.authoring.goals import check_counters
from fd.authoring.headings import Heading, is_remarks, read_heading, unknown_heading
from fd.authoring.numbering import Numbers, is_numbering, read_numbering
from fd.authoring.units import CellReader, cell_reader
from fd.formatting.spreadsheet import TableRow, format_table, parse_table
from schemas import limits
from schemas.course import MERGED_KEY_BY_KEY
from schemas.fields.spelling import shown
from schemas.level import Level
from schemas.problems import FileError, Problem, errors_among, file_error
from schemas.text.files import AnyPath, read_text
from schemas.text.validation import validate

# A title, notes or blank lines may stand above the header.
_ROWS_TO_HEADER = 12
_WIDEST_HEADER = 100
_MOST_PADDING = 20_000
_MOST_LINES = 100_000
_CODE_FENCE = re.compile(r"```\w*\s*")
_NAME, _GOAL = ALL_COLUMNS["name",], ALL_COLUMNS["goal",]

# For each cell of a row, its column and how to read it; None if it holds no value of a level.
_Layout = list[tuple[Column, CellReader] | None]


@dataclass
class Table:
    """What a spreadsheet's cells say about levels."""

    # A value for each cell of each row; None for an empty cell, which means the default.
    rows: list[dict[Column, Any]]
    # The levels of each row, if the table numbers them.
    numbers: list[Numbers] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    # Empty rows at the end of bare cells: they may be blank cells, or only stray lines.
    empty_rows: list[dict[Column, Any]] = field(default_factory=list)


def format_cells(levels: Sequence[Level], columns: Sequence[Column]) -> str:
    """Return levels' cells as tab-separated text. Whole rows get a header."""
    header = [[column.spec.label for column in columns]] if len(columns) == len(COLUMNS) else []
    return format_table(
        [*header, *([c.exported(level) for c in columns] for level in levels)], "\t"
    )


def load_table(path: AnyPath, counters: Collection[str] = ()) -> Table:
    """Read a TSV or CSV file, which needs a header. Raises FileError."""
    if str(path).lower().endswith((".xlsx", ".xls", ".ods", ".numbers")):
        raise file_error(path, "this is a workbook; save its sheet as CSV or TSV")
    text = read_text(path, "table", limits.COURSE_BYTES).text
    try:
        table = parse_cells(text, None, counters)
    except FileError as error:
        raise FileError(error.problems, str(path)) from None
    table.warnings = [replace(warning, file=str(path)) for warning in table.warnings]
    return table


def parse_cells(text: str, first_column: int | None, counters: Collection[str] = ()) -> Table:
    """Read a table's text. Raises FileError.

    With a header row the columns go by its names. Without one they start at `first_column` of the
    level table, and None refuses that. A goal can name the `counters`.
    """
    if len(text) > limits.COURSE_BYTES:
        raise FileError([Problem("the text is longer than the limit of 2 MB for a course")])
    # Whole columns of a sheet can end in a million empty rows.
    text = text[: len(text.rstrip(" \t\r\n,;")) + _MOST_PADDING]
    if text.count("\n") > _MOST_LINES:
        raise FileError([Problem(f"the text is longer than the limit of {_MOST_LINES:,} lines")])
    rows = parse_table(text, _delimiter(text))
    rows = [row for row in rows if not _CODE_FENCE.fullmatch("".join(row.cells))]
    empty: list[TableRow] = []
    while rows and rows[-1].is_blank:
        empty.append(rows.pop())
    place = _header_place(rows, first_column)
    problems: list[Problem] = []
    if place is not None:
        table = _read_under_header(rows, place, counters, problems)
    elif first_column is None:
        cause = 'no header names the columns; add a row such as "Level, Gravity, Lock"'
        raise FileError([Problem(cause, line=1)])
    else:
        layout: _Layout = [(column, cell_reader(column, "")) for column in COLUMNS[first_column:]]
        table = Table(_read_rows(rows, layout, counters, problems))
        table.empty_rows = _read_rows(empty[::-1][: limits.LEVELS], layout, counters, problems)
    problems.sort(key=lambda problem: problem.line or 0)
    if errors := errors_among(problems):
        raise FileError(errors)
    table.warnings = problems
    return table


def _known(cells: Sequence[str]) -> list[Heading]:
    return [heading for cell in cells[:_WIDEST_HEADER] if (heading := read_heading(cell))]


def _delimiter(text: str) -> str:
    """Return the mark between a text's cells: a tab, unless a comma or semicolon parts a header."""
    lines = text[:5000].splitlines()[:_ROWS_TO_HEADER]

    def headings_parted_by(mark: str) -> int:
        return max((len(_known(line.split(mark))) for line in lines if mark in line), default=0)

    mark = max("\t,;", key=headings_parted_by)
    filled = [line for line in lines if line.strip()]
    parted = [line for line in filled if mark in line]
    if len(parted) == 1 < len(filled) and read_heading(parted[0]):
        # One column, under a heading such as "Lock, ms".
        return "\t"
    if headings_parted_by(mark) > 1:
        return mark
    # One heading is enough in the first line, if every line is parted as it is.
    is_parted = bool(parted) and parted == filled and bool(_known(parted[0].split(mark)))
    return mark if is_parted and "\t" not in text and not read_heading(parted[0]) else "\t"


def _header_place(rows: Sequence[TableRow], first_column: int | None) -> int | None:
    """The index of the row that has the most headings, if it is a header."""
    known = [_known(row.cells) for row in rows[:_ROWS_TO_HEADER]]
    if not any(known):
        return None
    place = max(range(len(known)), key=lambda index: len(known[index]))
    if first_column is None or len(known[place]) > 1:
        return place
    # One word may be a value: a level may well be called "Gravity".
    column, below = known[place][0].column, rows[place + 1 :]
    if not below or sum(bool(cell.strip()) for cell in rows[place].cells) > (1 if column else 2):
        return None
    is_number = column is None or column in COLUMNS[2:-1]
    has_numbers = any(re.match(r"\W*\d", cell) for row in below for cell in row.cells)
    if first_column == 0 and not has_numbers and (is_number or place > 0):
        return None
    return place


def _read_under_header(
    rows: list[TableRow], place: int, counters: Collection[str], problems: list[Problem]
) -> Table:
    header, body = rows[place], rows[place + 1 :]
    for row in rows[:place]:
        if not row.is_blank:
            words = " ".join(" ".join(row.cells).split())
            cause = f"{shown(words)} is left out, as it stands above the header"
            problems.append(Problem(cause, line=row.line, severity="warning"))
    width = len(header.cells)
    if width > 1:
        # An empty line has no cells, where a row of empty cells has its separators.
        body = [row for row in body if len(row.cells) > 1 or not row.is_blank]
    if not body:
        raise FileError([Problem("there are no levels under the header", line=header.line)])
    if len(body) > 2 * limits.LEVELS or width > _WIDEST_HEADER:
        limit = f"{limits.LEVELS:,} rows of {_WIDEST_HEADER} cells"
        raise FileError([Problem(f"the table is larger than the limit of {limit}")])
    body = [TableRow(row.line, row.cells + [""] * (width - len(row.cells))) for row in body]
    layout, numbers_at = _read_header(header, body, problems)
    if numbers_at is None:
        cause = "the row is empty, so its level takes the defaults"
        problems += [Problem(cause, line=r.line, severity="warning") for r in body if r.is_blank]
        return Table(_read_rows(body, layout, counters, problems))
    body = [row for row in body if not row.is_blank]
    numbers = read_numbering([(row.line, row.cells[numbers_at]) for row in body], problems)
    return Table(_read_rows(body, layout, counters, problems), numbers)


def _read_header(
    header: TableRow, body: Sequence[TableRow], problems: list[Problem]
) -> tuple[_Layout, int | None]:
    """The layout, and the index of the cell with the level's number. Raises FileError."""
    layout: _Layout = [None] * len(header.cells)
    headings = [read_heading(cell) for cell in header.cells]
    named = [heading.column for heading in headings if heading]
    numberings: list[tuple[bool, int]] = []
    faults = []
    for index, (cell, heading) in enumerate(zip(header.cells, headings, strict=True)):
        filled = [row.cells[index] for row in body if row.cells[index].strip()]
        if heading is None and is_remarks(cell):
            cause = f"the column {shown(cell)} is left out, as a level has no place for it"
            problems.append(Problem(cause, line=header.line, severity="warning"))
        elif heading is None and cell.strip():
            faults.append(unknown_heading(cell))
        elif heading is None:
            if filled and not any(headings[:index]) and all(map(is_numbering, filled)):
                numberings.append((True, index))
            elif filled:
                faults.append(f"column {index + 1} has {shown(filled[0])}, but no heading")
        elif (column := heading.column) is not None:
            if any(earlier and earlier[0] is column for earlier in layout):
                faults.append(f"the column {shown(cell)} is there twice, as {column.spec.label}")
            try:
                layout[index] = column, cell_reader(column, heading.unit)
            except ValueError as error:
                faults.append(f"{shown(cell)}: {error}")
        elif heading.unit:
            faults.append(f"{shown(cell)}: level numbers have no unit")
        elif filled and _NAME not in named and not any(map(is_numbering, filled)):
            layout[index] = _NAME, _NAME.read
        elif filled:
            numberings.append((heading.is_counter, index))
    if faults:
        raise FileError(Problem(fault, line=header.line) for fault in faults)
    numberings.sort()
    for _, index in numberings[1:]:
        cause = f"column {index + 1} is left out, as column {numberings[0][1] + 1} has the levels"
        problems.append(Problem(cause, line=header.line, severity="warning"))
    return layout, numberings[0][1] if numberings else None


def _read_rows(
    rows: Sequence[TableRow], layout: _Layout, counters: Collection[str], problems: list[Problem]
) -> list[dict[Column, Any]]:
    if len(rows) > limits.LEVELS:
        raise FileError([Problem(f"there are {len(rows):,} rows; the limit is {limits.LEVELS:,}")])
    read = [_gathered(_read_row(row, layout, problems), row.line, problems) for row in rows]
    for row, values in zip(rows, read, strict=True):
        try:
            check_counters(values.get(_GOAL), counters)
        except ValueError as error:
            problems.append(Problem(str(error), _GOAL.path, row.line))
    return read


def _read_row(row: TableRow, layout: _Layout, problems: list[Problem]) -> dict[Column, Any]:
    if "".join(row.cells[len(layout) :]).strip():
        cause = f"there are {len(row.cells)} cells, and room for {len(layout)}"
        problems.append(Problem(cause, line=row.line))
    values = {}
    for place, cell in zip(layout, row.cells or [""], strict=False):
        if place is not None:
            column, read = place
            try:
                values[column] = read(cell)
            except ValueError as error:
                problems.append(Problem(str(error), column.path, row.line))
    return values


def _gathered(values: dict[Column, Any], line: int, problems: list[Problem]) -> dict[Column, Any]:
    """The values as a course takes them: a goal whole, and delays key by key."""
    result: dict[Column, Any] = {}
    parts: dict[Column, dict[str, Any]] = {}
    for column, value in values.items():
        key, *inner = column.path
        if inner and key not in MERGED_KEY_BY_KEY:
            table = parts.setdefault(ALL_COLUMNS[key,], {})
            if value not in (None, column.spec.default) and (value or not column.spec.optional):
                table[inner[0]] = value
        elif not inner and key in MERGED_KEY_BY_KEY:
            for name in column.spec.models[0].model_fields:
                is_given = value is not None and name in value.model_fields_set
                result.setdefault(
                    ALL_COLUMNS[key, name], getattr(value, name) if is_given else None
                )
        elif value is not None or column not in result:
            result[column] = value
    for column, table in parts.items():
        if table and result.get(column) is not None:
            problems.append(Problem("it is given in two columns", column.path, line))
        elif table:
            result[column], faults = validate(column.spec.models[0], table)
            problems += [Problem(f.cause, column.path + f.path, line) for f in faults]
        else:
            result.setdefault(column, None)
    return result
