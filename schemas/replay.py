"""A replay: everything needed to play a game again, and the checksums that prove it."""

from datetime import datetime
from typing import Annotated, Any, Final, Literal

from pydantic import Field

from schemas import limits
from schemas.buttons import Inputs
from schemas.course import Course
from schemas.fields.input_runs import InputRuns
from schemas.fields.model import Model
from schemas.fields.values import Choice, Flag, Moment, Text, Whole

# Format 2 is for games of a course of format 2. Others are still written as format 1.
REPLAY_FORMAT: Final = 2
# Goes up when the same course, seed and buttons could give a different game.
RULES_VERSION: Final = 1

Origin = Literal["played", "playtest", "bot", "tool-assisted"]
Status = Literal["playing", "cleared", "topped-out", "timed-out", "failed", "cut-off"]
Frame = Annotated[int, Whole(0, limits.FRAMES, "frames")]
LevelNumber = Annotated[int, Whole(1, limits.LEVELS)]
Checksum = Annotated[int, Whole(0, 2**32 - 1)]
_MOST_TOTAL = 2**63 - 1


class Result(Model):
    """How the game stood on its last frame."""

    status: Annotated[Status, Choice()] = Field(
        description='"playing" if the recording stops before the game does.'
    )
    frames: Frame = Field(description="The last frame.")
    level: LevelNumber = Field(description="The level reached.")
    lines: Annotated[int, Whole(0, _MOST_TOTAL, "lines")] = Field(description="Rows cleared.")
    pieces: Annotated[int, Whole(0, limits.FRAMES, "pieces")] = Field(description="Pieces locked.")
    score: Annotated[int, Whole(0, _MOST_TOTAL, "points")] = Field(description="Points earned.")
    grade: Annotated[str | None, Text()] = Field(default=None, description="The grade earned.")


class Marker(Model):
    """A named frame."""

    frame: Frame = Field(description="The frame that it marks.")
    name: Annotated[str, Text()] = Field(description="Shown on the timeline.")
    note: Annotated[str, Text(paragraphs=True)] = Field(
        default="", description="Any longer remarks."
    )


class CourseChange(Model):
    """An edit made to the course in the middle of a playtest."""

    frame: Annotated[int, Whole(1, limits.FRAMES, "frames")] = Field(
        description="The spawn frame from which it applies."
    )
    level: LevelNumber = Field(description="The current level's number in the changed course.")
    course: Course = Field(description="The whole course after the edit.")


class Replay(Model):
    """A recorded Falling Down game, complete in itself."""

    type: Annotated[Literal["falling-down-replay"], Choice()] = Field(
        default="falling-down-replay", description="Tells a replay from other JSON."
    )
    format: Annotated[int, Whole(1, REPLAY_FORMAT)] = Field(
        description="The version of the replay format."
    )
    rules_version: Annotated[int, Whole(1, RULES_VERSION)] = Field(
        description="The version of the game's rules that it was played under."
    )
    date: Annotated[datetime, Moment()] = Field(description="When it was recorded.")
    origin: Annotated[Origin, Choice()] = Field(description="Who or what pressed the buttons.")
    hinted: Annotated[bool, Flag()] = Field(
        default=False, description="The player was given a hint. Written only if so, in format 2."
    )
    seed: Annotated[int, Whole(0, limits.SEED)] = Field(description="Decides all that is random.")
    start_level: LevelNumber = Field(description="The level on which the game began.")
    result: Result = Field(description=Result.__doc__)
    course: Course = Field(description="The course as the game began, with defaults resolved.")
    markers: tuple[Marker, ...] = Field(
        default=(), max_length=limits.MARKERS, description="Named frames."
    )
    changes: tuple[CourseChange, ...] = Field(
        default=(),
        max_length=limits.COURSE_CHANGES,
        description="Edits to the course, in frame order.",
    )
    inputs: Annotated[Inputs, InputRuns()] = Field(description="The buttons held on every frame.")
    checksum_interval: Annotated[int, Whole(60, limits.DELAY, "frames")] = Field(
        description="The frames between checksums."
    )
    checksums: tuple[Checksum, ...] = Field(
        max_length=limits.FRAMES // 60 + 2,
        description="One for frame 0, for the end of each interval, and for the last frame.",
    )

    @property
    def frames(self) -> int:
        """The number of the last frame."""
        return len(self.inputs)

    def to_data(self) -> dict[str, Any]:
        """Return every value in the file's own shape, with each course as it writes itself."""
        data = self.model_dump(mode="json", exclude_none=True, exclude={"course", "changes"})
        data["course"] = self.course.to_data()
        data["changes"] = [
            {"frame": change.frame, "level": change.level, "course": change.course.to_data()}
            for change in self.changes
        ]
        return {key: data[key] for key in type(self).model_fields if key != "hinted" or self.hinted}

    def course_at(self, frame: int) -> Course:
        """The course in force on a frame."""
        in_force = [change.course for change in self.changes if change.frame <= frame]
        return in_force[-1] if in_force else self.course
