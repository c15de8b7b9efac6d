"""Fog and the spotlight."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QRadialGradient, QRegion

from fd.engine.shapes import VISIBLE_ROWS, WIDTH
from fd.sight import layers
from player.drawing.scene import Scene
from player.drawing.tiles import blank_image
from player.ui.theme import faded
from schemas.gimmicks.sight import Layer

# Fog is soft, so a coarse grid that Qt scales up looks the same as a fine one.
_SAMPLES_A_CELL = 4
_X = ((np.arange(WIDTH * _SAMPLES_A_CELL, dtype=np.float32) + 0.5) / _SAMPLES_A_CELL)[None, :]
_Y = ((np.arange(VISIBLE_ROWS * _SAMPLES_A_CELL, dtype=np.float32) + 0.5) / _SAMPLES_A_CELL)[
    ::-1, None
]
_THICKEST = 1.7
# It moves a pixel or two in this time, and costs more than any other layer to work out.
_FOG_FRAMES = 3
_NIGHT = "#020308"


def _fog_palette() -> np.ndarray:
    """Premultiplied pixels by thickness: blue in the wisps, pearl in the banks."""
    thickness = np.linspace(0, _THICKEST, 256)
    alpha = np.clip(thickness, 0, 1)
    alpha = alpha * alpha * (3 - 2 * alpha)
    stops = (0, 0.8, _THICKEST)
    channels = ((255, 255, 255), (70, 140, 226), (96, 160, 232), (150, 198, 244))
    a, r, g, b = (
        (np.interp(thickness, stops, each) * alpha).astype(np.uint32) for each in channels
    )
    return np.asarray(a << 24 | r << 16 | g << 8 | b, dtype=np.uint32)


_FOG = _fog_palette()


def paint_fog(painter: QPainter, scene: Scene, layer: Layer) -> None:
    """Paint the fog, whose picture changes only every few frames."""
    field = scene.layout.field
    frame = scene.frame - scene.frame % _FOG_FRAMES
    painter.drawImage(
        field.topLeft(), _fog(layer, frame, scene.game.seed, field.width(), field.height())
    )


@lru_cache(maxsize=2)
def _fog(layer: Layer, frame: int, seed: int, width: int, height: int) -> QImage:
    thickness = layers.fog_thickness(layer, frame, seed, _X, _Y, np.sin)
    pixels = _FOG[np.clip(thickness * (255 / _THICKEST), 0, 255).astype(np.uint8)]
    image = QImage(pixels.data, _X.size, _Y.size, QImage.Format.Format_ARGB32_Premultiplied)
    # The copy outlives `pixels`, which `scaled` would hand back if the size were already right.
    return image.copy().scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation)


def paint_spotlight(painter: QPainter, scene: Scene, layer: Layer) -> None:
    """Darken the field, but for a pool of light."""
    x, y, radius = layers.spotlight(layer, scene.game, scene.frame)
    pool = _pool_of_light(round(radius * scene.layout.cell))
    lit = QRect(pool.rect())
    lit.moveCenter(scene.layout.box(x, VISIBLE_ROWS - y, 0, 0).topLeft())
    painter.drawImage(lit.topLeft(), pool)
    painter.save()
    painter.setClipRegion(QRegion(scene.layout.field).subtracted(QRegion(lit)))
    painter.fillRect(scene.layout.field, QColor(_NIGHT))
    painter.restore()


@lru_cache(maxsize=32)
def _pool_of_light(radius: int) -> QImage:
    image = blank_image(2 * radius, 2 * radius)
    glow = QRadialGradient(radius, radius, radius)
    glow.setColorAt(0, faded("#ffe9b8", 0.2))
    glow.setColorAt(0.55, faded("#e0a860", 0.13))
    glow.setColorAt(0.78, faded("#1a1008", 0.6))
    glow.setColorAt(1, QColor(_NIGHT))
    with QPainter(image) as painter:
        painter.fillRect(image.rect(), glow)
    return image
