"""A whole playtest on one core and on two, and one level on workers that are already up."""

import time
from statistics import median

import fd
from benchmarks.timing import seconds
from fd.bot.playtesting import worker_pool


def run() -> None:
    road = fd.load_course("speed-road")
    took = {}
    for jobs in (1, 2):
        began = time.perf_counter()
        with worker_pool(jobs) as pool:
            results = fd.playtest(road, runs=100, executor=pool)
        took[jobs] = time.perf_counter() - began
        cleared = sum(result.cleared for result in results)
        print(
            f"100 skilled runs of 60 levels, {jobs} jobs: {took[jobs]:.1f} s ({cleared:,} cleared)"
        )
    print(f"  two cores are {took[1] / took[2]:.2f} times as fast")
    with worker_pool(2) as pool:
        alone = [road.model_copy(update={"levels": (level,)}) for level in road.levels[::3]]
        fd.playtest(alone[0], runs=100, executor=pool)
        costs = [seconds(lambda course: fd.playtest(course, executor=pool), each) for each in alone]
    print(f"one level's 100 runs: median {median(costs):.2f} s, slowest {max(costs):.2f} s")
