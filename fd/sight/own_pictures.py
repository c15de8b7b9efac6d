"""Where an author's picture is on a frame, and what it hides, from its `cover` alone.

Positions are in cells, with (0, 0) at the field's top left corner, as in a picture.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fd.engine.shapes import VISIBLE_ROWS, WIDTH
from fd.sight import layers
from schemas.fields.art import COVER_SQUARES
from schemas.gimmicks.sight import OwnPicture

SCROLL_CELLS_A_SECOND = 1.6
_PULSE_SECONDS = 4
_THINNEST = 0.5
# For a picture that has never been measured: a haze, through which the level can be played.
_UNKNOWN_COVER = f"{WIDTH}x{VISIBLE_ROWS} " + "3" * COVER_SQUARES**2
_WAYS = {"down": (0, 1), "up": (0, -1), "left": (-1, 0), "right": (1, 0)}


class Shape(NamedTuple):
    """A picture's width over its height, and its opacity from 0 to 1, square by square."""

    aspect: float
    opacity: np.ndarray


class Place(NamedTuple):
    """A picture's rectangle. A scrolling one repeats along its way, from wherever this is."""

    left: float
    top: float
    width: float
    height: float


@lru_cache(maxsize=64)
def shape_of(cover: str | None) -> Shape:
    """Return what a `cover` says."""
    size, digits = (cover or _UNKNOWN_COVER).split()
    width, height = map(int, size.split("x"))
    return Shape(width / height, np.array(list(map(int, digits))).reshape(COVER_SQUARES, -1) / 9)


def way_of(layer: OwnPicture) -> tuple[int, int]:
    """Return the step across and down along which a picture scrolls; (0, 0) if it does not."""
    return _WAYS[layer.direction] if layer.motion == "scroll" else (0, 0)


def place_of(layer: OwnPicture, frame: float) -> Place:
    """Return where a picture that is not scattered is on a frame."""
    aspect = shape_of(layer.cover).aspect
    fitting = min(WIDTH, VISIBLE_ROWS * aspect) * layer.size / 100
    width, height = max(_THINNEST, fitting), max(_THINNEST, fitting / aspect)
    (across, down), travel = way_of(layer), SCROLL_CELLS_A_SECOND * layers.seconds(layer, frame)
    left = (WIDTH - width) / 2 + across * travel
    top = (VISIBLE_ROWS - height) * (1 - layer.height / 100) + down * travel
    return Place(left, top, width, height)


def opacity_of(layer: OwnPicture, frame: float) -> float:
    """Return how strongly a picture is drawn on a frame, from 0 to 1."""
    if layer.motion == "scatter":
        return 1.0
    phase = math.tau * layers.seconds(layer, frame) / _PULSE_SECONDS
    swing = 0.5 + 0.5 * math.cos(phase) if layer.motion == "pulse" else 1.0
    return layer.density / 100 * swing


def scrap_size(layer: OwnPicture, depth: int) -> tuple[float, float]:
    """Return the width and the height of a scattered picture at one of the petals' depths."""
    aspect, longest = shape_of(layer.cover).aspect, layers.PETAL_SIZES[depth] * layer.size / 100
    return longest * min(1.0, aspect), longest / max(1.0, aspect)


def _scrap_count(layer: OwnPicture) -> int:
    """Larger ones are fewer, so that they hide about as much and cost no more to draw."""
    return max(3, round(layers.petal_count(layer) / max(1.0, layer.size / 100) ** 2))


def _margin(layer: OwnPicture) -> float:
    return math.hypot(*scrap_size(layer, len(layers.PETAL_SIZES) - 1)) / 2


def scraps(layer: OwnPicture, frame: float, seed: int) -> layers.Petals:
    """Return where the copies of a scattered picture are on a frame."""
    time, stream = layers.seconds(layer, frame), f"picture/{layer.file}"
    found = layers.blown(time, seed, stream, _scrap_count(layer), _margin(layer))
    return found._replace(y=VISIBLE_ROWS - found.y)


def overlaps(start: float, length: float, parts: int, cells: int, repeats: bool) -> np.ndarray:
    """Return, for each of some cells in a line, how much of it each part of a span covers."""
    way = (np.arange(cells + 1) - start) / length
    whole = np.floor(way) if repeats else np.zeros_like(way)
    passed = whole[:, None] + np.clip((way - whole)[:, None] * parts - np.arange(parts), 0, 1)
    return np.asarray(np.diff(passed, axis=0) * length / parts)


@lru_cache(maxsize=16)
def hidden_shares(layer: OwnPicture, frame: int) -> np.ndarray:
    """Return how much a picture hides of each cell, from 0 to 1, by row from the top.

    For an animation, and for a scattered picture, that is the average over time.
    """
    opacity = shape_of(layer.cover).opacity
    if layer.motion == "scatter":
        room = (WIDTH + 2 * _margin(layer)) * (VISIBLE_ROWS + 2 * _margin(layer))
        areas = [math.prod(scrap_size(layer, n)) for n in layers.petal_depths(_scrap_count(layer))]
        seen = math.prod(1 - area * opacity.mean() / room for area in areas)
        return np.full((VISIBLE_ROWS, WIDTH), 1 - seen)
    place, (across, down) = place_of(layer, frame), way_of(layer)
    rows = overlaps(place.top, place.height, COVER_SQUARES, VISIBLE_ROWS, bool(down))
    columns = overlaps(place.left, place.width, COVER_SQUARES, WIDTH, bool(across))
    return np.asarray(rows @ opacity @ columns.T * opacity_of(layer, frame))
