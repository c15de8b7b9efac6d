"""Text on a scene, sized in device pixels."""

from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

LEFT = Qt.AlignmentFlag.AlignLeft
CENTRE = Qt.AlignmentFlag.AlignHCenter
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
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """One line. If it is too wide it shrinks a little, and then ends in an ellipsis."""
    text = " ".join(text[:200].split())
    font, metrics = _font(round(pixels), bold)
    if (width := metrics.horizontalAdvance(text)) > box.width():
        font, metrics = _font(int(pixels * max(_SMALLEST_SHARE, 0.97 * box.width() / width)), bold)
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, text)
