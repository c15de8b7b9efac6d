"""The gimmicks that a level can have: a union on `kind`."""

from typing import Annotated, get_args

from pydantic import BeforeValidator, Field

from schemas.fields.model import tag_of
from schemas.fields.unions import OrKindAlone, with_usual_kind
from schemas.gimmicks.base import GimmickModel
from schemas.gimmicks.control import ControlGimmick
from schemas.gimmicks.field import FieldGimmick, OneOffGimmick
from schemas.gimmicks.piece import PieceGimmick
from schemas.gimmicks.sight import AnyLayer, SightGimmick

__all__ = ["GIMMICKS", "AnyGimmick"]

AnyGimmick = FieldGimmick | PieceGimmick | ControlGimmick | SightGimmick | AnyLayer
GIMMICKS: dict[str, type[GimmickModel]] = {tag_of(model): model for model in get_args(AnyGimmick)}
GROUPS: dict[str, tuple[type[GimmickModel], ...]] = {
    "Field": get_args(FieldGimmick),
    "Piece": get_args(PieceGimmick),
    "Control": get_args(ControlGimmick),
    "Sight": get_args(SightGimmick),
    "Layer": get_args(AnyLayer),
}


Gimmick = Annotated[
    AnyGimmick,
    Field(discriminator="kind"),
    BeforeValidator(with_usual_kind),
    OrKindAlone(GIMMICKS.values()),
]
OneOff = Annotated[
    OneOffGimmick,
    Field(discriminator="kind"),
    BeforeValidator(with_usual_kind),
    OrKindAlone(get_args(OneOffGimmick)),
]
