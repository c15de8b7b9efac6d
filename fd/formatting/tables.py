"""Rows of figures as CSV, JSON or aligned text."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from fd.formatting.spreadsheet import format_table
from schemas.problems import printable

Rows = Sequence[Mapping[str, Any]]


def as_csv(rows: Rows) -> str:
    return format_table([rows[0].keys(), *(row.values() for row in rows)] if rows else [])


def as_json(data: object) -> str:
    return json.dumps(data, indent=2) + "\n"


def heading(key: str) -> str:
    return key.replace("t_spin", "T-spin").replace("_", " ")


def cell_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else ""
    return (
        "" if value is None else f"{value:,}" if isinstance(value, int) else printable(str(value))
    )


def as_text(rows: Rows) -> str:
    table = [[heading(key) for key in rows[0]]] if rows else []
    table += [[cell_text(value) for value in row.values()] for row in rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "".join("  ".join(map(str.rjust, row, widths)) + "\n" for row in table)
