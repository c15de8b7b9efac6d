"""Keeping best results, and unlocking grades."""

from collections.abc import Callable
from pathlib import Path

from fd.courses.fingerprint import fingerprint
from fd.courses.library import GRADES
from fd.user.stored import StoredFile
from schemas.course import Course
from schemas.records import RECORDS_FORMAT, Best, Records
from schemas.replay import Replay


def _rank(best: Best) -> tuple[int, ...]:
    """Return a sort key by which the better result is the greater.

    The grade counts first. Then a clear beats all else, and a faster one a slower. Otherwise
    level, then score.
    """
    result = best.result
    if result.status == "cleared":
        return best.grade_rank, 1, -result.frames, result.score
    return best.grade_rank, 0, result.level, result.score


class RecordBook:
    """A user's best game on each course, and the grades that those unlock."""

    def __init__(self, path: Path, report: Callable[[str], object]) -> None:
        self._file = StoredFile(Records, path, report)
        self._records = Records()

    def reload(self) -> None:
        """Read the records again, since another running copy may have set one."""
        self._records = self._file.read()

    def best(self, name: str, course: Course) -> Best | None:
        """Return the record for this version of a course, if there is one."""
        mine = [best for best in self._records.bests if best.course == name]
        return next((best for best in mine if best.fingerprint == fingerprint(course)), None)

    def locked_by(self, name: str) -> str | None:
        """The grade that must be cleared first. A clear of any release's version of it counts."""
        if name not in GRADES[1:]:
            return None
        before = GRADES[GRADES.index(name) - 1]
        cleared = {best.course for best in self._records.bests if best.result.status == "cleared"}
        return None if {before, name} & cleared else before

    def submit(self, name: str, replay: Replay) -> str:
        """Keep the game if it is the best yet, and return a few words if it is."""
        fair = replay.origin == "played" and replay.start_level == 1 and not replay.changes
        if not fair or replay.hinted or not replay.result.pieces:
            return ""
        grades = [None, *(grade.name for grade in replay.course.grades)]
        new = Best(
            course=name,
            fingerprint=fingerprint(replay.course),
            date=replay.date,
            result=replay.result,
            grade_rank=grades.index(replay.result.grade),
        )

        def with_new(records: Records) -> Records:
            key = new.course, new.fingerprint
            others = [best for best in records.bests if (best.course, best.fingerprint) != key]
            rivals = [best for best in records.bests if (best.course, best.fingerprint) == key]
            winner = max([*rivals, new], key=_rank)
            return records.model_copy(update={"format": RECORDS_FORMAT, "bests": (*others, winner)})

        locked = sum(bool(self.locked_by(grade)) for grade in GRADES)
        self._records = self._file.change(with_new)
        if sum(bool(self.locked_by(grade)) for grade in GRADES) < locked and name in GRADES:
            return "The next grade is unlocked"
        return "A new best" if self._records.bests[-1] is new else ""
