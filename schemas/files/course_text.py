"""A course as its author wrote it: the text, what it means, and what is wrong with it."""

import re
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

from pydantic import ValidationError

from schemas import limits
from schemas.checks.course import course_errors
from schemas.course import COURSE_FORMAT, Course
from schemas.level import Level
from schemas.problems import FileError, KeyPath, Problem
from schemas.text.toml_lines import block_start
from schemas.text.toml_source import TomlSource
from schemas.text.validation import newer_version, validate

_LEVEL_HEADER = re.compile(r"^[ \t]*\[\[[ \t]*levels[ \t]*\]\]", re.IGNORECASE | re.MULTILINE)


class _Part(TomlSource):
    """A piece of a course's text that is parsed alone: the head, or one level."""

    @cached_property
    def level(self) -> object:
        """The part's one level: checked if it is valid, else as plain data."""
        assert self.data is not None
        try:
            return Level.model_validate(self.data["levels"][0])
        except ValidationError:
            return self.data["levels"][0]

    @cached_property
    def is_one_level(self) -> bool:
        return (
            self.data is not None and list(self.data) == ["levels"] and not self.has(("levels", 1))
        )


class CourseText:
    """A course file's text, with the course that it gives and its errors.

    It is immutable: an edit makes a new one. The usual layout is parsed as a head and one part
    a level, so that with `like`, an earlier version of the text, only the parts that differ are
    parsed again. Any other layout is one part.
    """

    def __init__(self, text: str, file: str = "", like: "CourseText | None" = None) -> None:
        self.text = text
        self.file = file
        self.parts: list[_Part] = []
        # What the file itself sets, with keys in their usual spelling. Not to be changed.
        self.data: dict[str, Any] | None = None
        # None while any value is invalid. With other errors it can be edited, but not played.
        self.course: Course | None = None
        self.errors = self.placed(self._refusals() or self._read(like))

    @property
    def is_split(self) -> bool:
        """Whether each level was parsed as a part of its own."""
        return len(self.parts) > 1

    def playable(self) -> Course:
        """The course, or a FileError with all that is wrong."""
        if self.errors or self.course is None:
            raise FileError(self.errors)
        return self.course

    def _refusals(self) -> list[Problem]:
        if self.text.lstrip().startswith("{"):
            found = "a replay" if '"inputs"' in self.text else "JSON"
            return [Problem(f"this is {found}, not a course; a course is TOML text", line=1)]
        if re.match(r"\s*(\[Input\]|LogKey:)", self.text):
            return [Problem("this is an input log, not a course", line=1)]
        for count, header in enumerate(_LEVEL_HEADER.finditer(self.text)):
            if count == limits.LEVELS:
                line = self.text.count("\n", 0, header.start()) + 1
                return [Problem(f"there are more than the limit of {count:,} levels", line=line)]
        return []

    def _read(self, like: "CourseText | None") -> list[Problem]:
        self.parts = self._parse_parts({part.text: part for part in like.parts} if like else {})
        problems = [
            self._in_whole(index, problem)
            for index, part in enumerate(self.parts)
            for problem in part.problems
        ]
        head, *level_parts = self.parts
        if head.data is None:
            return problems
        self.data = to_check = head.data
        if level_parts:
            levels = [part.data["levels"][0] for part in level_parts if part.data]
            self.data = head.data | {"levels": levels}
            to_check = head.data | {"levels": [part.level for part in level_parts]}
        if newer := list(newer_version(self.data, "format", COURSE_FORMAT, "course format")):
            return newer
        course, invalid = validate(Course, to_check)
        if not problems:
            self.course = course
        course = course or _without_invalid(self.data, invalid)
        return problems + invalid + (course_errors(course) if course else [])

    def _parse_parts(self, known: dict[str, _Part]) -> list[_Part]:
        starts = [
            block_start(self.text, found.start()) for found in _LEVEL_HEADER.finditer(self.text)
        ]
        texts = [self.text[start:end] for start, end in pairwise([0, *starts, len(self.text)])]
        parts, values = [], 0
        for text in texts:
            parts.append(known.get(text) or _Part(text))
            values += parts[-1].size
            if values > limits.TOML_VALUES:
                return [_Part(self.text)]
        head, *levels = parts
        if not levels:
            return [head]
        head_is_plain = head.data is not None and "levels" not in head.data
        if head_is_plain and all(part.is_one_level for part in levels):
            return [head, *levels]
        return [_Part(self.text)]

    @cached_property
    def _lines_before(self) -> list[int]:
        return list(accumulate((part.text.count("\n") for part in self.parts), initial=0))

    def _in_whole(self, index: int, problem: Problem) -> Problem:
        path = ("levels", index - 1, *problem.path[2:]) if index and problem.path else problem.path
        return replace(problem, path=path, line=(problem.line or 1) + self._lines_before[index])

    def locate(self, path: KeyPath) -> tuple[int, KeyPath]:
        """The index of the part that holds a path, and the path within that part."""
        if self.is_split and len(path) > 1 and path[0] == "levels":
            return int(path[1]) + 1, ("levels", 0, *path[2:])
        return 0, path

    def sets(self, path: KeyPath) -> bool:
        """Whether the file itself gives this value, rather than leaving it to a default."""
        index, inner = self.locate(path)
        return index < len(self.parts) and self.parts[index].has(inner)

    def line_of(self, path: KeyPath) -> int:
        """Return the number of the line on which to report a problem at this path."""
        index, inner = self.locate(path)
        return self.parts[index].line_of(inner) + self._lines_before[index]

    def placed(self, problems: Iterable[Problem]) -> list[Problem]:
        """Return the problems with their file and line, in line order.

        An error in an inherited value is reported once, at the default that gives it.
        """
        placed = {}
        for problem in problems:
            path = problem.path
            inherited = len(path) > 2 and path[0] == "levels" and not self.sets(path[:3])
            if inherited and problem.severity == "error" and self.sets(("defaults", path[2])):
                path = ("defaults", *path[2:])
            line = problem.line or self.line_of(path)
            placed[replace(problem, path=path, line=line, file=self.file)] = line
        return sorted(placed, key=placed.__getitem__)


def _without_invalid(data: dict[str, Any], invalid: list[Problem]) -> Course | None:
    """The course less its invalid values, so that the rest is checked in the same pass."""
    if any(problem.path[:1] in ((), ("pieces",), ("counters",)) for problem in invalid):
        return None
    data = deepcopy(data) | {"format": COURSE_FORMAT, "title": ""}
    for problem in invalid:
        *tables, key = problem.path[: 3 if problem.path[:1] == ("levels",) else 2] or ("",)
        table: Any = data
        for name in tables:
            table = table[name]
        if isinstance(table, dict) and (tables or key not in ("format", "title")):
            table.pop(key, None)
    return validate(Course, data)[0]
