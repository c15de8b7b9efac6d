"""From a replay back to its course."""

import contextlib
from pathlib import Path

from editor.course_files import CourseFiles
from editor.document import Document
from editor.level_edits import insert_levels
from fd.courses.library import own_courses
from fd.engine.game import Game
from schemas.course import Course
from schemas.course_writing import format_course, own_values
from schemas.problems import FileError


def open_course_of(files: CourseFiles, course: Course, level: int) -> Document:
    """The course with that id if it is open or known, and otherwise the replay's own copy."""
    desk, preferences = files.desk, files.preferences
    document = next((d for d in desk.documents if course.id and d.course_id == course.id), None)
    known = [Path(name) for name in preferences.settings.recent_files]
    known += [listing.path for listing in own_courses(preferences.folders.courses)]
    if document is not None:
        desk.bring_to_front(document)
    elif not any(course.id and _id_at(path) == course.id and files.open(path) for path in known):
        files.add(Document(format_course(course)))
    desk.document.select([level - 1])
    return desk.document


def _id_at(path: Path) -> str:
    with contextlib.suppress(FileError):
        return Document.open(path).course_id
    return ""


def add_position_as_level(document: Document, course: Course, game: Game) -> None:
    """The level as it was played, with the stack of this frame for its board."""
    if document.course is None:
        document.refused.emit("No level was added: mend the errors in the course's text first.")
    else:
        level = course.levels[game.level - 1]
        gimmicks = tuple(gimmick for gimmick in level.gimmicks if gimmick.kind != "dig")
        values = {
            "name": f"Frame {game.frame}",
            "board": "\n".join(game.board.text_rows()),
            "gimmicks": gimmicks,
        }
        insert_levels(
            document, "Add", [own_values(level.model_copy(update=values), document.course.defaults)]
        )
