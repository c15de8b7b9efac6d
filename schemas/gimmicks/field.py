"""Gimmicks that change the settled blocks."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from schemas.fields.diagrams import Diagram
from schemas.fields.values import Choice, Whole
from schemas.gimmicks.base import (
    EveryPieces,
    GimmickModel,
    Once,
    Repeating,
    Traits,
    leaves_stack_alone,
)

__all__ = [
    "Dig",
    "GaugeSpeed",
    "Hard",
    "Mirror",
    "MirrorOnce",
    "Negative",
    "NegativeOnce",
    "Rise",
    "RiseOnce",
    "Scroll",
    "ScrollOnce",
    "Shotgun",
    "ShotgunOnce",
]

Holes = Annotated[int, Whole(1, 9, "cells")]


class RiseKeys(GimmickModel):
    """What `Rise` and `RiseOnce` share."""

    title = "Rising rows"
    traits: ClassVar[Traits] = Traits(
        is_random=True, adds_blocks=True, removes_blocks=False, handicap=0
    )
    used_when = {"holes": ("rows", "random"), "pattern": ("rows", "pattern")}

    kind: Literal["rise"] = "rise"
    rows: Annotated[Literal["copy", "random", "pattern"], Choice()] = Field(
        default="copy",
        description="A grey copy of the bottom row, a grey row with random holes, or the pattern.",
    )
    count: Annotated[int, Whole(1, 8, "rows")] = Field(
        default=1, description="How many rows rise each time."
    )
    holes: Holes = Field(default=1, description="The holes in each random row.")
    pattern: Annotated[str, Diagram()] = Field(
        default="", description="The rows that rise, from the top one down, over and over."
    )


class Rise(RiseKeys, Repeating):
    """New rows push the stack up from below. A block pushed past the hidden rows is a top-out."""


class RiseOnce(RiseKeys, Once):
    """New rows push the stack up from below. A block pushed past the hidden rows is a top-out."""


class Dig(GimmickModel):
    """The level begins with a generated field of grey rows, in place of the stack."""

    title = "Dig field"
    traits: ClassVar[Traits] = Traits(
        is_random=True, adds_blocks=True, removes_blocks=True, handicap=0
    )

    kind: Literal["dig"] = "dig"
    rows: Annotated[int, Whole(1, 16, "rows")] = Field(default=6, description="Its height.")
    holes: Holes = Field(default=1, description="The holes in each row.")
    mess: Annotated[int, Whole(0, 100, "%")] = Field(
        default=100, description="The chance that a row's holes are drawn anew, not kept in line."
    )
    cascade_blocks: Annotated[int, Whole(0, 16, "rows")] = Field(
        default=0, description="How many of the rows have a cascade block."
    )


class MirrorKeys(GimmickModel):
    """What `Mirror` and `MirrorOnce` share."""

    title = "Mirror"
    traits: ClassVar[Traits] = leaves_stack_alone()

    kind: Literal["mirror"] = "mirror"


class Mirror(MirrorKeys, Repeating):
    """The stack is flipped left to right."""


class MirrorOnce(MirrorKeys, Once):
    """The stack is flipped left to right."""


class ScrollKeys(GimmickModel):
    """What `Scroll` and `ScrollOnce` share."""

    title = "Sideways scroll"
    traits: ClassVar[Traits] = leaves_stack_alone()

    kind: Literal["scroll"] = "scroll"
    direction: Annotated[Literal["left", "right"], Choice()] = Field(
        default="left", description="Which way it moves."
    )


class Scroll(ScrollKeys, Repeating):
    """The stack moves one column sideways. What leaves at one wall comes in at the other."""


class ScrollOnce(ScrollKeys, Once):
    """The stack moves one column sideways. What leaves at one wall comes in at the other."""


class ShotgunKeys(GimmickModel):
    """What `Shotgun` and `ShotgunOnce` share."""

    title = "Shotgun"
    traits: ClassVar[Traits] = Traits(
        is_random=True, adds_blocks=False, removes_blocks=True, handicap=0
    )

    kind: Literal["shotgun"] = "shotgun"
    blocks: Annotated[int, Whole(1, 50, "blocks")] = Field(
        default=3, description="How many go each time."
    )


class Shotgun(ShotgunKeys, Repeating):
    """Blocks chosen at random are shot out of the stack."""


class ShotgunOnce(ShotgunKeys, Once):
    """Blocks chosen at random are shot out of the stack."""


class NegativeKeys(GimmickModel):
    """What `Negative` and `NegativeOnce` share."""

    title = "Negative"
    traits: ClassVar[Traits] = Traits(
        is_random=False, adds_blocks=True, removes_blocks=True, handicap=0
    )

    kind: Literal["negative"] = "negative"


class Negative(NegativeKeys, Repeating):
    """Up to the top of the stack, blocks become holes and holes become grey blocks."""


class NegativeOnce(NegativeKeys, Once):
    """Up to the top of the stack, blocks become holes and holes become grey blocks."""


class Hard(GimmickModel):
    """Pieces are made of hard blocks, which take two clears."""

    title = "Hard blocks"
    traits: ClassVar[Traits] = leaves_stack_alone()

    kind: Literal["hard"] = "hard"
    every_pieces: EveryPieces = Field(
        default=4, description="The piece of every Nth turn of the level is hard."
    )


class GaugeSpeed(GimmickModel):
    """The cascade gauge fills faster or slower."""

    title = "Gauge speed"
    traits: ClassVar[Traits] = leaves_stack_alone()

    kind: Literal["gauge"] = "gauge"
    speed: Annotated[int, Whole(10, 5_000, "%")] = Field(
        default=300, description="The gauge's size is divided by this. 100 is the usual speed."
    )

    @property
    def name(self) -> str:
        return "Slow gauge" if self.speed < 100 else "Fast gauge"


OneOffGimmick = RiseOnce | MirrorOnce | ScrollOnce | ShotgunOnce | NegativeOnce
RepeatingGimmick = Rise | Mirror | Scroll | Shotgun | Negative
FieldGimmick = Rise | Dig | Mirror | Scroll | Shotgun | Negative | Hard | GaugeSpeed
