"""Where each layer obstruction is on a frame, from the frame's number and the seed alone.

Positions are in cells, with (0, 0) at the field's bottom left corner.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple, assert_never

import numpy as np

from fd.engine.game import Game
from fd.engine.shapes import VISIBLE_ROWS, WIDTH
from fd.engine.stream import named_stream
from schemas.gimmicks.sight import AnyLayer, Layer
from schemas.limits import FRAMES_A_SECOND

SLAT_PITCH = 4.0
PETAL_SIZES = (0.95, 1.5, 2.3)
_MOST_PETALS = 120
_PETAL_MARGIN = 1.2
_CURTAIN_SECONDS = 14
_SPAWN_POINT = (5.0, 19.0)


def seconds(layer: AnyLayer, frame: float) -> float:
    """Return the time on a layer's own clock, which runs at the layer's speed."""
    return frame / FRAMES_A_SECOND * layer.speed / 100


@lru_cache(maxsize=32)
def _fractions(seed: int, name: str, count: int) -> np.ndarray:
    stream = named_stream(seed, f"layer/{name}")
    return np.array([stream.next_word() / 2**32 for _ in range(count)])


class Petals(NamedTuple):
    """The petals of a blossoms layer: one array element each, from the farthest to the nearest."""

    x: np.ndarray
    y: np.ndarray
    # An index into PETAL_SIZES. Larger petals are nearer, so they are faster.
    depth: np.ndarray
    # In whole turns: its spin on the screen, and its tumble out of it.
    spin: np.ndarray
    tumble: np.ndarray


def petals(layer: Layer, frame: int, seed: int) -> Petals:
    """Return where a blossoms layer's petals are on a frame."""
    return blown(seconds(layer, frame), seed, "blossoms", petal_count(layer), _PETAL_MARGIN)


def petal_count(layer: AnyLayer) -> int:
    """Return how many petals a layer's density stands for."""
    return 8 + (_MOST_PETALS - 8) * layer.density // 100


def petal_depths(count: int) -> np.ndarray:
    """Return the depth of each of so many petals."""
    return np.searchsorted([0.25 * count, 0.6 * count], np.arange(count))


def blown(time: float, seed: int, stream: str, count: int, margin: float) -> Petals:
    """Return where the wind has some petals at a time. They go `margin` past each edge."""
    wind = 1.5 * time + 2.2 * math.sin(0.45 * time)
    a, b, c, d = _fractions(seed, stream, 4 * _MOST_PETALS).reshape(4, -1)[:, :count]
    depth = petal_depths(count)
    pace = 0.6 + 0.3 * depth + 0.3 * c
    across, down = WIDTH + 2 * margin, VISIBLE_ROWS + 2 * margin
    x = (a * across - wind * pace + 0.6 * np.sin(time * (1 + d) + 9 * c)) % across - margin
    y = (b * down - 2.1 * time * pace) % down - margin
    return Petals(x, y, depth, d + time * (c - 0.5) * 0.7, a + time * (0.12 + 0.2 * d))


def curtain_height(layer: Layer, frame: int) -> float:
    """Return how many rows a curtain covers on a frame."""
    swing = 0.5 - 0.5 * math.cos(math.tau * seconds(layer, frame) / _CURTAIN_SECONDS)
    return VISIBLE_ROWS * layer.density / 100 * (0.12 + 0.88 * swing if layer.speed else 1)


def fog_thickness(
    layer: Layer, frame: int, seed: int, x: Any, y: Any, sin: Callable[[Any], Any] = math.sin
) -> Any:
    """Return the fog's thickness at a point: 0 or less is clear, and 1 or more opaque.

    With numpy's `sin`, x and y can be grids.
    """
    time = seconds(layer, frame)
    a, b, c, d = (math.tau * share for share in _fractions(seed, "fog", 4).tolist())
    u = x + 0.9 * sin(0.7 * y + 0.3 * time + a) + 0.5 * time
    v = y + 0.8 * sin(0.8 * x - 0.4 * time + b)
    banks = 0.26 * sin(0.22 * u + 0.62 * v + c) + 0.18 * sin(0.5 * u - 0.9 * v + 0.2 * time + d)
    wisps = 0.08 * sin(0.9 * u + 2.1 * v - 0.3 * time) + 0.04 * sin(1.9 * u - 3.3 * v)
    return layer.density / 100 * 1.15 + banks + wisps


def spotlight(layer: Layer, game: Game, frame: int) -> tuple[float, float, float]:
    """Return a spotlight's centre x, centre y and radius.

    Between pieces it glides from the last lock to the spawn.
    """
    radius = 7.5 - 5.0 * layer.density / 100 + 0.15 * math.sin(1.5 * seconds(layer, frame))
    piece = game.piece or (game.last_lock.piece if game.last_lock else None)
    if piece is None or game.phase == "ready":
        return *_SPAWN_POINT, radius
    form = piece.form
    x, y = piece.x + (form.left + form.right + 1) / 2, piece.y + (form.bottom + form.top + 1) / 2
    if (
        game.phase == "entry"
        and game.conditions.gravity_numerator < game.conditions.gravity_denominator
    ):
        wait = game.conditions.line_entry if game.turn_cleared else game.conditions.entry
        way = (1 - game.timer / max(1, wait, game.timer)) ** 3
        x, y = x + way * (_SPAWN_POINT[0] - x), y + way * (_SPAWN_POINT[1] - y)
    return x, y, radius


def slats(layer: Layer, frame: int) -> tuple[float, float]:
    """The y of one slat's lower edge, and every slat's thickness."""
    return -1.6 * seconds(layer, frame) % SLAT_PITCH, SLAT_PITCH * (0.05 + 0.008 * layer.density)


def mask_opacity(layer: Layer) -> float:
    """Return how much a mask hides of the cells that it covers, from 0 to 1."""
    return min(1.0, 0.4 + 0.012 * layer.density)


def cover(layer: Layer, game: Game, frame: int, column: int, row: int) -> float:
    """How much of a cell the layer hides, from 0 to 1. For blossoms, the average over time."""
    x, y = column + 0.5, row + 0.5
    match layer.picture:
        case "blossoms":
            share = 1 - math.exp(-layer.density / 110)
        case "curtain":
            share = curtain_height(layer, frame) - row
        case "fog":
            share = fog_thickness(layer, frame, game.seed, x, y)
        case "spotlight":
            centre_x, centre_y, radius = spotlight(layer, game, frame)
            share = (math.hypot(x - centre_x, y - centre_y) / radius - 0.6) / 0.4
        case "blinds":
            bottom, thickness = slats(layer, frame)
            share = float((y - bottom) % SLAT_PITCH < thickness)
        case "mask":
            rows = layer.mask.split()
            is_masked = row < len(rows) and rows[-1 - row][column] != "."
            share = mask_opacity(layer) if is_masked else 0.0
        case _:
            assert_never(layer.picture)
    return min(1.0, max(0.0, share))
