"""Gimmicks that make no sense on their level, or together."""

from collections.abc import Iterator

from schemas import limits
from schemas.checks.diagrams import letter_errors, pattern_errors
from schemas.fields.art import is_file_name
from schemas.fields.diagrams import PIECE_LETTERS
from schemas.gimmicks import AnyGimmick
from schemas.gimmicks.base import GimmickModel
from schemas.gimmicks.control import FreeHold, NoHold, NoRotation
from schemas.gimmicks.field import Dig, GaugeSpeed, NegativeKeys, Rise, RiseKeys
from schemas.gimmicks.piece import OwnShapes, Transform
from schemas.gimmicks.sight import Fade, Invisible, Layer, Outline, OwnPicture, XRay
from schemas.level import Level
from schemas.problems import KeyPath, Problem

CLASHES: dict[frozenset[type[AnyGimmick]], str] = {
    frozenset({Invisible, Fade}): "an invisible stack has nothing to fade",
    frozenset({Invisible, Outline}): "an invisible stack has no outline",
    frozenset({Invisible, XRay}): "an x-ray already hides the stack outside its beam",
    frozenset({Fade, XRay}): "an x-ray already hides the stack outside its beam",
    frozenset({NoRotation, Transform}): "a piece transforms only by turning",
    frozenset({NoHold, FreeHold}): "hold is switched off",
}


def clash(one: AnyGimmick, other: AnyGimmick) -> str:
    """Say why gimmicks of these two kinds cannot be active together; "" if they can."""
    return CLASHES.get(frozenset({type(one), type(other)}), "")


def listing_errors(level: Level, letters: str, path: KeyPath) -> Iterator[Problem]:
    """Yield the errors of the gimmicks that the level at `path` lists."""
    if sum(isinstance(each, OwnPicture) for each in level.gimmicks) > limits.PICTURES_AT_ONCE:
        cause = f"the limit is {limits.PICTURES_AT_ONCE} pictures of your own at once"
        yield Problem(cause, (*path, "gimmicks"))
    for place, gimmick in enumerate(level.gimmicks):
        here = (*path, "gimmicks", place)
        for earlier in level.gimmicks[:place]:
            if reason := clash(earlier, gimmick) or _repetition(earlier, gimmick):
                yield Problem(f'"{gimmick.kind}" clashes with "{earlier.kind}": {reason}', here)
        if reason := misfit(gimmick, level):
            yield Problem(reason, here)
        yield from gimmick_errors(gimmick, letters, here)


def _repetition(one: AnyGimmick, other: AnyGimmick) -> str:
    if isinstance(one, Layer) and isinstance(other, Layer):
        return "the picture is listed twice" if one.picture == other.picture else ""
    if isinstance(one, OwnPicture) and isinstance(other, OwnPicture):
        is_same_file = one.file == other.file and is_file_name(one.file)
        return "the picture is listed twice" if is_same_file else ""
    return "it is listed twice" if one.kind == other.kind and not isinstance(one, Rise) else ""


def misfit(gimmick: GimmickModel, level: Level) -> str:
    """Say why a gimmick cannot act on a level; "" if it can."""
    match gimmick:
        case Dig() if level.board:
            return "a dig field would replace the level's board; use one of them"
        case NegativeKeys() if level.goal.dig:
            return "a negative would wipe out the blocks that the goal is to dig"
        case GaugeSpeed() if not level.cascade.enabled:
            return "the cascade gauge is switched off"
        case OwnShapes() if level.sequence:
            return "the level's sequence decides every piece; put the letters there"
    return ""


def gimmick_errors(gimmick: GimmickModel, letters: str, path: KeyPath) -> Iterator[Problem]:
    """Yield the errors that a gimmick has on any level of a course with these pieces."""
    match gimmick:
        case RiseKeys(rows="pattern"):
            yield from pattern_errors(gimmick.pattern, letters, (*path, "pattern"))
        case Transform():
            yield from letter_errors(gimmick.order, letters, (*path, "order"))
            if len(set(gimmick.order)) != len(gimmick.order):
                yield Problem("a letter is repeated; give each once", (*path, "order"))
        case OwnShapes(letters=None) if letters == PIECE_LETTERS:
            yield Problem("the course has no pieces of its own; add one under [[pieces]]", path)
        case OwnShapes():
            yield from letter_errors(gimmick.letters, letters, (*path, "letters"))
