"""Gimmicks that change the pieces."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from schemas.fields.diagrams import PIECE_LETTERS, Letters
from schemas.fields.values import Choice, Flag, Frames
from schemas.gimmicks.base import EveryPieces, GimmickModel, Traits, leaves_stack_alone

__all__ = ["Big", "OwnShapes", "Roll", "Transform"]


class Big(GimmickModel):
    """Pieces enter with every cell doubled. One that is six cells long stays as it is."""

    title = "Big pieces"
    traits: ClassVar[Traits] = leaves_stack_alone()

    kind: Literal["big"] = "big"
    every_pieces: EveryPieces = Field(
        default=1, description="The piece of every Nth turn of the level is big."
    )
    arcade: Annotated[bool, Flag()] = Field(
        default=False, description="It shifts and kicks by two cells, and its rows count as half."
    )


class Roll(GimmickModel):
    """The piece turns by itself, with the usual kicks."""

    title = "Rolling"
    traits: ClassVar[Traits] = leaves_stack_alone()

    kind: Literal["roll"] = "roll"
    every_time: Annotated[int, Frames(1)] = Field(
        default=45, description="The time between turns, counted from the piece's entry."
    )
    direction: Annotated[Literal["cw", "ccw"], Choice()] = Field(
        default="cw", description="Clockwise or counter-clockwise."
    )


class Transform(GimmickModel):
    """A piece becomes another whenever it turns."""

    title = "Transform"
    traits: ClassVar[Traits] = leaves_stack_alone()

    kind: Literal["transform"] = "transform"
    order: Annotated[str, Letters()] = Field(
        default=PIECE_LETTERS,
        description="Clockwise gives the next of these and counter-clockwise the one before.",
    )


class OwnShapes(GimmickModel):
    """The course's own pieces are dealt among the usual ones."""

    title = "Own shapes"
    traits: ClassVar[Traits] = Traits(
        is_random=True, adds_blocks=False, removes_blocks=False, handicap=0
    )

    kind: Literal["shapes"] = "shapes"
    letters: Annotated[str | None, Letters()] = Field(
        default=None, description="Each is drawn at random from these. If not given, from all."
    )
    every_pieces: EveryPieces = Field(
        default=3, description="Every Nth piece that joins the queue in this level is one."
    )

    @property
    def name(self) -> str:
        return "Odd shapes"


PieceGimmick = Big | Roll | Transform | OwnShapes
