"""TOML as people type it: parsed by `tomllib` once its spelling has been made regular."""

import re
import tomllib
from decimal import Decimal, InvalidOperation
from functools import cached_property
from typing import Any

from schemas.fields.spelling import plain
from schemas.problems import Problem, shorten
from schemas.text.outline import TOO_DEEP, Entry, Outline, PastLimit, outline_toml
from schemas.text.source import Source
from schemas.text.toml_writing import format_string

_NUMBER = re.compile(
    r"[+-]?(?:(?:0|[1-9](?:_?[0-9])*)(?:\.[0-9](?:_?[0-9])*)?(?:[eE][+-]?[0-9]{1,9})?|inf|nan)"
    r"|0x[0-9a-fA-F_]+|0o[0-7_]+|0b[01_]+"
)
_TYPED_NUMBER = re.compile(r"[+-]?[0-9]*\.?[0-9]*(?:[eE][+-]?[0-9]+)?")
_CURLY_QUOTED = re.compile(
    "[\u201c\u201d\u201e\u2018\u2019\uff02](.*)[\u201c\u201d\u2018\u2019\uff02]"
)
_LONGEST_NUMBER = 100
_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")
_PLAINER = {
    "Cannot overwrite a value": "this key is given twice (case, - and _ make no difference)",
    "Duplicate inline table key": "a key is given twice (case, - and _ make no difference)",
    "Cannot declare": "this table is given twice",
    "Cannot mutate": "this table is given twice",
    "Cannot redefine": "this table is given twice",
    "Illegal character '\\n'": "a closing quote is missing",
    "Found invalid character '\\n'": "a closing quote is missing",
    "Unterminated string": "the closing quotes are missing",
    "Unescaped '\\'": "a backslash in quotes must be doubled",
    "Invalid hex value": "a backslash in quotes must be doubled",
    "Expected '='": 'a line should look like: key = value, with "#" before a comment',
    "Invalid statement": 'a line should look like: key = value, with "#" before a comment',
    "Invalid value": "a value is missing",
    "Unclosed inline table": 'a comma or a closing "}" is missing',
    "Unclosed array": 'a comma or a closing "]" is missing',
    "Expected newline": "there is more after the value; if it is all one value, put it in quotes",
}


class TomlSource(Source):
    """A parsed TOML text, with its problems.

    `data` is None if the text cannot be parsed. `problems` may hold errors even if it can.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.problems: list[Problem] = []
        self.data: dict[str, Any] | None = None
        # How many values it has; 0 if it is past a limit.
        self.size = 0
        try:
            self.size = len(self.outline.entries)
            changes = self.outline.respellings + self._respell_values()
        except PastLimit as error:
            self.problems.append(Problem(error.cause, line=self.line_at(error.offset)))
            return
        regular, origins = _apply(text, changes)
        try:
            self.data = tomllib.loads(regular, parse_float=Decimal)
        except tomllib.TOMLDecodeError as error:
            self.problems.append(self._syntax_problem(str(error), regular, origins))
        except (RecursionError, ValueError, InvalidOperation):
            # Only reached past a point where the outline lost its way.
            self.problems.append(Problem(f"a number is absurdly long, or {TOO_DEEP}", line=1))

    @cached_property
    def outline(self) -> Outline:
        """The place of every value in the text."""
        return outline_toml(self.text)

    def _respell_values(self) -> list[tuple[int, int, str]]:
        changes = []
        for entry in self.outline.entries:
            typed = self.text[entry.value_start : entry.end]
            if entry.form != "scalar" or not typed or typed[0] in "\"'":
                continue
            if typed in ("true", "false") or (
                len(typed) < _LONGEST_NUMBER and _NUMBER.fullmatch(typed)
            ):
                continue
            changes.append((entry.value_start, entry.end, self._respell_value(entry, typed)))
        return changes

    def _respell_value(self, entry: Entry, typed: str) -> str:
        if quoted := _CURLY_QUOTED.fullmatch(typed):
            return format_string(quoted[1])
        word = plain(typed).lower()
        if word in ("true", "false"):
            return word
        if not _TYPED_NUMBER.fullmatch(word):
            cause = f'put {shorten(typed)} in quotes: "{shorten(typed)}"'
            self.problems.append(Problem(cause, entry.path, self.line_at(entry.start)))
        # Read as text all the same, so that the file's other errors are found in the same pass.
        return format_string(typed)

    def _syntax_problem(
        self, message: str, regular: str, origins: list[tuple[int, int]]
    ) -> Problem:
        place = _PLACE.search(message)
        if place and place[1]:
            lines_before = regular.split("\n", int(place[1]) - 1)[:-1]
            offset = sum(len(line) + 1 for line in lines_before) + int(place[2]) - 1
            offset += next((shift for start, shift in reversed(origins) if start <= offset), 0)
        else:
            offset = self.outline.entries[-1].start if self.outline.entries else 0
        message = _PLACE.sub("", message)
        cause = next((words for start, words in _PLAINER.items() if message.startswith(start)), "")
        line = self.line_at(offset)
        found = shorten(self.text.split("\n", line)[line - 1].strip(), 60)
        return Problem(f"{cause or message[0].lower() + message[1:]}: {found}", line=line)


def _apply(text: str, changes: list[tuple[int, int, str]]) -> tuple[str, list[tuple[int, int]]]:
    """The changed text, and from which of its offsets on how much to add to get the old offset."""
    pieces = []
    origins = []
    done = length = 0
    for start, end, replacement in sorted(changes, key=lambda change: (change[0], -change[1])):
        if start >= done:
            pieces += [text[done:start], replacement]
            length += start - done + len(replacement)
            done = end
            origins.append((length, done - length))
    return "".join([*pieces, text[done:]]), origins
