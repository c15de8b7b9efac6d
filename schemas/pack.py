"""A pack's manifest: all that it says of its course, besides the course's own text."""

from datetime import datetime
from typing import Annotated, Final, Literal

from pydantic import Field

from schemas import limits
from schemas.fields.art import Cover
from schemas.fields.model import Model
from schemas.fields.values import Choice, Moment, Text, Whole

PACK_FORMAT: Final = 1

Prover = Literal["author", "solver", "bot", "nobody"]
Rating = Annotated[int | None, Whole(0, limits.SKILL + 1)]


class PackedLevel(Model):
    """Whether a level is proved to be clearable, and how hard it is."""

    proof: Annotated[str, Text()] = Field(
        default="", description="The replay in the pack that clears it; empty if there is none."
    )
    proved_by: Annotated[Prover, Choice()] = Field(
        default="nobody", description="Who played that replay."
    )
    why_unproved: Annotated[str, Text()] = Field(default="", description="If it has no proof.")
    rating: Rating = Field(default=None, description="101 is above the scale. A puzzle has none.")
    low: Rating = Field(default=None, description="The low end of the rating's 95% interval.")
    high: Rating = Field(default=None, description="The high end.")
    games: Annotated[int, Whole(0, limits.COUNT)] = Field(
        default=0, description="The bot's games that the rating rests on."
    )


class MeasuredPicture(Model):
    """What a layer's picture hides."""

    file: Annotated[str, Text()] = Field(description="Its name in the course.")
    cover: Annotated[str, Cover()] = Field(description=Cover.__doc__)


class Pack(Model):
    """The manifest of a Falling Down course pack."""

    format: Annotated[int, Whole(1, PACK_FORMAT)] = Field(
        default=PACK_FORMAT, description="The version of the pack format."
    )
    id: Annotated[str, Text()] = Field(description="The course's id, even if its text has none.")
    version: Annotated[str, Text()] = Field(description="The course's version.")
    published: Annotated[datetime, Moment()] = Field(description="When the pack was made.")
    levels: tuple[PackedLevel, ...] = Field(
        max_length=limits.LEVELS, description="One for each level."
    )
    pictures: tuple[MeasuredPicture, ...] = Field(
        default=(), max_length=limits.ART_FILES, description="The pictures of the course's layers."
    )
