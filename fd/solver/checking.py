"""Checking a course file with the solver's help."""

import time
from collections.abc import Iterator

from fd.courses import checking
from fd.courses.level_facts import Doubt
from fd.solver.batches import count_for_warnings
from fd.solver.solving import is_puzzle, solve_level
from fd.solver.warnings import solver_doubts
from schemas.course import Course
from schemas.problems import Problem
from schemas.text.files import AnyPath

_SECONDS_A_LEVEL = 0.25
_SECONDS_A_COURSE = 3.0


def check_course(course: AnyPath) -> list[Problem]:
    """The errors and warnings of a course, in the order of its lines. Never raises FileError.

    They include what a short search proves about its puzzles.
    """
    return checking.check_course(course, _puzzle_doubts)


def _puzzle_doubts(course: Course) -> Iterator[Doubt]:
    end = time.perf_counter() + _SECONDS_A_COURSE
    puzzles = [number for number in range(1, len(course.levels) + 1) if is_puzzle(course, number)]
    for number in puzzles:
        seconds = min(_SECONDS_A_LEVEL, end - time.perf_counter())
        if seconds <= 0:
            return
        count = count_for_warnings(course.levels[number - 1])
        yield from solver_doubts(solve_level(course, number, count=count, seconds=seconds))
