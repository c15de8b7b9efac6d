"""The level numbers and ranges in a table's Level column."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from schemas import limits
from schemas.fields.spelling import plain, shown
from schemas.problems import Problem

_NUMBER = r"(?:levels?|lvl?\.?|l|stage|#)? ?([0-9]{1,6})(?:\.0*)?"
_SPAN = re.compile(
    rf"{_NUMBER}(?: ?(?:-+|\u2014|~|\u301c|\.\.+|to) ?{_NUMBER}| ?(\+|and up|and above))?"
)


@dataclass(frozen=True)
class Numbers:
    """The levels that a row is for, by index."""

    indices: tuple[int, ...]
    # As in "29+": for the course's later levels too.
    and_later: bool = False


def is_numbering(cell: str) -> bool:
    """Whether a cell is meant as a level's number, and not as its name."""
    text = plain(cell).lower()
    return bool(_SPAN.fullmatch(text) or re.search(r"^\W?[0-9]|^[a-z]{3}-[0-9]+$", text))


def read_numbering(cells: Sequence[tuple[int, str]], problems: list[Problem]) -> list[Numbers]:
    """The levels of each (line, cell). Adds its errors and warnings to `problems`."""
    rows = []
    for line, cell in cells:
        try:
            rows.append((line, _read_numbers(cell)))
        except ValueError as error:
            problems.append(Problem(str(error), line=line))
            rows.append((line, Numbers(())))
    line_of: dict[int, int] = {}
    for line, numbers in rows:
        if twice := [number for number in numbers.indices if number in line_of]:
            cause = f"level {twice[0]} is given on line {line_of[twice[0]]} too"
            problems.append(Problem(cause, line=line))
        line_of |= dict.fromkeys(numbers.indices, line)
    last = max(line_of, default=0)
    for line, numbers in rows:
        if numbers.and_later and last not in numbers.indices:
            problems.append(Problem('only the highest level can have a "+"', line=line))
    if 0 in line_of and len(line_of) <= last:
        cause = (
            "the levels start at 0 and have gaps, as another game's counter does; number them"
            " from 1, or remove the column to get a level for each row"
        )
        problems.append(Problem(cause, line=line_of[0]))
    elif 0 in line_of:
        cause = "the table counts levels from 0, so each number is one higher here"
        problems.append(Problem(cause, line=line_of[0], severity="warning"))
    first = 0 if 0 in line_of else 1
    return [
        Numbers(tuple(number - first for number in numbers.indices), numbers.and_later)
        for _, numbers in rows
    ]


def _read_numbers(cell: str) -> Numbers:
    """Return the level numbers in a cell, still as the table counts them."""
    if not cell.strip():
        raise ValueError("this row has no level number, though others have")
    numbers: set[int] = set()
    and_later = False
    text = plain(cell).lower()
    # "1,000" is one number.
    for part in re.split(r"[,;&]", re.sub(r"(?<=\b1),(?=000\b)", "", text)):
        if not (span := _SPAN.fullmatch(part.strip())):
            raise ValueError(
                f'{shown(cell)} is not a level number or a range such as "2-4";'
                ' if a spreadsheet makes a date of a range, type "2 to 4"'
            )
        first, last = int(span[1]), int(span[2] or span[1])
        if last < first:
            raise ValueError(f"the range {shown(cell)} runs backwards")
        if last > limits.LEVELS:
            raise ValueError(f"{shown(cell)} is past the limit of {limits.LEVELS:,} levels")
        numbers.update(range(first, last + 1))
        and_later = and_later or bool(span[3])
    return Numbers(tuple(sorted(numbers)), and_later)
