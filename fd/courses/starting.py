"""The text of a new course."""

import secrets

from fd.courses.library import course_path, templates
from schemas.course_edits import with_values
from schemas.course_file import read_course_text
from schemas.problems import KeyPath
from schemas.text.files import AnyPath


def new_course_text(model: AnyPath = "blank", title: str | None = None) -> str:
    """A copy of a template, a built-in course or a file, with a new id. Raises FileError."""
    template = next((listing.path for listing in templates() if listing.name == model), None)
    source = read_course_text(template or course_path(model))
    source.playable()
    values: dict[KeyPath, object] = {("id",): secrets.token_hex(6)}
    if title is not None:
        values["title",] = title.encode(errors="replace").decode()
    copy = with_values(source, values)
    copy.playable()
    return copy.text
