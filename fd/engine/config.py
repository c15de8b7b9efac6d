"""A course as the engine needs it: plain values, already checked, and never changed."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from fd.engine.randomizers import RandomizerName
from fd.engine.shapes import Shape

if TYPE_CHECKING:
    from fd.engine.gimmick import Gimmick

GoalKind = Literal["lines", "pieces"]


@dataclass
class Scoring:
    single: int
    double: int
    triple: int
    four_lines: int
    t_spin: int
    combo: int
    chain: int


@dataclass
class Gauge:
    enabled: bool
    size: int
    piece: int
    four_lines: int
    t_spin: int
    combo: int


@dataclass
class Controls:
    """How a piece answers the buttons. Each level has its own, so that gimmicks can differ."""

    hold: bool
    hard_drop: bool
    sonic_drop: bool
    irs: bool
    ihs: bool
    kicks: bool
    kick_needs_charge: bool
    lock_arms_on_landing: bool
    down_press_locks: bool
    down_held_locks: bool
    spawn_drop: bool


@dataclass
class LevelConfig:
    goal_kind: GoalKind
    goal_amount: int
    gravity_numerator: int
    gravity_denominator: int
    entry: int
    line_entry: int
    line_clear: int
    lock: int
    das: int
    arr: int
    controls: Controls
    gauge: Gauge
    board: list[str] | None
    sequence: str
    gimmicks: "list[Gimmick]"


@dataclass
class CourseConfig:
    height: int
    queue_length: int
    ready: int
    randomizer: RandomizerName
    sequence: str
    random_orientation: bool
    shapes: dict[str, Shape]
    scoring: Scoring
    levels: list[LevelConfig]
