"""Telling whether two courses play alike."""

import hashlib
import json

from schemas.course import Course
from schemas.files.course_writing import own_values


def fingerprint(course: Course) -> str:
    """Return a digest of all in a course that changes the game: not its names or comments.

    Only values that differ from the format's defaults count, so a later release's new keys do not.
    """
    levels = [own_values(level) | {"name": ""} for level in course.levels]
    pieces = [(piece.letter, piece.shape) for piece in course.pieces]
    text = json.dumps([own_values(course.rules), pieces, levels], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]
