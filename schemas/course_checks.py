"""Faults of a course whose values are each valid: it can be edited and saved, but not played."""

from collections.abc import Iterator

from schemas import limits
from schemas.course import Course
from schemas.diagrams import PIECE_LETTERS
from schemas.level import Level
from schemas.problems import KeyPath, Problem


def course_errors(course: Course) -> list[Problem]:
    problems = list(_sequence_errors(course.rules.sequence, ("rules", "sequence")))
    for index, level in enumerate(course.levels):
        path = ("levels", index)
        problems += _sequence_errors(level.sequence, (*path, "sequence"))
        problems += _board_errors(course, level, (*path, "board"))
        problems += _gimmick_errors(level, (*path, "gimmicks"))
    return problems


def _sequence_errors(sequence: str | None, path: KeyPath) -> Iterator[Problem]:
    if sequence and (unknown := sequence.strip(PIECE_LETTERS)):
        yield Problem(f'there is no piece "{unknown[0]}"; use the letters {PIECE_LETTERS}', path)


def _board_errors(course: Course, level: Level, path: KeyPath) -> Iterator[Problem]:
    rows = (level.board or "").split()
    height = limits.VISIBLE_ROWS + course.rules.hidden_rows
    if len(rows) > height:
        yield Problem(f"there are {len(rows)} rows; the field has {height}, hidden ones too", path)
    for index, row in enumerate(rows):
        if unknown := row.strip(".X*%" + PIECE_LETTERS):
            cause = f'there is no piece "{unknown[0]}"; use {PIECE_LETTERS}, X, *, % or "."'
            yield Problem(cause, (*path, index))
        if "." not in row:
            yield Problem("it is full; leave at least one cell empty", (*path, index))


def _gimmick_errors(level: Level, path: KeyPath) -> Iterator[Problem]:
    kinds = [gimmick.kind for gimmick in level.gimmicks]
    for index, kind in enumerate(kinds):
        if kind == "big" and kind in kinds[:index]:
            yield Problem(f'"{kind}" is listed twice; remove one', (*path, index))
