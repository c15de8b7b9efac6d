"""What gimmicks have in common."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from pydantic import Field, model_validator

from schemas import limits
from schemas.fields.unions import KindModel
from schemas.fields.values import Frames, Whole

EveryPieces = Annotated[int, Whole(1, limits.COUNT, "pieces")]


@dataclass(frozen=True, kw_only=True)
class Traits:
    """What the tools need to know of a kind of gimmick. Nothing has a default, to be missed."""

    # It makes random draws, which depend on the level's number.
    is_random: bool
    adds_blocks: bool
    removes_blocks: bool
    # What it costs a human player, as if this percentage of the stack were hidden. What it really
    # hides is counted apart.
    handicap: int


def leaves_stack_alone(handicap: int = 0) -> Traits:
    """Return the traits of a gimmick that draws nothing, and adds and removes no block."""
    return Traits(is_random=False, adds_blocks=False, removes_blocks=False, handicap=handicap)


class GimmickModel(KindModel):
    """The base of every gimmick, whose docstring is its entry in the palette and in the manual.

    Each also has a class variable `traits`. It is not declared here, so that mypy finds a gimmick
    that lacks it.
    """

    title: ClassVar[str]
    # The first course format that has it.
    since_format: ClassVar[int] = 1

    @property
    def name(self) -> str:
        """What the player is shown."""
        return self.title


class Repeating(GimmickModel):
    """A gimmick that acts between pieces, by the level's turns or by its clock."""

    alternatives = ("every_pieces", "every_time")

    every_pieces: Annotated[int | None, Whole(1, limits.COUNT, "pieces")] = Field(
        default=None,
        description="It acts at the end of every Nth turn of the level: 8 if no time is given.",
    )
    every_time: Annotated[int | None, Frames(1)] = Field(
        default=None,
        description="It falls due this often on the level's clock, and acts as that turn ends.",
    )

    @model_validator(mode="before")
    @classmethod
    def _has_one_rhythm(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        given = [key for key in cls.alternatives if data.get(key) is not None]
        if len(given) > 1:
            raise ValueError("every_pieces and every_time are both given; use one of them")
        return data if given else data | {"every_pieces": 8}


class Once(GimmickModel):
    """A gimmick that a trigger applies, and that therefore has no rhythm."""

    @model_validator(mode="before")
    @classmethod
    def _has_no_rhythm(cls, data: Any) -> Any:
        for key in Repeating.alternatives:
            if isinstance(data, dict) and key in data:
                raise ValueError(f'{key} does not go with "apply", which acts once; use "start"')
        return data
