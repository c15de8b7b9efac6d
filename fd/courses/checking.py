"""Every problem of a course: its errors, and warnings about what is legal but surely unmeant."""

from fd.courses.goal_warnings import goal_doubts
from fd.courses.level_facts import facts_by_level
from fd.courses.level_warnings import level_doubts
from fd.courses.library import course_path
from fd.courses.trigger_warnings import trigger_doubts
from schemas.files.course_file import read_course_text
from schemas.files.course_text import CourseText
from schemas.problems import FileError, Problem
from schemas.text.files import AnyPath, on_assumed_encoding


def check_course(course: AnyPath) -> list[Problem]:
    """The errors and warnings of a course, in the order of its lines. Never raises FileError."""
    problems: list[Problem] = []
    try:
        with on_assumed_encoding(problems.append):
            source = read_course_text(course_path(course))
    except FileError as error:
        return list(error.problems)
    return sorted([*problems, *problems_of(source)], key=lambda problem: problem.line or 0)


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
    warnings = [Problem(cause, path, severity="warning") for path, cause in doubts]
    return source.placed([*source.errors, *warnings])
