"""Where courses come from."""

from pathlib import Path

from schemas.course import Course
from schemas.course_file import COURSE_SUFFIX, read_course_text
from schemas.text.files import AnyPath

_FOLDER = Path(__file__).parent


def load_course(course: AnyPath) -> Course:
    """Read a course, with its defaults resolved. Raises FileError with every error in it."""
    return read_course_text(course).playable()


def template_text(name: str) -> str:
    return (_FOLDER / "templates" / (name + COURSE_SUFFIX)).read_text(encoding="utf-8")
