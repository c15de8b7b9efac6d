"""Rows of figures as CSV, JSON or aligned text."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from fd.formatting.spreadsheet import format_table
from schemas.problems import printable

Alignment = Literal["left", "right"]
Rows = Sequence[Mapping[str, Any]]


def as_csv(rows: Rows) -> str:
    """Return rows as CSV under their keys, with text made safe for a spreadsheet."""
    return format_table([rows[0].keys(), *(row.values() for row in rows)] if rows else [])


def as_json(data: object) -> str:
    """Return data as indented JSON that ends in a newline."""
    return json.dumps(data, indent=2) + "\n"


def heading(key: str) -> str:
    """Return the words that head the column of a row's key."""
    return key.replace("t_spin", "T-spin").replace("_", " ")


def cell_text(value: object) -> str:
    """Return a figure as people read it, on one line. None and False are blank."""
    if value is None or value is False:
        return ""
    if value is True:
        return "yes"
    return f"{value:,}" if isinstance(value, int) else printable(str(value))


def as_text(rows: Rows) -> str:
    """Return rows as right-aligned columns under their headings."""
    if not rows:
        return ""
    table = [[heading(key) for key in rows[0]]]
    table += [[cell_text(value) for value in row.values()] for row in rows]
    return "".join(f"{line}\n" for line in aligned_lines(table, ["right"] * len(table[0])))


def aligned_lines(table: Sequence[Sequence[str]], alignments: Sequence[Alignment]) -> list[str]:
    """Return a line for each row, with columns two spaces apart and padded to their full width.

    Widths are those in a terminal, where a Japanese character takes two cells.
    """
    # Only here, so that the window and the bot's workers start without it.
    from tabulate import simple_separated_format, tabulate

    # The library's own row format would strip the padding of a blank last cell.
    layout = simple_separated_format("")._replace(datarow=lambda cells, *_: "  ".join(cells))
    text = tabulate(
        [[printable(cell) for cell in row] for row in table],
        tablefmt=layout,
        colalign=alignments,
        disable_numparse=True,
        preserve_whitespace=True,
    )
    return text.split("\n")
