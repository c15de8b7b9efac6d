"""A course. Its levels always hold the values in effect, with the defaults filled in."""

from typing import Annotated, Any, Final, Self, TypeVar

from pydantic import Field, ValidationInfo, field_validator

from schemas import limits
from schemas.fields.model import Model
from schemas.fields.values import Text, Whole
from schemas.level import Defaults, Level
from schemas.own_piece import OWN_LETTERS, OwnPiece
from schemas.rules import Rules

__all__ = ["Course"]

COURSE_FORMAT: Final = 1
MERGED_KEY_BY_KEY: Final = ("delays", "cascade")

_Settings = TypeVar("_Settings", bound=Defaults)


def _inherit(own: _Settings, inherited: Defaults) -> _Settings:
    given = own.model_fields_set
    values = {name: value for name, value in inherited.__dict__.items() if name not in given}
    for name in MERGED_KEY_BY_KEY:
        if name in given:
            table = getattr(own, name)
            overrides = {key: getattr(table, key) for key in table.model_fields_set}
            values[name] = getattr(inherited, name).model_copy(update=overrides)
    return own.model_copy(update=values)


def _differences(own: Model, inherited: Model) -> dict[str, Any]:
    """Return the values that `own` does not share with `inherited`: the reverse of `_inherit`."""
    values = {}
    for name, value in own.__dict__.items():
        if name in MERGED_KEY_BY_KEY:
            values[name] = _differences(value, getattr(inherited, name))
        elif not hasattr(inherited, name) or value != getattr(inherited, name):
            values[name] = value
    return values


class Course(Model):
    """A Falling Down course: its rules and its levels."""

    format: Annotated[int, Whole(1, COURSE_FORMAT)] = Field(
        description="The version of the course format."
    )
    title: Annotated[str, Text()] = Field(description="The course's name.")
    author: Annotated[str, Text()] = Field(default="", description="Who made it.")
    description: Annotated[str, Text(paragraphs=True)] = Field(
        default="", description="A few words for the player."
    )
    id: Annotated[str, Text()] = Field(
        default="", description="Set once by the editor. Replays find their course by it."
    )
    rules: Rules = Field(default=Rules(), description=Rules.__doc__)
    pieces: tuple[OwnPiece, ...] = Field(
        default=(), max_length=len(OWN_LETTERS), description="Shapes of your own."
    )
    defaults: Defaults = Field(
        default=Defaults(), validate_default=True, description=Defaults.__doc__
    )
    levels: tuple[Level, ...] = Field(
        min_length=1, max_length=limits.LEVELS, description="The levels, in playing order."
    )

    def __init__(self, /, *, format: int = COURSE_FORMAT, **values: Any) -> None:
        """Build a course in Python, where `format` can be left out."""
        values["format"] = format
        super().__init__(**values)

    # This keeps pydantic from passing a file's data through `__init__`: a file must give `format`.
    __init__.__pydantic_base_init__ = True  # type: ignore[attr-defined]

    def replace(self, **changes: Any) -> Self:
        """Return a changed, checked copy.

        New `defaults` or `rules` reach a level wherever it had the same value as the old ones,
        as they would in the file that `save_course` writes.
        """
        if "rules" in changes or "defaults" in changes:
            changes = {
                "defaults": _differences(self.defaults, Defaults(cascade=self.rules.cascade)),
                "levels": [_differences(level, self.defaults) for level in self.levels],
                **changes,
            }
        return super().replace(**changes)

    @field_validator("defaults")
    @classmethod
    def _inherit_rules(cls, defaults: Defaults, info: ValidationInfo) -> Defaults:
        rules = info.data.get("rules", Rules())
        return _inherit(defaults, Defaults(cascade=rules.cascade))

    @field_validator("levels")
    @classmethod
    def _inherit_defaults(
        cls, levels: tuple[Level, ...], info: ValidationInfo
    ) -> tuple[Level, ...]:
        defaults = info.data.get("defaults", Defaults())
        return tuple(_inherit(level, defaults) for level in levels)
