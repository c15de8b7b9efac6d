"""Which behaviour of the engine each gimmick's model stands for."""

from typing import assert_never

from fd.engine.gimmick import Behaviour, Gimmick
from fd.engine.gimmicks import field, handling, pieces
from fd.engine.shapes import TETROMINOES, Shape
from schemas.gimmicks import AnyGimmick, control, sight
from schemas.gimmicks import field as field_models
from schemas.gimmicks import piece as piece_models


def gimmick_of(model: AnyGimmick, shapes: dict[str, Shape]) -> Gimmick:
    """Return a gimmick as the engine needs it, for a game with these shapes."""
    return Gimmick(_behaviour_of(model, shapes), model, model.kind, _slot_of(model))


def _slot_of(model: AnyGimmick) -> str:
    if isinstance(model, sight.OwnPicture):
        return f"picture/{model.file}"
    return f"layer/{model.picture}" if isinstance(model, sight.Layer) else model.kind


def _behaviour_of(gimmick: AnyGimmick, shapes: dict[str, Shape]) -> Behaviour:
    match gimmick:
        case _ if isinstance(gimmick, field_models.RepeatingGimmick):
            effect = effect_of(gimmick)
            return field.Repeating(effect, gimmick.every_pieces or 0, gimmick.every_time or 0)
        case field_models.Dig():
            return field.Dig(gimmick.rows, gimmick.holes, gimmick.mess, gimmick.cascade_blocks)
        case field_models.Hard():
            return pieces.Hard(gimmick.every_pieces)
        case field_models.GaugeSpeed():
            return handling.GaugeSpeed(gimmick.speed)
        case piece_models.Big():
            return pieces.Big(gimmick.every_pieces, gimmick.arcade)
        case piece_models.Transform():
            return pieces.Transform([shapes[letter] for letter in gimmick.order])
        case piece_models.Roll():
            return handling.Roll(gimmick.every_time, 1 if gimmick.direction == "cw" else -1)
        case piece_models.OwnShapes():
            own = "".join(letter for letter in shapes if letter not in TETROMINOES)
            return handling.OwnShapes(gimmick.letters or own, gimmick.every_pieces)
        case control.NoHold():
            return handling.NoHold()
        case control.FreeHold():
            return handling.FreeHold()
        case control.NoHardDrop():
            return handling.NoHardDrop()
        case control.Swap():
            return handling.Swap()
        case control.NoRotation():
            return handling.NoRotation()
        case control.LockOnContact():
            return handling.LockOnContact()
        case _ if isinstance(gimmick, sight.SightGimmick | sight.AnyLayer):
            # These change no rule. See fd/sight.
            return Behaviour()
        case _:
            assert_never(gimmick)


def effect_of(
    gimmick: field_models.RepeatingGimmick | field_models.OneOffGimmick,
) -> field.StackEffect:
    """Return what a gimmick does to the stack each time that it acts."""
    match gimmick:
        case field_models.RiseKeys():
            holes = gimmick.holes if gimmick.rows == "random" else 0
            pattern = gimmick.pattern.split() if gimmick.rows == "pattern" else []
            return field.Rise(gimmick.count, holes, pattern)
        case field_models.MirrorKeys():
            return field.Mirror()
        case field_models.ScrollKeys():
            return field.Scroll(gimmick.direction == "left")
        case field_models.ShotgunKeys():
            return field.Shotgun(gimmick.blocks)
        case field_models.NegativeKeys():
            return field.Negative()
        case _:
            assert_never(gimmick)
