"""Gimmicks that change what the buttons do."""

from typing import ClassVar, Literal

from schemas.gimmicks.base import GimmickModel, Traits, leaves_stack_alone

__all__ = ["FreeHold", "LockOnContact", "NoHardDrop", "NoHold", "NoRotation", "Swap"]


class NoHold(GimmickModel):
    """Hold does nothing. A piece that is already held waits for a later level."""

    title = "No hold"
    traits: ClassVar[Traits] = leaves_stack_alone()

    kind: Literal["no-hold"] = "no-hold"


class FreeHold(GimmickModel):
    """Hold can be used again and again in one turn."""

    title = "Free hold"
    since_format = 2
    traits: ClassVar[Traits] = leaves_stack_alone()

    kind: Literal["free-hold"] = "free-hold"


class NoHardDrop(GimmickModel):
    """The Hard button does nothing."""

    title = "No hard drop"
    traits: ClassVar[Traits] = leaves_stack_alone()

    kind: Literal["no-hard-drop"] = "no-hard-drop"


class Swap(GimmickModel):
    """Left moves the piece right, and Right moves it left."""

    title = "Swapped sides"
    traits: ClassVar[Traits] = leaves_stack_alone(handicap=25)

    kind: Literal["swap"] = "swap"


class NoRotation(GimmickModel):
    """The turn buttons do nothing, also as a piece enters."""

    title = "No rotation"
    traits: ClassVar[Traits] = leaves_stack_alone()

    kind: Literal["no-rotation"] = "no-rotation"


class LockOnContact(GimmickModel):
    """A piece locks at the end of the first frame on which it is grounded."""

    title = "Lock on contact"
    traits: ClassVar[Traits] = leaves_stack_alone()

    kind: Literal["lock-on-contact"] = "lock-on-contact"


ControlGimmick = NoHold | FreeHold | NoHardDrop | Swap | NoRotation | LockOnContact
