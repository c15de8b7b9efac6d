"""Where a piece can get to, and where it would fit but cannot."""

from collections.abc import Sequence

from PySide6.QtGui import QPainter

from fd.bot.core.frame_search import Placement
from fd.bot.reachability import Placements, cut_off_cells
from fd.engine.shapes import WIDTH
from player.drawing.field import outline_cells
from player.drawing.lettering import write
from player.drawing.picture import turn_as_seen
from player.drawing.scene import Scene
from player.drawing.skin import ALERT, GOLD, WELL
from player.ui.theme import faded

REACHED = "#52e09a"


def paint_reach(painter: QPainter, scene: Scene, placements: Sequence[Placement]) -> None:
    """Tint green the cells that a placement covers, and red those that lack time or room.

    A search that was cut short says so, and marks nothing red: it has ruled nothing out.
    """
    paint_reached(painter, scene, placements)
    if isinstance(placements, Placements) and not placements.complete:
        _paint_cut_short(painter, scene)
    else:
        cut_off = cut_off_cells(scene.game.board, placements)
        outline_cells(painter, scene.layout, cut_off, faded(ALERT, 0.9))


def paint_reached(painter: QPainter, scene: Scene, placements: Sequence[Placement]) -> None:
    """Tint green the cells that any of some placements covers."""
    for cell in {cell for placement in placements for cell in placement.cells}:
        painter.fillRect(scene.layout.cell_rect(*cell).adjusted(1, 1, 0, 0), faded(REACHED, 0.3))


def _paint_cut_short(painter: QPainter, scene: Scene) -> None:
    # The middle rows are clear of "Ready", whichever way up the field is.
    box, size = scene.layout.box(0, 9.2, WIDTH, 1.6), scene.layout.cell * 0.8
    painter.save()
    # Turning a field that is upside down once more sets the words upright.
    turn_as_seen(painter, scene)
    painter.fillRect(box, faded(WELL, 0.8))
    write(painter, box, "Search cut short", size, GOLD, bold=True, centred=True)
    painter.restore()
