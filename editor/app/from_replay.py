"""From a replay back to its course."""

import contextlib
from itertools import chain
from pathlib import Path

from editor.document.document import Document
from editor.files.course_files import CourseFiles
from editor.levels.clipboard import insert_copies
from editor.levels.notices import notice_text
from fd.art.sources import NO_ART, Art
from fd.art.uses import file_uses
from fd.authoring.positions import level_at
from fd.authoring.provenance import Provenance
from fd.courses.differences import describe_differences
from fd.courses.finding_art import art_by_id, courses_beside, fullest_art
from fd.courses.identity import provisional_id
from fd.courses.library import Listing, built_in_courses, installed_packs, own_courses
from fd.engine.game import Game
from schemas.course import Course
from schemas.files.course_writing import format_course
from schemas.problems import FileError


def open_course_of(files: CourseFiles, course: Course, level: int) -> Document:
    """Bring up the course with that id if it is open or known, or else the replay's own copy."""
    documents = files.documents
    if (document := _open_document(files, course.id)) is not None:
        documents.bring_to_front(document)
    elif not any(
        course.id and _id_at(listing.path) == course.id and files.open(listing.path)
        for listing in _known_files(files)
    ):
        files.add(Document(format_course(course)))
    documents.current.select([level - 1])
    return documents.current


def changes_since(files: CourseFiles, played: Course) -> str:
    """Say how the course with a replay's id now plays differently; "" if it is alike or unknown."""
    now = _course_now(files, played.id) if played.id else None
    return describe_differences(played, now) if now else ""


def art_of(files: CourseFiles, course: Course, replay: Path | None) -> Art:
    """Return the pictures and music of a replay's course: one open, beside it, or known."""
    if not any(file_uses(course)):
        return NO_ART
    document = _open_document(files, course.id)
    known = [*installed_packs(files.folders.packs), *_known_files(files)]
    listed = art_by_id(course, [*(courses_beside(replay) if replay else []), *known])
    return fullest_art(course, chain([document.art] if document else [], listed))


def _course_now(files: CourseFiles, course_id: str) -> Course | None:
    if (document := _open_document(files, course_id)) is not None:
        return document.course
    for listing in [*_known_files(files), *(b for b in built_in_courses() if b.name == course_id)]:
        with contextlib.suppress(FileError):
            course = listing.load()
            if (course.id or provisional_id(listing.path, course.title)) == course_id:
                return course
    return None


def _open_document(files: CourseFiles, course_id: str) -> Document | None:
    return next((each for each in files.documents.all if each.course_id == course_id), None)


def _known_files(files: CourseFiles) -> list[Listing]:
    recent = map(Path, files.store.current.recent_files)
    listed = own_courses(files.folders.courses)
    return [*(Listing(path.name, "other", path) for path in recent), *listed]


def _id_at(path: Path) -> str:
    with contextlib.suppress(FileError):
        return Document.open(path).course_id
    return ""


def add_position_as_level(document: Document, course: Course, game: Game) -> None:
    """Add the level as it was played, with the stack of this frame for its board."""
    if document.course is None:
        document.refused.emit("No level was added: mend the errors in the course's text first.")
        return
    index = game.level - 1
    origin = course.model_copy(update={"levels": (level_at(course.levels[index], game),)})
    provenance = Provenance.of(course, document.course_id, [index])
    try:
        warnings = insert_copies(document, "Add 1 level", origin, [], provenance)
    except FileError as error:
        document.refused.emit(notice_text("No level was added.", error.problems))
        return
    if warnings:
        document.refused.emit(notice_text("Added the level.", warnings))
