"""Changing one thing in a TOML text and leaving every other character as the author typed it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from schemas.problems import KeyPath
from schemas.text.outline import Entry, Outline, outline_toml
from schemas.text.toml_writing import format_pairs, format_value

# An existing item by its index, or the data of a new one.
ListItem = int | Mapping[str, Any]
# For each position in a path, the keys that are usually written after the one there.
KeyOrder = Mapping[int, Sequence[str]]


def set_value(text: str, path: KeyPath, value: object, order: KeyOrder | None = None) -> str:
    """A new key goes above the first key that `order` puts after it."""
    outline = outline_toml(text)
    entry = outline.find(path)
    below = outline.under(path)
    if entry is not None and entry.form != "header":
        return text[: entry.value_start] + format_value(value) + text[entry.end :]
    if below and isinstance(value, Mapping):
        old_keys = {item.path[len(path)] for item in below if item.path != path}
        for key, item in value.items():
            text = set_value(text, (*path, key), item)
        for old_key in old_keys - set(value):
            text = remove_value(text, (*path, old_key))
        return text
    if below:
        return set_value(remove_value(text, path), path, value, order)

    while len(path) > 1 and not outline.under(path[:-1]):
        path, value = path[:-1], {path[-1]: value}
    later_keys = order.get(len(path) - 1, ()) if order else ()
    if len(path) == 1 and isinstance(value, Mapping):
        return _add_section(text, outline, f"[{path[0]}]\n{format_pairs(value)}", later_keys)
    if len(path) == 1 and isinstance(value, list) and value:
        sections = join_blocks([f"[[{path[0]}]]\n{format_pairs(item)}" for item in value])
        return _add_section(text, outline, sections, later_keys)
    return _add_key(text, outline, path, value, later_keys)


def _add_key(
    text: str, outline: Outline, path: KeyPath, value: object, later_keys: Sequence[str]
) -> str:
    table = path[:-1]
    holder = outline.find(table) if table else None
    if table and holder is None:
        # The table exists only through dotted keys, or through the header of a table inside it.
        first = outline.under(table)[0]
        if first.form == "header":
            at = block_start(text, first.start)
            section = f"[{_dotted(table)}]\n{format_pairs({str(path[-1]): value})}\n"
            return text[:at] + section + text[at:]
        holder = first.parent
    pair = f"{_dotted(path[len(holder.path) if holder else 0 :])} = {format_value(value)}"
    siblings = [entry for entry in outline.entries if entry.parent is holder]
    siblings = [entry for entry in siblings if entry.form != "header"]
    earlier = siblings
    for index, entry in enumerate(siblings):
        if entry.path[: len(table)] == table and entry.path[len(table)] in later_keys:
            earlier = siblings[:index]
            break

    if holder is not None and holder.form == "table":
        if not siblings:
            return text[: holder.value_start] + "{ " + pair + " }" + text[holder.end :]
        if not earlier:
            return text[: siblings[0].start] + pair + ", " + text[siblings[0].start :]
        return text[: earlier[-1].end] + ", " + pair + text[earlier[-1].end :]
    before = earlier[-1] if earlier else holder
    if before is None:
        at = _line_start(text, siblings[0].start) if siblings else 0
        return text[:at] + pair + "\n" + text[at:]
    at = _line_end(text, before.end)
    return _ended(text[:at]) + _indent(text, (siblings or [before])[0]) + pair + "\n" + text[at:]


def _add_section(text: str, outline: Outline, section: str, later_keys: Sequence[str]) -> str:
    for entry in outline.entries:
        if entry.form == "header" and entry.path[0] in later_keys:
            at = block_start(text, entry.start)
            return text[:at] + section + "\n" + text[at:]
    return with_blank_line(text) + section


def remove_value(text: str, path: KeyPath) -> str:
    """Also removes an inline table that this leaves empty."""
    while below := (outline := outline_toml(text)).under(path):
        outermost = [entry for entry in below if not (entry.is_inline and entry.parent in below)]
        entry = outermost[-1]
        if entry.parent is None or not entry.is_inline:
            text = text[: _line_start(text, entry.start)] + text[_line_end(text, entry.end) :]
            continue
        holder = entry.parent
        siblings = [item for item in outline.entries if item.parent is holder]
        index = siblings.index(entry)
        if len(siblings) == 1:
            if isinstance(holder.path[-1], str):
                return remove_value(text, holder.path)
            text = text[: holder.value_start] + "{}" + text[holder.end :]
        elif index + 1 < len(siblings):
            text = text[: entry.start] + text[siblings[index + 1].start :]
        else:
            text = text[: siblings[index - 1].end] + text[entry.end :]
    return text


def arrange_list(text: str, path: KeyPath, items: Sequence[ListItem]) -> str:
    """Reorder, repeat, drop and add a list's tables. Each keeps its text and its comments."""
    outline = outline_toml(text)
    holder = outline.find(path)
    old = [entry for entry in outline.under(path) if len(entry.path) == len(path) + 1]
    if not old or not items:
        return set_value(text, path, list(items))
    if holder is None:
        return _arrange_sections(text, outline, old, items)
    if any("\n" not in text[before.end : after.start] for before, after in _gaps(holder, old)):
        typed = [
            text[old[item].start : old[item].end] if isinstance(item, int) else format_value(item)
            for item in items
        ]
        inside = ", ".join(typed)
        if len(inside) > 80 and not holder.is_inline:
            inside = "\n" + "".join(f"  {item},\n" for item in typed)
        return f"{text[: holder.value_start]}[{inside}]{text[holder.end :]}"
    return _arrange_lines(text, old, items)


def _gaps(holder: Entry, items: list[Entry]) -> list[tuple[Entry, Entry]]:
    opening = Entry((), "list", holder.value_start, holder.value_start, holder.value_start)
    closing = Entry((), "list", holder.end, holder.end, holder.end)
    return list(zip([opening, *items], [*items, closing], strict=True))


def _arrange_lines(text: str, old: list[Entry], items: Sequence[ListItem]) -> str:
    """A list in [ ] with each item on lines of its own."""
    first = start = block_start(text, old[0].start)
    blocks = []
    for entry in old:
        end = _line_end(text, entry.end)
        tail = text[entry.end : end]
        comma = "" if tail.lstrip().startswith(",") else ","
        blocks.append(text[start : entry.end] + comma + tail)
        start = end
    indent = _indent(text, old[0])
    new = [
        blocks[item] if isinstance(item, int) else f"{indent}{format_value(item)},\n"
        for item in items
    ]
    return text[:first] + "".join(new) + text[start:]


def _arrange_sections(
    text: str, outline: Outline, old: list[Entry], items: Sequence[ListItem]
) -> str:
    """A list written as [[name]] sections, perhaps with other tables between them."""
    path = old[0].path[:-1]
    headers = [entry for entry in outline.entries if entry.form == "header"]
    starts = [block_start(text, header.start) for header in headers]
    blocks = [""] * len(old)
    before, after = text[: starts[0]], ""
    for header, start, end in zip(headers, starts, [*starts[1:], len(text)], strict=True):
        if header.path[: len(path)] == path:
            blocks[int(header.path[len(path)])] += text[start:end]
        elif header.start < old[0].start:
            before += text[start:end]
        else:
            after += text[start:end]
    new = [
        blocks[item] if isinstance(item, int) else f"[[{_dotted(path)}]]\n{format_pairs(item)}"
        for item in items
    ]
    return before + join_blocks([*new, after] if after else new)


def join_blocks(blocks: Sequence[str]) -> str:
    """Sections one after another, with a blank line between them and none at the end."""
    return "".join(map(with_blank_line, blocks[:-1])) + blocks[-1].rstrip("\n") + "\n"


def with_blank_line(text: str) -> str:
    return text if not text or text.endswith("\n\n") else _ended(text) + "\n"


def block_start(text: str, offset: int) -> int:
    """The start of a line, or of the comments above it. Those belong to it."""
    start = attached = _line_start(text, offset)
    while start:
        above = _line_start(text, start - 1)
        line = text[above : start - 1].strip()
        # A board's last row can begin with "#" too, but it ends in the closing quotes.
        if line.startswith("#") and not line.endswith(('"""', "'''")):
            attached = above
        elif line:
            break
        start = above
    # A comment right under the last key, with a blank line below it, is about that key.
    if start and attached == start and (gap := re.search(r"\n\s*\n", text[attached:offset])):
        return attached + gap.end()
    return attached


def _dotted(path: KeyPath) -> str:
    return ".".join(key for key in path if isinstance(key, str))


def _line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def _line_end(text: str, offset: int) -> int:
    return text.find("\n", offset) + 1 or len(text)


def _indent(text: str, entry: Entry) -> str:
    return text[_line_start(text, entry.start) : entry.start]


def _ended(text: str) -> str:
    return text if not text or text.endswith("\n") else text + "\n"
