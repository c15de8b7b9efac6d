"""The well and the falling piece."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from fd.engine.cells import CASCADE_BLOCK
from fd.engine.piece import Piece
from fd.engine.shapes import VISIBLE_ROWS, WIDTH, Cell
from player.drawing.layout import Layout
from player.drawing.scene import Scene
from player.drawing.skin import INK, WELL
from player.drawing.tiles import blank_image
from player.ui.theme import faded


def paint_well(painter: QPainter, layout: Layout) -> None:
    """Paint the empty field and its rim."""
    rim = _rim(layout.cell)
    corner = layout.shown_rows.topLeft()
    painter.drawImage(corner.x() - rim, corner.y() - rim, _well(layout.cell, layout.extra_rows))


def _rim(cell: int) -> int:
    return max(2, cell // 7)


@lru_cache(maxsize=8)
def _well(cell: int, extra_rows: int) -> QImage:
    rim, rows = _rim(cell), VISIBLE_ROWS + extra_rows
    width, height = WIDTH * cell, rows * cell
    image = blank_image(width + 2 * rim + 1, height + 2 * rim + 1)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("#3b4259"))
        painter.drawRoundedRect(image.rect(), 1.5 * rim, 1.5 * rim)
        painter.translate(rim, rim)
        painter.fillRect(0, 0, width + 1, height + 1, QColor(WELL))
        painter.fillRect(0, 0, width + 1, extra_rows * cell, QColor("#1c2030"))
        line = faded(INK, 0.05)
        for x in range(1, WIDTH):
            painter.fillRect(x * cell, 0, 1, height, line)
        for y in range(1, rows):
            painter.fillRect(0, y * cell, width, 1, faded(INK, 0.3) if y == extra_rows else line)
    return image


def paint_ghost(painter: QPainter, scene: Scene, piece: Piece) -> None:
    """Outline the place where a piece would land."""
    colour = scene.skin.colour(piece.kind)
    drop = piece.y - piece.rest_y
    outline_cells(
        painter, scene.layout, [(x, y - drop) for x, y in piece.cells], faded(colour, 0.7)
    )


def outline_cells(
    painter: QPainter, layout: Layout, cells: list[tuple[int, int]], colour: QColor
) -> None:
    """Paint cells as tinted outlines."""
    width = max(1.0, layout.cell / 14)
    painter.setPen(QPen(colour, width))
    painter.setBrush(faded(colour, 0.2 * colour.alphaF()))
    for x, y in cells:
        rect = QRectF(layout.cell_rect(x, y)).adjusted(1 + width, 1 + width, -width, -width)
        painter.drawRoundedRect(rect, width * 1.5, width * 1.5)


def paint_piece(painter: QPainter, scene: Scene, piece: Piece) -> None:
    """Paint the falling piece, which darkens as its lock delay runs out.

    A bright contour sets it apart from the stack, on which it lies from the start at 20G.
    """
    spent = piece.lock_timer / scene.game.conditions.lock
    for cell in piece.cells:
        rect = scene.layout.cell_rect(*cell)
        mark = CASCADE_BLOCK if cell == piece.cascade_cell else 0
        painter.drawImage(rect.topLeft(), scene.tiles.of(ord(piece.kind) | piece.marks | mark))
        if spent:
            painter.fillRect(rect, faded(WELL, 0.45 * min(1.0, spent)))
    paint_contour(painter, scene.layout, piece.cells, set(piece.cells).__contains__)


def paint_contour(
    painter: QPainter, layout: Layout, cells: Iterable[Cell], is_inside: Callable[[Cell], bool]
) -> None:
    """Paint a bright line along each side of some cells that has no neighbour inside."""
    inner = layout.cell - max(2, layout.cell // 10)
    for x, y in cells:
        for dx, dy in ((-1, 0), (1, 0), (0, 1), (0, -1)):
            if not is_inside((x + dx, y + dy)):
                edge = layout.cell_rect(x, y).adjusted(
                    inner if dx > 0 else 0,
                    inner if dy < 0 else 0,
                    -inner if dx < 0 else 0,
                    -inner if dy > 0 else 0,
                )
                painter.fillRect(edge, INK)
