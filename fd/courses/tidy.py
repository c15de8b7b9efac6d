"""Gravities that read well."""

from fractions import Fraction

_FRAMES_A_ROW = (256, 180, 128, 90, 60, 48, 40, 32, 24, 20, 16, 12, 10, 8, 6, 5, 4, 3, 2)
_FASTER = ("2/3", "3/4", "1", "3/2", "2", "5/2", "3", "4", "5", "6", "8", "10", "12", "15", "20")
GRAVITY_LADDER = (Fraction(0), *(Fraction(1, n) for n in _FRAMES_A_ROW), *map(Fraction, _FASTER))


def next_gravity(gravity: Fraction, direction: int) -> Fraction:
    if direction > 0:
        return next((step for step in GRAVITY_LADDER if step > gravity), gravity)
    return next((step for step in reversed(GRAVITY_LADDER) if step < gravity), gravity)
