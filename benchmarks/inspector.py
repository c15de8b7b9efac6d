"""Opening, stepping and editing one hour and ten hours of play, each in a process of its own."""

import multiprocessing
import random
import tempfile
import time
from pathlib import Path
from statistics import median

import fd
from benchmarks import workloads
from benchmarks.timing import peak_megabytes, seconds, spread

_HOUR = 216_000
_MOVES, _LOADS = 300, 9


def _hours(count: int) -> fd.Replay:
    """One minute of real play, repeated on levels that each wipe the field and deal it again."""
    minute = workloads.load("low-gravity")
    end = fd.Analysis(fd.Playback(minute)).turns[126].spawn_frame - 1
    letters = fd.deal_pieces(minute.course, 200, seed=minute.seed)
    level = minute.course.levels[0].to_data() | {
        "goal": {"pieces": 126},
        "board": "",
        "sequence": letters,
    }
    course = fd.Course.model_validate(minute.course.to_data() | {"levels": [level] * 1000})
    recorder = fd.Recorder(course, seed=minute.seed)
    while recorder.game.frame < count * _HOUR and not recorder.finished:
        while not recorder.game.turn_begins_next:
            recorder.step(0)
        recorder.play(
            minute.inputs[course.rules.ready : end][: count * _HOUR - recorder.game.frame]
        )
    if recorder.finished:
        raise SystemExit("the benchmark's long game ended early")
    return recorder.replay()


def _load_and_verify(path: Path) -> None:
    if fd.verify(fd.load_replay(path)):
        raise SystemExit("the benchmark's long game does not verify")


def _measure(path: Path) -> None:
    from benchmarks.window import settle, studio

    with studio() as window:
        window.inspect.open(fd.run(fd.load_course("classic"), [0]), None)
        window.switch_to(window.inspect)
        settle()
        empty, began, stalls = peak_megabytes(), time.perf_counter(), []
        window.open_path(path)
        while window.inspect.jobs.busy:
            stalls.append(seconds(settle))
            time.sleep(0.005)
        stalls.append(seconds(settle))
        inspection = window.inspect.inspection
        assert inspection is not None
        print(
            f"{inspection.last_frame:,} frames, {len(inspection.analysis.turns):,} pieces: open in"
            f" {time.perf_counter() - began:.2f} s, longest stall {max(stalls) * 1000:.0f} ms"
        )
        anywhere = random.Random(0).sample(range(inspection.last_frame), _MOVES)
        for name, frames in (("step", range(5000, 5000 + _MOVES)), ("seek", anywhere)):
            costs = [seconds(inspection.seek, frame) + seconds(settle) for frame in frames]
            print(f"  {name} and repaint: {spread(costs)}")
        peak = peak_megabytes()
        print(f"  peak memory {peak:.0f} MB; the replay added {peak - empty:.0f}")
        edit = seconds(inspection.splice, "Edit", inspection.last_frame - 600, 1, [1023]) + seconds(
            settle
        )
        print(f"  an edit ten seconds from the end: {edit * 1000:.0f} ms", flush=True)
        inspection.history.setClean()


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for count in (1, 10):
            path = Path(folder, f"{count}.fdreplay")
            fd.save_replay(_hours(count), path)
            costs = [seconds(_load_and_verify, path) for _ in range(_LOADS)]
            print(f"{count} h: loading and verifying takes {median(costs):.2f} s", flush=True)
            child = multiprocessing.get_context("spawn").Process(target=_measure, args=(path,))
            child.start()
            child.join()
