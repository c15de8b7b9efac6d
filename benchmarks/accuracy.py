"""How far ratings and tuning can be believed, on the Roads and on courses made at random."""

import math
import random
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from fractions import Fraction
from statistics import fmean

import fd
from benchmarks.balance import TARGET
from fd.authoring.ramps import ramp
from fd.balance.stages import stages_of
from fd.balance.targets import Points, points_of, targets_from
from fd.workers import worker_pool

_FRESH_GAMES = 200
# Further back than a rating's own lead-in goes.
_LEVELS_BEFORE = 3
_FEWEST_ARRIVALS = 50
_TWISTS: tuple[Mapping[str, object], ...] = (
    *({},) * 4,
    *({"gimmicks": [kind]} for kind in ("no-hold", "invisible", "rise", "layer", "hard", "scroll")),
    {"gimmicks": [{"kind": "big", "every_pieces": 6}]},
    {"gimmicks": [{"kind": "dig"}], "goal": {"dig": True}},
    {"goal": {"pieces": 40}},
    {"board": ""},
)


def _random_course(seed: int, count: int = 16) -> fd.Course:
    dice = random.Random(seed)
    gravities = ramp(Fraction(1, 8), Fraction(20), count, "geometric")
    locks, waits = ramp(30, 20, count, "linear"), ramp(25, 14, count, "linear")
    levels = [
        {"gravity": gravity, "delays": {"lock": lock, "entry": wait}, **dice.choice(_TWISTS)}
        for gravity, lock, wait in zip(gravities, locks, waits, strict=True)
    ]
    return fd.Course(title=f"Random {seed}", levels=levels)


def run() -> None:
    """Measure each course, and print the figures."""
    with worker_pool() as pool:
        for name in ("speed-road", "chaos-road"):
            _measure(fd.load_course(name), TARGET, pool)
        for seed in (1, 2):
            _measure(_random_course(seed), {1: 20, 16: 70}, pool)
        _measure(fd.load_course("summit-road"), None, pool)


def _ratings(course: fd.Course, seed: int, pool: Executor) -> dict[int, float]:
    found = fd.rate(course, seed=seed, executor=pool)
    return {each.level: each.rating for each in found if each.rating is not None}


def _measure(course: fd.Course, target: Points | None, pool: Executor) -> None:
    """Print a course's figures. With no target it is taken to be tuned already."""
    first, second = (_ratings(course, seed, pool) for seed in (0, 1))
    gap = math.sqrt(fmean((first[level] - second[level]) ** 2 for level in first))
    print(f"{course.title}: two seeds differ by {gap:.1f}")
    rates = list(_rates_at_ratings(course, first, pool))
    within = sum(0.35 <= rate <= 0.65 for rate in rates)
    print(
        f"  at its rating, {within} of {len(rates)} levels clear 35 to 65%;"
        f" mean {fmean(rates):.0%}, {min(rates):.0%} to {max(rates):.0%}"
    )
    tuned = fd.tune(course, target, executor=pool).course if target else course
    aims, again = targets_from(points_of(tuned)), _ratings(tuned, 7, pool)
    miss = fmean(abs(again[level] - aim) for level, aim in aims.items())
    print(f"  tuned, and rated on a fresh seed: {miss:.1f} from its target", flush=True)


def _rates_at_ratings(
    course: fd.Course, ratings: dict[int, float], pool: Executor
) -> Iterator[float]:
    """Yield the clear rate of levels at their ratings, in real games from some levels before.

    Levels at an end of the scale are left out, as are those that too few such players reach.
    Of a long course, every other level is taken.
    """
    stages, one_life = stages_of(course), course.rules.replace(lives=1)
    for level, rating in list(ratings.items())[:: 1 + len(ratings) // 31]:
        if not 0 < rating <= 100:
            continue
        first = max(0, level - 1 - _LEVELS_BEFORE * stages[level - 1].inherits)
        part = course.replace(levels=course.levels[first:level], rules=one_life)
        *_, last = fd.playtest(
            part, runs=_FRESH_GAMES, profiles=[round(rating)], whole=True, executor=pool
        )
        if len(last.outcomes) >= _FEWEST_ARRIVALS:
            yield last.cleared / len(last.outcomes)
