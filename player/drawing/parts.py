"""The parts that stand around the field, so that a view can repaint just those that change."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter


class Part(NamedTuple):
    """Something painted within a box. Two with the same box and `look` give the same pixels."""

    box: QRect
    look: Hashable
    paint: Callable[[QPainter], object]


def image_part(x: int, y: int, image: QImage) -> Part:
    """Return a picture as a part."""
    box = QRect(x, y, image.width(), image.height())
    return Part(box, image.cacheKey(), lambda painter: painter.drawImage(x, y, image))


def changed_boxes(before: Iterable[Part], now: Iterable[Part]) -> list[QRect]:
    """Return the boxes of the parts that have come or gone."""
    old, new = (
        {(part.box.getRect(), part.look): part.box for part in each} for each in (before, now)
    )
    return [old.get(key) or new[key] for key in old.keys() ^ new.keys()]
