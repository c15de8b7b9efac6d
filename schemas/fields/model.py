"""The base of every model, and a plain description of a model's fields."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Self, get_args, get_origin

from pydantic import BaseModel, ConfigDict

from schemas.fields.values import ValueKind


class Model(BaseModel):
    """The base of every model: frozen, checked as it is built, and strict about unknown keys."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    # Fields of which only one can be given.
    alternatives: ClassVar[tuple[str, ...]] = ()
    # Fields that matter only while another field has certain values: that field, then those values.
    used_when: ClassVar[Mapping[str, tuple[str, ...]]] = {}

    def replace(self, **changes: Any) -> Self:
        """Return a copy with these fields changed, read and checked as the constructor would.

        Giving one of the `alternatives` drops the others. Raises ValueError, naming the field.
        """
        # A field that was never given stays so, for a level still to inherit it.
        kept = {name: getattr(self, name) for name in self.model_fields_set}
        if any(changes.get(name) is not None for name in self.alternatives):
            kept = {name: value for name, value in kept.items() if name not in self.alternatives}
        return self.model_validate(kept | changes)

    def to_data(self) -> dict[str, Any]:
        """Return every value in the file's own shape, ready for JSON or TOML."""
        return self.model_dump(mode="json", exclude_none=True)


@dataclass(frozen=True)
class FieldSpec:
    """A description of one field, for forms, messages and the manual.

    A field holds either values of one `kind`, or tables of one of `models`.
    """

    name: str
    label: str
    description: str
    kind: ValueKind | None
    models: tuple[type[Model], ...]
    is_list: bool
    required: bool
    default: Any

    @property
    def optional(self) -> bool:
        """Whether it can be left without any value."""
        return not self.required and self.default is None


def _leaves(annotation: object) -> list[object]:
    arguments = get_args(annotation)
    return [leaf for item in arguments for leaf in _leaves(item)] if arguments else [annotation]


@cache
def fields_of(model: type[Model]) -> dict[str, FieldSpec]:
    """Return a description of each of a model's fields, by name."""
    specs = {}
    for name, info in model.model_fields.items():
        leaves = [*info.metadata, *_leaves(info.annotation)]
        kind = next((leaf for leaf in leaves if isinstance(leaf, ValueKind)), None)
        specs[name] = FieldSpec(
            name=name,
            label=info.title or name.replace("_", " ").capitalize(),
            description=info.description or "",
            kind=kind,
            models=tuple(
                leaf for leaf in leaves if isinstance(leaf, type) and issubclass(leaf, Model)
            ),
            is_list=get_origin(info.annotation) is tuple and kind is None,
            required=info.is_required(),
            default=None if info.is_required() else info.get_default(call_default_factory=True),
        )
    return specs


def tag_of(model: type[Model]) -> str:
    """The `kind` that picks this model out of a union."""
    return str(get_args(model.model_fields["kind"].annotation)[0])
