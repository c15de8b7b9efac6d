"""What gimmicks have in common."""

from typing import Annotated, Any, ClassVar

from pydantic import Field, GetJsonSchemaHandler, model_validator
from pydantic_core import CoreSchema

from schemas import limits
from schemas.fields.model import Model, tag_of
from schemas.fields.spelling_patterns import any_word, text_like
from schemas.fields.values import Frames, Whole

EveryPieces = Annotated[int, Whole(1, limits.COUNT, "pieces")]


class GimmickModel(Model):
    """A gimmick's docstring is its entry in the palette and in the manual."""

    title: ClassVar[str]

    @property
    def name(self) -> str:
        """What the player is shown."""
        return self.title

    @classmethod
    def __get_pydantic_json_schema__(
        cls, core: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        """A table must give its kind, and can spell it as it would any other choice."""
        schema = handler(core)
        table, kind = handler.resolve_ref_schema(schema), tag_of(cls)
        table["properties"]["kind"] = {"anyOf": [{"const": kind}, text_like(any_word([kind]))]}
        table["required"] = sorted({"kind", *table.get("required", [])})
        return schema


class Repeating(GimmickModel):
    """A gimmick that acts between pieces, by the level's turns or by its clock."""

    alternatives = ("every_pieces", "every_time")

    every_pieces: Annotated[int | None, Whole(1, limits.COUNT, "pieces")] = Field(
        default=None,
        description="It acts at the end of every Nth turn of the level: 8 if no time is given.",
    )
    every_time: Annotated[int | None, Frames(1)] = Field(
        default=None,
        description="It falls due this often on the level's clock, and acts as that turn ends.",
    )

    @model_validator(mode="before")
    @classmethod
    def _has_one_rhythm(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        given = [key for key in cls.alternatives if data.get(key) is not None]
        if len(given) > 1:
            raise ValueError("every_pieces and every_time are both given; use one of them")
        return data if given else data | {"every_pieces": 8}
