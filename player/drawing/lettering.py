"""Text on a scene, sized in device pixels."""

from functools import lru_cache

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter, QTextLayout, QTextOption

from player.drawing.tiles import blank_image

# In pixels: the least at which words can be read.
SMALLEST_TEXT = 9
_SMALLEST_SHARE = 0.7
_LONGEST_LINE = 400


@lru_cache(maxsize=128)
def _font(pixels: int, bold: bool) -> tuple[QFont, QFontMetrics]:
    font = QFont()
    font.setPixelSize(max(1, pixels))
    font.setBold(bold)
    # Digits of one width keep a running clock from jittering.
    font.setFeature(QFont.Tag("tnum"), 1)
    return font, QFontMetrics(font)


@lru_cache(maxsize=256)
def text_width(text: str, pixels: int, *, bold: bool = False) -> int:
    """Return the width of one line at its full size."""
    return _font(pixels, bold)[1].horizontalAdvance(text)


@lru_cache(maxsize=256)
def wrapped(text: str, room: int, pixels: int, most: int | None = None) -> tuple[str, ...]:
    """Break plain text into lines, keeping its own breaks. Past `most` lines it is cut short."""
    font, metrics = _font(pixels, False)
    text = "\N{LINE SEPARATOR}".join(" ".join(line.split()) for line in text.splitlines())
    layout, option = QTextLayout(text, font), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    # Qt counts in UTF-16.
    units, lines = text.encode("utf-16-le", "replace"), []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(room - 1)
        start, end = line.textStart(), line.textStart() + line.textLength()
        lines.append(units[2 * start : 2 * end].decode("utf-16-le", "replace").strip())
    layout.endLayout()
    if most is not None and len(lines) > most:
        last = metrics.elidedText(lines[most - 1] + "…", Qt.TextElideMode.ElideRight, room)
        return (*lines[: most - 1], last)
    return tuple(lines)


def _size_for(text: str, room: int, pixels: int, bold: bool) -> int:
    """Return the size to which a line shrinks in some room."""
    if (width := text_width(text, pixels, bold=bold)) <= room:
        return pixels
    shrunk = int(pixels * max(_SMALLEST_SHARE, 0.97 * room / width))
    return max(shrunk, min(pixels, SMALLEST_TEXT - 1))


def fits(text: str, room: int, pixels: int, *, bold: bool = False) -> bool:
    """Whether `write` would show all of a line."""
    if text_width(text, pixels, bold=bold) <= room:
        return True
    metrics = _font(_size_for(text, room, pixels, bold), bold)[1]
    return metrics.elidedText(text, Qt.TextElideMode.ElideRight, room) == text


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
        image = _lettered(
            text[:_LONGEST_LINE], box.width(), round(pixels), QColor(colour).rgba(), bold
        )
        left = (box.width() - image.width()) // 2 if centred else 0
        painter.drawImage(QPoint(box.x() + left, box.center().y() - image.height() // 2), image)


@lru_cache(maxsize=256)
def _lettered(text: str, room: int, pixels: int, rgba: int, bold: bool) -> QImage:
    """Laying text out costs far more than copying its picture, and most of it stands still."""
    text = " ".join(text.split())
    font, metrics = _font(_size_for(text, room, pixels, bold), bold)
    if text_width(text, pixels, bold=bold) > room:
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
    image = blank_image(metrics.horizontalAdvance(text) + 2, metrics.height())
    with QPainter(image) as painter:
        painter.setFont(font)
        painter.setPen(QColor.fromRgba(rgba))
        painter.drawText(0, metrics.ascent(), text)
    return image
