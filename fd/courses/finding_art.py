"""Finding the pictures and music for a replay, which holds only their names."""

import contextlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from fd.art.sources import NO_ART, Art
from fd.art.uses import file_uses
from fd.courses.identity import provisional_id
from fd.courses.library import Listing, installed_packs, own_courses
from schemas.course import Course
from schemas.problems import FileError


def art_by_id(course: Course, listings: Iterable[Listing]) -> Iterator[Art]:
    """Yield the art of each listed course that is a version of this one."""
    for listing in listings:
        with contextlib.suppress(FileError):
            listed, art = listing.open()
            ids = (listed.id,) if listed.id else ("", provisional_id(listing.path, listed.title))
            if course.id in ids and (course.id or listed.title == course.title):
                yield art


def fullest_art(course: Course, candidates: Iterable[Art]) -> Art:
    """Return the first candidate that has the most of the files which a course names."""
    names = {use.name for use in file_uses(course)}
    fullest, most = NO_ART, -1
    for art in candidates:
        if (count := sum(bool(art.find(name)) for name in names)) > most:
            fullest, most = art, count
        # Each further candidate may cost the reading of a course or a pack.
        if most == len(names):
            break
    return fullest


def courses_beside(replay: Path) -> list[Listing]:
    """Return the course files and the packs in a replay's folder."""
    folder = replay.resolve().parent
    return [*own_courses(folder), *installed_packs(folder)]
