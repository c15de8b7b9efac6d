"""Unsaved work, as it is kept in case the application stops."""

from typing import Annotated, Final, Literal

from pydantic import Field

from schemas import limits
from schemas.fields.model import Model
from schemas.fields.values import Choice, Text, Whole

DRAFT_FORMAT: Final = 2


class Draft(Model):
    """A course or a replay with edits that have not been saved."""

    format: Annotated[int, Whole(1, DRAFT_FORMAT)] = Field(
        default=DRAFT_FORMAT, description="The version of the draft format."
    )
    holds: Annotated[Literal["course", "replay"], Choice()] = Field(description="What `text` is.")
    name: Annotated[str, Text()] = Field(description="What to call it when it is offered back.")
    path: Annotated[str, Text(paragraphs=True)] = Field(
        default="", description="The file that was being edited, if it had one."
    )
    seen: Annotated[str, Text()] = Field(
        default="",
        description="The version of that file on which the edits were made. Format 1 lacks it.",
    )
    text: Annotated[str, Text(paragraphs=True, most=limits.REPLAY_BYTES)] = Field(
        description="What its file would hold."
    )
