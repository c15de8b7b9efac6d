"""Gimmicks that change what the buttons do, the gauge, or the pieces dealt."""

from fd.engine.gimmick import Behaviour
from fd.engine.handling import Handling


class NoHold(Behaviour):
    """Switches Hold off."""

    def adjust(self, handling: Handling) -> None:
        handling.controls.hold = False


class FreeHold(Behaviour):
    """Lets Hold be used any number of times in a turn."""

    def adjust(self, handling: Handling) -> None:
        handling.controls.free_hold = True


class NoHardDrop(Behaviour):
    """Switches the hard drop off."""

    def adjust(self, handling: Handling) -> None:
        handling.controls.hard_drop = False


class Swap(Behaviour):
    """Swaps left and right."""

    def adjust(self, handling: Handling) -> None:
        handling.controls.shift_sign = -1


class NoRotation(Behaviour):
    """Switches the turn buttons off."""

    def adjust(self, handling: Handling) -> None:
        handling.controls.rotation = False


class LockOnContact(Behaviour):
    """Locks a piece as soon as it is grounded."""

    def adjust(self, handling: Handling) -> None:
        handling.controls.lock_on_contact = True


class Roll(Behaviour):
    """Turns the piece every so many frames: clockwise if `direction` is 1."""

    def __init__(self, frames: int, direction: int) -> None:
        self.frames = frames
        self.direction = direction

    def adjust(self, handling: Handling) -> None:
        handling.controls.roll_frames = self.frames
        handling.controls.roll_direction = self.direction


class GaugeSpeed(Behaviour):
    """Makes the cascade gauge fill at a percentage of its speed."""

    def __init__(self, percent: int) -> None:
        self.percent = percent

    def adjust(self, handling: Handling) -> None:
        handling.gauge.size = max(1, handling.gauge.size * 100 // self.percent)


class OwnShapes(Behaviour):
    """Makes every Nth piece that is dealt one of these letters."""

    def __init__(self, letters: str, every_pieces: int) -> None:
        self.letters = letters
        self.every_pieces = every_pieces

    def adjust(self, handling: Handling) -> None:
        handling.extra_letters = self.letters
        handling.extra_every = self.every_pieces
