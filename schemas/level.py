"""A level, and the defaults that it falls back on."""

from fractions import Fraction
from typing import Annotated, Any, Literal, Self, cast, get_args

from pydantic import Field, model_validator

from schemas import limits
from schemas.fields.diagrams import Diagram, Letters
from schemas.fields.model import Model
from schemas.fields.spelling import either
from schemas.fields.values import Flag, Frames, Gravity, Text, Whole
from schemas.gimmicks import Gimmick
from schemas.rules import Cascade

__all__ = ["Defaults", "Delays", "Goal", "Level"]

# What a level counts. `Goal` has a field for each.
CountName = Literal["lines", "pieces", "time", "score", "cascades"]
GoalKind = CountName | Literal["dig", "endless"]


class Goal(Model):
    """What ends the level. Give exactly one."""

    lines: Annotated[int | None, Whole(1, limits.COUNT, "lines")] = Field(
        default=None, description="Clear this many rows."
    )
    pieces: Annotated[int | None, Whole(1, limits.COUNT, "pieces")] = Field(
        default=None, description="Lock this many pieces."
    )
    time: Annotated[int | None, Frames(1, limits.FRAMES)] = Field(
        default=None, description="Survive this long, and finish the turn then under way."
    )
    score: Annotated[int | None, Whole(1, 1_000 * limits.COUNT, "points")] = Field(
        default=None, description="Earn this many points in the level."
    )
    cascades: Annotated[int | None, Whole(1, limits.COUNT, "cascades")] = Field(
        default=None, description="Set off this many cascades."
    )
    dig: Annotated[bool | None, Flag()] = Field(
        default=None, description="Clear every block that was there as the level began."
    )
    endless: Annotated[bool | None, Flag()] = Field(
        default=None, description="Play on until the stack reaches the top."
    )

    @model_validator(mode="after")
    def _has_exactly_one(self) -> Self:
        given = [name for name, value in self.__dict__.items() if value]
        if len(given) != 1:
            raise ValueError(
                f"{' and '.join(given) + ' are both' if given else 'nothing is'} given;"
                f" use exactly one of {either(type(self).model_fields)}, as in {{ lines = 10 }}"
            )
        return self

    def replace(self, **changes: Any) -> Self:
        """Return a changed copy. A goal of another kind takes the place of this one."""
        if any(changes.values()):
            return self.model_validate(changes)
        return super().replace(**changes)

    @property
    def counts(self) -> list[tuple[CountName, int]]:
        """Each count that it asks for, with the number to reach."""
        return [(name, getattr(self, name)) for name in get_args(CountName) if getattr(self, name)]

    @property
    def kind(self) -> GoalKind:
        return cast(GoalKind, next(name for name, value in self.__dict__.items() if value))

    @property
    def amount(self) -> int:
        return int(getattr(self, self.kind))


class Delays(Model):
    """The level's timings."""

    entry: Annotated[int, Frames(0)] = Field(
        default=25, description="The wait before the next piece."
    )
    line_entry: Annotated[int, Frames(0)] = Field(
        default=25, description="The wait before the next piece, after a turn that cleared a row."
    )
    line_clear: Annotated[int, Frames(0)] = Field(
        default=30, description="How long cleared rows stay empty before the rows above move down."
    )
    lock: Annotated[int, Frames(1)] = Field(
        default=30, description="How long a piece can rest on the stack before it locks."
    )
    das: Annotated[int, Frames(1)] = Field(
        default=14, title="DAS", description="How long a direction is held before it repeats."
    )
    arr: Annotated[int, Frames(1)] = Field(
        default=1, title="ARR", description="The time between repeated shifts."
    )


class Defaults(Model):
    """What a level has where it sets nothing itself."""

    goal: Goal = Field(default=Goal(lines=10), description=Goal.__doc__)
    time_limit: Annotated[int | None, Frames(1, limits.FRAMES)] = Field(
        default=None, description="The game is lost if the level takes longer than this."
    )
    deadline: Annotated[int | None, Frames(1, limits.FRAMES)] = Field(
        default=None,
        description="The game is lost if the level is unfinished this long after the first piece.",
    )
    gravity: Annotated[Fraction, Gravity()] = Field(
        default=Fraction(1, 60), description="How many rows a piece falls each frame."
    )
    delays: Delays = Field(default=Delays(), description=Delays.__doc__)
    cascade: Cascade = Field(
        default=Cascade(),
        title="Cascade gauge",
        description="Overrides of the rules' cascade gauge.",
    )
    sequence: Annotated[str | None, Letters()] = Field(
        default=None,
        description="Pieces of the level's own, dealt in order. Hold, gauge and combo start empty.",
    )
    gimmicks: tuple[Gimmick, ...] = Field(
        default=(),
        max_length=limits.GIMMICKS_A_LEVEL,
        description="Twists, which act in this order.",
    )
    board: Annotated[str | None, Diagram()] = Field(
        default=None, description='Replaces the field as the level begins. "" wipes it.'
    )


class Level(Defaults):
    """One stage of a course."""

    name: Annotated[str, Text()] = Field(default="", description="Shown to the player.")
