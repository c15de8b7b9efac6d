"""The well, the stack and the falling piece."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from fd.engine.cells import CASCADE_BLOCK
from fd.engine.piece import Piece
from fd.engine.shapes import VISIBLE_ROWS, WIDTH
from player.drawing.layout import Layout
from player.drawing.look import GOLD, INK, WELL
from player.drawing.scene import Scene
from player.drawing.tiles import blank_image
from player.theme import faded


def paint_well(painter: QPainter, layout: Layout) -> None:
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


def paint_stack(painter: QPainter, scene: Scene) -> None:
    board, cell = scene.game.board, scene.layout.cell
    left, floor = scene.layout.field.x(), scene.layout.cell_rect(0, 0).y()
    for y in range(board.stack_height):
        for x, block in enumerate(board.rows[y]):
            if block:
                painter.drawImage(left + x * cell, floor - y * cell, scene.tiles.of(block))


def paint_loose_cells(painter: QPainter, scene: Scene) -> None:
    """A streak above each block that a cascade has let go."""
    masks = scene.game.board.masks
    for y, loose in enumerate(scene.game.loose):
        for x in range(WIDTH):
            if loose >> x & 1:
                rect = scene.layout.cell_rect(x, y)
                painter.fillRect(rect, faded(GOLD, 0.22))
                if y + 1 < len(masks) and not masks[y + 1] >> x & 1:
                    inset = rect.width() // 4
                    above = rect.translated(0, -rect.height()).adjusted(inset, inset, -inset, 0)
                    painter.fillRect(above, faded(GOLD, 0.14))


def paint_clearing_rows(painter: QPainter, scene: Scene) -> None:
    """The blocks shrink away from the middle outwards, within the line-clear delay."""
    game, clear = scene.game, scene.game.last_clear
    if game.phase != "line-clear" or clear is None:
        return
    progress = (game.frame - clear.frame + 1) / (min(24, game.level_config.line_clear) + 1)
    for y, row in zip(clear.rows, clear.cells, strict=True):
        glow = GOLD if clear.link or any(block & CASCADE_BLOCK for block in row) else INK
        band = scene.layout.box(0, VISIBLE_ROWS - 1 - y, WIDTH, 1)
        painter.fillRect(band, faded(glow, 0.3 * (1 - progress)))
        for x, block in enumerate(row):
            left = min(1.0, 1.5 * (1 - progress) - 0.45 + 0.1 * abs(x - 4.5))
            if left > 0 and not game.board.is_solid(x, y):
                rect = QRectF(scene.layout.cell_rect(x, y))
                inset = rect.width() * (1 - left) / 2
                painter.setOpacity(0.75 * left)
                painter.drawImage(
                    rect.adjusted(inset, inset, -inset, -inset), scene.tiles.of(block)
                )
        painter.setOpacity(1)


def paint_ghost(painter: QPainter, scene: Scene, piece: Piece) -> None:
    colour = scene.look.colour(piece.kind)
    drop = piece.y - piece.rest_y
    outline_cells(
        painter, scene.layout, [(x, y - drop) for x, y in piece.cells], faded(colour, 0.7)
    )


def outline_cells(
    painter: QPainter, layout: Layout, cells: list[tuple[int, int]], colour: QColor
) -> None:
    width = max(1.0, layout.cell / 14)
    painter.setPen(QPen(colour, width))
    painter.setBrush(faded(colour, 0.2 * colour.alphaF()))
    for x, y in cells:
        rect = QRectF(layout.cell_rect(x, y)).adjusted(1 + width, 1 + width, -width, -width)
        painter.drawRoundedRect(rect, width * 1.5, width * 1.5)


def paint_piece(painter: QPainter, scene: Scene, piece: Piece) -> None:
    """It darkens as its lock delay runs out."""
    spent = piece.lock_timer / scene.game.level_config.lock
    for cell in piece.cells:
        rect = scene.layout.cell_rect(*cell)
        mark = CASCADE_BLOCK if cell == piece.cascade_cell else 0
        painter.drawImage(rect.topLeft(), scene.tiles.of(ord(piece.kind) | mark))
        if spent:
            painter.fillRect(rect, faded(WELL, 0.45 * min(1.0, spent)))
