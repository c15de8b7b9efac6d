"""A course. Its levels always hold the values in effect, with the defaults filled in."""

from typing import Annotated, Any, Final, Self, TypeVar

from pydantic import Field, ValidationInfo, field_validator

from schemas import limits
from schemas.fields.art import NOTHING
from schemas.fields.diagrams import GEM
from schemas.fields.model import Model
from schemas.fields.values import Text, Whole
from schemas.gimmicks.field import Rise
from schemas.gimmicks.sight import OwnPicture
from schemas.level import SCENERY_KEYS, Defaults, Level
from schemas.own_piece import OWN_LETTERS, OwnPiece
from schemas.rules import Rules
from schemas.triggers import Counter, Grade, Trigger

__all__ = ["Course"]

COURSE_FORMAT: Final = 2
# The keys that came with format 2, besides `rules.lives`.
_NEW_AT_THE_TOP: Final = ("counters", "triggers", "grades")
_NEW_IN_A_LEVEL: Final = ("piece_limit", "repeat", "target_rows", "briefing", "triggers")
# So did these, which a course's data holds only if the course uses them.
_KEYS_IF_USED: Final = ("hints", "solution", "pinned")
_FIRST_GOALS: Final = ("lines", "pieces", "time", "score", "cascades", "dig", "endless")
MERGED_KEY_BY_KEY: Final = ("delays", "cascade")

_PLAIN_LEVEL = Defaults()
_Settings = TypeVar("_Settings", bound=Defaults)


def _inherit(own: _Settings, inherited: Defaults) -> _Settings:
    given = own.model_fields_set
    values = {name: value for name, value in inherited.__dict__.items() if name not in given}
    for name in MERGED_KEY_BY_KEY:
        # A replay gives every key of every level.
        if name in given and len((table := getattr(own, name)).model_fields_set) < len(vars(table)):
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


def _has_art(level: Defaults) -> bool:
    return any(getattr(level, key) != NOTHING for key in SCENERY_KEYS) or any(
        isinstance(gimmick, OwnPicture) for gimmick in level.gimmicks
    )


def _has_authors_notes(level: Defaults) -> bool:
    values = level.__dict__
    return (
        bool(values.get("solution") or values.get("pinned"))
        or values.get("target_rating") is not None
    )


def _has_mission(level: Defaults) -> bool:
    values, plain, kinds = level.__dict__, _PLAIN_LEVEL.__dict__, level.goal.kinds
    patterns = [gimmick.pattern for gimmick in level.gimmicks if isinstance(gimmick, Rise)]
    return (
        any(values[key] != plain[key] for key in _NEW_IN_A_LEVEL)
        or bool(values.get("hints"))
        or len(kinds) > 1
        or kinds[0] not in _FIRST_GOALS
        or GEM in "".join([level.board or "", *patterns])
        or any(
            each.since_format > 1 and not isinstance(each, OwnPicture) for each in level.gimmicks
        )
    )


class Course(Model):
    """A Falling Down course: its rules and its levels."""

    format: Annotated[int, Whole(1, COURSE_FORMAT)] = Field(
        description="The version of the course format. The editor makes it 2 when a key needs that."
    )
    title: Annotated[str, Text()] = Field(description="The course's name.")
    author: Annotated[str, Text()] = Field(default="", description="Who made it.")
    description: Annotated[str, Text(paragraphs=True)] = Field(
        default="", description="A few words for the player."
    )
    id: Annotated[str, Text()] = Field(
        default="", description="Set once by the editor. Replays find their course by it."
    )
    version: Annotated[str, Text()] = Field(
        default="", description='Such as "1.2". A pack with a higher one replaces this course.'
    )
    rules: Rules = Field(default=Rules(), description=Rules.__doc__)
    pieces: tuple[OwnPiece, ...] = Field(
        default=(), max_length=len(OWN_LETTERS), description="Shapes of your own."
    )
    counters: tuple[Counter, ...] = Field(
        default=(), max_length=limits.COUNTERS, description="Numbers of your own."
    )
    triggers: tuple[Trigger, ...] = Field(
        default=(),
        max_length=limits.TRIGGERS,
        description="How the course reacts to the game, on every level.",
    )
    grades: tuple[Grade, ...] = Field(
        default=(), max_length=limits.GRADES, description="The ranks to earn, lowest first."
    )
    defaults: Defaults = Field(
        default=Defaults(), validate_default=True, description=Defaults.__doc__
    )
    levels: tuple[Level, ...] = Field(
        min_length=1, max_length=limits.LEVELS, description="The levels, in playing order."
    )

    def __init__(self, /, *, format: int = 1, **values: Any) -> None:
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

    def levels_unlike(self, other: "Course") -> list[int]:
        """Return the index of each level that is not just as in `other`, and in the same setting.

        That is every level, if the two differ in their length or in anything but their levels.
        """
        ours, theirs = self.__dict__, other.__dict__
        if len(self.levels) != len(other.levels) or any(
            ours[key] != theirs[key] for key in ours if key != "levels"
        ):
            return list(range(len(self.levels)))
        pairs = enumerate(zip(self.levels, other.levels, strict=True))
        return [index for index, (a, b) in pairs if a is not b and a.__dict__ != b.__dict__]

    @property
    def has_missions(self) -> bool:
        """Whether it asks of the player, or shows, anything that format 1 cannot. Art aside."""
        return (
            self.rules.lives != 1
            or any(getattr(self, key) for key in _NEW_AT_THE_TOP)
            or any(map(_has_mission, (self.defaults, *self.levels)))
        )

    @property
    def needed_format(self) -> int:
        """The lowest format that has everything that the course uses."""
        levels = (self.defaults, *self.levels)
        has_extras = any(map(_has_art, levels)) or any(map(_has_authors_notes, levels))
        return 2 if has_extras or self.version or self.has_missions else 1

    def to_data(self) -> dict[str, Any]:
        """Return every value in the file's own shape: that of format 1, if it needs no more."""
        data = super().to_data()
        levels = (data["defaults"], *data["levels"])
        for key in (*_KEYS_IF_USED, *SCENERY_KEYS):
            unused = NOTHING if key in SCENERY_KEYS else None
            if all((level.get(key) or None) == unused for level in levels):
                for level in levels:
                    level.pop(key, None)
        if not self.version:
            del data["version"]
        if self.needed_format > 1:
            return data | {"format": COURSE_FORMAT}
        del data["rules"]["lives"]
        for key in _NEW_AT_THE_TOP:
            del data[key]
        for level in levels:
            for key in _NEW_IN_A_LEVEL:
                level.pop(key, None)
        return data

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
