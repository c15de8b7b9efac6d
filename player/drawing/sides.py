"""What stands around the field: hold, previews, the gauge, the readouts and the notes."""

from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter

from fd.engine.cells import CASCADE_BLOCK
from fd.engine.piece import Dealt
from fd.engine.shapes import VISIBLE_ROWS
from player.drawing.columns import column_parts, paint_bar, paint_box, table_pitch
from player.drawing.lettering import SMALLEST_TEXT, fits, write
from player.drawing.note_cards import note_parts
from player.drawing.parts import Part
from player.drawing.readouts import Readout, counter_readouts, level_readouts, standing_readouts
from player.drawing.scene import Scene
from player.drawing.skin import GOLD, INK, VEIL, WELL
from player.drawing.tiles import tiles_for
from player.ui.theme import faded

_BOX_TOP = 0.8
_BOX_GAP = 0.5
_HOLD_BOTTOM = 4.2
# More than these move to the wing, if there is one.
_MOST_COUNTERS_IN_COLUMN = 4
_MOST_COUNTERS_IN_ONE_LIST = 12


def side_parts(scene: Scene) -> list[Part]:
    """Return the hold box, previews, readouts, gauge and notes."""
    layout, notes, parts = scene.layout, QRect(scene.layout.notes), list[Part]()
    top = _add_hold(parts, scene)
    parts += column_parts(scene, layout.left_column(top, VISIBLE_ROWS - top), level_readouts(scene))
    standing, counters = standing_readouts(scene), counter_readouts(scene)
    if layout.has_wing and len(counters) > _MOST_COUNTERS_IN_COLUMN:
        notes.setBottom(_add_counter_table(parts, scene, counters) - layout.cell // 2)
    else:
        standing += counters
    top = _add_previews(parts, scene)
    parts += column_parts(scene, layout.right_column(top, VISIBLE_ROWS - top), standing)
    if (gauge := scene.game.conditions.gauge).enabled:
        share = scene.game.gauge / gauge.size
        box = layout.left_column(VISIBLE_ROWS, 1.3).united(layout.gauge)
        parts.append(Part(box, share, partial(_paint_gauge, scene, share)))
    return [*parts, *note_parts(scene, notes)]


def _caption_size(scene: Scene) -> int:
    return round(max(SMALLEST_TEXT * scene.layout.scale, scene.layout.cell * 0.44))


def _caption(painter: QPainter, scene: Scene, box: QRect, text: str, centred: bool = False) -> None:
    size = _caption_size(scene)
    write(painter, box, text, size, scene.skin.theme.dim, bold=True, centred=centred)


def _add_counter_table(parts: list[Part], scene: Scene, counters: list[Readout]) -> int:
    """Set counters at the foot of the wing, in two columns if many, and return their top."""
    wing, cell = scene.layout.notes, scene.layout.cell
    across = 1 if len(counters) <= _MOST_COUNTERS_IN_ONE_LIST else 2
    down = -(-len(counters) // across)
    pitch = (
        table_pitch(scene.layout)
        if across > 1
        else max(table_pitch(scene.layout), round(cell * 0.8))
    )
    height = min(down * pitch, wing.height() * 2 // 3)
    width, top = (wing.width() + cell // 2) // across, wing.bottom() + 1 - height
    if scene.has_background:
        margin, colour = cell // 5, faded(scene.skin.theme.panel, VEIL)
        veil = QRect(wing.x(), top, wing.width(), height).adjusted(-margin, -margin, margin, margin)
        parts.append(Part(veil, "veil", lambda painter: paint_box(painter, veil, colour, margin)))
    for index in range(across):
        box = QRect(wing.x() + index * width, top, width - cell // 2, height)
        parts += column_parts(scene, box, counters[index * down : (index + 1) * down])
    return top


def _paint_gauge(scene: Scene, share: float, painter: QPainter) -> None:
    box, name = scene.layout.left_column(VISIBLE_ROWS + 0.3, 0.7), "CASCADE GAUGE"
    is_whole = fits(name, box.width(), _caption_size(scene), bold=True)
    _caption(painter, scene, box, name if is_whole else "GAUGE")
    paint_bar(painter, scene.skin.theme, scene.layout.gauge, share, GOLD)


def _add_hold(parts: list[Part], scene: Scene) -> float:
    """Add the hold box if there is one, and return the first row that is free below it."""
    game = scene.game
    usable = game.conditions.controls.hold
    if not usable and game.hold is None:
        # A gimmick that takes Hold away leaves its place empty, so that nothing jumps.
        return _HOLD_BOTTOM + _BOX_GAP if scene.course.rules.hold else 0
    spent = game.hold_used and game.piece and not game.conditions.controls.free_hold
    opacity = 1 if usable and not spent else 0.35
    paint = partial(_paint_hold, scene, game.hold, opacity)
    box = scene.layout.left_column(-0.3, _HOLD_BOTTOM + 0.5)
    parts.append(Part(box, (game.hold, opacity, scene.skin), paint))
    return _HOLD_BOTTOM + _BOX_GAP


def _paint_hold(scene: Scene, held: Dealt | None, opacity: float, painter: QPainter) -> None:
    box = scene.layout.hold_box
    _caption(painter, scene, scene.layout.left_column(0, 0.7), "HOLD")
    paint_box(painter, box, WELL, scene.layout.cell * 0.25)
    if held is not None:
        painter.setOpacity(opacity)
        _paint_waiting(painter, scene, held, box, 0.85)
        painter.setOpacity(1)


def _add_previews(parts: list[Part], scene: Scene) -> float:
    """Add the previews, and return the first row that is free below them.

    Their panel keeps its size as the queue runs out.
    """
    if not (places := scene.sight.previews):
        return 0
    coming = tuple(scene.game.queue[:places])
    heights = [3.4, *[2.3 if places <= 3 else 1.6] * (places - 1)]
    height = sum(heights) + (0.3 if places > 1 else 0)
    height = 4 if scene.course.rules.preview_style == "box" else height
    paint = partial(_paint_previews, scene, coming, heights, height)
    box = scene.layout.right_column(-0.3, _BOX_TOP + height + 0.5)
    parts.append(Part(box, (coming, places, scene.skin), paint))
    return _BOX_TOP + height + _BOX_GAP


def _paint_previews(
    scene: Scene, coming: tuple[Dealt, ...], heights: list[float], height: float, painter: QPainter
) -> None:
    layout = scene.layout
    _caption(painter, scene, layout.right_column(0, 0.7), "NEXT")
    if scene.course.rules.preview_style == "box":
        if coming:
            _paint_preview_box(painter, scene, coming[0])
        return
    paint_box(painter, layout.right_column(_BOX_TOP, height), WELL, layout.cell * 0.25)
    for index, dealt in enumerate(coming):
        box = layout.right_column(_BOX_TOP + sum(heights[:index]), heights[index])
        _paint_waiting(painter, scene, dealt, box, 0.62 if index else 0.85)
    if not coming:
        _caption(painter, scene, layout.right_column(_BOX_TOP, heights[0]), "No more", centred=True)


def _paint_preview_box(painter: QPainter, scene: Scene, dealt: Dealt) -> None:
    """The piece stands on a 4x4 grid, just as it will in its own box."""
    form = dealt.shape.forms[dealt.rotation]
    across = max(4, form.right + 1, 1 - form.bottom)
    size = 4 * scene.layout.cell // across
    corner = scene.layout.right_column(_BOX_TOP, 0).topLeft()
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
