"""The author's mask, as leaded glass with a slow gleam."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPen, QPolygonF

from fd.engine.shapes import VISIBLE_ROWS, WIDTH
from fd.sight import layers
from player.drawing.scene import Scene
from player.drawing.skin import Skin
from player.drawing.tiles import blank_image
from player.ui.theme import faded
from schemas.gimmicks.sight import Layer

_GLEAM_ROWS = 4
_GLEAM_SECONDS = 5
_CLEAR_GLASS = "#8fa8d8"


def paint_mask(painter: QPainter, scene: Scene, layer: Layer) -> None:
    """Paint a pane over each cell of the layer's mask."""
    field, cell = scene.layout.field, scene.layout.cell
    panes = _panes(layer.mask, cell, scene.skin)
    opacity = painter.opacity()
    painter.setOpacity(opacity * layers.mask_opacity(layer))
    painter.drawImage(field.topLeft(), panes)
    painter.setOpacity(opacity)

    way = layers.seconds(layer, scene.frame) / _GLEAM_SECONDS % 1
    top = round((way * (VISIBLE_ROWS + 2 * _GLEAM_ROWS) - _GLEAM_ROWS) * cell)
    gleam = _gleam(cell).copy()
    with QPainter(gleam) as stencil:
        stencil.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        stencil.drawImage(0, 0, panes.copy(QRect(0, top, gleam.width(), gleam.height())))
    painter.drawImage(field.x(), field.y() + top, gleam)


@lru_cache(maxsize=3)
def _gleam(cell: int) -> QImage:
    image = blank_image(WIDTH * cell, _GLEAM_ROWS * cell)
    band = QLinearGradient(0, 0, 0, image.height())
    for at, strength in ((0, 0.0), (0.5, 0.26), (1, 0.0)):
        band.setColorAt(at, faded("white", strength))
    with QPainter(image) as painter:
        painter.fillRect(image.rect(), band)
    return image


@lru_cache(maxsize=4)
def _panes(mask: str, cell: int, skin: Skin) -> QImage:
    image = blank_image(WIDTH * cell, VISIBLE_ROWS * cell)
    rows = mask.split()
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for y, row in enumerate(rows, VISIBLE_ROWS - len(rows)):
            for x, symbol in enumerate(row):
                if symbol != ".":
                    colour = _CLEAR_GLASS if symbol in "X*%" else skin.colour(symbol)
                    painter.drawImage(x * cell, y * cell, _pane(cell, colour, (x + 2 * y) % 3))
    return image


@lru_cache(maxsize=64)
def _pane(cell: int, colour: str, variant: int) -> QImage:
    """Facets around a diamond, so that glass is never taken for a block."""
    image = blank_image(cell, cell)
    tint = QColor(colour).darker(150 + 14 * variant)
    image.fill(tint)
    corners = [QPointF(0.5, 0), QPointF(1, 0.5), QPointF(0.5, 1), QPointF(0, 0.5)]
    shine = QLinearGradient(0.2, 0.1, 0.8, 0.9)
    shine.setColorAt(0, tint.lighter(185))
    shine.setColorAt(1, tint.lighter(105))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(cell, cell)
        painter.setPen(QPen(faded("#10121c", 0.2), 0.04))
        painter.drawRect(QRectF(0, 0, 1, 1))
        painter.setPen(QPen(QColor("#10121c"), 0.06))
        painter.setBrush(shine)
        painter.drawPolygon(QPolygonF(corners))
    return image
