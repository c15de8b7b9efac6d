"""The rules that hold for a whole course."""

from typing import Annotated, Literal

from pydantic import Field

from schemas import limits
from schemas.fields.diagrams import Letters
from schemas.fields.mission_values import Lives
from schemas.fields.model import Model
from schemas.fields.values import Choice, Flag, Frames, Whole

__all__ = ["Cascade", "Rules", "Score"]

Switch = Annotated[bool, Flag()]
Points = Annotated[int, Whole(0, limits.COUNT, "points")]


class Cascade(Model):
    """The gauge that earns cascade blocks."""

    enabled: Switch = Field(
        default=True, description="Off keeps the gauge at 0. Cascade blocks on a board still work."
    )
    size: Annotated[int, Whole(1, limits.COUNT, "points")] = Field(
        default=100,
        description="At this much the gauge empties and the next piece gets a cascade block.",
    )
    piece: Points = Field(default=2, description="Added to the gauge by every lock.")
    four_lines: Points = Field(
        default=12, description="Added by a lock that clears four rows or more."
    )
    t_spin: Points = Field(default=12, title="T-spin", description="Added by a T-spin.")
    combo: Points = Field(default=4, description="Added for each step of the combo.")


class Score(Model):
    """The points that clears earn."""

    single: Points = Field(default=100, description="For clearing one row.")
    double: Points = Field(default=300, description="For clearing two rows at once.")
    triple: Points = Field(default=500, description="For clearing three rows at once.")
    four_lines: Points = Field(
        default=800,
        description="For clearing four rows at once; a quarter more for each further row.",
    )
    t_spin: Points = Field(
        default=400,
        title="T-spin",
        description="Extra for a T-spin, and again for each row it clears.",
    )
    combo: Points = Field(default=50, description="Extra for each step of the combo.")
    chain: Points = Field(
        default=300,
        description="Extra for a clear made by a cascade, times its place in the chain.",
    )


class Rules(Model):
    """The rules that hold on every level."""

    lives: Annotated[int | str, Lives()] = Field(
        default=1, description="The tries that a game has. A failed level begins again."
    )
    previews: Annotated[int, Whole(0, 6, "pieces")] = Field(
        default=3, description="How many coming pieces the player sees."
    )
    preview_style: Annotated[Literal["list", "box"], Choice()] = Field(
        default="list", description="Previews in a list, or the first one in a plain 4x4 box."
    )
    hold: Switch = Field(default=True, description="The Hold button swaps the piece, once a turn.")
    hard_drop: Switch = Field(
        default=True, description="The Hard button drops the piece and locks it."
    )
    sonic_drop: Switch = Field(
        default=True, description="The Sonic button drops the piece without locking it."
    )
    ghost: Switch = Field(default=True, description="Show where the piece would land.")
    irs: Switch = Field(
        default=True,
        title="Initial rotation",
        description="A turn button that is already held turns a piece as it enters.",
    )
    ihs: Switch = Field(
        default=True,
        title="Initial hold",
        description="A Hold button that is already held swaps a piece as it appears.",
    )
    kicks: Annotated[Literal["falling-down", "none"], Choice()] = Field(
        default="falling-down",
        description="Search 28 places for a blocked rotation, or only turn in place.",
    )
    kick_das: Annotated[Literal["charged", "held"], Choice()] = Field(
        default="charged",
        title="Kicks follow DAS",
        description="Kicks favour a direction once its auto-shift is charged, or whenever held.",
    )
    lock_start: Annotated[Literal["next-step", "landing"], Choice()] = Field(
        default="next-step",
        description="The lock delay starts one gravity step after landing, or on landing.",
    )
    down_lock: Annotated[Literal["press", "held", "none"], Choice()] = Field(
        default="press",
        title="Down locks",
        description="Down locks a grounded piece when pressed, also when held, or never.",
    )
    spawn_orientation: Annotated[Literal["flat", "random"], Choice()] = Field(
        default="flat",
        description="Pieces enter in state 0, or in a random state that the preview shows.",
    )
    spawn_drop: Switch = Field(
        default=False, description="An entering piece drops one row at once."
    )
    hidden_rows: Annotated[int, Whole(2, limits.MOST_HIDDEN_ROWS, "rows")] = Field(
        default=3, description="Rows of room above the 20 visible ones."
    )
    randomizer: Annotated[Literal["alternating-bag", "bag", "random", "history"], Choice()] = Field(
        default="alternating-bag", description="How the pieces are chosen."
    )
    sequence: Annotated[str | None, Letters()] = Field(
        default=None,
        description="Deal these pieces in order, for ever, in place of the randomizer.",
    )
    ready: Annotated[int, Frames(0)] = Field(
        default=120, description="The wait before the first piece."
    )
    cascade: Cascade = Field(default=Cascade(), title="Cascade gauge", description=Cascade.__doc__)
    score: Score = Field(default=Score(), description=Score.__doc__)
