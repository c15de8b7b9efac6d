"""Every problem of a course: its errors, and warnings about what is legal but surely unmeant."""

from collections.abc import Iterator

from fd.configure import configure
from fd.courses.library import course_path
from fd.engine.game import start_game
from schemas.course import Course
from schemas.course_file import read_course_text
from schemas.course_text import CourseText
from schemas.problems import FileError, Problem
from schemas.text.files import AnyPath


def check_course(course: AnyPath) -> list[Problem]:
    """The errors and warnings of a course, in the order of its lines. Never raises FileError."""
    try:
        return problems_of(read_course_text(course_path(course)))
    except FileError as error:
        return list(error.problems)


def problems_of(source: CourseText) -> list[Problem]:
    return source.errors or source.placed(_warnings(source.playable()))


def _warnings(course: Course) -> Iterator[Problem]:
    config = configure(course)
    for index, level in enumerate(course.levels):
        if level.board:
            game = start_game(config, 0, index + 1)
            shapes = config.shapes.values()
            if not all(game.board.fits(s.forms[0], s.spawn_x, s.spawn_y) for s in shapes):
                cause = "it blocks the place where pieces appear"
                yield Problem(cause, ("levels", index, "board"), severity="warning")
