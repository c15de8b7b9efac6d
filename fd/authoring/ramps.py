"""Values that read well, and ramps made of them."""

from fractions import Fraction
from math import floor
from typing import Literal

_FRAMES_A_ROW = (256, 180, 128, 90, 60, 48, 40, 32, 24, 20, 16, 12, 10, 8, 6, 5, 4, 3, 2)
_FASTER = ("2/3", "3/4", "1", "3/2", "2", "5/2", "3", "4", "5", "6", "8", "10", "12", "15", "20")
GRAVITY_LADDER = (Fraction(0), *(Fraction(1, n) for n in _FRAMES_A_ROW), *map(Fraction, _FASTER))
_BELOW_1G = tuple(
    map(
        Fraction, ("1/5", "2/9", "1/4", "2/7", "1/3", "2/5", "1/2", "3/5", "2/3", "3/4", "7/8", "1")
    )
)

RampShape = Literal["linear", "geometric", "stepped"]


def next_gravity(gravity: Fraction, direction: int) -> Fraction:
    """Return the next gravity up or down the ladder; the same one at the ladder's end."""
    if direction > 0:
        return next((step for step in GRAVITY_LADDER if step > gravity), gravity)
    return next((step for step in reversed(GRAVITY_LADDER) if step < gravity), gravity)


def tidy_gravity(rows: float) -> Fraction:
    """Round rows a frame to a gravity that a person would write.

    Whole frames a row while slow, simple fractions near 1G, then quarters, halves and wholes.
    """
    if rows < 1 / 10_000:
        return Fraction(0)
    if rows < 0.2:
        return Fraction(1, round(1 / rows))
    if rows < 1:
        return min(_BELOW_1G, key=lambda step: abs(step - rows))
    parts = 4 if rows < 3 else 2 if rows < 8 else 1
    return min(Fraction(20), Fraction(round(rows * parts), parts))


def ramp(
    first: Fraction | int, last: Fraction | int, count: int, shape: RampShape, steps: int = 4
) -> list[Fraction | int]:
    """Return `count` values that run from exactly `first` to exactly `last`.

    Gravities give tidy gravities, and whole numbers whole ones. A stepped ramp holds each of
    `steps` values for an equal share of the levels.
    """
    is_gravity = isinstance(first, Fraction)
    if shape == "geometric" and not (first and last):
        raise ValueError("a geometric ramp cannot begin or end at 0; use a linear one")
    if shape == "geometric" and first * last < 0:
        raise ValueError("a geometric ramp cannot pass through 0; use a linear one")
    steps = min(steps, count) if shape == "stepped" else count
    # Equal steps of gravity are felt as equal ratios.
    by_ratio = shape == "geometric" or (
        shape == "stepped" and is_gravity and 0 not in (first, last)
    )
    low, high = sorted((first, last))
    values: list[Fraction | int] = []
    for index in range(count):
        way = (index * steps // count) / max(1, steps - 1)
        exact = (
            float(first) * float(last / first) ** way if by_ratio else first + (last - first) * way
        )
        tidy = tidy_gravity(exact) if is_gravity else floor(exact + 0.5)
        values.append(first if way == 0 else last if way == 1 else min(high, max(low, tidy)))
    return values
