"""How much an author's pictures must be slowed, to stay under three flashes a second.

A flash is a rise and a fall of a tenth of full brightness, over a tenth of the field. The pictures
are played, cell by cell, over a dark field and over a bright one, and each colour is watched apart.
"""

import contextlib
import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from PIL import Image

from fd.art.pictures import Animation, read_picture, stand_in
from fd.art.sources import ArtFile
from fd.engine.shapes import VISIBLE_ROWS, WIDTH
from fd.sight import own_pictures
from schemas import limits
from schemas.gimmicks.sight import OwnPicture
from schemas.problems import FileError

Shown = tuple[tuple[OwnPicture, ArtFile | None], ...]

_GAMMA = 2.2
# The empty field's grey, and a bright stack's.
_DARK, _BRIGHT = 0.05, 0.8
_PLAIN = np.array([_DARK, _BRIGHT], np.float32).repeat(3) ** _GAMMA
# Both leave room for what the model leaves out, such as another seed.
_SWING, _FRAMES_FOR_THREE = 0.085, 66
_LEAST_SECONDS = 15
# Scattered copies bunch by chance, so where they swing the light at all, they keep below this.
_FASTEST_SCATTER = 170
# A cell's samples along the way that a picture scrolls: finer stripes cannot swing a column.
_SAMPLES_ALONG, _SAMPLES_ACROSS = 12, 3
_SIDE_OF_A_SCRAP = 16
# Each is a tenth of the field: two rows, a column, or a block.
_PATCHES = [
    *((y, 0, 2, WIDTH) for y in range(VISIBLE_ROWS - 1)),
    *((0, x, VISIBLE_ROWS, 1) for x in range(WIDTH)),
    *((y, x, 4, 5) for y in range(0, VISIBLE_ROWS - 3, 2) for x in (0, 2, 5)),
]


@lru_cache(maxsize=256)
def slowing(shown: Shown) -> float:
    """Return how many times slower some pictures must run, together: 1 if they do not flash."""
    pictures = [(layer, _picture_of(layer, file)) for layer, file in shown]
    if not any(picture.seconds or _moves(layer) for layer, picture in pictures):
        return 1.0
    seconds = max(_LEAST_SECONDS, *(2 + _period(*each) for each in pictures))
    frames = range(round(min(seconds, limits.ANIMATION_SECONDS + 2) * limits.FRAMES_A_SECOND))
    light = np.broadcast_to(_PLAIN, (len(frames), VISIBLE_ROWS, WIDTH, _PLAIN.size))
    for layer, picture in pictures:
        play = _scattered if layer.motion == "scatter" else _laid
        light = _over(light, _PLAIN + np.array(list(play(layer, picture, frames)), np.float32))
    patches = [light[:, y : y + h, x : x + w].mean(axis=(1, 2)) for y, x, h, w in _PATCHES]
    quickest = _quickest_three(np.hstack(patches))
    gusts = [layer.speed for layer, _ in pictures if layer.motion == "scatter"]
    least = max(gusts, default=0) / _FASTEST_SCATTER if quickest < math.inf else 0
    return max(1.0, least, _FRAMES_FOR_THREE / quickest)


def as_background(file: ArtFile) -> Shown:
    """Return a background as a layer that fills the field, which flashes just as much."""
    return ((OwnPicture(density=100), file),)


def _picture_of(layer: OwnPicture, file: ArtFile | None) -> Animation:
    with contextlib.suppress(FileError):
        if file is not None:
            return read_picture(file)
    return stand_in(layer.cover)


def _moves(layer: OwnPicture) -> bool:
    return layer.motion != "still" and layer.speed > 0


def _period(layer: OwnPicture, picture: Animation) -> float:
    place, (across, down) = own_pictures.place_of(layer, 0), own_pictures.way_of(layer)
    pace = own_pictures.SCROLL_CELLS_A_SECOND * layer.speed / 100
    lap = abs(across * place.width + down * place.height) / pace if pace else 0
    return max(picture.seconds, lap)


def _change_by(frame: Image.Image, size: tuple[int, int], opacity: float) -> np.ndarray:
    """Return the light that a picture adds to each plain field, at a size: rows, columns, 6."""
    pixels = np.asarray(frame.resize(size, Image.Resampling.BOX), np.float32) / 255
    colour, alpha = pixels[..., :3], pixels[..., 3:] * opacity
    over = [(alpha * colour + (1 - alpha) * grey) ** _GAMMA for grey in (_DARK, _BRIGHT)]
    return np.asarray(np.concatenate(over, axis=2) - _PLAIN)


def _laid(layer: OwnPicture, picture: Animation, frames: range) -> Iterator[np.ndarray]:
    """Yield for each frame the light that a still, scrolling or pulsing picture adds to cells."""
    home, (across, down) = own_pictures.place_of(layer, 0), own_pictures.way_of(layer)
    full = layer.density / 100
    size = (
        math.ceil(home.width * (_SAMPLES_ALONG if across else _SAMPLES_ACROSS)),
        math.ceil(home.height * (_SAMPLES_ALONG if down else _SAMPLES_ACROSS)),
    )

    @lru_cache(maxsize=128)
    def strips(index: int) -> np.ndarray:
        """The picture, gathered into cells across its way. Its way is the first axis."""
        change = _change_by(picture.frames[index], size, full)
        if across:
            gather = own_pictures.overlaps(home.top, home.height, len(change), VISIBLE_ROWS, False)
        else:
            change = change.swapaxes(0, 1)
            gather = own_pictures.overlaps(home.left, home.width, len(change), WIDTH, False)
        gathered: np.ndarray = np.tensordot(gather, change, 1).swapaxes(0, 1)
        return gathered.astype(np.float32, order="C")

    for frame in frames:
        place, parts = own_pictures.place_of(layer, frame), strips(picture.index_at(frame))
        if across:
            weights = own_pictures.overlaps(place.left, place.width, len(parts), WIDTH, True)
        else:
            weights = own_pictures.overlaps(
                place.top, place.height, len(parts), VISIBLE_ROWS, bool(down)
            )
        cells = np.tensordot(weights, parts, 1) * (own_pictures.opacity_of(layer, frame) / full)
        yield cells.swapaxes(0, 1) if across else cells


def _scattered(layer: OwnPicture, picture: Animation, frames: range) -> Iterator[np.ndarray]:
    """As `_laid`, with each copy of a scattered picture as a rectangle of its average light."""
    side = _SIDE_OF_A_SCRAP, _SIDE_OF_A_SCRAP
    changes = [_change_by(each, side, 1).mean(axis=(0, 1)) for each in picture.frames]
    sizes = np.array([own_pictures.scrap_size(layer, depth) for depth in range(3)])
    # Copies that overlap fill each other's gaps, up to a solid field.
    most = 1 / max(0.05, own_pictures.shape_of(layer.cover).opacity.mean())

    def shares(middles: np.ndarray, lengths: np.ndarray, cells: int) -> np.ndarray:
        starts = (middles - lengths / 2)[:, None]
        passed: np.ndarray = np.clip(np.arange(cells + 1) - starts, 0, lengths[:, None])
        return np.diff(passed)

    for frame in frames:
        scraps = own_pictures.scraps(layer, frame, 0)
        widths, heights = sizes[scraps.depth].T
        depth = shares(scraps.y, heights, VISIBLE_ROWS).T @ shares(scraps.x, widths, WIDTH)
        yield np.minimum(depth, most)[..., None] * changes[picture.index_at(frame)]


def _over(under: np.ndarray, alone: np.ndarray) -> np.ndarray:
    """Return the light of a layer over what is `under` it, given its light on the plain fields."""
    dark, bright = np.tile(alone[..., :3], 2), np.tile(alone[..., 3:], 2)
    return np.asarray(dark + (bright - dark) * (under - _PLAIN[0]) / (_PLAIN[-1] - _PLAIN[0]))


def _quickest_three(series: np.ndarray) -> float:
    """Return the fewest frames that any column of brightnesses takes to make three flashes."""
    series = series[:, np.ptp(series, axis=0) > _SWING]
    if not series.size:
        return math.inf
    low, high, heading = series[0].copy(), series[0].copy(), np.zeros(series.shape[1])
    turns = np.zeros(series.shape, bool)
    for frame, now in enumerate(series):
        low, high = np.minimum(low, now), np.maximum(high, now)
        rose, fell = (now - low > _SWING) & (heading <= 0), (high - now > _SWING) & (heading >= 0)
        if (turned := rose | fell).any():
            heading[rose], heading[fell] = 1, -1
            low[turned] = high[turned] = now[turned]
            turns[frame] = turned
    spans = [(at[6:] - at[:-6]).min() for at in map(np.flatnonzero, turns.T) if len(at) > 6]
    return float(min(spans, default=math.inf))
