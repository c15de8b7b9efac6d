"""A level, and the defaults that it falls back on."""

from fractions import Fraction
from typing import Annotated, Final

from pydantic import Field

from schemas import limits
from schemas.fields.art import BACKGROUND_NAME, MUSIC_NAME, NOTHING
from schemas.fields.diagrams import Diagram, Letters
from schemas.fields.mission_values import RowNumbers
from schemas.fields.model import Model
from schemas.fields.pins import TunableNames
from schemas.fields.solutions import SolutionText
from schemas.fields.values import Flag, Frames, Gravity, Text, Whole
from schemas.gimmicks import Gimmick
from schemas.goal import Goal
from schemas.rules import Cascade
from schemas.triggers import Trigger

__all__ = ["Defaults", "Delays", "Goal", "Level"]

# A level's keys that change nothing in a game.
SCENERY_KEYS: Final = ("background", "music")
NOT_PLAYED: Final = (
    "name", "briefing", "hints", "solution", "target_rating", "pinned", *SCENERY_KEYS
)  # fmt: skip


class Delays(Model):
    """The level's timings."""

    entry: Annotated[int, Frames(0)] = Field(
        default=25, description="The wait before the next piece."
    )
    line_entry: Annotated[int, Frames(0)] = Field(
        default=25, description="The wait before the next piece, after a turn that cleared a row."
    )
    line_clear: Annotated[int, Frames(0)] = Field(
        default=30, description="How long cleared rows stay empty before the rows above move down."
    )
    lock: Annotated[int, Frames(1)] = Field(
        default=30, description="How long a piece can rest on the stack before it locks."
    )
    das: Annotated[int, Frames(1)] = Field(
        default=14, title="DAS", description="How long a direction is held before it repeats."
    )
    arr: Annotated[int, Frames(1)] = Field(
        default=1, title="ARR", description="The time between repeated shifts."
    )


class Defaults(Model):
    """What a level has where it sets nothing itself."""

    goal: Goal = Field(default=Goal(lines=10), description=Goal.__doc__)
    time_limit: Annotated[int | None, Frames(1, limits.FRAMES)] = Field(
        default=None, description="A life is lost if the level takes longer than this."
    )
    deadline: Annotated[int | None, Frames(1, limits.FRAMES)] = Field(
        default=None,
        description="The game is lost if the level is unfinished this long after the first piece.",
    )
    piece_limit: Annotated[int | None, Whole(1, limits.COUNT, "pieces")] = Field(
        default=None, description="A life is lost if this many pieces do not meet the goal."
    )
    gravity: Annotated[Fraction, Gravity()] = Field(
        default=Fraction(1, 60), description="How many rows a piece falls each frame."
    )
    delays: Delays = Field(default=Delays(), description=Delays.__doc__)
    cascade: Cascade = Field(
        default=Cascade(),
        title="Cascade gauge",
        description="Overrides of the rules' cascade gauge.",
    )
    sequence: Annotated[str | None, Letters()] = Field(
        default=None,
        description="Pieces of the level's own, dealt in order. Hold, gauge and combo start empty.",
    )
    repeat: Annotated[bool, Flag()] = Field(
        default=True, description="Off deals the level's sequence once, and then it runs out."
    )
    gimmicks: tuple[Gimmick, ...] = Field(
        default=(),
        max_length=limits.GIMMICKS_A_LEVEL,
        description="Twists, which act in this order.",
    )
    board: Annotated[str | None, Diagram()] = Field(
        default=None, description='Replaces the field as the level begins. "" wipes it.'
    )
    target_rows: Annotated[tuple[int, ...], RowNumbers()] = Field(
        default=(), description="Rows that are lit until a row is cleared there."
    )
    briefing: Annotated[str, Text(paragraphs=True, most=limits.LINE_OF_TEXT)] = Field(
        default="", description="Shown as the level begins, and on pause."
    )
    hints: Annotated[bool, Flag()] = Field(
        default=False,
        description="The player may ask for a puzzle's next placement, and then sets no record.",
    )
    background: Annotated[str, BACKGROUND_NAME] = Field(
        default=NOTHING, description="The picture around the field."
    )
    music: Annotated[str, MUSIC_NAME] = Field(
        default=NOTHING, description="It loops, and plays on into a level that has the same."
    )
    triggers: tuple[Trigger, ...] = Field(
        default=(),
        max_length=limits.TRIGGERS,
        description="How the level reacts to the game. They run after the course's.",
    )


class Level(Defaults):
    """One stage of a course."""

    name: Annotated[str, Text()] = Field(default="", description="Shown to the player.")
    solution: Annotated[str, SolutionText()] = Field(
        default="", description="The solution that you intend. The solver warns of any other."
    )
    target_rating: Annotated[int | None, Whole(0, limits.SKILL)] = Field(
        default=None,
        description="The rating that you aim at. Levels between two that give one aim at the"
        " straight line between them.",
    )
    pinned: Annotated[tuple[str, ...], TunableNames()] = Field(
        default=(), description="What tuning must leave as it is."
    )
