"""What is wrong with a file, in words for its author."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

KeyPath = tuple[str | int, ...]

# Control codes and direction overrides, with which a stranger's text could drive a terminal.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MOST_SHOWN = 50


def printable(text: str) -> str:
    """The text on one line, with control codes spelled out."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def shorten(text: str, most: int = 40) -> str:
    """Cut a text to at most `most` characters, ending in "..." if it was longer."""
    return text if len(text) <= most else text[: most - 3] + "..."


def counted(count: int, noun: str) -> str:
    """Return a count with its noun: "1 level", "2 levels"."""
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def describe_path(path: KeyPath) -> str:
    """Put a path into words: ("levels", 1, "delays", "lock") is "level 2, delays.lock"."""
    groups: list[list[str]] = [[]]
    for key in path:
        if isinstance(key, str):
            groups[-1].append(shorten(key))
        elif groups[-1]:
            name = groups[-1][-1]
            # A number follows either a list, named in the plural, or a diagram.
            item = name.removesuffix("s") if name.endswith("s") else f"{name} row"
            item = "action" if name == "do" else item
            groups[-1][-1] = f"{item} {key + 1}"
            groups.append([])
    return ", ".join(".".join(group) for group in groups if group)


@dataclass(frozen=True)
class Problem:
    """One error or warning. `path` leads to the value in the file's data."""

    cause: str
    path: KeyPath = ()
    line: int | None = None
    file: str = ""
    severity: Literal["error", "warning"] = "error"

    @property
    def message(self) -> str:
        """The key's path in words and the cause, without file or line."""
        where = describe_path(self.path)
        return printable(f"{where}: {self.cause}" if where else self.cause)

    def __str__(self) -> str:
        place = printable(self.file)
        if self.line is not None:
            place = f"{place}:{self.line}" if place else f"line {self.line}"
        label = "warning: " if self.severity == "warning" else ""
        return f"{place}: {label}{self.message}" if place else label + self.message


class FileError(ValueError):
    """A file, or data meant for one, cannot be used. `problems` lists every reason found."""

    def __init__(self, problems: Iterable[Problem], file: str = "") -> None:
        self.problems = tuple(replace(problem, file=file or problem.file) for problem in problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return list_problems(self.problems)


def file_error(file: object, cause: str, line: int | None = None) -> FileError:
    """Return a FileError with a single problem."""
    return FileError([Problem(cause, line=line)], str(file))


class Refusal(FileError):
    """A file is past a limit, or leads out of its folder. It is not merely missing or damaged."""

    @classmethod
    def of(cls, file: object, cause: str) -> "Refusal":
        """Return one with a single problem."""
        return cls([Problem(cause)], str(file))


def errors_among(problems: Iterable[Problem]) -> list[Problem]:
    """Return the problems that are errors, leaving out warnings."""
    return [problem for problem in problems if problem.severity == "error"]


def list_problems(problems: Iterable[Problem]) -> str:
    """Return the problems as text, a line each, up to a screenful."""
    problems = list(problems)
    lines = [str(problem) for problem in problems[:_MOST_SHOWN]]
    if len(problems) > _MOST_SHOWN:
        lines.append(f"... and {len(problems) - _MOST_SHOWN:,} more")
    return "\n".join(lines)
