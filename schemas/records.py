"""The player's best results."""

from datetime import datetime
from typing import Annotated, Final

from pydantic import Field

from schemas import limits
from schemas.fields.model import Model
from schemas.fields.values import Moment, Text, Whole
from schemas.replay import Result

# Format 2 has grades, splits, progress, and the statuses "failed" and "cut-off".
RECORDS_FORMAT: Final = 2


class Best(Model):
    """The best game on one version of one course."""

    course: Annotated[str, Text()] = Field(description="A built-in name, or a file's name.")
    fingerprint: Annotated[str, Text()] = Field(description="A digest of how the course plays.")
    date: Annotated[datetime, Moment()] = Field(description="When it was played.")
    result: Result = Field(description=Result.__doc__)
    grade_rank: Annotated[int, Whole(0, limits.GRADES)] = Field(
        default=0, description="How far up the course's grades the result is; 0 for none."
    )
    version: Annotated[str, Text()] = Field(default="", description="The course's, if it had one.")
    splits: tuple[Annotated[int, Whole(0, limits.FRAMES, "frames")], ...] = Field(
        default=(),
        max_length=limits.LEVELS,
        description="The game's clock as each level was cleared; 0 for one that was skipped.",
    )


class Progress(Model):
    """How far the player has come in a course, in any version of it and in practice too."""

    course: Annotated[str, Text()] = Field(description="A built-in name, or a file's name.")
    reached: Annotated[int, Whole(1, limits.LEVELS)] = Field(
        default=1, description="The highest level reached."
    )
    solved: tuple[Annotated[str, Text()], ...] = Field(
        default=(), description="A digest of each puzzle that has been solved."
    )
    solved_with_hints: tuple[Annotated[str, Text()], ...] = Field(
        default=(), description="The same for those that took a hint."
    )


class Records(Model):
    """Falling Down Studio's records. A grade is unlocked by a cleared best of the one before."""

    format: Annotated[int, Whole(1, RECORDS_FORMAT)] = Field(
        default=RECORDS_FORMAT, description="The version of the records format."
    )
    bests: tuple[Best, ...] = Field(default=(), description="One for each version of each course.")
    progress: tuple[Progress, ...] = Field(default=(), description="One for each course.")
