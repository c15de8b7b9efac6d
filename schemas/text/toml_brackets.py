"""Rearranging what stands in [ ] or { }, in the author's own layout and with their comments.

A comment beside an item, or on the lines above it, is that item's. One beside the opening
bracket, or above the closing one, is the list's own.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from schemas.text.outline import Entry
from schemas.text.toml_lines import indent_at

_COMMENT = re.compile(r"#[^\n]*")
_LEADING_COMMA = re.compile(r"^([^\S\n]*),", re.MULTILINE)


@dataclass(frozen=True)
class _Gap:
    """The text between two items, or between an item and a bracket."""

    text: str
    # The comment on its first line, with the space before it.
    beside: str = ""
    # Its whole lines, less any comma.
    above: str = ""
    # Its last line, with the comma of a comma-first list. None if it has no line end.
    indent: str | None = None

    @classmethod
    def of(cls, text: str) -> "_Gap":
        """Take a gap's text apart into its comments and its indent."""
        if "\n" not in text:
            return cls(text)
        first, last = text.index("\n"), text.rindex("\n")
        beside = _LEADING_COMMA.sub("", text[:first]) if "#" in text[:first] else ""
        above = _LEADING_COMMA.sub(r"\1", text[first + 1 : last + 1])
        return cls(text, beside, above, text[last + 1 :])

    @property
    def has_comma(self) -> bool:
        """Whether it has a comma outside its comments."""
        return "," in _COMMENT.sub("", self.text)

    @property
    def is_comma_first(self) -> bool:
        """Whether its comma begins the next item's line."""
        return "," in (self.indent or "")


class Brackets:
    """An inline list or table, taken apart into its items and the gaps around them."""

    def __init__(self, text: str, holder: Entry, items: Sequence[Entry]) -> None:
        self._text = text
        self._holder = holder
        self._items = [text[item.start : item.end] for item in items]
        starts = [holder.value_start + 1, *(item.end for item in items)]
        ends = [*(item.start for item in items), holder.end - 1]
        self._gaps = [_Gap.of(text[start:end]) for start, end in zip(starts, ends, strict=True)]
        self._margin = indent_at(text, holder.start)
        indents = [gap.indent for gap in self._gaps[:-1] if gap.indent is not None]
        # For an item that begins a line.
        self.indent = indents[0].replace(",", " ") if indents else self._margin + "  "

    def own_comments(self) -> list[str]:
        """The comments that are about none of the items."""
        return _COMMENT.findall(self._gaps[0].beside + "\n" + self._gaps[-1].above)

    def comments_before(self, index: int) -> list[str]:
        """All the comments in the gap before an item, or before the closing bracket."""
        return _COMMENT.findall(self._gaps[index].text)

    def arranged(self, items: Sequence[int | str], left: Sequence[str] = ()) -> str:
        """The whole text with these items in the brackets: old ones by index, new ones as text.

        An item that is dropped takes its own comments with it. The comments in `left` are put
        where the first such item stood.
        """
        if list(items) == list(range(len(self._items))):
            return self._text
        inside = self._filled(items, left) if items and self._items else self._afresh(items, left)
        start, end = self._holder.value_start + 1, self._holder.end - 1
        return self._text[:start] + inside + self._text[end:]

    def comments_of(self, index: int) -> tuple[list[str], list[str]]:
        """The comments above an item and beside it, where it shares its line with no other."""
        before, after = self._gaps[index], self._gaps[index + 1]
        begins_line = index == 0 or before.indent is not None
        ends_line = index == len(self._items) - 1 or after.indent is not None
        return (
            _COMMENT.findall(before.above) if ends_line else [],
            _COMMENT.findall(after.beside) if begins_line else [],
        )

    def _afresh(self, items: Sequence[int | str], left: Sequence[str]) -> str:
        """The inside of brackets that were empty, or are to be."""
        opening, closing = self._gaps[0], self._gaps[-1]
        if self.own_comments() or left or (items and opening.indent is not None):
            lines = self._lines([*left, *(f"{item}," for item in items)])
            margin = self._margin if closing.indent is None else closing.indent.replace(",", "")
            return f"{opening.beside}\n{closing.above}{lines}{margin}"
        padding = " " if items and self._holder.form == "table" else ""
        return padding + ", ".join(map(str, items)) + padding

    def _lines(self, lines: Sequence[str]) -> str:
        return "".join(f"{self.indent}{line}\n" for line in lines)

    def _filled(self, items: Sequence[int | str], left: Sequence[str]) -> str:
        count = len(self._items)
        beside, above = self._comments_by_gap(set(range(count)) - set(items), left)
        parts = []
        # The brackets count as items -1 and `count`, so gap N always follows item N - 1.
        for one, other in pairwise([-1, *items, count]):
            after = one + 1 if isinstance(one, int) else None
            before = other if isinstance(other, int) else None
            if after is not None and after == before:
                parts.append(self._gaps[after].text)
            else:
                comment = "" if after is None else beside[after]
                lines = "" if before is None else above[before]
                parts.append(self._new_gap(after, before, comment, lines))
            if other != count:
                parts.append(self._items[other] if isinstance(other, int) else other)
        return "".join(parts)

    def _comments_by_gap(
        self, dropped: set[int], left: Sequence[str]
    ) -> tuple[list[str], list[str]]:
        """A comment on a line of several items may be about any, so it passes to one that stays."""
        beside = [gap.beside for gap in self._gaps]
        above = [gap.above for gap in self._gaps]
        for index in sorted(dropped, reverse=True):
            if index > 0 and self._gaps[index].indent is None:
                beside[index] = beside[index + 1]
        for index in sorted(dropped):
            if index + 1 < len(self._items) and self._gaps[index + 1].indent is None:
                above[index + 1] = above[index]
        if left:
            above[min(dropped) + 1] = self._lines(left) + above[min(dropped) + 1]
        return beside, above

    def _new_gap(self, after: int | None, before: int | None, beside: str, above: str) -> str:
        """A gap between new neighbours, modelled on the old gap after one or before the other."""
        last = len(self._items)
        if after == 0:
            model, comma, indent = self._gaps[0], False, self.indent
        elif before == last:
            model, indent = self._gaps[last], self._margin
            # An item that ended its line in a comma keeps it.
            own = self._gaps[after or last]
            comma = model.has_comma or (
                None not in (model.indent, own.indent) and own.has_comma and not own.is_comma_first
            )
        else:
            inner = [index for index in (before, after, last - 1) if index and index < last]
            model = self._gaps[inner[0]] if inner else self._first_separator()
            comma, indent = True, self.indent
        if model.indent is None and not beside and "#" not in above:
            return model.text
        ending = "," if comma and not model.is_comma_first else ""
        return f"{ending}{beside}\n{above}{indent if model.indent is None else model.indent}"

    def _first_separator(self) -> _Gap:
        """Make up the gap between items, for brackets that had only one item."""
        return _Gap.of(", " if self._gaps[0].indent is None else f",\n{self.indent}")
