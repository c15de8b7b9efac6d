"""Where courses come from."""

from schemas.course import Course
from schemas.course_file import read_course_text
from schemas.text.files import AnyPath


def load_course(course: AnyPath) -> Course:
    """Read a course, with its defaults resolved. Raises FileError with every error in it."""
    return read_course_text(course).playable()
