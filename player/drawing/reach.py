"""Where a piece can get to, and where it would fit but cannot."""

from collections.abc import Sequence

from PySide6.QtGui import QPainter

from fd.bot.core.frame_search import Placement
from fd.bot.reachability import Placements, cut_off_cells
from player.drawing.call_outs import paint_banner
from player.drawing.field import outline_cells
from player.drawing.picture import turn_as_seen
from player.drawing.scene import Scene
from player.drawing.skin import ALERT
from player.ui.theme import faded

REACHED = "#52e09a"


def paint_reach(painter: QPainter, scene: Scene, placements: Sequence[Placement]) -> None:
    """Tint green the cells that a placement covers, and red those that lack time or room.

    A search that was cut short says so, and marks nothing red: it has ruled nothing out.
    """
    reached = {cell for placement in placements for cell in placement.cells}
    for cell in reached:
        painter.fillRect(scene.layout.cell_rect(*cell).adjusted(1, 1, 0, 0), faded(REACHED, 0.3))
    if isinstance(placements, Placements) and not placements.complete:
        painter.save()
        # Turning a field that is upside down once more sets the words upright.
        turn_as_seen(painter, scene)
        paint_banner(painter, scene, "Search cut short: more may be in reach", size=0.5)
        painter.restore()
        return
    outline_cells(
        painter, scene.layout, cut_off_cells(scene.game.board, placements), faded(ALERT, 0.9)
    )
