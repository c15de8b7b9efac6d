"""Which of a pattern's queues can clear a level."""

import math
import os
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

from fd.progress import Progress, no_progress
from fd.solver.batches import Task, check_request
from fd.solver.patterns import queues_of
from fd.solver.results import QueueAnswer, Verdict
from fd.solver.solving import solve_queues, usable_length
from fd.workers import run_batches
from schemas.course import Course
from schemas.fields.diagrams import PIECE_LETTERS

# The queues of a batch share the search's tables, so there are only enough to even out the load.
_BATCHES_A_CORE = 4


@dataclass(frozen=True)
class QueueSurvey:
    """The answers for the queues of a pattern, in its order."""

    level: int
    pattern: str
    answers: tuple[QueueAnswer, ...]

    @property
    def solvable(self) -> list[str]:
        """The queues that can clear the level."""
        return self._with("solvable")

    @property
    def unsolvable(self) -> list[str]:
        """The queues that are proved not to."""
        return self._with("unsolvable")

    @property
    def unknown(self) -> list[str]:
        """The queues whose search did not finish."""
        return self._with("unknown")

    @property
    def unique(self) -> list[str]:
        """The queues with exactly one solution."""
        return [answer.queue for answer in self.answers if answer.unique]

    @property
    def share(self) -> float:
        """The part of the queues that is known to be solvable, from 0 to 1."""
        return len(self.solvable) / len(self.answers)

    def to_data(self) -> dict[str, Any]:
        """Return it as `fd-tool solve --queues --json` prints it."""
        return {
            "level": self.level,
            "pattern": self.pattern,
            "total": len(self.answers),
            "share": self.share,
            "solvable": self.solvable,
            "unique": self.unique,
            "unsolvable": self.unsolvable,
            "unknown": self.unknown,
        }

    def _with(self, verdict: Verdict) -> list[str]:
        return [answer.queue for answer in self.answers if answer.verdict == verdict]


def survey(
    course: Course,
    level: int,
    pattern: str,
    *,
    seed: int | None = None,
    seconds: float = 10.0,
    executor: Executor | None = None,
    progress: Progress = no_progress,
) -> QueueSurvey:
    """Solve a level with each queue of a pattern as its sequence, for up to `seconds` each.

    Raises FileError if the course cannot be played or a worker dies, and PatternError.
    """
    check_request(course, level, seed, seconds)
    letters = PIECE_LETTERS + "".join(piece.letter for piece in course.pieces)
    queues = queues_of(pattern, letters, usable_length(course, level))
    count = 1 if executor is None else _BATCHES_A_CORE * (os.cpu_count() or 1)
    size = math.ceil(len(queues) / count)
    task = Task.of(course, level, seed, seconds)
    batches = [(task, queues[first : first + size]) for first in range(0, len(queues), size)]
    done = dict(run_batches(_solve_batch, batches, executor, progress))
    return QueueSurvey(level, pattern, tuple(each for at in sorted(done) for each in done[at]))


def _solve_batch(batch: tuple[Task, Sequence[str]], progress: Progress) -> list[QueueAnswer]:
    task, queues = batch
    return solve_queues(
        task.course, task.level, queues, seed=task.seed, seconds=task.seconds, progress=progress
    )
