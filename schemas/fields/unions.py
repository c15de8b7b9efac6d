"""Tables that are told apart by their `kind`, as gimmicks and actions are."""

from collections.abc import Iterable
from typing import Any

from pydantic import GetJsonSchemaHandler
from pydantic_core import CoreSchema

from schemas.fields.model import Model, tag_of
from schemas.fields.spelling import as_choice
from schemas.fields.spelling_patterns import any_word, text_like


class KindModel(Model):
    """The base of a union's members."""

    @classmethod
    def __get_pydantic_json_schema__(
        cls, core: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        """Say that a table must give its kind, and can spell it as it would any other choice."""
        schema = handler(core)
        table, kind = handler.resolve_ref_schema(schema), tag_of(cls)
        table["properties"]["kind"] = {"anyOf": [{"const": kind}, text_like(any_word([kind]))]}
        table["required"] = sorted({"kind", *table.get("required", [])})
        return schema


def with_usual_kind(raw: object) -> object:
    """Return a table with its kind in the usual spelling. A kind alone stands for its table."""
    if isinstance(raw, str):
        return {"kind": as_choice(raw)}
    if isinstance(raw, dict) and isinstance(raw.get("kind"), str):
        return raw | {"kind": as_choice(raw["kind"])}
    return raw


class OrKindAlone:
    """Tells the JSON Schema that a kind can stand for a table which needs no other key."""

    def __init__(self, models: Iterable[type[Model]]) -> None:
        self.kinds = [
            tag_of(model)
            for model in models
            if not any(field.is_required() for field in model.model_fields.values())
        ]

    def __get_pydantic_json_schema__(
        self, core: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        return {"anyOf": [handler(core), {"enum": self.kinds}, text_like(any_word(self.kinds))]}
