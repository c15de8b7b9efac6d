"""The gimmicks that a level can have: a union on `kind`."""

from typing import Annotated, Any, get_args

from pydantic import BeforeValidator, Field, GetJsonSchemaHandler
from pydantic_core import CoreSchema

from schemas.fields.model import tag_of
from schemas.fields.spelling import as_choice
from schemas.fields.spelling_patterns import any_word, text_like
from schemas.gimmicks.base import GimmickModel
from schemas.gimmicks.control import ControlGimmick
from schemas.gimmicks.field import FieldGimmick
from schemas.gimmicks.piece import PieceGimmick
from schemas.gimmicks.sight import Layer, SightGimmick

__all__ = ["GIMMICKS", "AnyGimmick"]

AnyGimmick = FieldGimmick | PieceGimmick | ControlGimmick | SightGimmick | Layer
GIMMICKS: dict[str, type[GimmickModel]] = {tag_of(model): model for model in get_args(AnyGimmick)}
GROUPS: dict[str, tuple[type[GimmickModel], ...]] = {
    "Field": get_args(FieldGimmick),
    "Piece": get_args(PieceGimmick),
    "Control": get_args(ControlGimmick),
    "Sight": get_args(SightGimmick),
    "Layer": (Layer,),
}


def _respell_kind(raw: object) -> object:
    if isinstance(raw, str):
        return {"kind": as_choice(raw)}
    if isinstance(raw, dict) and isinstance(raw.get("kind"), str):
        return raw | {"kind": as_choice(raw["kind"])}
    return raw


class _OrKindAlone:
    """Tells the JSON Schema that a gimmick's kind can stand for its table."""

    def __get_pydantic_json_schema__(
        self, core: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        kinds = [
            kind
            for kind, model in GIMMICKS.items()
            if not any(field.is_required() for field in model.model_fields.values())
        ]
        return {"anyOf": [handler(core), {"enum": kinds}, text_like(any_word(kinds))]}


Gimmick = Annotated[
    AnyGimmick, Field(discriminator="kind"), BeforeValidator(_respell_kind), _OrKindAlone()
]
