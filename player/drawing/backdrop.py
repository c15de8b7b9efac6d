"""A level's background, with a veil under the columns so that their words can be read."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from fd.art.sources import Art, ArtFile
from fd.courses.scenery import fading_background, staging_of
from fd.engine.shapes import VISIBLE_ROWS
from player.drawing.columns import paint_box
from player.drawing.images import frame_count, image_of, index_at
from player.drawing.landscapes import landscape
from player.drawing.layout import Layout
from player.drawing.scene import Scene
from player.drawing.skin import VEIL
from player.ui.theme import Theme, faded
from schemas.fields.art import BACKGROUNDS, is_file_name


class Backdrop(NamedTuple):
    """A built-in background by its name, or one frame of a file."""

    source: str | ArtFile
    frame: int = 0


def backdrop_named(name: str, art: Art, frame: int = 0) -> Backdrop | None:
    """Return a background as it is on a frame; None for none, and for one that cannot be read."""
    if name in BACKGROUNDS:
        return Backdrop(name)
    if not is_file_name(name) or (file := art.find(name)) is None or not frame_count(file):
        return None
    if frame_count(file) == 1:
        return Backdrop(file)
    from fd.art.flashes import as_background, slowing

    return Backdrop(file, index_at(file, frame / slowing(as_background(file))))


def backdrops_of(scene: Scene) -> tuple[Backdrop | None, Backdrop | None, float]:
    """Return a scene's background, the one that is fading out, and how much of that shows."""
    if not scene.viewer.backgrounds:
        return None, None, 0
    name = staging_of(scene.game, scene.course).background
    now = backdrop_named(name, scene.art, scene.frame)
    before, share = fading_background(scene.game, scene.course)
    if not share or before == name:
        return now, None, 0
    return now, backdrop_named(before, scene.art, scene.frame), share


def paint_backdrop(painter: QPainter, scene: Scene) -> None:
    """Paint the scene's background over all but the well, if it has one."""
    (now, before, share), theme = backdrops_of(scene), scene.viewer.theme
    if now is None and before is None:
        return
    strips = _around_the_well(scene.layout)
    for backdrop, opacity in ((now, 1.0 if now else 0.0), (before, share)):
        painter.setOpacity(opacity)
        for strip in strips if opacity else ():
            if backdrop is None:
                painter.fillRect(strip, QColor(theme.panel))
            else:
                painter.drawImage(strip.topLeft(), veiled(backdrop, scene.layout, theme), strip)
    painter.setOpacity(1)


@lru_cache(maxsize=8)
def _around_the_well(layout: Layout) -> list[QRect]:
    well, width, height = layout.shown_rows, layout.width, layout.height
    strips = [
        QRect(0, 0, width, well.top()),
        QRect(0, well.top(), well.left(), well.height()),
        QRect(well.right() + 1, well.top(), width - well.right() - 1, well.height()),
        QRect(0, well.bottom() + 1, width, height - well.bottom() - 1),
    ]
    return [strip for strip in strips if strip.isValid()]


@lru_cache(maxsize=3)
def filling(backdrop: Backdrop, width: int, height: int) -> QImage:
    """Return a background at a size, with whatever does not fit cut off evenly."""
    source = backdrop.source
    whole = landscape(source) if isinstance(source, str) else image_of(source, backdrop.frame)
    image = QImage(max(1, width), max(1, height), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.black)
    if whole is not None:
        part = QRect(whole.rect())
        part.setSize(image.size().scaled(whole.size(), Qt.AspectRatioMode.KeepAspectRatio))
        part.setSize(part.size().expandedTo(QSize(1, 1)))
        part.moveCenter(whole.rect().center())
        smooth = Qt.TransformationMode.SmoothTransformation
        with QPainter(image) as painter:
            painter.drawImage(0, 0, whole.copy(part).scaled(image.size(), mode=smooth))
    return image


@lru_cache(maxsize=6)
def veiled(backdrop: Backdrop, layout: Layout, theme: Theme) -> QImage:
    """Return a background as it lies behind a scene."""
    image = filling(backdrop, layout.width, layout.height).copy()
    if layout.sides:
        top, rows = -0.3 - layout.extra_rows, VISIBLE_ROWS + 1.5 + layout.extra_rows
        columns = layout.left_column(top, rows).united(layout.right_column(top, rows))
        margin = round(0.45 * layout.cell)
        with QPainter(image) as painter:
            box = columns.adjusted(-margin, 0, margin, 0)
            paint_box(painter, box, faded(theme.panel, VEIL), margin)
    return image
