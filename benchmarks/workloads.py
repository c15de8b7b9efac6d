"""The games that the benchmark replays. `python -m benchmarks.workloads` records them again."""

import tomllib
from pathlib import Path

import fd

DATA = Path(__file__).parent / "data"
NAMES = ("low-gravity", "20g", "chaos-road")
_TEN_MINUTES = 36_000
_TWO_A_SECOND = fd.Profile(reaction=10, tap=3, look_ahead=1, slips=0, doubt=0, memory=100)
_LEVEL = """
[[levels]]
goal = {{ lines = 1000000 }}
gravity = "{gravity}"
delays = {{ entry = 14, line_entry = 12, line_clear = 12 }}
"""


def load(name: str) -> fd.Replay:
    return fd.load_replay(DATA / f"{name}.fdreplay")


def with_twenty_triggers(course: fd.Course) -> fd.Course:
    """Return a course with triggers added that leave its game as it was."""
    return course.replace(**tomllib.loads((DATA / "twenty-triggers.toml").read_text("utf-8")))


def record(name: str) -> fd.Replay:
    if name == "chaos-road":
        return fd.bot_game(fd.load_course(name), profile="perfect")
    level = _LEVEL.format(gravity="20G" if name == "20g" else "1/60")
    course = fd.parse_course(f'format = 1\ntitle = "Benchmark"\n{level}')
    return fd.run(course, fd.bot_game(course, profile=_TWO_A_SECOND).inputs[:_TEN_MINUTES])


if __name__ == "__main__":
    for workload in NAMES:
        replay = record(workload)
        fd.save_replay(replay, DATA / f"{workload}.fdreplay")
        print(workload, replay.result)
