"""The player's best results."""

from datetime import datetime
from typing import Annotated, Final

from pydantic import Field

from schemas.fields.model import Model
from schemas.fields.values import Moment, Text, Whole
from schemas.replay import Result

RECORDS_FORMAT: Final = 1


class Best(Model):
    """The best game on one version of one course."""

    course: Annotated[str, Text()] = Field(description="A built-in name, or a file's name.")
    fingerprint: Annotated[str, Text()] = Field(description="A digest of how the course plays.")
    date: Annotated[datetime, Moment()] = Field(description="When it was played.")
    result: Result = Field(description=Result.__doc__)


class Records(Model):
    """Falling Down Studio's records. A grade is unlocked by a cleared best of the one before."""

    format: Annotated[int, Whole(1, RECORDS_FORMAT)] = Field(
        default=RECORDS_FORMAT, description="The version of the records format."
    )
    bests: tuple[Best, ...] = Field(default=(), description="One for each version of each course.")
