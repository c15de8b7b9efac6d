"""The gimmicks that a level can have: a union on `kind`."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from schemas import limits
from schemas.model import Model
from schemas.spelling import as_choice
from schemas.values import Choice, Whole


class Big(Model):
    """Pieces enter with every cell doubled."""

    kind: Literal["big"] = Field(default="big", description="Which gimmick this is.")


class Rise(Model):
    """Grey rows push the stack up from below."""

    kind: Literal["rise"] = Field(default="rise", description="Which gimmick this is.")
    rows: Annotated[Literal["copy"], Choice()] = Field(
        default="copy", description="What a new row looks like."
    )
    every_pieces: Annotated[int, Whole(1, limits.COUNT, "pieces")] = Field(
        default=8, description="A row rises at the end of every Nth turn of the level."
    )


def _respell_kind(raw: object) -> object:
    if isinstance(raw, str):
        return {"kind": as_choice(raw)}
    if isinstance(raw, dict) and isinstance(raw.get("kind"), str):
        return raw | {"kind": as_choice(raw["kind"])}
    return raw


Gimmick = Annotated[Big | Rise, Field(discriminator="kind"), BeforeValidator(_respell_kind)]
