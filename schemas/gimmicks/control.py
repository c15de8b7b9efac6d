"""Gimmicks that change what the buttons do."""

from typing import Literal

from schemas.gimmicks.base import GimmickModel


class NoHold(GimmickModel):
    """Hold does nothing. A piece that is already held waits for a later level."""

    title = "No hold"

    kind: Literal["no-hold"] = "no-hold"


class NoHardDrop(GimmickModel):
    """The Hard button does nothing."""

    title = "No hard drop"

    kind: Literal["no-hard-drop"] = "no-hard-drop"


class Swap(GimmickModel):
    """Left moves the piece right, and Right moves it left."""

    title = "Swapped sides"

    kind: Literal["swap"] = "swap"


class NoRotation(GimmickModel):
    """The turn buttons do nothing, also as a piece enters."""

    title = "No rotation"

    kind: Literal["no-rotation"] = "no-rotation"


class LockOnContact(GimmickModel):
    """A piece locks at the end of the first frame on which it is grounded."""

    title = "Lock on contact"

    kind: Literal["lock-on-contact"] = "lock-on-contact"


ControlGimmick = NoHold | NoHardDrop | Swap | NoRotation | LockOnContact
