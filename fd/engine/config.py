"""A course as the engine needs it: plain values, already checked, and never changed."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from fd.engine.integers import i64
from fd.engine.randomizers import RandomizerName
from fd.engine.shapes import Shape

if TYPE_CHECKING:
    from fd.engine.gimmick import Gimmick

GoalKind = Literal["lines", "pieces", "time", "score", "cascades", "dig", "endless"]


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
    rotation: bool = True
    # -1 swaps left and right.
    shift_sign: i64 = 1
    lock_on_contact: bool = False
    # 0 for a piece that does not turn by itself.
    roll_frames: i64 = 0
    roll_direction: int = 1


@dataclass
class LevelConfig:
    goal_kind: GoalKind
    goal_amount: int
    # 0 for none.
    time_limit: int
    deadline: int
    gravity_numerator: i64
    gravity_denominator: i64
    entry: int
    line_entry: int
    line_clear: int
    lock: i64
    das: i64
    arr: i64
    controls: Controls
    gauge: Gauge
    board: list[str] | None
    sequence: str
    gimmicks: "list[Gimmick]"
    # Every so many pieces dealt, one is drawn from these letters.
    extra_letters: str = ""
    extra_every: int = 1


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
