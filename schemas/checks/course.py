"""Every error of a course that no single value shows."""

from collections.abc import Iterator

from schemas import limits
from schemas.checks.diagrams import board_errors, letter_errors
from schemas.checks.gimmicks import listing_errors
from schemas.checks.triggers import MissionChecker, size_error
from schemas.course import Course
from schemas.fields.diagrams import PIECE_LETTERS
from schemas.level import Level
from schemas.own_piece import MOST_CELLS
from schemas.problems import KeyPath, Problem


def course_errors(course: Course, checked: Course | None = None) -> list[Problem]:
    """Return all that keeps a course from being played.

    The levels that it shares with a version which has been `checked` are passed over.
    """
    if too_large := size_error(course):
        return [too_large]
    letters = PIECE_LETTERS + "".join(piece.letter for piece in course.pieces)
    missions = MissionChecker(course, letters)
    problems = [
        *_piece_errors(course),
        *letter_errors(course.rules.sequence, letters, ("rules", "sequence")),
        *missions.course_errors(),
    ]
    height = limits.VISIBLE_ROWS + course.rules.hidden_rows
    for index in course.levels_unlike(checked) if checked else range(len(course.levels)):
        problems += _level_errors(course.levels[index], letters, height, ("levels", index))
        problems += missions.level_errors(index)
    return problems


def _piece_errors(course: Course) -> Iterator[Problem]:
    for index, piece in enumerate(course.pieces):
        if any(earlier.letter == piece.letter for earlier in course.pieces[:index]):
            yield Problem(f'"{piece.letter}" is already taken', ("pieces", index, "letter"))
        if not 1 <= len(piece.cells) <= MOST_CELLS:
            cause = f"it has {len(piece.cells)} cells; use 1 to {MOST_CELLS}"
            yield Problem(cause, ("pieces", index, "shape"))


def _level_errors(level: Level, letters: str, height: int, path: KeyPath) -> Iterator[Problem]:
    if level.sequence:
        yield from letter_errors(level.sequence, letters, (*path, "sequence"))
    elif not level.repeat:
        yield Problem("the level has no sequence to deal once; give it one", (*path, "repeat"))
    if level.board:
        yield from board_errors(level.board, letters, height, (*path, "board"))
    if level.target_rows and level.target_rows[-1] >= height:
        cause = f"there is no row {level.target_rows[-1]}: the field's top one is {height - 1}"
        yield Problem(cause, (*path, "target_rows"))
    if level.gimmicks:
        yield from listing_errors(level, letters, path)
