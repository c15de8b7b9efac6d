"""Tables as text for spreadsheets, in which no user's words can become a formula."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA = re.compile(r"[\s'\"]*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


def _guarded(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = _CONTROL.sub(" ", cell)
    return "'" + text if _FORMULA.match(text) else text


def format_table(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    output = io.StringIO()
    writer = csv.writer(output, delimiter=delimiter, lineterminator="\n")
    writer.writerows([_guarded(cell) for cell in row] for row in rows)
    return output.getvalue()


def parse_table(text: str, delimiter: str = "\t") -> list[list[str]]:
    """Raises ValueError."""
    try:
        rows = list(csv.reader(io.StringIO(text.lstrip("\ufeff"), newline=""), delimiter=delimiter))
    except csv.Error as error:
        raise ValueError(f"this is not a table: {error}") from None
    return [
        [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    ]
