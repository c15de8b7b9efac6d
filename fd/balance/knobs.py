"""The values of a level that tuning can change, and the tidy steps that each can take."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Final

from fd.authoring.ramps import GRAVITY_LADDER
from fd.formatting.notation import duration, gravity_text
from schemas.expressions.kinds import Amounts
from schemas.fields.model import Model, fields_of
from schemas.fields.pins import named_values
from schemas.gimmicks.field import Dig
from schemas.level import Delays, Goal, Level
from schemas.limits import COUNT, FRAMES_A_SECOND
from schemas.problems import KeyPath

Value = Fraction | int
# Values by their paths within a level.
Settings = dict[KeyPath, Value]

GRAVITY: Final[KeyPath] = ("gravity",)
# Every list of steps runs from the easiest to the hardest.
_IN_BETWEEN = map(Fraction, ("1/7", "2/7", "2/5", "3/5", "5/4"))
_GRAVITIES = sorted(step for step in {*GRAVITY_LADDER, *_IN_BETWEEN} if step >= Fraction(1, 60))
_WAITS = (40, 35, 30, 28, *range(26, 1, -1))
_DELAYS: Final[dict[str, Sequence[int]]] = {
    "lock": (60, 50, 45, 40, 35, 32, *range(30, 1, -1)),
    "entry": _WAITS,
    "line_entry": _WAITS,
    "das": range(6, 21),
    "arr": range(1, 5),
}
# Against a clock, it is waiting that hurts.
_DELAYS_ON_A_CLOCK: Final = {name: _DELAYS[name] for name in ("lock", "das", "arr")} | {
    "line_clear": (6, 8, 10, 12, 15, 18, 20, 25, 30, 35, 40)
}
_TURNS = (40, 30, 25, 20, 18, 16, 15, 14, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2)
_SECONDS = [
    round(s * FRAMES_A_SECOND) for s in (30, 25, 20, 15, 12, 10, 8, 7, 6, 5, 4, 3, 2.5, 2, 1)
]
_RHYTHM: Final = {"every_pieces": _TURNS, "every_time": _SECONDS}
# A gimmick that is not here has no number that makes it plainly harder for the bot.
GIMMICK_STEPS: Final[dict[str, Mapping[str, Sequence[int]]]] = {
    "rise": _RHYTHM,
    "scroll": _RHYTHM,
    "negative": _RHYTHM,
    "shotgun": {**_RHYTHM, "blocks": (1, 2, 3, 4, 5, 6, 8, 10, 12)},
    "dig": {"rows": range(1, 17)},
    "hard": {"every_pieces": (*_TURNS, 1)},
    "big": {"every_pieces": _TURNS},
    "shapes": {"every_pieces": (*_TURNS, 1)},
    "roll": {"every_time": (120, 90, 75, 60, 50, 45, 40, 35, 30, 25, 20, 15, 12, 10)},
    "previews": {"count": range(5, -1, -1)},
    "fade": {"after": (600, 480, 360, 300, 240, 180, 120, 90, 60, 30, 15)},
    "x-ray": {"width": range(8, 0, -1)},
    "picture": {"density": range(10, 101, 5)},
    "layer": {"density": range(10, 101, 5)},
}
_ROUND_COUNTS = sorted(
    {
        *range(1, 17),
        *(
            int(n * 10**power)
            for n in (1.2, 1.5, 1.8, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 9, 10)
            for power in range(1, 6)
        ),
    }
)
_ROUND_TIMES = [
    FRAMES_A_SECOND * s for s in (*range(5, 60, 5), *range(60, 180, 15), *range(180, 601, 30))
]
# A goal stays within this factor of its size, and so stays the same level.
_GOAL_FACTOR = 4
# The field holds only so many of these.
_SCARCE = ("gems", "targets")
# How much a change feels like: doubling the gravity is less than halving a delay.
_WEIGHTS: Final = {"gravity": 0.4, "goal": 1.0, "gimmicks": 1.0}
_DELAY_WEIGHT = 2.0


@dataclass(frozen=True)
class Knob:
    """One value of a level. `name` is what `vary` and `pinned` call it."""

    name: str
    path: KeyPath
    label: str
    value: Value
    steps: Sequence[Value]

    def beyond(self, harder: bool) -> list[Value]:
        """Return the steps on one side of its value, the nearest first."""
        goes_up = harder == (self.steps[0] < self.steps[-1])
        found = [
            step for step in self.steps if step != self.value and (step > self.value) == goes_up
        ]
        return sorted(found, reverse=not goes_up)

    def distance(self, value: Value) -> float:
        """Return how large a change it is to give it another value."""
        least = _GRAVITIES[0] if self.path == GRAVITY else 1
        ratio = (value + least) / (self.value + least)
        return abs(math.log(ratio)) * _WEIGHTS.get(self.name, _DELAY_WEIGHT)

    def text(self, value: Value) -> str:
        """Return one of its values as people read it."""
        if self.path == GRAVITY:
            return gravity_text(Fraction(value))
        is_time = self.path[-1] in ("time", "every_time", "after")
        return duration(int(value)) if is_time else f"{value:,}"


def knobs_of(level: Level, vary: Collection[str]) -> list[Knob]:
    """Return the values of a level that are among `vary`, and that it has not pinned."""
    free = set(vary) - named_values(level.pinned)
    delays = _DELAYS_ON_A_CLOCK if level.time_limit or level.deadline else _DELAYS
    knobs = [
        Knob("gravity", GRAVITY, "gravity", level.gravity, _GRAVITIES),
        *(
            Knob(name, ("delays", name), _delay_name(name), getattr(level.delays, name), steps)
            for name, steps in delays.items()
        ),
        *_goal_knobs(level.goal),
        *_gimmick_knobs(level),
    ]
    return [knob for knob in knobs if knob.name in free and len(knob.steps) > 1]


def _delay_name(name: str) -> str:
    """Return a delay's name as it stands in a sentence."""
    label = fields_of(Delays)[name].label
    return label if label.isupper() else label.lower()


def _goal_knobs(goal: Goal) -> Iterator[Knob]:
    parts: list[tuple[KeyPath, int]] = [((name,), amount) for name, amount in goal.counts]
    parts += [(("counters", name), amount) for name, amount in (goal.counters or {}).items()]
    for path, amount in parts:
        most = amount if path[0] in _SCARCE else min(COUNT, amount * _GOAL_FACTOR)
        tidy = _ROUND_TIMES if path[0] == "time" else _ROUND_COUNTS
        steps = sorted(
            {amount, *(step for step in tidy if amount <= step * _GOAL_FACTOR and step <= most)}
        )
        label = f"goal's {str(path[-1]).replace('_', ' ')}"
        yield Knob("goal", ("goal", *path), label, amount, steps)


def _gimmick_knobs(level: Level) -> Iterator[Knob]:
    for index, gimmick in enumerate(level.gimmicks):
        for key, steps in GIMMICK_STEPS.get(gimmick.kind, {}).items():
            if (value := getattr(gimmick, key)) is None or getattr(gimmick, "arcade", False):
                continue
            if isinstance(gimmick, Dig):
                steps = [rows for rows in steps if rows >= gimmick.cascade_blocks]
            label = f"{gimmick.name.lower()} {key.replace('_', ' ')}"
            yield Knob("gimmicks", ("gimmicks", index, key), label, value, steps)


def setting_at(part: Any, path: KeyPath) -> Any:
    """Return the value at a path within a level."""
    for key in path:
        part = getattr(part, str(key)) if isinstance(part, Model) else part[key]
    return part


def with_settings(level: Level, settings: Settings) -> Level:
    """Return a level with some of its values changed."""
    for path, value in settings.items():
        if setting_at(level, path) != value:
            level = _with_setting(level, path, value)
    return level


def _with_setting(part: Any, path: KeyPath, value: Value) -> Any:
    if not path:
        return value
    key = path[0]
    inner = _with_setting(setting_at(part, (key,)), path[1:], value)
    if isinstance(part, Model):
        return part.model_copy(update={str(key): inner})
    if isinstance(key, int):
        return (*part[:key], inner, *part[key + 1 :])
    return Amounts(part | {key: inner})
