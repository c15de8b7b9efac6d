"""An author's pictures over the field or, without their files, plain stand-ins of their shape."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from fd.art.flashes import Shown, slowing
from fd.art.measuring import cover_in
from fd.art.pictures import stand_in
from fd.art.sources import Art, ArtFile
from fd.engine.shapes import VISIBLE_ROWS, WIDTH
from fd.sight import own_pictures
from player.drawing.images import as_qimage, image_of, index_at
from player.drawing.scene import Scene
from player.drawing.tiles import blank_image
from schemas.fields.art import is_file_name
from schemas.gimmicks.sight import OwnPicture

_SPINS = 32
# A picture is scaled beforehand up to so many times the field's area, and past that as it is drawn.
_MOST_FIELDS = 4
_SMOOTH = Qt.TransformationMode.SmoothTransformation


def paint_pictures(painter: QPainter, scene: Scene, layers: Sequence[OwnPicture]) -> None:
    """Paint some pictures where they are on the scene's frame, slowed if they would flash."""
    shown = _with_files(layers, scene.art)
    frame = scene.frame / (scene.slowing or slowing)(shown)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for layer, file in shown:
        paint = _paint_scattered if layer.motion == "scatter" else _paint_laid
        paint(painter, scene, layer, file, frame)
    painter.restore()


def prepare_pictures(layers: Sequence[OwnPicture], art: Art, cell: int) -> None:
    """Do the slow part of painting these pictures together for the first time."""
    shown = _with_files(layers, art)
    slowing(shown)
    layer, file = shown[-1]
    for size in _scrap_sizes(layer, cell) if layer.motion == "scatter" else [_kept(layer, cell)]:
        _scaled(file, layer.cover, 0, *size, _steady_opacity(layer))


def _steady_opacity(layer: OwnPicture) -> float:
    return own_pictures.opacity_of(layer, 0)


def _with_files(layers: Sequence[OwnPicture], art: Art) -> Shown:
    return tuple((layer, _file_of(layer, art)) for layer in layers)


def _file_of(layer: OwnPicture, art: Art) -> ArtFile | None:
    """A file that has come to hide other cells since a game was played is not that game's."""
    is_usable = is_file_name(layer.file) and layer.cover in (None, cover_in(art, layer.file))
    return art.find(layer.file) if is_usable else None


def _pixels(width: float, height: float, cell: float) -> tuple[int, int]:
    return max(1, round(width * cell)), max(1, round(height * cell))


def _kept(layer: OwnPicture, cell: int) -> tuple[int, int]:
    """Return the size to which a picture that is not scattered is scaled beforehand."""
    *_, width, height = own_pictures.place_of(layer, 0)
    shrink = min(1, math.sqrt(_MOST_FIELDS * WIDTH * VISIBLE_ROWS / (width * height)))
    return _pixels(width, height, cell * shrink)


def _scrap_sizes(layer: OwnPicture, cell: int) -> list[tuple[int, int]]:
    return [_pixels(*own_pictures.scrap_size(layer, depth), cell) for depth in range(3)]


def _paint_laid(
    painter: QPainter, scene: Scene, layer: OwnPicture, file: ArtFile | None, frame: float
) -> None:
    field, cell = scene.layout.field, scene.layout.cell
    place, (across, down) = own_pictures.place_of(layer, frame), own_pictures.way_of(layer)
    width, height = _pixels(place.width, place.height, cell)
    index, opacity = index_at(file, frame) if file else 0, own_pictures.opacity_of(layer, frame)
    # A steady opacity is put into the picture, which is then quicker to draw.
    steady = _steady_opacity(layer)
    image = _scaled(file, layer.cover, index, *_kept(layer, cell), steady)
    painter.setOpacity(opacity / steady)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, image.width() != width)
    for x in _starts(place.left / place.width, width, field.width(), bool(across)):
        for y in _starts(place.top / place.height, height, field.height(), bool(down)):
            painter.drawImage(QRect(field.x() + x, field.y() + y, width, height), image)


def _starts(lengths_in: float, length: int, room: int, repeats: bool) -> range:
    """Return the pixels at which a picture's tiles begin. Whole steps leave no seam."""
    start = round(lengths_in * length)
    return range(start % length - length, room, length) if repeats else range(start, start + 1)


def _paint_scattered(
    painter: QPainter, scene: Scene, layer: OwnPicture, file: ArtFile | None, frame: float
) -> None:
    field, cell = scene.layout.field, scene.layout.cell
    scraps = own_pictures.scraps(layer, frame, scene.game.seed)
    columns = (
        field.x() + scraps.x * cell,
        field.y() + scraps.y * cell,
        scraps.depth,
        scraps.spin % 1 * _SPINS,
    )
    index = index_at(file, frame) if file else 0
    sprites = _sprites(file, layer.cover, index, tuple(_scrap_sizes(layer, cell)))
    painter.setOpacity(1)
    for x, y, depth, spin in np.array(columns, dtype=int).T.tolist():
        image, left, top = sprites[depth, spin]
        painter.drawImage(x + left, y + top, image)


@lru_cache(maxsize=32)
def _scaled(
    file: ArtFile | None, cover: str | None, index: int, width: int, height: int, opacity: float
) -> QImage:
    whole = (image_of(file, index) if file else None) or as_qimage(stand_in(cover).frames[0])
    image = blank_image(width, height)
    with QPainter(image) as painter:
        painter.setOpacity(opacity)
        painter.drawImage(0, 0, whole.scaled(width, height, mode=_SMOOTH))
    return image


class _Sprites(dict[tuple[int, int], tuple[QImage, int, int]]):
    """One frame of a scattered picture by depth and spin, each turned on first use."""

    def __init__(
        self,
        file: ArtFile | None,
        cover: str | None,
        index: int,
        sizes: tuple[tuple[int, int], ...],
    ) -> None:
        self.upright = [_scaled(file, cover, index, *size, 1.0) for size in sizes]

    def __missing__(self, pose: tuple[int, int]) -> tuple[QImage, int, int]:
        depth, spin = pose
        image = self.upright[depth].transformed(QTransform().rotate(360 * spin / _SPINS), _SMOOTH)
        # Much of a turned picture is clear, and costs as much to draw as the rest.
        alpha = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1) != 0
        across, down = (np.flatnonzero(alpha.any(axis)).tolist() or [0] for axis in (0, 1))
        used = QRect(QPoint(across[0], down[0]), QPoint(across[-1], down[-1]))
        self[pose] = image.copy(used), used.x() - image.width() // 2, used.y() - image.height() // 2
        return self[pose]


_sprites = lru_cache(maxsize=32)(_Sprites)
