"""The text of a new course."""

import secrets
from dataclasses import replace

from fd.authoring.cells import load_table
from fd.authoring.importing import with_table
from fd.courses.library import CourseAndArt, open_course, templates
from schemas.files.course_edits import with_values
from schemas.files.course_text import CourseText
from schemas.problems import FileError, KeyPath, Problem
from schemas.text.files import AnyPath


def open_model(model: AnyPath) -> CourseAndArt:
    """Read a template by its name, or any course. Raises FileError."""
    return open_course(next((each.path for each in templates() if each.name == model), model))


def new_course_text(model: AnyPath = "blank", title: str | None = None) -> str:
    """A copy of a template, a built-in course or a file, with a new id. Raises FileError."""
    return renewed_text(open_model(model).source, title)


def renewed_text(source: CourseText, title: str | None) -> str:
    """Return a course's text with a new id, and any new title. Raises FileError."""
    source.playable()
    values: dict[KeyPath, object] = {("id",): secrets.token_hex(6)}
    if title is not None:
        values["title",] = title.encode(errors="replace").decode()
    copy = with_values(source, values)
    copy.playable()
    return copy.text


def with_table_file(text: str, path: AnyPath) -> tuple[str, list[Problem]]:
    """A new course's text with a saved table's levels, and the warnings. Raises FileError."""
    source = CourseText(text)
    table = load_table(path, [counter.name for counter in source.playable().counters])
    try:
        imported = with_table(source, table)
        source, course = imported.source, imported.source.playable()
    except FileError as error:
        # Their lines are those of a text that nobody has seen.
        raise FileError([replace(p, line=None) for p in error.problems], str(path)) from None
    if course.needed_format > course.format:
        source = with_values(source, {("format",): course.needed_format})
    return source.text, [replace(each, file=str(path)) for each in imported.warnings]
