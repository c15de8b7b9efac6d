"""Buttons on the screen, for fingers or a mouse."""

from collections.abc import Hashable

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QInputDevice, QPainter

from fd.engine.shapes import VISIBLE_ROWS, WIDTH
from player.devices.latch import ButtonLatch
from player.drawing.layout import Layout
from player.ui.icons import icon
from player.ui.theme import Theme
from schemas.buttons import Button

_PICTURES = {
    Button.LEFT: "frame-back",
    Button.RIGHT: "frame-on",
    Button.CCW: "reset",
    Button.CW: "turn",
    Button.DOWN: "down",
    Button.HARD: "drop",
}


def has_touch_screen() -> bool:
    """Whether Qt knows of a touch screen on this system."""
    screen = QInputDevice.DeviceType.TouchScreen
    return any(device.type() == screen for device in QInputDevice.devices())


def touch_areas(layout: Layout) -> dict[Button, QRect]:
    """Return the rectangle of each button on the screen."""
    areas = {
        Button.LEFT: layout.box(-10.4 - layout.widening, 9, 4.7, 9),
        Button.RIGHT: layout.box(WIDTH + 5.7 + layout.widening, 9, 4.7, 9),
        Button.HOLD: layout.hold_box,
    }
    for index, button in enumerate((Button.CCW, Button.CW, Button.DOWN, Button.HARD)):
        areas[button] = layout.box(-5.1 + 5.15 * index, VISIBLE_ROWS + 1.4, 4.75, 3.2)
    return areas


def pause_area(layout: Layout) -> QRect:
    """Return the rectangle of the pause button."""
    return layout.box(WIDTH + 8 + layout.widening, 0.8, 2.4, 2.4)


class Fingers:
    """Turns touches into buttons: a finger holds the one under it, also as it slides."""

    def __init__(self, latch: ButtonLatch) -> None:
        self._latch = latch

    def touch(self, finger: Hashable, layout: Layout, point: QPointF) -> None:
        """Hold the button at a point for a finger, or none if there is none."""
        for button, area in touch_areas(layout).items():
            if area.contains(point.toPoint()):
                self._latch.press(("finger", finger), int(button))
                return
        self.lift(finger)

    def lift(self, finger: Hashable) -> None:
        """Let go of a finger's button."""
        self._latch.release(("finger", finger))


def paint_touch_buttons(painter: QPainter, layout: Layout, theme: Theme, held: int) -> None:
    """Paint the buttons, with those that are held lit."""
    areas = touch_areas(layout)
    faces = [(areas[button], name, held & button) for button, name in _PICTURES.items()]
    painter.setPen(Qt.PenStyle.NoPen)
    for area, name, down in [*faces, (pause_area(layout), "pause", 0)]:
        painter.setBrush(QColor(theme.selection if down else theme.raised))
        painter.drawRoundedRect(area, layout.cell * 0.5, layout.cell * 0.5)
        face = QRect(0, 0, layout.cell * 3 // 2, layout.cell * 3 // 2)
        face.moveCenter(area.center())
        icon(name, theme.text).paint(painter, face)
