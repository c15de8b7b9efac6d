"""The ten buttons, and a game's inputs: the buttons held on every frame."""

import sys
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from enum import IntFlag
from functools import cache
from typing import Final, overload


class Button(IntFlag):
    """The ten buttons, as bits that combine with `|`."""

    LEFT = 1 << 0
    RIGHT = 1 << 1
    DOWN = 1 << 2
    SONIC = 1 << 3
    HARD = 1 << 4
    CCW = 1 << 5
    CW = 1 << 6
    CCW2 = 1 << 7
    CW2 = 1 << 8
    HOLD = 1 << 9


BUTTON_NAMES: Final = ("Left", "Right", "Down", "Sonic", "Hard", "CCW", "CW", "CCW2", "CW2", "Hold")
BUTTON_LETTERS: Final = "LRDSHABXYC"
ALL_BUTTONS: Final = (1 << len(BUTTON_NAMES)) - 1
# Beside a frame's buttons: the player gives the try up. It is no button of the game, and is rare.
RETRY: Final = 1 << 10
RETRY_LETTER: Final = "G"
# The buttons and Retry, in the order of their bits.
INPUT_NAMES: Final = (*BUTTON_NAMES, "Retry")
INPUT_LETTERS: Final = BUTTON_LETTERS + RETRY_LETTER


@cache
def button_columns(buttons: int) -> str:
    """Return held buttons as ten columns: Left and CW is "L.....B..."."""
    return "".join(
        letter if buttons >> bit & 1 else "." for bit, letter in enumerate(BUTTON_LETTERS)
    )


def uses_retry(inputs: Iterable[int]) -> bool:
    """Return whether Retry is down on any of these frames."""
    return any(buttons & RETRY for buttons in set(inputs))


class Inputs(Sequence[int]):
    """The buttons held on every frame of a game, stored in two bytes a frame.

    Item N is what is held on the step from frame N to frame N + 1.
    """

    def __init__(self, frames: Iterable[int] = ()) -> None:
        self._frames: array[int] = array(
            "H", frames._frames if isinstance(frames, Inputs) else frames
        )

    def __len__(self) -> int:
        return len(self._frames)

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> "Inputs": ...
    def __getitem__(self, index: int | slice) -> "int | Inputs":
        return Inputs(self._frames[index]) if isinstance(index, slice) else self._frames[index]

    def __iter__(self) -> Iterator[int]:
        return iter(self._frames)

    def __add__(self, other: Iterable[int]) -> "Inputs":
        return Inputs(self._frames + Inputs(other)._frames)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Inputs) and self._frames == other._frames

    def __hash__(self) -> int:
        return hash(self._frames.tobytes())

    def span(self, start: int, stop: int) -> "array[int]":
        """Return some items as a plain array, which is quicker to make than a slice."""
        return self._frames[start:stop]

    def shared_start(self, other: "Inputs") -> int:
        """Return how many frames both begin with."""
        lengths = range(1, min(len(self), len(other)) + 1)
        ours, theirs = self._frames.tobytes(), other._frames.tobytes()
        return bisect_left(lengths, True, key=lambda n: ours[: 2 * n] != theirs[: 2 * n])

    def shared_end(self, other: "Inputs") -> int:
        """Return how many frames both end with."""
        return self[::-1].shared_start(other[::-1])

    def __repr__(self) -> str:
        return f"<Inputs of {len(self):,} frames>"

    def to_bytes(self) -> bytes:
        """Return the frames as 16-bit numbers, little-endian on every platform."""
        if sys.byteorder == "little":
            return self._frames.tobytes()
        swapped = array("H", self._frames)
        swapped.byteswap()
        return swapped.tobytes()
