"""How long rating and tuning take."""

from statistics import median

import fd
from benchmarks.timing import seconds
from fd.balance.rating import Rated, Rater
from fd.progress import no_progress
from fd.workers import worker_pool

TARGET = {1: 10, 30: 45, 60: 80}
_ROUNDS = 3


def run() -> None:
    """Time them on two cores, and print the figures."""
    for name in ("speed-road", "chaos-road"):
        road = fd.load_course(name)
        took = [seconds(_rate_on_new_workers, road, seed) for seed in range(_ROUNDS)]
        print(f"rating {name}: median {median(took):.1f} s, {min(took):.1f} to {max(took):.1f} s")
        _edited_levels(road)
        with worker_pool(2) as pool:
            tuning = seconds(lambda course: fd.tune(course, TARGET, executor=pool), road)
        print(f"  tuning it to {TARGET}: {tuning:.0f} s")


def _rate_on_new_workers(road: fd.Course, seed: int) -> None:
    with worker_pool(2) as pool:
        fd.rate(road, seed=seed, executor=pool)


def _edited_levels(road: fd.Course) -> None:
    """Time a level's new rating, and those of all the levels that inherit from it."""
    cache: dict[str, Rated] = {}
    own, every = [], []
    with worker_pool(2) as pool:
        fd.rate(road, executor=pool, cache=cache)

        def rate_up_to(course: fd.Course, number: int) -> None:
            Rater(course, cache=cache).rate_up_to(number, pool, no_progress)

        for index in range(0, len(road.levels), 3):
            level, levels = road.levels[index], list(road.levels)
            levels[index] = level.replace(delays=level.delays.replace(lock=level.delays.lock + 1))
            edited = road.replace(levels=levels)
            own.append(seconds(rate_up_to, edited, index + 1))
            rest = seconds(lambda course: fd.rate(course, executor=pool, cache=cache), edited)
            every.append(own[-1] + rest)
    print(f"  an edited level: median {median(own):.2f} s, slowest {max(own):.2f} s")
    print(f"  with all that inherit: median {median(every):.1f} s, slowest {max(every):.1f} s")
