"""Versions of a level in order of difficulty, each one tidy step from the next."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from fd.balance.knobs import GRAVITY, Knob, Settings, Value
from schemas.level import Delays
from schemas.problems import KeyPath

# Whether a value may stand at a path.
Allows = Callable[[KeyPath, Value], bool]
_Step = tuple[KeyPath, Value]

_USUAL = Delays()
# Under this gravity, a piece is placed long before a delay can matter.
_FAST = Fraction(1, 2)
# The distance that the lock delay goes alone before another delay joins it, so that a small
# change is of one value. Handling comes last, since players feel it most.
_JOINS_AT = {"entry": 0.3, "line_entry": 0.3, "line_clear": 0.3, "das": 2.0, "arr": 2.0}


class Ladder(NamedTuple):
    """`rungs` run from the hardest to the easiest. The one at `start` changes nothing."""

    rungs: list[Settings]
    start: int


def ladders_of(knobs: Sequence[Knob], allows: Allows) -> list[Ladder]:
    """Return a ladder each for speed, goal and gimmicks; then, of several, one for them all."""
    speed = [knob for knob in knobs if knob.name not in ("goal", "gimmicks")]
    groups = [speed, *([k for k in knobs if k.name == name] for name in ("goal", "gimmicks"))]
    sides = [(_steps(group, True, allows), _steps(group, False, allows)) for group in groups]
    sides = [(harder, easier) for harder, easier in sides if harder or easier]
    if len(sides) > 1:
        harder, easier = zip(*sides, strict=True)
        sides.append((_interleaved(harder), _interleaved(easier)))
    halves = [(list(_rungs(harder)), list(_rungs(easier))) for harder, easier in sides]
    return [Ladder([*reversed(harder), {}, *easier], len(harder)) for harder, easier in halves]


def _steps(knobs: Sequence[Knob], harder: bool, allows: Allows) -> list[_Step]:
    """Return the changes in one direction, in the order in which they are made.

    As in the arcade, gravity rises to 20G before delays shrink, and falls once they are back.
    """
    is_slow = any(knob.path == GRAVITY and knob.value < _FAST for knob in knobs)

    def rank(knob: Knob, value: Value) -> tuple[int, float]:
        if knob.path[0] != "delays":
            return 1, knob.distance(value)
        restores = not (harder or is_slow) and knob.value < value <= getattr(_USUAL, knob.name)
        return 0 if restores else 2, _JOINS_AT.get(knob.name, 0) + knob.distance(value)

    changes = [(knob, value) for knob in knobs for value in knob.beyond(harder)]
    changes.sort(key=lambda change: rank(*change))
    return [(knob.path, value) for knob, value in changes if allows(knob.path, value)]


def _interleaved(lists: Sequence[list[_Step]]) -> list[_Step]:
    """Return the steps of several lists, so that all come to their ends together."""
    placed = [((at + 1) / len(steps), step) for steps in lists for at, step in enumerate(steps)]
    return [step for _, step in sorted(placed, key=lambda pair: pair[0])]


def _rungs(steps: Sequence[_Step]) -> Iterator[Settings]:
    settings: Settings = {}
    for (path, value), following in zip_longest(steps, steps[1:]):
        settings = settings | {path: value}
        # Entry delays that were equal stay so.
        if (path, following) != (("delays", "entry"), (("delays", "line_entry"), value)):
            yield settings
