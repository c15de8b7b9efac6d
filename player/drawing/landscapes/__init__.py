"""The built-in backgrounds, drawn in code. The field hides their middle."""

import random
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from player.drawing.landscapes.scenes import SCENES
from player.drawing.landscapes.strokes import HIGH, WIDE, Easel

_PIXELS_A_UNIT = 12


@lru_cache(maxsize=3)
def landscape(name: str) -> QImage:
    """Return a built-in background, which is always the same picture."""
    image = QImage(WIDE * _PIXELS_A_UNIT, HIGH * _PIXELS_A_UNIT, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.scale(_PIXELS_A_UNIT, _PIXELS_A_UNIT)
        SCENES[name](Easel(painter, random.Random(name)))
    return image
