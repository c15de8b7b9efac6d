"""The lines of a journal: a running game, written down as it goes."""

from typing import Annotated, Any, Final

from pydantic import Field

from schemas.buttons import Inputs
from schemas.fields.input_runs import InputRuns
from schemas.fields.model import Model
from schemas.fields.values import Flag, Text, Whole
from schemas.replay import CourseChange, Replay

JOURNAL_FORMAT: Final = 1


class JournalStart(Model):
    """A journal's first line."""

    format: Annotated[int, Whole(1, JOURNAL_FORMAT)] = Field(
        default=JOURNAL_FORMAT, description="The version of the journal format."
    )
    recording: Annotated[str, Text()] = Field(description="The name of the game's replay file.")
    record_name: Annotated[str, Text()] = Field(
        description='The name under which the game can set a record, or "".'
    )
    replay: Replay = Field(description="The game as the journal began.")

    def to_data(self) -> dict[str, Any]:
        return self.model_dump(exclude={"replay"}) | {"replay": self.replay.shortened().to_data()}


class JournalEntry(Model):
    """The frames since the line before."""

    inputs: Annotated[Inputs, InputRuns()] = Field(description="The buttons held on each.")
    changes: tuple[CourseChange, ...] = Field(description="The edits to the course among them.")
    hinted: Annotated[bool, Flag()] = Field(
        default=False, description="Whether the player has had a hint by the last of them."
    )
