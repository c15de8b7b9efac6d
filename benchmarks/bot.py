"""A whole playtest on one core and on two, one level on workers that are up, and a review."""

from statistics import median

import fd
from benchmarks.timing import seconds
from fd.workers import worker_pool

_ROUNDS = 5
_REVIEWED = 300


def run() -> None:
    """Time the playtests, and print the figures."""
    road = fd.load_course("speed-road")
    _whole_playtest(road)
    _one_level(road)
    _review(road)


def _whole_playtest(road: fd.Course) -> None:
    took: dict[int, list[float]] = {1: [], 2: []}
    # Interleaved, so that a slow moment of the machine falls on both alike.
    for _ in range(_ROUNDS):
        for jobs, times in took.items():
            times.append(seconds(_playtest_on_new_workers, road, jobs))
    for jobs, times in took.items():
        print(
            f"100 skilled runs of 60 levels, {jobs} jobs: median {median(times):.1f} s,"
            f" {min(times):.1f} to {max(times):.1f} s"
        )
    print(f"  two cores are {median(took[1]) / median(took[2]):.2f} times as fast")


def _playtest_on_new_workers(road: fd.Course, jobs: int) -> None:
    with worker_pool(jobs) as pool:
        fd.playtest(road, runs=100, executor=pool)


def _one_level(road: fd.Course) -> None:
    with worker_pool(2) as pool:
        alone = [road.model_copy(update={"levels": (level,)}) for level in road.levels[::3]]
        fd.playtest(alone[0], runs=100, executor=pool)
        costs = [seconds(lambda course: fd.playtest(course, executor=pool), each) for each in alone]
    print(f"one level's 100 runs: median {median(costs):.2f} s, slowest {max(costs):.2f} s")


def _review(road: fd.Course) -> None:
    for profile, level in (("novice", 1), ("skilled", 1), ("skilled", 21)):
        game = fd.bot_game(road, profile=profile, level=level)
        last = fd.Analysis(fd.Playback(game)).turns[_REVIEWED - 1].end_frame
        replay = fd.run(road, game.inputs[:last], level=level)
        took = median(seconds(fd.review, replay) for _ in range(_ROUNDS))
        print(f"reviewing {_REVIEWED} pieces by {profile} from level {level}: {took:.2f} s")
