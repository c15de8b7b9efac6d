"""A course as the engine needs it: plain values, already checked, and never changed."""

from dataclasses import dataclass

from fd.engine.conditions import Conditions
from fd.engine.integers import i64
from fd.engine.randomizers import RandomizerName
from fd.engine.script import CounterConfig, GradeConfig, Triggers
from fd.engine.shapes import Shape
from fd.engine.targets import GoalConfig


@dataclass
class Scoring:
    """The points that each feat earns."""

    single: int
    double: int
    triple: int
    four_lines: int
    t_spin: int
    combo: int
    chain: int


@dataclass
class LevelConfig:
    """A level as its course gives it. `conditions` are those with which it begins."""

    number: int
    goal: GoalConfig
    # 0 for none.
    time_limit: int
    deadline: int
    piece_limit: int
    conditions: Conditions
    board: list[str] | None
    sequence: str
    repeat: bool
    # A bit for each y.
    target_rows: i64
    triggers: Triggers
    # Whether only the end of a turn can tell if the goal is met, so that the clock waits for it.
    judged_at_turn_end: bool


@dataclass
class CourseConfig:
    """A course, or a run of its levels. The game is cleared with the last of `levels`."""

    height: int
    queue_length: int
    ready: int
    randomizer: RandomizerName
    sequence: str
    random_orientation: bool
    shapes: dict[str, Shape]
    scoring: Scoring
    lives: int
    unlimited_lives: bool
    counters: list[CounterConfig]
    grades: list[GradeConfig]
    levels: list[LevelConfig]

    def has_level(self, number: int) -> bool:
        """Return whether one of `levels` has this number."""
        return self.levels[0].number <= number <= self.levels[-1].number

    def level(self, number: int) -> LevelConfig:
        """Return the level with this number, which must be there."""
        return self.levels[number - self.levels[0].number]
