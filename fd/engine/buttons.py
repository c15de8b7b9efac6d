"""The buttons as plain bits, which mypyc folds into the compiled code."""

from typing import Final

LEFT: Final = 1 << 0
RIGHT: Final = 1 << 1
DOWN: Final = 1 << 2
SONIC: Final = 1 << 3
HARD: Final = 1 << 4
CCW: Final = 1 << 5
CW: Final = 1 << 6
CCW2: Final = 1 << 7
CW2: Final = 1 << 8
HOLD: Final = 1 << 9
# Gives the try up. It is never among the held buttons, and so is no part of ALL.
RETRY: Final = 1 << 10

ALL: Final = (1 << 10) - 1
SIDEWAYS: Final = LEFT | RIGHT
ANY_CCW: Final = CCW | CCW2
ANY_CW: Final = CW | CW2
ANY_TURN: Final = ANY_CCW | ANY_CW


def turn_direction(buttons: int) -> int:
    """+1 for clockwise, -1 for counter-clockwise, 0 for neither or both."""
    return (1 if buttons & ANY_CW else 0) - (1 if buttons & ANY_CCW else 0)
