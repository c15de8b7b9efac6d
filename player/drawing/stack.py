"""The settled blocks, as far as the level lets the player see them."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QLinearGradient, QPainter

from fd.engine.cells import CASCADE_BLOCK
from fd.engine.shapes import VISIBLE_ROWS, WIDTH
from player.drawing.field import paint_contour
from player.drawing.scene import Scene
from player.drawing.skin import GOLD, INK
from player.ui.theme import faded

_BEAM = "#7ff0ff"
_LONGEST_CLEAR_FRAMES = 24


def paint_stack(painter: QPainter, scene: Scene) -> None:
    """Paint the settled blocks that the player can see, with their outline if it is on."""
    game, sight, cell = scene.game, scene.sight, scene.layout.cell
    left, floor = scene.layout.field.x(), scene.layout.cell_rect(0, 0).y()
    tile, varies = scene.tiles.of, sight.hides_blocks
    outline = sight.outline and game.ending is None
    for y in range(game.board.stack_height):
        for x, block in enumerate(game.board.rows[y]):
            if not block:
                continue
            if varies:
                if not (opacity := sight.block_opacity(game, scene.frame, x, block)):
                    continue
                painter.setOpacity(opacity)
            if outline:
                paint_contour(painter, scene.layout, [(x, y)], lambda at: game.board.is_solid(*at))
            else:
                painter.drawImage(left + x * cell, floor - y * cell, tile(block))
    painter.setOpacity(1)
    if sight.x_ray is not None and game.ending is None:
        _paint_beam(painter, scene)
    if not varies:
        _paint_loose_cells(painter, scene)


def _paint_beam(painter: QPainter, scene: Scene) -> None:
    band = scene.layout.box(scene.sight.beam(scene.frame) - 1.5, 0, 1.5, VISIBLE_ROWS)
    glow = QLinearGradient(band.left(), 0, band.right(), 0)
    glow.setColorAt(0, faded(_BEAM, 0))
    glow.setColorAt(0.92, faded(_BEAM, 0.16))
    glow.setColorAt(1, faded(_BEAM, 0.4))
    painter.fillRect(band, glow)


def _paint_loose_cells(painter: QPainter, scene: Scene) -> None:
    """A glow on each block that a cascade has let go, and a streak above it."""
    board = scene.game.board
    for y, loose in enumerate(scene.game.loose):
        for x in range(WIDTH):
            if loose >> x & 1:
                rect = scene.layout.cell_rect(x, y)
                painter.fillRect(rect, faded(GOLD, 0.22))
                if not board.is_solid(x, y + 1):
                    size = rect.width()
                    streak = QRect(rect.x() + size // 4, rect.y() - size, size // 2, size)
                    painter.fillRect(streak, faded(GOLD, 0.14))


def paint_clearing_rows(painter: QPainter, scene: Scene) -> None:
    """Paint cleared rows shrinking from the middle outwards, within the line-clear delay."""
    game, clear = scene.game, scene.game.last_clear
    if game.phase != "line-clear" or clear is None:
        return
    length = min(_LONGEST_CLEAR_FRAMES, game.conditions.line_clear)
    progress = (game.frame - clear.frame + 1) / (length + 1)
    for y, row in zip(clear.rows, clear.cells, strict=True):
        glow = GOLD if clear.link or any(block & CASCADE_BLOCK for block in row) else INK
        band = scene.layout.box(0, VISIBLE_ROWS - 1 - y, WIDTH, 1)
        painter.fillRect(band, faded(glow, 0.25 * (1 - progress)))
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
