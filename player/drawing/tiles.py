"""One block's picture, drawn once for each size."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPainterPath, QPen

from fd.engine.cells import CASCADE_BLOCK, GEM, HARD_BLOCK, colour_of
from player.drawing.skin import GOLD, INK, JEWEL, WELL, Skin
from player.ui.theme import faded

_SKIN_BITS = 0xFF | CASCADE_BLOCK | HARD_BLOCK | GEM
# Strokes through a 3 x 3 grid of points, numbered in reading order.
_SIGNS = {"I": "35", "T": "35 17", "J": "6186", "L": "068", "S": "62", "Z": "08 26"}
_OWN_SIGN = "15731"


def blank_image(width: int, height: int) -> QImage:
    """Return a transparent image in the format that Qt paints fastest."""
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


class Tiles(dict[int, QImage]):
    """The pictures of board cells, at one size and in one skin."""

    def __init__(self, skin: Skin, size: int) -> None:
        self.skin = skin
        self.size = size

    def of(self, cell: int) -> QImage:
        """Return the picture of a board cell's value."""
        return self[cell & _SKIN_BITS]

    def __missing__(self, cell: int) -> QImage:
        image = self[cell] = blank_image(self.size, self.size)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            _paint_block(painter, self.size, QColor(self.skin.colour(colour_of(cell))))
            painter.scale(self.size, self.size)
            if self.skin.patterns and not self.skin.colourless and cell == cell & 0xFF:
                _paint_sign(painter, colour_of(cell))
            if cell & HARD_BLOCK:
                _paint_armour(painter)
            if cell & GEM:
                _paint_jewel(painter)
            if cell & CASCADE_BLOCK:
                _paint_star(painter)
        return image


@lru_cache(maxsize=24)
def tiles_for(skin: Skin, size: int) -> Tiles:
    """Return the shared tiles of a skin at a size in pixels."""
    return Tiles(skin, size)


def _paint_block(painter: QPainter, size: int, colour: QColor) -> None:
    gap = max(1, size // 24)
    body = QRectF(gap, gap, size - gap, size - gap)
    shade = QLinearGradient(body.topLeft(), body.bottomLeft())
    shade.setColorAt(0, colour.lighter(128))
    shade.setColorAt(1, colour.darker(132))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(shade)
    painter.drawRoundedRect(body, size * 0.13, size * 0.13)
    rim = max(1, round(size * 0.11))
    painter.setBrush(colour)
    painter.drawRoundedRect(body.adjusted(rim, rim, -rim, -rim), size * 0.06, size * 0.06)


def _paint_sign(painter: QPainter, letter: str) -> None:
    painter.setPen(
        QPen(faded(WELL, 0.7), 0.1, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    )
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if letter == "O":
        painter.drawEllipse(QPointF(0.52, 0.52), 0.18, 0.18)
    for stroke in _SIGNS.get(letter, "" if letter in "OX" else _OWN_SIGN).split():
        points = [QPointF(0.32 + 0.2 * (int(n) % 3), 0.32 + 0.2 * (int(n) // 3)) for n in stroke]
        painter.drawPolyline(points)


def _paint_armour(painter: QPainter) -> None:
    painter.setBrush(faded(WELL, 0.45))
    painter.setPen(QPen(QColor("#dfe5f2"), 0.09))
    painter.drawRoundedRect(QRectF(0.12, 0.12, 0.8, 0.8), 0.08, 0.08)
    painter.setPen(QPen(QColor("#dfe5f2"), 0.07))
    painter.drawLine(QPointF(0.16, 0.16), QPointF(0.88, 0.88))
    painter.drawLine(QPointF(0.88, 0.16), QPointF(0.16, 0.88))


def _paint_jewel(painter: QPainter) -> None:
    """A cut stone with a dark rim, so that its shape tells it without its colour."""
    left, right, tip = QPointF(0.14, 0.42), QPointF(0.9, 0.42), QPointF(0.52, 0.88)
    crown = [left, QPointF(0.31, 0.2), QPointF(0.73, 0.2), right]
    painter.setPen(QPen(QColor(WELL), 0.1, j=Qt.PenJoinStyle.RoundJoin))
    painter.drawPolygon([*crown, tip])
    painter.setPen(Qt.PenStyle.NoPen)
    facets = (
        ([*crown, tip], QColor(JEWEL)),
        ([QPointF(0.65, 0.42), right, tip], QColor(JEWEL).darker(140)),
        (crown, faded(INK, 0.55)),
        ([QPointF(0.39, 0.42), QPointF(0.52, 0.2), QPointF(0.65, 0.42)], QColor(INK)),
    )
    for corners, colour in facets:
        painter.setBrush(colour)
        painter.drawPolygon(corners)


def _paint_star(painter: QPainter) -> None:
    painter.translate(0.52, 0.52)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(WELL, 0.82))
    painter.drawRoundedRect(QRectF(-0.38, -0.38, 0.76, 0.76), 0.1, 0.1)
    star = QPainterPath(QPointF(0, -0.42))
    for x, y in ((0.42, 0), (0, 0.42), (-0.42, 0), (0, -0.42)):
        last = star.currentPosition()
        star.quadTo((last.x() + x) * 0.16, (last.y() + y) * 0.16, x, y)
    painter.fillPath(star, QColor(GOLD))
