"""Faults of a course whose values are each valid: it can be edited and saved, but not played."""

from collections.abc import Iterator

from schemas import limits
from schemas.course import Course
from schemas.fields.diagrams import PIECE_LETTERS
from schemas.gimmicks import AnyGimmick
from schemas.gimmicks.control import NoRotation
from schemas.gimmicks.field import Dig, GaugeSpeed, Negative, Rise
from schemas.gimmicks.piece import OwnShapes, Transform
from schemas.gimmicks.sight import Fade, Invisible, Layer, Outline, XRay
from schemas.level import Level
from schemas.own_piece import MOST_CELLS
from schemas.problems import KeyPath, Problem

CLASHES: dict[frozenset[type[AnyGimmick]], str] = {
    frozenset({Invisible, Fade}): "an invisible stack has nothing to fade",
    frozenset({Invisible, Outline}): "an invisible stack has no outline",
    frozenset({Invisible, XRay}): "an x-ray already hides the stack outside its beam",
    frozenset({Fade, XRay}): "an x-ray already hides the stack outside its beam",
    frozenset({NoRotation, Transform}): "a piece transforms only by turning",
}


def course_errors(course: Course) -> list[Problem]:
    letters = PIECE_LETTERS + "".join(piece.letter for piece in course.pieces)
    problems = [
        *_piece_errors(course),
        *_letter_errors(course.rules.sequence, letters, ("rules", "sequence")),
    ]
    height = limits.VISIBLE_ROWS + course.rules.hidden_rows
    for index, level in enumerate(course.levels):
        path = ("levels", index)
        if level.sequence:
            problems += _letter_errors(level.sequence, letters, (*path, "sequence"))
        if level.board:
            problems += _board_errors(level.board, letters, height, (*path, "board"))
        for place in range(len(level.gimmicks)):
            problems += _gimmick_errors(level, place, letters, (*path, "gimmicks", place))
    return problems


def _piece_errors(course: Course) -> Iterator[Problem]:
    for index, piece in enumerate(course.pieces):
        if any(earlier.letter == piece.letter for earlier in course.pieces[:index]):
            yield Problem(f'"{piece.letter}" is already taken', ("pieces", index, "letter"))
        if not 1 <= len(piece.cells) <= MOST_CELLS:
            cause = f"it has {len(piece.cells)} cells; use 1 to {MOST_CELLS}"
            yield Problem(cause, ("pieces", index, "shape"))


def _letter_errors(used: str | None, letters: str, path: KeyPath) -> Iterator[Problem]:
    if used and (unknown := used.strip(letters)):
        yield Problem(f'there is no piece "{unknown[0]}"; use the letters {letters}', path)


def _board_errors(board: str, letters: str, height: int, path: KeyPath) -> Iterator[Problem]:
    rows = board.split()
    if len(rows) > height:
        yield Problem(f"there are {len(rows)} rows; the field has {height}, hidden ones too", path)
    for index, row in enumerate(rows):
        if unknown := row.strip(".X*%" + letters):
            cause = f'there is no piece "{unknown[0]}"; use {letters}, X, *, % or "."'
            yield Problem(cause, (*path, index))
        if "." not in row:
            yield Problem("it is full; leave at least one cell empty", (*path, index))


def _gimmick_errors(level: Level, place: int, letters: str, path: KeyPath) -> Iterator[Problem]:
    gimmick = level.gimmicks[place]
    for earlier in level.gimmicks[:place]:
        if reason := _clash(earlier, gimmick):
            yield Problem(f'"{gimmick.kind}" clashes with "{earlier.kind}": {reason}', path)
    match gimmick:
        case Rise(rows="pattern", pattern=""):
            yield Problem("it has no pattern; give at least one row", (*path, "pattern"))
        case Rise(rows="pattern"):
            most = limits.VISIBLE_ROWS + limits.MOST_HIDDEN_ROWS
            yield from _board_errors(gimmick.pattern, letters, most, (*path, "pattern"))
        case Dig() if level.board:
            yield Problem("a dig field would replace the level's board; use one of them", path)
        case Negative() if level.goal.dig:
            yield Problem("a negative would wipe out the blocks that the goal is to dig", path)
        case GaugeSpeed() if not level.cascade.enabled:
            yield Problem("the cascade gauge is switched off", path)
        case Transform():
            yield from _letter_errors(gimmick.order, letters, (*path, "order"))
            if len(set(gimmick.order)) != len(gimmick.order):
                yield Problem("a letter is repeated; give each once", (*path, "order"))
        case OwnShapes() if level.sequence:
            yield Problem("the level's sequence decides every piece; put the letters there", path)
        case OwnShapes(letters=None) if letters == PIECE_LETTERS:
            yield Problem("the course has no pieces of its own; add one under [[pieces]]", path)
        case OwnShapes():
            yield from _letter_errors(gimmick.letters, letters, (*path, "letters"))


def _clash(one: AnyGimmick, other: AnyGimmick) -> str:
    if one.kind != other.kind:
        return CLASHES.get(frozenset({type(one), type(other)}), "")
    if isinstance(one, Layer) and isinstance(other, Layer):
        return "the picture is listed twice" if one.picture == other.picture else ""
    return "" if isinstance(one, Rise) else "it is listed twice"
