"""The buttons of a frame, drawn as a pad, for videos."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter

from player.drawing.columns import paint_box
from player.drawing.lettering import write
from player.drawing.skin import GOLD, VEIL, WELL
from player.ui.theme import Theme, faded
from schemas.buttons import Button

_COLUMNS = 3
# Each button's column, row and name.
_KEYS = {
    Button.HARD: (1, 0, "Hard"),
    Button.LEFT: (0, 1, "Left"),
    Button.DOWN: (1, 1, "Down"),
    Button.RIGHT: (2, 1, "Right"),
    Button.SONIC: (1, 2, "Sonic"),
    Button.CCW: (0, 3.4, "CCW"),
    Button.CW: (1, 3.4, "CW"),
    Button.HOLD: (2, 3.4, "Hold"),
    Button.CCW2: (0, 4.4, "CCW2"),
    Button.CW2: (1, 4.4, "CW2"),
}
_ROWS = 6.2


def key_rect(box: QRect, button: Button) -> QRect:
    """Return where a button is drawn, when the display is as wide as a box and in its middle."""
    size, (column, row, _) = box.width() / _COLUMNS, _KEYS[button]
    top, gap = box.center().y() - _ROWS * size / 2, size / 14
    key = QRectF(box.x() + column * size, top + row * size, size, size)
    return key.adjusted(gap, gap, -gap, -gap).toRect()


def paint_input_display(painter: QPainter, box: QRect, theme: Theme, held: int, frame: int) -> None:
    """Paint every button, lit if it is held, over the frame's number."""
    size = box.width() / _COLUMNS
    panel = QRectF(box.x(), box.center().y() - _ROWS * size / 2, box.width(), _ROWS * size)
    margin = size / 6
    paint_box(
        painter, panel.adjusted(-margin, -margin, margin, margin), faded(theme.panel, VEIL), margin
    )
    for button, (_, _, name) in _KEYS.items():
        rect, is_held = key_rect(box, button), held & button
        painter.setBrush(QColor(GOLD if is_held else theme.raised))
        painter.drawRoundedRect(rect, size / 7, size / 7)
        write(
            painter, rect, name, size / 4.4, WELL if is_held else theme.dim, bold=True, centred=True
        )
    below = QRect(box.x(), rect.bottom() + round(size / 4), box.width(), round(size / 2))
    write(painter, below, f"Frame {frame:,}", size / 4, theme.dim, centred=True)
