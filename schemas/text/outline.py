"""Where each key and value of a TOML or JSON text stands.

The standard parsers give values without places. This finds the places and leaves the values to
them, so it needs only the text's structure, and stops quietly at anything it cannot follow.
"""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from schemas import limits
from schemas.fields.spelling import as_key
from schemas.problems import KeyPath

# Ideographic and no-break spaces come with Japanese keyboards and with text pasted from the web.
_BLANK = re.compile(r"(?:[ \t\n\u3000\u00a0]++|#[^\n]*+)*+")
# What a forum or a chat puts around a pasted file.
_FENCE = re.compile(r"```\w*|\[/?code\]", re.IGNORECASE)
_SPACE = re.compile(r"[ \t\u3000\u00a0]*+")
_STRING = r""""(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+'"""
_KEY = re.compile(rf"{_STRING}|[\w\-\uff0d]++(?: [\w-]++)*+")
_SCALAR = re.compile(
    rf'''"""(?:[^"\\]++|\\[\s\S]|""?(?!"))*+"{{3,5}}|\'\'\'[\s\S]*?\'{{3,5}}|{_STRING}'''
    r"""|(?!["'])[^\s,\]}#]++(?:[ \t]++[^\s,\]}#=]++(?![ \t]*=))*+"""
)
_MOST_KEYS = 100
_MOST_TABLES = 40_000

TOO_DEEP = f"values are nested deeper than the limit of {limits.NESTING}"


class PastLimit(Exception):
    """Raised when a text is too large or too deeply nested, with the offset where it became so."""

    def __init__(self, cause: str, offset: int) -> None:
        self.cause = cause
        self.offset = offset


class _Lost(Exception):
    """Raised when the scanner cannot follow the text. The real parser then reports the error."""


@dataclass(slots=True, eq=False)
class Entry:
    """A header, a key with its value, or an item of a list. Offsets are into the text."""

    path: KeyPath
    form: Literal["header", "scalar", "table", "list"]
    start: int
    value_start: int
    end: int
    # The header, inline table or list that it stands in.
    parent: "Entry | None" = None

    @property
    def is_inline(self) -> bool:
        """Whether it stands within the brackets of an inline table or a list."""
        return self.parent is not None and self.parent.form != "header"


@dataclass
class Outline:
    """Where each header, key and value stands in a text.

    `entries` are in the order of the text, and their paths have each key's usual spelling.
    """

    entries: list[Entry] = field(default_factory=list)
    # Keys and spaces that are typed in another way: (start, end, the usual way).
    respellings: list[tuple[int, int, str]] = field(default_factory=list)

    def find(self, path: KeyPath) -> Entry | None:
        """Return the first entry with exactly this path, or None."""
        return next((entry for entry in self.entries if entry.path == path), None)

    def under(self, path: KeyPath) -> list[Entry]:
        """The entries at or below a path."""
        return [entry for entry in self.entries if entry.path[: len(path)] == path]

    def inside(self, holder: Entry | None) -> list[Entry]:
        """The keys or items that stand directly in a header, an inline table, a list or the top."""
        return [e for e in self.entries if e.parent is holder and e.form != "header"]

    def items(self, path: KeyPath) -> list[Entry]:
        """The items of a list, whether they stand in [ ] or are [[sections]]."""
        return [e for e in self.entries if e.path[:-1] == path and isinstance(e.path[-1], int)]

    def first_places(self) -> dict[KeyPath, Entry]:
        """For every path, the first entry at or below it."""
        places: dict[KeyPath, Entry] = {}
        for entry in self.entries:
            path = entry.path
            while path and path not in places:
                places[path] = entry
                path = path[:-1]
        return places


def outline_toml(text: str) -> Outline:
    """Scan TOML text as far as it can be followed. Raises PastLimit."""
    scanner = _Scanner(text, "=")
    with suppress(_Lost):
        scanner.read_statements()
    return scanner.outline


def outline_json(text: str) -> Outline:
    """Scan JSON text as far as it can be followed. Raises PastLimit."""
    scanner = _Scanner(text, ":")
    with suppress(_Lost):
        scanner.skip(_BLANK)
        scanner.read_value((), scanner.at, None)
    return scanner.outline


class _Scanner:
    """Walks through TOML or JSON text and notes where things stand, without reading values."""

    def __init__(self, text: str, equals: str) -> None:
        self.text = text
        self.equals = equals
        self.gap = _SPACE if equals == "=" else _BLANK
        self.at = 0
        self.outline = Outline()
        self.key_counts: Counter[Entry | None] = Counter()
        self.table_counts: dict[KeyPath, int] = {}

    def skip(self, pattern: re.Pattern[str]) -> None:
        """Move past space or comments, and note any wide spaces for respelling."""
        found = pattern.match(self.text, self.at)
        assert found is not None
        if not found[0].isascii():
            usual = found[0].replace("\u3000", " ").replace("\u00a0", " ")
            self.outline.respellings.append((self.at, found.end(), usual))
        self.at = found.end()

    def take(self, token: str) -> bool:
        """Move past `token` if it comes next, and return whether it did."""
        found = self.text.startswith(token, self.at)
        if found:
            self.at += len(token)
        return found

    def read_statements(self) -> None:
        """Read a whole TOML text: its headers and its pairs."""
        header = None
        self.skip(_BLANK)
        while self.at < len(self.text):
            if fence := _FENCE.match(self.text, self.at):
                self.outline.respellings.append((self.at, fence.end(), ""))
                self.at = fence.end()
            elif self.text[self.at] == "[":
                header = self.read_header()
            else:
                self.read_pair(header.path if header else (), header)
            self.skip(_BLANK)

    def read_header(self) -> Entry:
        """Read a `[table]` or `[[item]]` header, and return its entry."""
        start = self.at
        is_item = self.take("[[")
        if not is_item:
            self.take("[")
        keys = self.read_keys()
        if not self.take("]]" if is_item else "]"):
            raise _Lost
        path: KeyPath = ()
        for position, key in enumerate(keys, 1):
            path = (*path, key)
            if is_item and position == len(keys):
                self.table_counts[path] = self.table_counts.get(path, 0) + 1
            if path in self.table_counts:
                path = (*path, self.table_counts[path] - 1)
        return self.add(Entry(path, "header", start, start, self.at))

    def add(self, entry: Entry) -> Entry:
        """Add an entry to the outline, if that passes no limit, and return it."""
        if len(self.outline.entries) == limits.TOML_VALUES:
            # JSON has its own limit, and needs no more than the first places.
            cause = f"there are more than the limit of {limits.TOML_VALUES:,} values"
            raise PastLimit(cause, self.at) if self.equals == "=" else _Lost
        if self.equals == "=" and (entry.parent is None or entry.parent.form != "list"):
            self.key_counts[entry.parent] += 1
            if self.key_counts[entry.parent] > (_MOST_KEYS if entry.parent else _MOST_TABLES):
                most = (
                    f"{_MOST_KEYS} keys in a table" if entry.parent else f"{_MOST_TABLES:,} tables"
                )
                raise PastLimit(f"there are more than the limit of {most}", self.at)
        self.outline.entries.append(entry)
        return entry

    def read_keys(self) -> list[str]:
        """Read a key, which may be dotted, and return its parts in their usual spelling."""
        keys: list[str] = []
        while not keys or self.take("."):
            self.skip(self.gap)
            found = _KEY.match(self.text, self.at)
            if not found:
                raise _Lost
            if len(keys) == limits.NESTING:
                raise PastLimit(TOO_DEEP, self.at)
            typed = found[0]
            quote = typed[0] if typed[0] in "\"'" else ""
            bare = typed[1:-1] if quote else typed
            key = bare if "\\" in bare else as_key(bare)
            if key != bare or not typed.isascii():
                quote = quote or '"'
                self.outline.respellings.append((self.at, found.end(), quote + key + quote))
            keys.append(key)
            self.at = found.end()
            self.skip(self.gap)
        return keys

    def read_pair(self, path: KeyPath, parent: Entry | None) -> None:
        """Read a key and its value, in the table at `path`."""
        start = self.at
        keys = self.read_keys()
        if self.take("\uff1d"):
            self.outline.respellings.append((self.at - 1, self.at, self.equals))
        elif not self.take(self.equals):
            raise _Lost
        self.skip(self.gap)
        self.read_value((*path, *keys), start, parent)

    def read_value(self, path: KeyPath, start: int, parent: Entry | None) -> None:
        """Read a scalar, a list or an inline table, whose entry begins at `start`."""
        if len(path) > limits.NESTING:
            raise PastLimit(TOO_DEEP, self.at)
        entry = self.add(Entry(path, "scalar", start, self.at, self.at, parent))
        if self.take("{"):
            entry.form = "table"
            self.read_items(entry, "}")
        elif self.take("["):
            entry.form = "list"
            self.read_items(entry, "]")
        elif found := _SCALAR.match(self.text, self.at):
            self.at = found.end()
        else:
            raise _Lost
        entry.end = self.at

    def read_items(self, parent: Entry, closer: str) -> None:
        """Read the items of a list or an inline table, up to its closing bracket."""
        count = 0
        last_end = opened = self.at
        self.skip(_BLANK)
        while not self.text.startswith(closer, self.at):
            if parent.form == "table":
                self._allow_in_table(last_end, "," if count else "")
                self.read_pair(parent.path, parent)
            else:
                self.read_value((*parent.path, count), self.at, parent)
            count += 1
            last_end = self.at
            self.skip(_BLANK)
            if not self.take(",") and not self.text.startswith(closer, self.at):
                raise _Lost
            self.skip(_BLANK)
        if parent.form == "table" and self.at > opened:
            self._allow_in_table(last_end, "")
        self.at += 1

    def _allow_in_table(self, start: int, comma: str) -> None:
        """Respell a gap for `tomllib`, which lacks TOML 1.1's multi-line inline tables."""
        between = self.text[start : self.at]
        if self.equals == "=" and ("\n" in between or between.count(",") > len(comma)):
            self.outline.respellings.append((start, self.at, comma + " "))
