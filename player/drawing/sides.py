"""What stands around the field: hold, previews, the gauge and the figures."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from fd.engine.cells import CASCADE_BLOCK
from fd.engine.piece import Dealt
from fd.engine.shapes import WIDTH
from fd.formatting.notation import clock_time, gravity_text
from fd.games import active_gimmicks
from player.drawing.lettering import write
from player.drawing.scene import Scene
from player.drawing.skin import GOLD, INK, WELL
from player.drawing.tiles import tiles_for
from player.ui.theme import faded
from schemas.problems import counted

_LEFT, _RIGHT, _SIDE = -5.1, WIDTH + 0.7, 4.4
_GIMMICKS_TOP = 12
_HURRY_FRAMES = 600


def paint_sides(painter: QPainter, scene: Scene) -> None:
    """Paint the hold box, previews, figures, gimmick names and gauge."""
    _paint_hold(painter, scene)
    _paint_previews(painter, scene)
    _paint_figures(painter, scene)
    _paint_gimmick_names(painter, scene)
    if scene.game.conditions.gauge.enabled:
        share = scene.game.gauge / scene.game.conditions.gauge.size
        _paint_bar(painter, scene, scene.layout.gauge, share, GOLD)


def _caption(painter: QPainter, scene: Scene, left: float, top: float, text: str) -> None:
    box = scene.layout.box(left, top, _SIDE, 0.7)
    write(painter, box, text, max(9, scene.layout.cell * 0.44), scene.skin.theme.dim, bold=True)


def _paint_box(painter: QPainter, box: QRect | QRectF, colour: str, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, radius, radius)


def _paint_bar(painter: QPainter, scene: Scene, box: QRect, share: float, colour: str) -> None:
    _paint_box(painter, box, scene.skin.theme.border, box.height() / 2)
    if share > 0:
        filled = QRectF(box)
        filled.setWidth(max(box.height(), box.width() * min(1.0, share)))
        _paint_box(painter, filled, colour, box.height() / 2)


def _paint_hold(painter: QPainter, scene: Scene) -> None:
    game, box = scene.game, scene.layout.hold_box
    usable = game.conditions.controls.hold
    if not usable and game.hold is None:
        return
    _caption(painter, scene, _LEFT, 0, "HOLD")
    _paint_box(painter, box, WELL, scene.layout.cell * 0.25)
    if game.hold is not None:
        painter.setOpacity(1 if usable and not (game.hold_used and game.piece) else 0.35)
        _paint_waiting(painter, scene, game.hold, box, 0.85)
        painter.setOpacity(1)


def _paint_previews(painter: QPainter, scene: Scene) -> None:
    coming = scene.game.queue[: scene.sight.previews]
    if not coming:
        return
    _caption(painter, scene, _RIGHT, 0, "NEXT")
    if scene.course.rules.preview_style == "box":
        _paint_preview_box(painter, scene, coming[0])
        return
    heights = [3.4, *[2.3 if len(coming) <= 4 else 1.75] * (len(coming) - 1)]
    padding = 0.3 if len(coming) > 1 else 0
    panel = scene.layout.box(_RIGHT, 0.8, _SIDE, sum(heights) + padding)
    _paint_box(painter, panel, WELL, scene.layout.cell * 0.25)
    for index, dealt in enumerate(coming):
        box = scene.layout.box(_RIGHT, 0.8 + sum(heights[:index]), _SIDE, heights[index])
        _paint_waiting(painter, scene, dealt, box, 0.62 if index else 0.85)


def _paint_preview_box(painter: QPainter, scene: Scene, dealt: Dealt) -> None:
    """The piece stands on a 4x4 grid, just as it will in its own box."""
    form = dealt.shape.forms[dealt.rotation]
    across = max(4, form.right + 1, 1 - form.bottom)
    size = 4 * scene.layout.cell // across
    corner = scene.layout.box(_RIGHT, 0.8, 0, 0).topLeft()
    painter.fillRect(corner.x(), corner.y(), across * size + 1, across * size + 1, QColor(WELL))
    for line in range(across + 1):
        painter.fillRect(corner.x() + line * size, corner.y(), 1, across * size, faded(INK, 0.12))
        painter.fillRect(corner.x(), corner.y() + line * size, across * size, 1, faded(INK, 0.12))
    _paint_dealt(painter, scene, dealt, corner.x(), corner.y(), size)


def _paint_waiting(painter: QPainter, scene: Scene, dealt: Dealt, box: QRect, scale: float) -> None:
    form = dealt.shape.forms[dealt.rotation]
    columns, rows = form.right - form.left + 1, form.top - form.bottom + 1
    room = min(box.width() / (columns + 0.5), box.height() / (rows + 0.4))
    size = max(2, int(min(scene.layout.cell * scale, room)))
    left = box.x() + (box.width() - columns * size) // 2
    top = box.y() + (box.height() - rows * size) // 2
    _paint_dealt(painter, scene, dealt, left - form.left * size, top + form.top * size, size)


def _paint_dealt(painter: QPainter, scene: Scene, dealt: Dealt, x: int, y: int, size: int) -> None:
    """With its box's top left corner at (x, y)."""
    form, tiles = dealt.shape.forms[dealt.rotation], tiles_for(scene.skin, size)
    for dx, dy in form.cells:
        mark = CASCADE_BLOCK if dealt.cascade and (dx, dy) == form.centre else 0
        painter.drawImage(x + dx * size, y - dy * size, tiles.of(ord(dealt.kind) | mark))


def _goal_figure(scene: Scene) -> tuple[str, str, float | None]:
    """Caption, value, and the share that is done if that is known."""
    goal, progress = scene.level.goal, scene.game.goal_progress
    share = progress / goal.amount
    left = max(0, goal.amount - progress)
    match goal.kind:
        case "endless":
            return "LINES", f"{scene.game.lines:,}", None
        case "dig":
            return "DIG", counted(progress, "row"), None
        case "time":
            return "SURVIVE", clock_time(left), share
        case "score":
            return "TO SCORE", f"{left:,}", share
        case _:
            return goal.kind.upper(), f"{goal.amount - left:,} / {goal.amount:,}", share


def _paint_figures(painter: QPainter, scene: Scene) -> None:
    game, layout, level, theme = scene.game, scene.layout, scene.level, scene.skin.theme

    def figure(top: float, caption: str, value: str, colour: str = "") -> None:
        _caption(painter, scene, _LEFT, top, caption)
        box = layout.box(_LEFT, top + 0.7, _SIDE, 1.1)
        write(painter, box, value, layout.cell * 0.8, colour or theme.text, bold=True)

    figure(5.4, "LEVEL", f"{game.level} / {len(scene.course.levels)}")
    name_box = layout.box(_LEFT, 7.2, _SIDE, 0.8)
    write(painter, name_box, level.name, max(10, layout.cell * 0.52), theme.accent_text)
    caption, value, share = _goal_figure(scene)
    figure(8.8, caption, value)
    if share is not None:
        _paint_bar(painter, scene, layout.box(_LEFT, 10.75, _SIDE, 0.2), share, theme.accent)
    if game.last_frame_allowed:
        left = max(0, game.last_frame_allowed - max(game.frame, game.level_began))
        figure(12, "TIME LEFT", clock_time(left), theme.error if left < _HURRY_FRAMES else "")
    else:
        figure(12, "GRAVITY", gravity_text(level.gravity))
    figure(15.1, "SCORE", f"{game.score:,}")
    figure(18.2, "TIME", clock_time(game.total_time))


def _paint_gimmick_names(painter: QPainter, scene: Scene) -> None:
    names = list(dict.fromkeys(gimmick.name for gimmick in active_gimmicks(scene.game)))
    if not names:
        return
    top = _GIMMICKS_TOP if scene.sight.previews <= 3 else _GIMMICKS_TOP + 2.2
    _caption(painter, scene, _RIGHT, top, "GIMMICKS")
    pitch = min(0.85, (19.9 - top) / len(names))
    size = min(max(10, scene.layout.cell * 0.54), scene.layout.cell * pitch * 0.9)
    for index, name in enumerate(names):
        box = scene.layout.box(_RIGHT, top + 0.8 + pitch * index, _SIDE + 0.4, pitch)
        write(painter, box, name, size, scene.skin.theme.warning)
