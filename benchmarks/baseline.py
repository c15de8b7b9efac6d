"""The yardstick: the PyPI package `tetris`, given the same key presses on a fake 60 Hz clock."""

import time
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from unittest import mock

import tetris

from fd import Button

_NANOSECONDS_A_FRAME = 10**9 // 60
_MOVES: list[tuple[int, Callable[[tetris.BaseGame], None]]] = [
    (int(Button.HOLD), lambda game: game.swap()),
    (int(Button.CW | Button.CW2), lambda game: game.rotate(1)),
    (int(Button.CCW | Button.CCW2), lambda game: game.rotate(-1)),
    (int(Button.LEFT), lambda game: game.left()),
    (int(Button.RIGHT), lambda game: game.right()),
    (int(Button.DOWN), lambda game: game.soft_drop()),
    (int(Button.HARD), lambda game: game.hard_drop()),
]


def tetris_frames_a_second(inputs: Sequence[int]) -> float:
    """It is restarted when it tops out, off the clock, so only live frames count."""
    now = 0
    with mock.patch("tetris.impl.gravity.time", SimpleNamespace(monotonic_ns=lambda: now)):
        game = tetris.BaseGame(seed=0)
        before = 0
        started = time.perf_counter()
        for held in inputs:
            now += _NANOSECONDS_A_FRAME
            pressed, before = held & ~before, held
            try:
                if pressed:
                    for buttons, move in _MOVES:
                        if pressed & buttons:
                            move(game)
                game.tick()
                lost = game.lost
            # It asserts, rather than loses, when a held piece has no room to enter.
            except AssertionError:
                lost = True
            if lost:
                paused = time.perf_counter()
                game = tetris.BaseGame(seed=now)
                started += time.perf_counter() - paused
        return len(inputs) / (time.perf_counter() - started)
