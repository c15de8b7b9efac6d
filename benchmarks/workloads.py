"""The games that the benchmark replays. `python -m benchmarks.workloads` records them again."""

from pathlib import Path

import fd

DATA = Path(__file__).parent / "data"
TEN_MINUTES = 36_000
GRAVITIES = {"low-gravity": "1/60", "20g": "20G"}

_COURSE = """
format = 1
title = "Benchmark"

[[levels]]
goal = {{ lines = 1000000 }}
gravity = "{gravity}"
delays = {{ entry = 10, line_entry = 8, line_clear = 10 }}
"""


def load(name: str) -> fd.Replay:
    return fd.load_replay(DATA / f"{name}.fdreplay")


def record(name: str) -> fd.Replay:
    from benchmarks.autoplay import autoplay

    course = fd.parse_course(_COURSE.format(gravity=GRAVITIES[name]))
    for seed in range(100):
        recorder = fd.Recorder(course, seed=seed, origin="bot")
        autoplay(recorder, TEN_MINUTES)
        if not recorder.finished:
            return recorder.replay()
    raise RuntimeError(f"no seed survived ten minutes of {name}")


if __name__ == "__main__":
    for workload in GRAVITIES:
        replay = record(workload)
        fd.save_replay(replay, DATA / f"{workload}.fdreplay")
        print(workload, replay.result)
