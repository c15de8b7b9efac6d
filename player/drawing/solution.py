"""A solution's pieces on a board: numbered outlines, which cannot be taken for blocks."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from fd.engine.board import board_from_text
from fd.engine.shapes import Cell
from fd.solver.results import Page, PlacedPiece
from player.drawing.layout import Layout
from player.drawing.lettering import SMALLEST_TEXT, write
from player.drawing.scene import Scene
from player.drawing.skin import INK
from player.ui.theme import faded


def on_board_of(scene: Scene, page: Page) -> Scene:
    """Return a scene with a page's board for its own, and nothing hidden."""
    game = scene.game.copy()
    game.board = board_from_text(list(page.board[-game.board.height :]), game.board.height)
    return replace(scene, game=game, see_through=True)


def paint_pieces(
    painter: QPainter, scene: Scene, pieces: Iterable[PlacedPiece], opacity: float = 1
) -> None:
    """Paint each piece as an outline in its colour, with its number on every part."""
    layout = scene.layout
    painter.save()
    painter.setClipRect(layout.shown_rows)
    painter.setOpacity(opacity)
    for piece in pieces:
        colour = QColor(scene.skin.colour(piece.kind))
        width = max(1.2, layout.cell / 13)
        painter.setPen(QPen(colour.lighter(120), width, j=Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(faded(colour, 0.28))
        painter.drawPath(_outline(layout, set(piece.cells)))
        size = max(SMALLEST_TEXT * layout.scale, layout.cell * 0.62)
        for part in _parts(piece.cells):
            box = layout.cell_rect(*_middle(part)).translated(1, 1)
            write(painter, box, str(piece.number), size, INK, bold=True, centred=True)
    painter.restore()


def _outline(layout: Layout, cells: set[Cell]) -> QPainterPath:
    """Return the cells as one shape, a little smaller, so that neighbouring pieces stand apart."""
    gap = max(1, round(layout.cell / 10))
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for x, y in cells:
        for dx, dy in ((0, 0), (1, 0), (0, 1), (1, 1)):
            if {(x + dx, y), (x, y + dy), (x + dx, y + dy)} <= cells:
                both = layout.cell_rect(x, y).united(layout.cell_rect(x + dx, y + dy))
                path.addRect(QRectF(both).adjusted(gap + 0.5, gap + 0.5, 0.5 - gap, 0.5 - gap))
    return path.simplified()


def _parts(cells: Iterable[Cell]) -> Iterator[list[Cell]]:
    """Yield the groups of cells that touch. A row that is put back can cut a piece in two."""
    left = set(cells)
    while left:
        part = [left.pop()]
        for x, y in part:
            touching = left & {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
            part.extend(touching)
            left -= touching
        yield part


def _middle(cells: list[Cell]) -> Cell:
    def remoteness(cell: Cell) -> int:
        return sum((x - cell[0]) ** 2 + (y - cell[1]) ** 2 for x, y in cells)

    return min(sorted(cells), key=remoteness)
