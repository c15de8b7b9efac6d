"""Solving the levels of a course, on any executor."""

import functools
import math
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Final, Self

from fd.progress import Progress, no_progress
from fd.solver.results import LevelAnswer
from fd.solver.solving import solve_level
from fd.workers import run_batches
from schemas import limits
from schemas.checks.course import course_errors
from schemas.course import Course
from schemas.level import Level
from schemas.problems import FileError, counted

MOST_COUNTED: Final = 100_000


@dataclass(frozen=True)
class Task:
    """A level to solve, as it is sent to a worker."""

    course: Course
    level: int
    seed: int | None
    seconds: float

    @classmethod
    def of(cls, course: Course, level: int, seed: int | None, seconds: float) -> Self:
        """Return the task, with a course that holds no other level."""
        # It stands in for all the others, which keeps its number, and is pickled only once.
        levels = (course.levels[level - 1],) * len(course.levels)
        return cls(course.model_copy(update={"levels": levels}), level, seed, seconds)


def check_request(course: Course, level: int | None, seed: int | None, seconds: float) -> None:
    """Raise FileError if the course cannot be played, and ValueError for a bad argument."""
    if level is not None and not 1 <= level <= len(course.levels):
        have = counted(len(course.levels), "level")
        raise ValueError(f"there is no level {level}: the course has {have}")
    if seed is not None and not 0 <= seed <= limits.SEED:
        raise ValueError(f"seed must be from 0 to {limits.SEED:,}")
    if not 0 < seconds < math.inf:
        raise ValueError("seconds must be a number above 0")
    if errors := course_errors(course):
        raise FileError(errors)


def count_for_warnings(level: Level) -> int:
    """Return how many solutions must be counted to tell if the intended one is the only one."""
    return 2 if level.solution else 0


def solve(
    course: Course,
    *,
    level: int | None = None,
    seed: int | None = None,
    seconds: float = 10.0,
    count: bool = False,
    nearest_miss: bool = False,
    executor: Executor | None = None,
    progress: Progress = no_progress,
) -> list[LevelAnswer]:
    """Solve every level of a course, or just one, for up to `seconds` each.

    With no executor they are solved in this process. The answers are the same on any, unless a
    search runs out of time. Raises FileError if the course cannot be played, or if a worker dies.
    """
    check_request(course, level, seed, seconds)
    numbers = range(1, len(course.levels) + 1) if level is None else [level]
    tasks = [Task.of(course, number, seed, seconds) for number in numbers]
    work = functools.partial(_solve_task, count, nearest_miss)
    done = dict(run_batches(work, tasks, executor, progress))
    return [done[index] for index in range(len(tasks))]


def _solve_task(count: bool, nearest_miss: bool, task: Task, progress: Progress) -> LevelAnswer:
    answer = solve_level(
        task.course,
        task.level,
        seed=task.seed,
        count=MOST_COUNTED if count else count_for_warnings(task.course.levels[task.level - 1]),
        seconds=task.seconds,
        nearest_miss=nearest_miss,
        progress=progress,
    )
    return answer if count else replace(answer, count=None, count_is_exact=False)
