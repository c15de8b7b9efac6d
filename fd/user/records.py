"""Keeping best results and how far the player has come, and unlocking grades."""

from collections.abc import Callable, Container, Iterable
from pathlib import Path
from typing import NamedTuple

from fd.courses.fingerprint import fingerprint, level_fingerprint
from fd.courses.library import GRADES
from fd.courses.puzzles import puzzle_numbers
from fd.replay.splits import Split, tally_of
from fd.user.stored import StoredFile
from schemas.course import Course
from schemas.records import RECORDS_FORMAT, Best, Progress, Records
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


def _progress_in(records: Records, name: str) -> Progress:
    return next((each for each in records.progress if each.course == name), Progress(course=name))


def split_times(splits: Iterable[Split]) -> tuple[int, ...]:
    """Return splits as a record keeps them: a time for each level up to the last, or 0."""
    times = {split.level: max(1, split.time) for split in splits}
    return tuple(times.get(level, 0) for level in range(1, max(times, default=0) + 1))


def _puzzle_key(course: Course, number: int) -> str:
    """It goes by how the level plays, so a puzzle stays solved when others are added or moved."""
    return f"{level_fingerprint(course, number):x}"


class Standing(NamedTuple):
    """How far a player is in a course: the highest level reached, and the puzzles by number."""

    reached: int
    solved: set[int]
    solved_with_hints: set[int]


class RecordBook:
    """A user's best game and progress on each course, and the grades that those unlock."""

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

    def earlier_bests(self, name: str, course: Course) -> list[Best]:
        """Return the records that were set on other versions of a course, the newest first."""
        mine = [best for best in self._records.bests if best.course == name]
        present = fingerprint(course) if mine else ""
        others = (best for best in mine if best.fingerprint != present)
        return sorted(others, key=lambda best: best.date, reverse=True)

    def standing(self, name: str, course: Course) -> Standing:
        """Return how far the player has come in a course."""
        progress = _progress_in(self._records, name)
        levels = [best.result.level for best in self._records.bests if best.course == name]
        any_solved = progress.solved or progress.solved_with_hints
        keys = {n: _puzzle_key(course, n) for n in puzzle_numbers(course)} if any_solved else {}
        solved = {number for number, key in keys.items() if key in progress.solved}
        hinted = {number for number, key in keys.items() if key in progress.solved_with_hints}
        reached = min(len(course.levels), max([progress.reached, *levels]))
        return Standing(reached, solved, hinted - solved)

    def note_progress(
        self, name: str, replay: Replay, hinted: Container[int] | None = None
    ) -> None:
        """Keep the level that a game reached, and the puzzles that it solved.

        `hinted` are the levels on which it took a hint: any, in a hinted game, if that is unknown.
        """
        if replay.origin != "played" or replay.changes:
            return
        course, puzzles = replay.course, set(puzzle_numbers(replay.course))
        solved: dict[bool, list[str]] = {False: [], True: []}
        for level in (split.level for split in tally_of(replay).splits) if puzzles else ():
            if level in puzzles:
                took_hint = replay.hinted if hinted is None else level in hinted
                solved[took_hint].append(_puzzle_key(course, level))
        # A puzzle can be opened out of turn, and that reaches nothing.
        is_in_turn = replay.start_level <= self.standing(name, course).reached

        def with_it(records: Records) -> Records:
            old = _progress_in(records, name)
            new = Progress(
                course=name,
                reached=max(old.reached, replay.result.level if is_in_turn else 1),
                solved=tuple(dict.fromkeys([*old.solved, *solved[False]])),
                solved_with_hints=tuple(dict.fromkeys([*old.solved_with_hints, *solved[True]])),
            )
            others = [each for each in records.progress if each.course != name]
            update = {"format": RECORDS_FORMAT, "progress": (*others, new)}
            return records if new == old else records.model_copy(update=update)

        if with_it(self._records) is not self._records:
            self._records = self._file.change(with_it)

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
        result = replay.result
        achieved = result.lines or result.status == "cleared"
        if not fair or replay.hinted or not (result.pieces and achieved):
            return ""
        grades = [None, *(grade.name for grade in replay.course.grades)]
        new = Best(
            course=name,
            fingerprint=fingerprint(replay.course),
            date=replay.date,
            result=replay.result,
            grade_rank=grades.index(replay.result.grade),
            version=replay.course.version,
            splits=split_times(tally_of(replay).splits),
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
