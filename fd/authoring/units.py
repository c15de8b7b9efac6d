"""Cells as spreadsheets and other games' tables write them: in other units, and rounded."""

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import isqrt
from typing import Any

from fd.authoring.columns import Column
from fd.formatting.goal_words import count_called
from schemas import limits
from schemas.fields.spelling import as_number, plain, shown
from schemas.fields.values import Frames, Gravity
from schemas.level import Goal

CellReader = Callable[[str], Any]
_ToGravity = Callable[[Fraction], Fraction]

_SECOND = Fraction(limits.FRAMES_A_SECOND)
_FRAMES_IN = {"f": Fraction(1), "ms": _SECOND / 1000, "s": _SECOND, "min": 60 * _SECOND}
_SPELLINGS = {
    "/": r"\b(per|an?|each)\b",
    "f": r"\b(frames?|fr|ticks?)\b|^1/60 ?s$",
    "ms": r"\b(msecs?|millis|milliseconds?)\b",
    "s": r"\b(secs?|seconds?)\b",
    "min": r"\b(mins|minutes?)\b",
    "row": r"\b(rows?|lines?|(grid ?)?cells?|blocks?|drops?)\b",
    "point": r"\b(points|pts|score)\b",
    "piece": r"\bpieces\b",
    "cascade": r"\bcascades\b",
    "f/row": r"^fp[rcg]$",
}
_CLOCK = re.compile(r"(h?h:)?m?m:ss")
_PARTS_OF_G = re.compile(
    r"(?:1?/|g/|g?[x*\u00d7])([1-9][0-9]{0,5})g?|([1-9][0-9]{0,5})ths(?:of)?g?"
)
_NUMBER_AND_UNIT = re.compile(r"([0-9.,/ ]*[0-9](?:e[+-]?[0-9]+)?) ?([a-z].*)?")


def cell_reader(column: Column, unit: str) -> CellReader:
    """What reads the cells under a heading with this unit, or with "". Raises ValueError."""
    kind, name = column.spec.kind, _usual_spelling(unit)
    is_goal = Goal in column.spec.models
    if isinstance(kind, Gravity):
        if _gravity_unit(name):
            return partial(_read_gravity, name)
        allowed = "G, 1/256 G, frames per row, ms per row or rows per second"
    elif column.spec.is_list and not unit:
        return column.read
    elif not unit or (kind and name == _usual_spelling(kind.unit)):
        return partial(_read_in, column, "")
    elif is_goal and (count := count_called(unit) or count_called(name)) and count != "time":
        return partial(_read_in, column, count)
    elif is_goal or isinstance(kind, Frames):
        if name in _FRAMES_IN or _CLOCK.fullmatch(name):
            return partial(_read_in, column, name)
        allowed = (
            "a count such as lines, pieces or points, or " if is_goal else ""
        ) + "frames, ms, s or min"
    else:
        allowed = kind.unit if kind and kind.unit else "none"
    raise ValueError(f"the unit {shown(unit)} is not known for this column; use {allowed}")


def is_gravity_rate(unit: str) -> bool:
    """Whether a unit such as "frames per row" could be nothing but a gravity's."""
    name = _usual_spelling(unit)
    return "row" in name and _gravity_unit(name) is not None


def _usual_spelling(unit: str) -> str:
    text = plain(unit).lower().replace("_", " ").removeprefix("in ").rstrip(".")
    text = re.sub(r"(?<=[0-9]ths of )a ", "", text)
    for usual, spellings in _SPELLINGS.items():
        text = re.sub(spellings, usual, text)
    return text.replace(" ", "")


def _read_in(column: Column, unit: str, cell: str) -> Any:
    """A bare number is in the heading's unit. Any other cell brings its own."""
    text = plain(cell)
    if not unit or as_number(text, grouped=True) is None:
        return column.read(cell)
    if _CLOCK.fullmatch(unit):
        raise ValueError(f"{shown(cell)} is not a time in the heading's form, {unit}")
    if unit == "ms" and re.fullmatch(r"[1-9]\.[0-9]{3}", text):
        raise ValueError(f"{shown(cell)} is ambiguous: the dot could mark decimals or thousands")
    if unit == "ms" and re.fullmatch(r"[1-9],[0-9]{3}", text):
        # As decimals, it would be a small part of one frame.
        text = text.replace(",", "")
    return column.read(f"{text.replace(' ', '')} {unit}")


def _gravity_unit(name: str) -> _ToGravity | None:
    """What turns a number in this unit into rows a frame."""
    if name in ("", "g"):
        return Fraction
    if parts := _PARTS_OF_G.fullmatch(name):
        return lambda number: number / int(parts[1] or parts[2])
    if frames := _FRAMES_IN.get(name.removesuffix("/row")):
        return lambda number: 1 / (number * frames)
    if name.startswith("row/") and (period := _FRAMES_IN.get(name.removeprefix("row/"))):
        return lambda number: number / period
    return None


def _read_gravity(unit: str, cell: str) -> Fraction | None:
    text = plain(cell).lower()
    if not text:
        return None
    if glossed := re.fullmatch(r"([^()]+)\(([^()]+)\)", text):
        # As in "5120 (20G)".
        first, second = (_read_gravity(unit, part) for part in glossed.groups())
        if first != second:
            raise ValueError(f"{shown(cell)} gives two different gravities")
        return first
    found = _NUMBER_AND_UNIT.fullmatch(text[:200])
    unit = _usual_spelling(found[2]) if found and found[2] else unit
    to_gravity = _gravity_unit(unit)
    if found is None or to_gravity is None:
        return Gravity().read(cell.strip())
    in_parts = bool(_PARTS_OF_G.fullmatch(unit))
    if in_parts and re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}|.*/.*", found[1]):
        raise ValueError(f"{shown(cell)} is ambiguous in this unit; use a whole number, or add G")
    if unit.startswith("ms") and re.fullmatch(r"[1-9][.,][0-9]{3}", found[1]):
        raise ValueError(f"{shown(cell)} is ambiguous: the mark could be for decimals or thousands")
    above, slash, below = found[1].partition("/")
    number = as_number(above, grouped=in_parts)
    divisor = as_number(below, grouped=True) if slash else 1
    if number is None or divisor is None:
        raise Gravity().refuse(cell.strip(), "is not a gravity")
    if not slash and number.denominator > 1 and unit in ("", "g", "row/f", "f", "f/row"):
        number = _unrounded(Decimal(above.replace(",", ".")))
    try:
        gravity = to_gravity(number / divisor)
    except ZeroDivisionError:
        raise Gravity().refuse(cell.strip(), "divides by zero") from None
    nearest = gravity.limit_denominator(limits.COUNT)
    if gravity > Gravity.MOST or (gravity and not nearest):
        raise ValueError(
            f"{shown(cell.strip())} is out of range, at {float(gravity):g}G; use 0 to 20G,"
            ' or name the unit in the heading, as in "Gravity (1/256 G)"'
        )
    return nearest


def _unrounded(decimal: Decimal) -> Fraction:
    """The fraction that a spreadsheet would show so: 0.0167 is 1/60, and 0.017 stays as it is."""
    exact = Fraction(decimal)
    _, digits, exponent = decimal.normalize().as_tuple()
    if len(digits) < 3 or 256 % exact.denominator == 0:
        return exact
    # A spreadsheet's own numbers are good for some 15 digits.
    step = max(Fraction(10) ** int(exponent), exact / 10**14)
    # Only fractions so simple that they would seldom fit by chance.
    candidates = [exact.limit_denominator(max(1, isqrt(int(1 / step) // 10)))]
    if exact < 1:
        candidates.append(Fraction(1, round(1 / exact)))
    if step <= Fraction(1, 10_000):
        candidates.append(Fraction(round(exact * 256), 256))
    # A long decimal may have been cut off and not rounded.
    tolerance = step if len(digits) > 4 else step / 2
    return next((near for near in candidates if abs(near - exact) <= tolerance), exact)
