"""Values as TOML text, in the style of the example courses."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from schemas.problems import KeyPath

WIDEST_LIST = 88


@dataclass(frozen=True)
class Verbatim:
    """A value that is TOML text already, and is written as it stands."""

    text: str


def format_string(text: str) -> str:
    """Return a text as a TOML string in double quotes."""
    # JSON's escapes are TOML's, but for the delete code.
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def format_value(value: object, *, inline: bool = False, indent: str = "") -> str:
    """A value as TOML: with `inline` always on one line, or else for a line with this `indent`."""
    if isinstance(value, Verbatim):
        return value.text
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | float | Decimal):
        return str(value)
    if isinstance(value, str):
        if inline or "\n" not in value:
            return format_string(value)
        lines = [format_string(line)[1:-1] for line in value.split("\n")]
        return '"""\n' + "\n".join(lines) + '"""'
    if isinstance(value, Mapping):
        pairs = [
            f"{key} = {format_value(item, inline=inline, indent=indent)}"
            for key, item in value.items()
        ]
        return "{ " + ", ".join(pairs) + " }" if pairs else "{}"
    if isinstance(value, list | tuple):
        items = [format_value(item, inline=inline, indent=indent + "  ") for item in value]
        line = "[" + ", ".join(items) + "]"
        if inline or (len(line) <= WIDEST_LIST and "\n" not in line):
            return line
        return "[\n" + "".join(f"{indent}  {item},\n" for item in items) + indent + "]"
    raise TypeError(f"TOML has no way to write {value!r}")


def format_pairs(table: Mapping[str, Any]) -> str:
    """Return a table as lines of `key = value`."""
    return "".join(f"{key} = {format_value(value)}\n" for key, value in table.items())


def format_path(path: KeyPath) -> str:
    """A path as a header or a dotted key gives it, which is without its indexes."""
    return ".".join(key for key in path if isinstance(key, str))
