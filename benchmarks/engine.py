"""Frames a second against the baseline, and the cost of a seek."""

import random
from statistics import median

import fd
from benchmarks import workloads
from benchmarks.baseline import tetris_frames_a_second
from benchmarks.timing import seconds

_ROUNDS = 25
_SEEKS = 5_000


def run() -> None:
    for name in workloads.NAMES:
        replay = workloads.load(name)
        result = replay.result
        print(f"{name}: {replay.frames:,} frames, {result.pieces:,} pieces, {result.lines} lines")
        _frame_rate(replay)
        _seeks(replay)


def _frame_rate(replay: fd.Replay) -> None:
    inputs = list(replay.inputs)
    baseline, whole, stepped, triggered = [], [], [], []
    scripted = workloads.with_twenty_triggers(replay.course)
    # Interleaved, so that a slow moment of the machine falls on all alike.
    for _ in range(_ROUNDS):
        baseline.append(tetris_frames_a_second(inputs))
        whole.append(_play(replay, replay.course, inputs))
        triggered.append(_play(replay, scripted, inputs))
        game = fd.new_game(replay.course, seed=replay.seed)
        stepped.append(len(inputs) / seconds(_step_from_python, game, inputs))
    print(f"  tetris     {median(baseline):>12,.0f} frames/s")
    for label, rates in (("Game.play", whole), ("Game.step", stepped)):
        times = median(rate / base for rate, base in zip(rates, baseline, strict=True))
        print(f"  {label}  {median(rates):>12,.0f} frames/s  {times:6.1f} x tetris")
    share = median(one / other for one, other in zip(triggered, whole, strict=True))
    print(f"  20 triggers{median(triggered):>12,.0f} frames/s  {share:6.2f} of Game.play")


def _play(replay: fd.Replay, course: fd.Course, inputs: list[int]) -> float:
    game = fd.new_game(course, seed=replay.seed)
    rate = len(inputs) / seconds(game.play, inputs)
    if (game.lines, game.score) != (replay.result.lines, replay.result.score):
        raise SystemExit("the benchmark's game did not play out as recorded")
    return rate


def _step_from_python(game: fd.Game, inputs: list[int]) -> None:
    for buttons in inputs:
        game.step(buttons)


def _seeks(replay: fd.Replay) -> None:
    playback = fd.Playback(replay)
    frames = random.Random(0).sample(range(playback.last_frame + 1), _SEEKS)
    # The best of three for each frame: the worst seek, not the scheduler's worst moment.
    costs = [1000 * min(seconds(playback.at, frame) for _ in range(3)) for frame in frames]
    print(f"  seek       median {median(costs):.3f} ms, slowest {max(costs):.3f} ms")
