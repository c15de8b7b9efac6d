"""A parsed text that can say on which line each of its values stands."""

from functools import cached_property
from itertools import accumulate

from schemas.problems import KeyPath
from schemas.text.outline import Entry, Outline

_BLOCK = 4096


class Source:
    """The base of the TOML and JSON readers: a text that can give the line of any value."""

    text: str

    @cached_property
    def outline(self) -> Outline:
        """The place of every value in the text."""
        raise NotImplementedError

    @cached_property
    def _places(self) -> dict[KeyPath, Entry]:
        return self.outline.first_places()

    @cached_property
    def _lines_before_blocks(self) -> list[int]:
        """The count of lines before each block of text. An index by line could be huge."""
        starts = range(0, len(self.text), _BLOCK)
        return list(
            accumulate((self.text.count("\n", at, at + _BLOCK) for at in starts), initial=0)
        )

    def line_at(self, offset: int) -> int:
        """Return the number of the line that holds an offset, counting from 1."""
        block = offset // _BLOCK
        return 1 + self._lines_before_blocks[block] + self.text.count("\n", block * _BLOCK, offset)

    def has(self, path: KeyPath) -> bool:
        """Whether the text gives a value at or below this path."""
        return path in self._places

    def line_of(self, path: KeyPath) -> int:
        """The line of a value, or of the nearest thing around it that the text has."""
        for length in range(len(path), 0, -1):
            if entry := self._places.get(path[:length]):
                row = path[length] if length < len(path) else None
                return self.line_at(entry.start) + self._lines_to_row(entry, row)
        return 1

    def _lines_to_row(self, entry: Entry, row: object) -> int:
        """Count the lines down to a row of a multi-line string. Blank lines are not rows."""
        if not isinstance(row, int) or entry.form != "scalar":
            return 0
        lines = self.text[entry.value_start : entry.end].strip("\"'").split("\n")
        filled = [number for number, line in enumerate(lines) if line.strip()]
        return filled[row] if row < len(filled) else 0
