"""What stands around the field: hold, previews, the gauge and the figures."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from fd.engine.cells import CASCADE_BLOCK
from fd.engine.piece import Dealt
from fd.engine.shapes import WIDTH
from fd.notation import clock_time, gravity_text
from player.drawing.lettering import write
from player.drawing.look import GOLD, WELL
from player.drawing.scene import Scene
from player.drawing.tiles import tiles_for

_LEFT, _RIGHT, _SIDE = -5.1, WIDTH + 0.7, 4.4


def paint_sides(painter: QPainter, scene: Scene) -> None:
    _paint_hold(painter, scene)
    _paint_previews(painter, scene)
    _paint_figures(painter, scene)
    if scene.game.level_config.gauge.enabled:
        share = scene.game.gauge / scene.game.level_config.gauge.size
        _paint_bar(painter, scene, scene.layout.gauge, share, GOLD)


def _caption(painter: QPainter, scene: Scene, left: float, top: float, text: str) -> None:
    box = scene.layout.box(left, top, _SIDE, 0.7)
    write(painter, box, text, max(9, scene.layout.cell * 0.44), scene.look.theme.dim, bold=True)


def _paint_box(painter: QPainter, box: QRect | QRectF, colour: str, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, radius, radius)


def _paint_bar(painter: QPainter, scene: Scene, box: QRect, share: float, colour: str) -> None:
    _paint_box(painter, box, scene.look.theme.border, box.height() / 2)
    if share > 0:
        filled = QRectF(box)
        filled.setWidth(max(box.height(), box.width() * min(1.0, share)))
        _paint_box(painter, filled, colour, box.height() / 2)


def _paint_hold(painter: QPainter, scene: Scene) -> None:
    game, box = scene.game, scene.layout.hold_box
    usable = game.level_config.controls.hold
    if not usable and game.hold is None:
        return
    _caption(painter, scene, _LEFT, 0, "HOLD")
    _paint_box(painter, box, WELL, scene.layout.cell * 0.25)
    if game.hold is not None:
        painter.setOpacity(1 if usable and not (game.hold_used and game.piece) else 0.35)
        _paint_waiting(painter, scene, game.hold, box, 0.85)
        painter.setOpacity(1)


def _paint_previews(painter: QPainter, scene: Scene) -> None:
    coming = scene.game.queue[: scene.course.rules.previews]
    if not coming:
        return
    _caption(painter, scene, _RIGHT, 0, "NEXT")
    heights = [3.4, *[2.3 if len(coming) <= 4 else 1.75] * (len(coming) - 1)]
    panel = scene.layout.box(_RIGHT, 0.8, _SIDE, sum(heights) + 0.3 * (len(coming) > 1))
    _paint_box(painter, panel, WELL, scene.layout.cell * 0.25)
    for index, dealt in enumerate(coming):
        box = scene.layout.box(_RIGHT, 0.8 + sum(heights[:index]), _SIDE, heights[index])
        _paint_waiting(painter, scene, dealt, box, 0.62 if index else 0.85)


def _paint_waiting(painter: QPainter, scene: Scene, dealt: Dealt, box: QRect, scale: float) -> None:
    form = dealt.shape.forms[dealt.rotation]
    columns, rows = form.right - form.left + 1, form.top - form.bottom + 1
    room = min(box.width() / (columns + 0.5), box.height() / (rows + 0.4))
    size = max(2, int(min(scene.layout.cell * scale, room)))
    left = box.x() + (box.width() - columns * size) // 2
    top = box.y() + (box.height() - rows * size) // 2
    tiles = tiles_for(scene.look, size)
    for dx, dy in form.cells:
        mark = CASCADE_BLOCK if dealt.cascade and (dx, dy) == form.centre else 0
        x, y = left + (dx - form.left) * size, top + (form.top - dy) * size
        painter.drawImage(x, y, tiles.of(ord(dealt.kind) | mark))


def _paint_figures(painter: QPainter, scene: Scene) -> None:
    game, layout, level, theme = scene.game, scene.layout, scene.level, scene.look.theme

    def figure(top: float, caption: str, value: str) -> None:
        _caption(painter, scene, _LEFT, top, caption)
        box = layout.box(_LEFT, top + 0.7, _SIDE, 1.1)
        write(painter, box, value, layout.cell * 0.8, theme.text, bold=True)

    figure(5.4, "LEVEL", f"{game.level} / {len(scene.course.levels)}")
    name_box = layout.box(_LEFT, 7.2, _SIDE, 0.8)
    write(painter, name_box, level.name, max(10, layout.cell * 0.52), theme.accent_text)
    progress = min(game.goal_progress, level.goal.amount)
    figure(8.8, level.goal.kind.upper(), f"{progress:,} / {level.goal.amount:,}")
    bar = layout.box(_LEFT, 10.75, _SIDE, 0.2)
    _paint_bar(painter, scene, bar, progress / level.goal.amount, theme.accent)
    figure(12, "GRAVITY", gravity_text(level.gravity))
    figure(15.1, "SCORE", f"{game.score:,}")
    figure(18.2, "TIME", clock_time(game.frame))

    names = [gimmick.kind.capitalize() for gimmick in level.gimmicks]
    for index, name in enumerate(names):
        box = layout.box(_RIGHT, 20 - 0.8 * (len(names) - index), _SIDE, 0.8)
        write(painter, box, name, max(10, layout.cell * 0.52), theme.warning)
