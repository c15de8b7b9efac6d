"""Tables as text for spreadsheets, in which no user's words can become a formula."""

import csv
import io
import re
from collections.abc import Iterable
from typing import NamedTuple

from schemas.problems import FileError, Problem

_FORMULA = re.compile(r"[\s'\"]*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


def _guarded(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = _CONTROL.sub(" ", cell)
    return "'" + text if _FORMULA.match(text) else text


def format_table(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    """Return rows as delimited text, in which a spreadsheet takes no text for a formula."""
    output = io.StringIO()
    writer = csv.writer(output, delimiter=delimiter, lineterminator="\n")
    writer.writerows([_guarded(cell) for cell in row] for row in rows)
    return output.getvalue()


class TableRow(NamedTuple):
    """A row's cells, and the line on which it starts."""

    line: int
    cells: list[str]

    @property
    def is_blank(self) -> bool:
        """Whether no cell has anything in it."""
        return not "".join(self.cells).strip()


def parse_table(text: str, delimiter: str = "\t") -> list[TableRow]:
    """Return the rows of a table's text. Raises FileError."""
    # A quote that is never closed swallows this last row, and so gives itself away.
    ending = "end" if not text or text.endswith(("\n", "\r")) else "\nend"
    lines = io.StringIO(text.lstrip("\ufeff") + ending, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(TableRow(line, [_unguarded(cell) for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise FileError([Problem(f"this is not a table: {error}", line=line)]) from None
    if (last := rows.pop()).cells != ["end"]:
        raise FileError([Problem("a quote opens a cell, and none closes it", line=last.line)])
    return rows


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell
