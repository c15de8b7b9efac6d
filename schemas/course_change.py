"""An edit made during a playtest, and its short form, which leaves out the levels that it keeps."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import Field

from schemas import limits
from schemas.course import Course
from schemas.fields.model import Model
from schemas.fields.values import Whole
from schemas.level import Level

LevelNumber = Annotated[int, Whole(1, limits.LEVELS)]


class KeptLevels(Model):
    """A run of levels that an edit takes over from the course before it."""

    first: LevelNumber = Field(description="The first one's number before the edit.")
    count: LevelNumber = Field(description="How many there are.")
    at: LevelNumber = Field(description="The first one's number after the edit.")


class CourseChange(Model):
    """An edit made to the course in the middle of a playtest."""

    frame: Annotated[int, Whole(1, limits.FRAMES, "frames")] = Field(
        description="The spawn frame from which it applies."
    )
    level: LevelNumber = Field(description="The current level's number in the changed course.")
    course: Course = Field(description="The course after the edit, less any levels in `kept`.")
    kept: tuple[KeptLevels, ...] = Field(
        default=(),
        max_length=limits.LEVELS,
        description="The levels that a file leaves out. Reading it puts them back in `course`.",
    )

    def to_data(self) -> dict[str, Any]:
        data = {"frame": self.frame, "level": self.level, "course": self.course.to_data()}
        return data | {"kept": [run.to_data() for run in self.kept]} if self.kept else data


def shortened(changes: Sequence[CourseChange], course: Course) -> tuple[CourseChange, ...]:
    """Return the edits that follow `course`, each with only the levels that it changes."""
    befores = [course, *(change.course for change in changes)]
    return tuple(map(_shortened, changes, befores))


def _shortened(change: CourseChange, before: Course) -> CourseChange:
    old, new = before.levels, change.course.levels
    # A level is in its old place or, after levels that were added or removed, as far from the end.
    shifts = dict.fromkeys((0, len(old) - len(new)))
    # The current level is always written, since a course cannot be without any.
    current, index = change.level - 1, 0
    written, kept = [], []
    while index < len(new):
        rest = new[index:current] if index <= current else new[index:]
        count, shift = max((_shared(rest, old, index + shift), shift) for shift in shifts)
        if count:
            kept.append(KeptLevels(first=index + shift + 1, count=count, at=index + 1))
        else:
            written.append(new[index])
        index += count or 1
    course = change.course.model_copy(update={"levels": tuple(written)})
    return change.model_copy(update={"course": course, "kept": tuple(kept)})


def _shared(levels: Sequence[Level], old: Sequence[Level], start: int) -> int:
    """Return how many of the first levels are the same as the old ones from an index on."""
    count = 0
    for one, other in zip(levels, old[start:] if start >= 0 else (), strict=False):
        if one is not other and one.__dict__ != other.__dict__:
            break
        count += 1
    return count


def completed(changes: Sequence[CourseChange], course: Course) -> Iterator[CourseChange]:
    """Yield edits with their whole courses: the reverse of `shortened`. Raises ValueError."""
    for change in changes:
        levels = list(change.course.levels)
        for run in change.kept:
            taken = course.levels[run.first - 1 : run.first - 1 + run.count]
            room = limits.LEVELS - len(levels)
            if len(taken) != run.count or run.at > len(levels) + 1 or run.count > room:
                raise ValueError(
                    f"the edit on frame {change.frame} keeps levels {run.first} to"
                    f" {run.first + run.count - 1} as its level {run.at}, and they do not fit"
                )
            levels[run.at - 1 : run.at - 1] = taken
        course = change.course.model_copy(update={"levels": tuple(levels)})
        yield change.model_copy(update={"course": course, "kept": ()}) if change.kept else change
