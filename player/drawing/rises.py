"""The warning of rising rows, on the field's rim."""

from PySide6.QtGui import QPainter

from fd.engine.shapes import VISIBLE_ROWS, WIDTH
from fd.sight.rises import coming_rises
from player.drawing.columns import paint_box
from player.drawing.scene import Scene


def paint_rise_warning(painter: QPainter, scene: Scene) -> None:
    """Paint a notch on both walls for each row that comes next: thick and red when it is near."""
    rises = coming_rises(scene.game)
    if not rises:
        return
    near = sum(rise.rows for rise in rises if rise.is_imminent)
    theme, layout = scene.skin.theme, scene.layout
    rows, colour, width = (near, theme.error, 0.3) if near else (rises[0].rows, theme.warning, 0.12)
    for y in range(min(rows, VISIBLE_ROWS)):
        for left in (-0.2 - width, WIDTH + 0.23):
            notch = layout.box(left, VISIBLE_ROWS - 0.94 - y, width, 0.88)
            paint_box(painter, notch, colour, layout.cell * 0.06)
    if near:
        paint_box(painter, layout.box(0, VISIBLE_ROWS, WIDTH, 0.2), colour, 0)
