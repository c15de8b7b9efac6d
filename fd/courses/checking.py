"""Every problem of a course: its errors, and warnings about what is legal but surely unmeant."""

from collections.abc import Callable, Iterable

from fd.art.checking import art_problems
from fd.courses.goal_warnings import goal_doubts
from fd.courses.level_facts import Doubt, facts_by_level
from fd.courses.level_warnings import level_doubts
from fd.courses.library import open_course
from fd.courses.trigger_warnings import trigger_doubts
from schemas.course import Course
from schemas.files.course_text import CourseText
from schemas.problems import FileError, Problem
from schemas.text.files import AnyPath, on_assumed_encoding


def check_course(
    course: AnyPath, more_doubts: Callable[[Course], Iterable[Doubt]] = lambda _: ()
) -> list[Problem]:
    """The errors and warnings of a course, in the order of its lines. Never raises FileError.

    `more_doubts` is asked only about a course that has no errors.
    """
    problems: list[Problem] = []
    try:
        with on_assumed_encoding(problems.append):
            source, art = open_course(course)
    except FileError as error:
        return list(error.problems)
    problems += [*problems_of(source), *art_problems(source, art)]
    if source.course is not None and not source.errors:
        problems += source.placed(_warnings(more_doubts(source.course)))
    return sorted(problems, key=lambda problem: problem.line or 0)


def problems_of(source: CourseText) -> list[Problem]:
    """Return the errors of a course's text or, if it can be read, its errors and warnings."""
    if (course := source.course) is None:
        return source.errors
    levels = list(facts_by_level(course))
    doubts = [
        *(doubt for facts in levels for doubt in level_doubts(facts)),
        *goal_doubts(levels),
        *trigger_doubts(source, course, levels),
    ]
    return source.placed([*source.errors, *_warnings(doubts)])


def _warnings(doubts: Iterable[Doubt]) -> list[Problem]:
    return [Problem(cause, path, severity="warning") for path, cause in doubts]
