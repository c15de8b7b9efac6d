"""A replay: everything needed to play a game again, and the checksums that prove it."""

from datetime import datetime
from typing import Annotated, Any, Final, Literal, Self

from pydantic import Field, ValidationInfo, field_validator

from schemas import limits
from schemas.buttons import Inputs
from schemas.course import Course
from schemas.course_change import CourseChange as CourseChange
from schemas.course_change import LevelNumber, completed, shortened
from schemas.fields.input_runs import InputRuns, frames_in
from schemas.fields.model import Model
from schemas.fields.values import Choice, Flag, Moment, Text, Whole

# A replay that needs nothing of format 2 is still written as format 1.
REPLAY_FORMAT: Final = 2
# Goes up when the same course, seed and buttons could give a different game.
RULES_VERSION: Final = 1

Origin = Literal["played", "playtest", "bot", "tool-assisted"]
Status = Literal["playing", "cleared", "topped-out", "timed-out", "failed", "cut-off"]
Frame = Annotated[int, Whole(0, limits.FRAMES, "frames")]
Checksum = Annotated[int, Whole(0, 2**32 - 1)]
_FIRST_BRANCH: Final = "first"
BRANCHES_TOO_LONG: Final = "the branches are longer than the limit of 240 hours in all"
_MOST_TOTAL = 2**63 - 1
# The keys of format 2, each of which is written only if it has another value than this.
_IF_USED: Final = {
    "player": "",
    "hinted": False,
    "rerecords": 0,
    "branch": _FIRST_BRANCH,
    "branches": (),
}
# Format 1 repeats the course for each edit. That is worth doing only for so many levels in all.
_MOST_REPEATED_LEVELS = 100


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


class Branch(Model):
    """Another way to play a replay's game, kept beside it."""

    name: Annotated[str, Text()] = Field(description="No other branch has it.")
    markers: tuple[Marker, ...] = Field(
        default=(), max_length=limits.MARKERS, description="Named frames."
    )
    changes: tuple[CourseChange, ...] = Field(
        default=(), max_length=limits.COURSE_CHANGES, description="Edits to the course."
    )
    inputs: Annotated[Inputs, InputRuns()] = Field(description="The buttons, from the first frame.")

    def to_data(self) -> dict[str, Any]:
        data = self.model_dump(mode="json", exclude={"changes"})
        return data | {"changes": [change.to_data() for change in self.changes]}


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
    player: Annotated[str, Text()] = Field(default="", description="The player's name. Format 2.")
    hinted: Annotated[bool, Flag()] = Field(
        default=False, description="The player was given a hint. Written only if so, in format 2."
    )
    rerecords: Annotated[int, Whole(0, limits.RERECORDS)] = Field(
        default=0, description="How often frames that had been played were changed. Format 2."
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
    branch: Annotated[str, Text()] = Field(
        default=_FIRST_BRANCH, description="The name of the main branch: the game itself. Format 2."
    )
    branches: tuple[Branch, ...] = Field(
        default=(), max_length=limits.BRANCHES, description="The other branches. Format 2."
    )

    @field_validator("changes")
    @classmethod
    def _complete_changes(
        cls, changes: tuple[CourseChange, ...], info: ValidationInfo
    ) -> tuple[CourseChange, ...]:
        return tuple(completed(changes, info.data["course"])) if "course" in info.data else changes

    @field_validator("branches", mode="before")
    @classmethod
    def _limit_branches(cls, raw: object) -> object:
        """Refuse a few bytes that stand for gigabytes, before they are decoded."""
        tables = [each for each in raw if isinstance(each, dict)] if isinstance(raw, list) else []
        if sum(frames_in(each.get("inputs")) for each in tables) > limits.BRANCH_FRAMES:
            raise ValueError(BRANCHES_TOO_LONG)
        return raw

    @field_validator("branches")
    @classmethod
    def _complete_branches(
        cls, branches: tuple[Branch, ...], info: ValidationInfo
    ) -> tuple[Branch, ...]:
        return tuple(
            each.model_copy(update={"changes": cls._complete_changes(each.changes, info)})
            for each in branches
        )

    @property
    def courses(self) -> list[Course]:
        """The course that the game began with, and the one that each edit made."""
        return [self.course, *(change.course for change in self.changes)]

    def updated(self, **values: Any) -> Self:
        """Return a copy with some values changed, unchecked, and the format that it then needs."""
        new = self.model_copy(update=values)
        needs_2 = (
            any(getattr(new, key) != unused for key, unused in _IF_USED.items())
            or sum(len(course.levels) for course in new.courses[1:]) > _MOST_REPEATED_LEVELS
            or any(course.needed_format > 1 for course in new.courses)
        )
        return new.model_copy(update={"format": 2 if needs_2 else 1})

    def shortened(self) -> Self:
        """Return a copy to write: in format 2, its edits leave out the levels that they keep."""
        if self.format == 1:
            return self
        branches = tuple(
            each.model_copy(update={"changes": shortened(each.changes, self.course)})
            for each in self.branches
        )
        changes = shortened(self.changes, self.course)
        return self.model_copy(update={"changes": changes, "branches": branches})

    @property
    def frames(self) -> int:
        """The number of the last frame."""
        return len(self.inputs)

    def to_data(self) -> dict[str, Any]:
        """Return every value in the file's own shape, with each course as it writes itself."""
        own_writers = {"course", "changes", "branches"}
        data = self.model_dump(mode="json", exclude_none=True, exclude=own_writers)
        data["course"] = self.course.to_data()
        data["changes"] = [change.to_data() for change in self.changes]
        data["branches"] = [branch.to_data() for branch in self.branches]
        unused = [key for key, value in _IF_USED.items() if getattr(self, key) == value]
        return {key: data[key] for key in type(self).model_fields if key not in unused}

    def course_at(self, frame: int) -> Course:
        """The course in force on a frame."""
        in_force = [change.course for change in self.changes if change.frame <= frame]
        return in_force[-1] if in_force else self.course
