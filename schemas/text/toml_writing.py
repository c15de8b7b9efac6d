"""Values as TOML text, in the style of the example courses."""

import json
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

_WIDEST_LIST = 88


def format_string(text: str) -> str:
    # JSON's escapes are TOML's, but for the delete code.
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def format_value(value: object, *, inline: bool = False) -> str:
    """With `inline`, always on one line."""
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
        pairs = [f"{key} = {format_value(item, inline=inline)}" for key, item in value.items()]
        return "{ " + ", ".join(pairs) + " }" if pairs else "{}"
    if isinstance(value, list | tuple):
        items = [format_value(item, inline=inline) for item in value]
        line = "[" + ", ".join(items) + "]"
        if inline or (len(line) <= _WIDEST_LIST and "\n" not in line):
            return line
        return "[\n" + "".join(f"  {item},\n" for item in items) + "]"
    raise TypeError(f"TOML has no way to write {value!r}")


def format_pairs(table: Mapping[str, Any]) -> str:
    return "".join(f"{key} = {format_value(value)}\n" for key, value in table.items())
