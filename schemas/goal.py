"""What a level asks of the player."""

from typing import Annotated, Literal, Self, cast, get_args

from pydantic import Field, model_validator

from schemas import limits
from schemas.expressions.kinds import Amounts, CounterAmounts
from schemas.expressions.names import CountName
from schemas.fields.model import Model
from schemas.fields.values import Flag, Frames, Whole

GoalKind = CountName | Literal["dig", "counters", "endless"]


class Goal(Model):
    """What ends the level. It is met when all that it gives have reached their numbers."""

    lines: Annotated[int | None, Whole(1, limits.COUNT, "lines")] = Field(
        default=None, description="Clear this many rows."
    )
    pieces: Annotated[int | None, Whole(1, limits.COUNT, "pieces")] = Field(
        default=None, description="Lock this many pieces."
    )
    time: Annotated[int | None, Frames(1, limits.FRAMES)] = Field(
        default=None, description="Survive this long, and finish the turn then under way."
    )
    score: Annotated[int | None, Whole(1, 1_000 * limits.COUNT, "points")] = Field(
        default=None, description="Earn this many points in the level."
    )
    cascades: Annotated[int | None, Whole(1, limits.COUNT, "cascades")] = Field(
        default=None, description="Set off this many cascades."
    )
    singles: Annotated[int | None, Whole(1, limits.COUNT, "singles")] = Field(
        default=None, description="Clear exactly one line with a piece, this many times."
    )
    doubles: Annotated[int | None, Whole(1, limits.COUNT, "doubles")] = Field(
        default=None, description="Clear exactly two lines with a piece, this many times."
    )
    triples: Annotated[int | None, Whole(1, limits.COUNT, "triples")] = Field(
        default=None, description="Clear exactly three lines with a piece, this many times."
    )
    fours: Annotated[int | None, Whole(1, limits.COUNT, "four-line clears")] = Field(
        default=None, description="Clear four lines or more with a piece, this many times."
    )
    t_spins: Annotated[int | None, Whole(1, limits.COUNT, "T-spins")] = Field(
        default=None, title="T-spins", description="Clear a row with a T-spin, this many times."
    )
    all_clears: Annotated[int | None, Whole(1, limits.COUNT, "all clears")] = Field(
        default=None, description="Leave the field empty after a clear, this many times."
    )
    gems: Annotated[int | None, Whole(1, limits.COUNT, "gems")] = Field(
        default=None, description="Clear this many gems."
    )
    targets: Annotated[int | None, Whole(1, limits.COUNT, "target rows")] = Field(
        default=None, description="Clear this many of the level's target rows."
    )
    best_combo: Annotated[int | None, Whole(1, limits.COUNT)] = Field(
        default=None, description="Reach a combo of this much."
    )
    best_chain: Annotated[int | None, Whole(1, limits.COUNT)] = Field(
        default=None, description="Make a chain of this many links."
    )
    dig: Annotated[bool | None, Flag()] = Field(
        default=None, description="Clear every block that was there as the level began."
    )
    counters: Annotated[Amounts | None, CounterAmounts()] = Field(
        default=None, description="Bring each of these counters up to its number."
    )
    endless: Annotated[bool | None, Flag()] = Field(
        default=None, description="Play on until the stack reaches the top. It stands alone."
    )

    @model_validator(mode="after")
    def _asks_for_something(self) -> Self:
        if not self.kinds:
            raise ValueError("nothing is given; use one such as { lines = 10 } or { dig = true }")
        if self.endless and len(self.kinds) > 1:
            raise ValueError(f"endless and {self.kinds[0]} are both given; endless stands alone")
        return self

    @property
    def kinds(self) -> list[GoalKind]:
        """The keys that it gives."""
        return [cast(GoalKind, name) for name, value in self.__dict__.items() if value]

    @property
    def counts(self) -> list[tuple[CountName, int]]:
        """Each of the level's counts that it asks for, with the number to reach."""
        return [(name, self.__dict__[name]) for name in _COUNT_NAMES if self.__dict__[name]]

    @property
    def kind(self) -> GoalKind:
        """The first key that it gives."""
        return self.kinds[0]

    @property
    def amount(self) -> int:
        """The number that its first key asks for; 1 for `dig` and `endless`."""
        value = getattr(self, self.kind)
        return next(iter(value.values())) if isinstance(value, Amounts) else int(value)


_COUNT_NAMES: tuple[CountName, ...] = get_args(CountName)
# A key that is no count would be left out of the goal, and a count with no key would fail later.
if _unmatched := set(Goal.model_fields) ^ {*_COUNT_NAMES, "dig", "counters", "endless"}:
    raise TypeError(f"Goal and CountName differ in {_unmatched}")
