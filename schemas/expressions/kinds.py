"""The kinds of field that hold an expression or a counter's name."""

import re
from collections.abc import Mapping
from typing import Any

from schemas import limits
from schemas.expressions.names import RESERVED
from schemas.expressions.parser import parse_expression
from schemas.fields.model import Model, fields_of
from schemas.fields.spelling import as_key
from schemas.fields.values import ValueKind, Whole

_NAME = r"[a-z][a-z0-9_]*"
_NUMBER = Whole(-limits.WHOLE, limits.WHOLE)


class Expression(ValueKind):
    """A whole number, or an expression's text as its author typed it."""

    @property
    def allowed(self) -> str:
        return 'a whole number, or an expression such as "lines >= 5"'

    def read(self, raw: object) -> int | str:
        if isinstance(raw, bool):
            raise self.refuse(raw)
        if not isinstance(raw, str):
            return _NUMBER.read(raw)
        parse_expression(raw)
        text = raw.strip()
        return int(text) if re.fullmatch(r"-?[0-9]+", text) else text

    def json_schema(self) -> dict[str, Any]:
        text = {"type": "string", "minLength": 1, "maxLength": limits.EXPRESSION}
        return {"anyOf": [_NUMBER.json_schema(), text]}


def expressions_of(model: Model) -> dict[str, int | str]:
    """Return the expressions that a model itself holds, by their keys."""
    keys = [
        key for key, spec in fields_of(type(model)).items() if isinstance(spec.kind, Expression)
    ]
    return {key: getattr(model, key) for key in keys if getattr(model, key) is not None}


class Identifier(ValueKind):
    """The name of a counter or a value. Whether the course has it is checked later."""

    @property
    def allowed(self) -> str:
        return f"up to {limits.NAME} of a-z, 0-9 and _, starting with a letter"

    def read(self, raw: object) -> str:
        name = as_key(raw) if isinstance(raw, str) else ""
        if not re.fullmatch(_NAME, name) or len(name) > limits.NAME:
            raise self.refuse(raw, "is not a name")
        return name

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string", "pattern": f"^{_NAME}$", "maxLength": limits.NAME}


class CounterName(Identifier):
    """A name that a new counter can have."""

    def read(self, raw: object) -> str:
        name = super().read(raw)
        if name in RESERVED:
            raise ValueError(f'"{name}" already means something in an expression; use another name')
        return name


class Amounts(dict[str, int]):
    """Numbers by counter name. It can be hashed, as the frozen model that holds it must be."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


class CounterAmounts(ValueKind):
    """The number that each of some counters must reach."""

    @property
    def allowed(self) -> str:
        return "counters' names with whole numbers, as in { tsd = 2 }"

    def read(self, raw: object) -> Amounts:
        if not isinstance(raw, Mapping) or len(raw) > limits.COUNTERS:
            raise self.refuse(raw)
        return Amounts({Identifier().read(name): _NUMBER.read(n) for name, n in raw.items()})

    def write(self, value: Amounts) -> dict[str, int]:
        return dict(value)

    def json_schema(self) -> dict[str, Any]:
        return {"type": "object", "additionalProperties": _NUMBER.json_schema()}
