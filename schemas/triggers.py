"""Triggers, counters and grades: how a course reacts to the game, and what it rewards."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from schemas import limits
from schemas.actions import Action, Moment
from schemas.expressions.kinds import CounterName, Expression
from schemas.fields.model import Model
from schemas.fields.values import Choice, Flag, Frames, Text, Whole

__all__ = ["Counter", "Grade", "Trigger"]


class Trigger(Model):
    """Actions that run as a turn ends, as the level begins or as its goal is met."""

    alternatives = ("when", "whenever")
    used_when = {"every_time": ("on", "turn")}

    on: Annotated[Moment, Choice()] = Field(
        default="turn",
        description="At the end of each turn, as the level begins, or when its goal has been met.",
    )
    when: Annotated[int | str | None, Expression()] = Field(
        default=None,
        description="It fires the first time that this is true: in each try at the level or, for a"
        " trigger of the course, in the game.",
    )
    whenever: Annotated[int | str | None, Expression()] = Field(
        default=None,
        description="It fires each time that this is true. With neither, it always fires.",
    )
    every_time: Annotated[int | None, Frames(1, limits.FRAMES)] = Field(
        default=None,
        description="It is considered only in turns in which the level's clock passed a multiple"
        ' of this. It goes only with `on = "turn"`.',
    )
    do: tuple[Action, ...] = Field(
        max_length=limits.ACTIONS, title="Actions", description="What it does, in order."
    )

    @model_validator(mode="after")
    def _has_one_condition(self) -> Self:
        if self.when is not None and self.whenever is not None:
            raise ValueError("when and whenever are both given; use one of them")
        return self

    @property
    def condition(self) -> int | str | None:
        """Its `when` or its `whenever`; None if it always fires."""
        return self.whenever if self.when is None else self.when


class Counter(Model):
    """A number of your own, which triggers change and expressions and goals read."""

    name: Annotated[str, CounterName()] = Field(description="What expressions call it.")
    label: Annotated[str, Text()] = Field(
        default="", description="If given, it is shown beside the field under this name."
    )
    initial: Annotated[int, Whole(-limits.WHOLE, limits.WHOLE)] = Field(
        default=0, description="Its value as the game begins."
    )
    keep: Annotated[bool, Flag()] = Field(
        default=False,
        description="It carries on from level to level. Else it starts again with each try.",
    )


class Grade(Model):
    """A rank. The player has the highest whose condition has been true as a turn ended."""

    name: Annotated[str, Text()] = Field(description="Shown to the player.")
    when: Annotated[int | str, Expression()] = Field(description="What earns it.")
