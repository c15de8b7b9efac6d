"""Reading and writing `.course.toml` files."""

from schemas import limits
from schemas.course import Course
from schemas.files.course_text import CourseText
from schemas.files.course_writing import format_course
from schemas.problems import FileError, file_error
from schemas.text.files import AnyPath, read_text, write_text

COURSE_SUFFIX = ".course.toml"


def read_course_text(path: AnyPath) -> CourseText:
    """Read a course file as text, with what it means and what is wrong with it.

    Raises FileError only if there is no text to read. Other errors are in the result.
    """
    if str(path).lower().endswith(".fdreplay"):
        raise file_error(path, "this is a replay, not a course")
    return CourseText(read_text(path, "course", limits.COURSE_BYTES).text, str(path))


def parse_course(text: str) -> Course:
    """A course from TOML text. Raises FileError."""
    return CourseText(text.replace("\r\n", "\n")).playable()


def save_course(course: Course, path: AnyPath) -> None:
    """Write a course as a new text, atomically. Raises FileError."""
    text = format_course(course)
    written = CourseText(text, str(path))
    if written.course is None:
        raise FileError(written.errors)
    if written.course.to_data() != course.to_data():
        raise file_error(path, "not saved: the text would not read back as the same course")
    write_text(path, text, "course", limits.COURSE_BYTES)
