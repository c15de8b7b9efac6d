"""What tuning proposes, and the edits that put it in a course's text."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from fd.balance.knobs import setting_at
from fd.balance.results import LevelRating, rating_text
from fd.balance.targets import is_off, point_edits, points_of
from schemas.course import Course
from schemas.files.course_text import CourseText
from schemas.problems import KeyPath, counted


class Change(NamedTuple):
    """One value of a level, before and after, as people read them. `path` is within the level."""

    path: KeyPath
    name: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.name} {self.before} to {self.after}"


@dataclass(frozen=True)
class LevelTuning:
    """What tuning did to one level. `reason` says why it misses its target, if it does."""

    level: int
    target: int | None
    before: LevelRating
    after: LevelRating
    changes: tuple[Change, ...]
    reason: str

    def to_data(self) -> dict[str, Any]:
        """Return it as `fd-tool tune --json` prints it."""
        return {
            "level": self.level,
            "target": self.target,
            "before": self.before.rating,
            "after": self.after.rating,
            "changes": list(map(str, self.changes)),
            "reason": self.reason or None,
        }

    def to_row(self) -> dict[str, Any]:
        """Return it as a table's row, for people to read."""
        changes = ", ".join(map(str, self.changes))
        return {
            "level": self.level,
            "target": self.target,
            "before": rating_text(self.before.rating),
            "after": rating_text(self.after.rating),
            "changes": changes,
            "why it misses": self.reason,
        }


@dataclass(frozen=True)
class Tuning:
    """A tuned course, which holds its target, and what was done to each level."""

    course: Course
    levels: tuple[LevelTuning, ...]

    @property
    def summary(self) -> str:
        """How much changes and what that gains, in a sentence or two."""
        changed = counted(sum(bool(each.changes) for each in self.levels), "level")
        words = f"Changes to {changed}."
        rated = [
            each
            for each in self.levels
            if each.target is not None and each.after.rating is not None
        ]
        if rated:
            before, after = (
                sum(abs(getattr(each, side).rating - each.target) for each in rated) / len(rated)
                for side in ("before", "after")
            )
            missed = sum(is_off(each.after, each.target) for each in rated)
            words += (
                f" The mean distance from the target goes from {before:.1f} to {after:.1f} points."
            )
            words += f" Still off: {counted(missed, 'level')}." if missed else ""
        return words

    def edits(self, source: CourseText) -> dict[KeyPath, object]:
        """Return the values to set in the text of the course that was tuned."""
        assert source.course is not None
        edits = point_edits(source.course, points_of(self.course))
        for index, each in enumerate(self.levels):
            for change in each.changes:
                path = change.path
                if path[0] == "goal":
                    # A goal is inherited whole, and its counters are one value.
                    path = path[:2] if source.sets(("levels", index, "goal")) else path[:1]
                edits["levels", index, *path] = setting_at(self.course.levels[index], path)
        return edits
