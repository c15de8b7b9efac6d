"""Changing one thing in a TOML text and leaving every other character as the author typed it.

The only comments that an edit deletes are those of a list's item that it deletes.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from schemas.problems import KeyPath
from schemas.text.outline import Entry, Outline, outline_toml
from schemas.text.toml_brackets import Brackets
from schemas.text.toml_lines import (
    block_start,
    ended,
    indent_at,
    line_end,
    line_start,
    with_blank_line,
)
from schemas.text.toml_matching import match_items, same_data
from schemas.text.toml_sections import arrange_sections, join_blocks
from schemas.text.toml_source import TomlSource
from schemas.text.toml_writing import WIDEST_LIST, format_pairs, format_path, format_value

# An existing item by its index, or the data of a new one.
ListItem = int | Mapping[str, Any]
# For each position in a path, the keys that are usually written after the one there.
KeyOrder = Mapping[int, Sequence[str]]
# The last part of a key that may be dotted or quoted, in the text before its value.
_LAST_KEY = re.compile(r"""("[^"]*"|'[^']*'|[^\s.．"'=＝]+)(?=\s*[=＝]\s*$)""")


def set_value(text: str, path: KeyPath, value: object, order: KeyOrder | None = None) -> str:
    """The text with this value at `path`. What the old value shares with it keeps its text.

    A new key goes above the first key that `order` puts after it.
    """
    outline = outline_toml(text)
    if not outline.under(path):
        return _add_value(text, outline, path, value, order)
    entry = outline.find(path)
    if entry is not None and entry.form == "scalar":
        old = data_at(TomlSource(f"v = {text[entry.value_start : entry.end]}").data, ("v",))
    else:
        old = data_at(TomlSource(text).data, path)
    if same_data(old, value):
        return text
    if isinstance(old, Mapping) and isinstance(value, Mapping):
        return _set_table(text, path, old, value, order)
    if isinstance(old, list) and isinstance(value, list | tuple):
        is_inline = entry is not None
        if is_inline or all(isinstance(item, Mapping) for item in value):
            return _set_list(text, outline, path, old, value, order)
    if entry is None or entry.form == "header":
        if isinstance(path[-1], int):
            raise TypeError(f"an item of [[{format_path(path)}]] must be a table")
        return set_value(_remove_key(text, path), path, value, order)
    indent = indent_at(text, entry.start)
    comments = "".join(f"{comment}\n{indent}" for comment in _comments_in(text, outline, entry))
    pair = text[entry.start : entry.value_start] + format_value(value, indent=indent)
    return text[: entry.start] + comments + pair + text[entry.end :]


def remove_value(text: str, path: KeyPath) -> str:
    """The text without a key or a list's item, and without an inline table that is left empty."""
    outline = outline_toml(text)
    if not outline.under(path):
        return text
    if isinstance(path[-1], int):
        indexes = range(len(outline.items(path[:-1])))
        return arrange_list(text, path[:-1], [index for index in indexes if index != path[-1]])
    holder = outline.under(path)[0].parent
    if holder is not None and holder.form == "table" and isinstance(holder.path[-1], str):
        staying = [entry for entry in outline.inside(holder) if entry.path[: len(path)] != path]
        if not staying:
            return remove_value(text, holder.path)
    return _remove_key(text, path)


def rename_key(text: str, path: KeyPath, name: str) -> str:
    """The text with another name for the key of a `key = value` pair, if it has that pair."""
    entry = outline_toml(text).find(path)
    if entry is None:
        return text
    key = _LAST_KEY.sub(name, text[entry.start : entry.value_start])
    return text[: entry.start] + key + text[entry.value_start :]


def arrange_list(
    text: str, path: KeyPath, items: Sequence[ListItem], order: KeyOrder | None = None
) -> str:
    """Reorder, repeat, drop and add a list's tables. Each keeps its text and its comments."""
    outline = outline_toml(text)
    holder = outline.find(path)
    if not outline.items(path) and (holder is None or holder.form != "list"):
        return set_value(text, path, list(items), order)
    new = {at: item for at, item in enumerate(items) if not isinstance(item, int)}
    old = {at: item for at, item in enumerate(items) if isinstance(item, int)}
    return _arrange(text, outline, path, old, new, order)


def data_at(data: object, path: KeyPath) -> Any:
    """What parsed TOML has at a path, or None."""
    for key in path:
        if isinstance(data, Mapping):
            data = data.get(key)
        elif isinstance(data, list) and isinstance(key, int) and key < len(data):
            data = data[key]
        else:
            return None
    return data


def _set_table(
    text: str, path: KeyPath, old: Mapping[str, Any], new: Mapping[str, Any], order: KeyOrder | None
) -> str:
    keys = list(new)
    for at, key in enumerate(keys):
        if not same_data(old.get(key), new[key]):
            text = set_value(text, (*path, key), new[key], {len(path): keys[at + 1 :]})
    for key in old:
        if key not in new:
            text = _remove_key(text, (*path, key))
    # A table of dotted keys goes with the last of them.
    return text if outline_toml(text).under(path) else set_value(text, path, new, order)


def _set_list(
    text: str,
    outline: Outline,
    path: KeyPath,
    old: Sequence[object],
    new: Sequence[object],
    order: KeyOrder | None,
) -> str:
    matches = match_items(old, new)
    added = {at: item for at, item in enumerate(new) if at not in matches}
    text = _arrange(text, outline, path, matches, added, order)
    for at, index in matches.items():
        if not same_data(old[index], new[at]):
            text = set_value(text, (*path, at), new[at])
    return text


def _arrange(
    text: str,
    outline: Outline,
    path: KeyPath,
    old: Mapping[int, int],
    new: Mapping[int, Any],
    order: KeyOrder | None,
) -> str:
    """Rebuild a list, giving each place an `old` item's index or a `new` item's data."""
    places = range(len(old) + len(new))
    holder = outline.find(path)
    if holder is None:
        header = f"[[{format_path(path)}]]\n"
        items = [old[at] if at in old else header + format_pairs(new[at]) for at in places]
        text = arrange_sections(text, outline, path, items)
        return text if items else set_value(text, path, [], order)

    entries = outline.inside(holder)
    brackets = Brackets(text, holder, entries)
    items = [
        old[at] if at in old else format_value(new[at], indent=brackets.indent) for at in places
    ]
    edited = brackets.arranged(items)
    before = text[holder.value_start : holder.end]
    outgrows_its_line = len(before) <= WIDEST_LIST < len(before) + len(edited) - len(text)
    if outgrows_its_line and "\n" not in before and not holder.is_inline:
        typed = [
            i if isinstance(i, str) else text[entries[i].start : entries[i].end] for i in items
        ]
        lines = "".join(f"{brackets.indent}{item},\n" for item in typed)
        inside = f"[\n{lines}{indent_at(text, holder.start)}]"
        return text[: holder.value_start] + inside + text[holder.end :]
    return edited


def _add_value(
    text: str, outline: Outline, path: KeyPath, value: object, order: KeyOrder | None
) -> str:
    while len(path) > 1 and isinstance(path[-1], str) and not outline.under(path[:-1]):
        path, value = path[:-1], {path[-1]: value}
    if isinstance(path[-1], int):
        raise IndexError(f"{format_path(path)} has no item {path[-1]}")
    later_keys = order.get(len(path) - 1, ()) if order else ()
    if len(path) == 1 and isinstance(value, Mapping):
        return _add_section(text, outline, f"[{path[0]}]\n{format_pairs(value)}", later_keys)
    items = value if isinstance(value, list) else []
    if len(path) == 1 and items and all(isinstance(item, Mapping) for item in items):
        sections = join_blocks([f"[[{path[0]}]]\n{format_pairs(item)}" for item in items])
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
            section = f"[{format_path(table)}]\n{format_pairs({str(path[-1]): value})}\n"
            return text[:at] + section + text[at:]
        holder = first.parent
    siblings = outline.inside(holder)
    earlier = siblings
    for index, entry in enumerate(siblings):
        if entry.path[: len(table)] == table and entry.path[len(table)] in later_keys:
            earlier = siblings[:index]
            break
    beside = siblings[0] if siblings else holder
    indent = indent_at(text, beside.start) if beside else ""
    key = format_path(path[len(holder.path) if holder else 0 :])
    pair = f"{key} = {format_value(value, indent=indent)}"

    if holder is not None and holder.form == "table":
        items: list[int | str] = [*range(len(earlier)), pair, *range(len(earlier), len(siblings))]
        return Brackets(text, holder, siblings).arranged(items)
    before = earlier[-1] if earlier else holder
    if before is None:
        at = line_start(text, siblings[0].start) if siblings else 0
    else:
        at = line_end(text, before.end)
    return f"{ended(text[:at])}{indent}{pair}\n{text[at:]}"


def _add_section(text: str, outline: Outline, section: str, later_keys: Sequence[str]) -> str:
    for entry in outline.entries:
        if entry.form == "header" and entry.path[0] in later_keys:
            at = block_start(text, entry.start)
            return text[:at] + section + "\n" + text[at:]
    return with_blank_line(text) + section


def _remove_key(text: str, path: KeyPath) -> str:
    """Return the text without a key. Its comments stay, on lines of their own."""
    while below := (outline := outline_toml(text)).under(path):
        in_lists = [e for e in below if e.form == "header" and isinstance(e.path[-1], int)]
        if in_lists:
            text = arrange_sections(text, outline, in_lists[0].path[:-1], [])
            continue
        entry = below[0]
        if entry.form == "header":
            # The keys go first, or they would fall to the table above.
            entry = next(iter(outline.inside(entry)), entry)
        comments = _comments_in(text, outline, entry)
        if entry.parent is not None and entry.is_inline:
            siblings = outline.inside(entry.parent)
            brackets, index = Brackets(text, entry.parent, siblings), siblings.index(entry)
            above, beside = brackets.comments_of(index)
            staying = [other for other in range(len(siblings)) if other != index]
            text = brackets.arranged(staying, above + comments + beside)
            continue
        start, end = line_start(text, entry.start), line_end(text, entry.end)
        if comment := text[entry.end : end].strip():
            comments.append(comment)
        lines = "".join(f"{text[start : entry.start]}{comment}\n" for comment in comments)
        text = text[:start] + lines + text[end:]
    return text


def _comments_in(text: str, outline: Outline, entry: Entry) -> list[str]:
    """The comments inside a value, but for those of a list's items."""
    if entry.form not in ("table", "list"):
        return []
    items = outline.inside(entry)
    brackets = Brackets(text, entry, items)
    if entry.form == "list":
        return brackets.own_comments()
    comments = brackets.comments_before(0)
    for index, item in enumerate(items, 1):
        comments += _comments_in(text, outline, item) + brackets.comments_before(index)
    return comments
