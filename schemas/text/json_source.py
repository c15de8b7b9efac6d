"""JSON, with the lines of its values worked out only when an error needs them."""

import json
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from schemas import limits
from schemas.fields.spelling import as_key, shown
from schemas.problems import FileError, Problem, file_error, printable
from schemas.text.outline import TOO_DEEP, Outline, PastLimit, outline_json
from schemas.text.source import Source


class _Repeated(Exception):
    """Raised while parsing, when an object gives a key twice."""


@lru_cache(maxsize=1024)
def _key(typed: str) -> str:
    # A JSON escape can spell half of a character, which pydantic cannot put in a message.
    return printable(as_key(typed))


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = {}
    for typed, value in pairs:
        key = _key(typed)
        if key in table:
            raise _Repeated(key)
        table[key] = value
    return table


def _syntax_fault(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos], error.doc[error.pos :]
    if "}" not in after or error.msg.startswith("Unterminated"):
        return "the file is cut short"
    if after.startswith(("//", "/*", "#", "```")):
        return "JSON allows no comments and no code fence"
    if "trailing comma" in error.msg or (after[0] in "}]" and before.rstrip().endswith(",")):
        return "JSON allows no comma after the last item"
    return f"the JSON is damaged: {error.msg}"


def check_json_size(text: str, file: str) -> None:
    """Raise FileError if a JSON text holds too many values.

    Call it before parsing, since 100 MB of tiny values would take gigabytes.
    """
    if sum(map(text.count, ",[{")) > limits.JSON_VALUES:
        raise file_error(file, f"there are more than the limit of {limits.JSON_VALUES:,} values")


class JsonSource(Source):
    """A parsed JSON text. Building one raises FileError unless the text is a JSON object."""

    def __init__(self, text: str, file: str) -> None:
        self.text = text
        self.file = file
        check_json_size(text, file)
        try:
            data = json.loads(text, object_pairs_hook=_table)
        except json.JSONDecodeError as error:
            raise file_error(file, _syntax_fault(error), error.lineno) from None
        except _Repeated as error:
            cause = f"the key {shown(error.args[0])} is given twice"
            raise file_error(file, cause, self._line_of_repeat()) from None
        except RecursionError:
            raise file_error(file, TOO_DEEP, 1) from None
        except ValueError:
            raise file_error(file, "a number is absurdly long", 1) from None
        if not isinstance(data, dict):
            raise file_error(file, "the JSON is not an object in { }", 1)
        self.data: dict[str, Any] = data

    @cached_property
    def outline(self) -> Outline:
        """The place of every value, found only when a message needs a line."""
        try:
            return outline_json(self.text)
        except PastLimit as error:
            raise file_error(self.file, error.cause, self.line_at(error.offset)) from None

    def _line_of_repeat(self) -> int:
        seen = set()
        for entry in self.outline.entries:
            if entry.path in seen:
                return self.line_at(entry.start)
            seen.add(entry.path)
        return 1

    def error(self, problems: Iterable[Problem]) -> FileError:
        """Return a FileError of these problems, each with its file and line."""
        placed = [replace(problem, line=self.line_of(problem.path)) for problem in problems]
        return FileError(placed, self.file)
