"""Text on a scene, sized in device pixels."""

from functools import lru_cache

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter

from player.drawing.tiles import blank_image

_SMALLEST_SHARE = 0.7


@lru_cache(maxsize=128)
def _font(pixels: int, bold: bool) -> tuple[QFont, QFontMetrics]:
    font = QFont()
    font.setPixelSize(max(1, pixels))
    font.setBold(bold)
    # Digits of one width keep a running clock from jittering.
    font.setFeature(QFont.Tag("tnum"), 1)
    return font, QFontMetrics(font)


def write(
    painter: QPainter,
    box: QRect,
    text: str,
    pixels: float,
    colour: str | QColor,
    *,
    bold: bool = False,
    centred: bool = False,
) -> None:
    """Paint one line. If it is too wide it shrinks a little, and then ends in an ellipsis."""
    if text and box.width() > 0:
        image = _lettered(text[:200], box.width(), round(pixels), QColor(colour).rgba(), bold)
        left = (box.width() - image.width()) // 2 if centred else 0
        painter.drawImage(QPoint(box.x() + left, box.center().y() - image.height() // 2), image)


@lru_cache(maxsize=256)
def _lettered(text: str, room: int, pixels: int, rgba: int, bold: bool) -> QImage:
    """Laying text out costs far more than copying its picture, and most of it stands still."""
    text = " ".join(text.split())
    font, metrics = _font(pixels, bold)
    if (width := metrics.horizontalAdvance(text)) > room:
        font, metrics = _font(int(pixels * max(_SMALLEST_SHARE, 0.97 * room / width)), bold)
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
        width = metrics.horizontalAdvance(text)
    image = blank_image(width + 2, metrics.height())
    with QPainter(image) as painter:
        painter.setFont(font)
        painter.setPen(QColor.fromRgba(rgba))
        painter.drawText(0, metrics.ascent(), text)
    return image
