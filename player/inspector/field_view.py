"""The field on the cursor's frame, with overlays."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QAction, QColor, QPainter, QPen
from PySide6.QtWidgets import QWidget

from fd.bot.reachability import placements
from fd.coaching.results import MoveReview
from fd.engine import events
from fd.engine.shapes import VISIBLE_ROWS, WIDTH, Cell
from fd.replay.analysis import hole_masks
from player.appearance import Appearance
from player.drawing.field import outline_cells
from player.drawing.hint import paint_hint
from player.drawing.lettering import write
from player.drawing.picture import turn_as_seen
from player.drawing.reach import paint_reach
from player.drawing.scene import Scene
from player.drawing.skin import ALERT, GOLD, INK, TARGET
from player.game_view import GameView
from player.inspector.inspection import Inspection
from player.ui.background import BackgroundValue
from player.ui.theme import faded
from player.ui.widgets import action

_LONGEST_PATH = 1200
_VERDICT_COLOURS = {"good": TARGET, "inaccuracy": GOLD, "mistake": ALERT, "blunder": ALERT}
# Each with its icon, in the order of their keys.
_OVERLAYS = {
    "See Through": "eye",
    "Piece's Path": "path",
    "Holes": "holes",
    "Coordinates": "grid",
    "Reach": "reach",
}


class FieldView(GameView):
    """The inspector's field, and the switches of its overlays."""

    shows_hidden_rows = True

    def __init__(self, owner: QWidget, inspection: Inspection, appearance: Appearance) -> None:
        super().__init__(appearance)
        self.inspection = inspection
        self.pointed: tuple[tuple[Cell, ...], tuple[Cell, ...]] = ((), ())
        self.overlays: dict[str, QAction] = {}
        for key, (name, picture) in enumerate(_OVERLAYS.items(), 1):
            self.overlays[name] = action(owner, name, self._follow, str(key), picture=picture)
            self.overlays[name].setCheckable(True)
        # What other parts of the inspector draw over the field.
        self.extras: list[Callable[[QPainter, Scene], object]] = []
        self.review: MoveReview | None = None
        self.reach = BackgroundValue(self)
        self.reach.ready.connect(self.update)
        inspection.moved.connect(self._follow)

    def show_review(self, review: MoveReview | None) -> None:
        """Mark where the current piece went and where it should have, or nothing for None."""
        self.review = review
        self.update()

    def _paint_reach(self, painter: QPainter, scene: Scene) -> None:
        game = scene.game
        if game.phase in ("falling", "entry", "ready"):
            paint_reach(painter, scene, self.reach.get(game, partial(placements, game)) or [])

    def point_at(self, cells: tuple[Cell, ...], obstacles: tuple[Cell, ...]) -> None:
        """Highlight the cells that a note is about, and those that were in the way."""
        self.pointed = cells, obstacles
        self.update()

    def _follow(self) -> None:
        self.see_through = self.overlays["See Through"].isChecked()
        self.call_outs = not self.see_through
        self.art = self.inspection.art
        self.show_game(self.inspection.game, self.inspection.course)

    def paint(self, painter: QPainter, scene: Scene) -> None:
        super().paint(painter, scene)
        for paint_more in self.extras:
            painter.save()
            paint_more(painter, scene)
            painter.restore()
        if self.overlays["Coordinates"].isChecked():
            self._paint_coordinates(painter, scene)
        if self.review is not None and self.review.better is not None:
            paint_hint(painter, scene, self.review.better.cells)
        turn_as_seen(painter, scene)
        if self.overlays["Piece's Path"].isChecked():
            self._paint_path(painter, scene)
        if self.overlays["Holes"].isChecked():
            self._paint_holes(painter, scene)
        if self.overlays["Reach"].isChecked():
            self._paint_reach(painter, scene)
        if self.review is not None:
            colour = QColor(_VERDICT_COLOURS[self.review.verdict])
            outline_cells(painter, scene.layout, list(self.review.cells), colour)
        cells, obstacles = self.pointed
        outline_cells(painter, scene.layout, list(cells), QColor(GOLD))
        painter.setPen(
            QPen(QColor(ALERT), max(2, scene.layout.cell / 7), c=Qt.PenCapStyle.RoundCap)
        )
        for cell in obstacles:
            inset = scene.layout.cell / 4
            rect = QRectF(scene.layout.cell_rect(*cell)).adjusted(inset, inset, -inset, -inset)
            painter.drawLine(rect.topLeft(), rect.bottomRight())
            painter.drawLine(rect.topRight(), rect.bottomLeft())

    def _paint_path(self, painter: QPainter, scene: Scene) -> None:
        frame, turn = self.inspection.frame, self.inspection.analysis.turn_at(self.inspection.frame)
        if turn is None:
            return
        last = min(frame, turn.lock_frame or frame)
        points: list[QPointF] = []
        for game in self.inspection.playback.frames(
            max(turn.spawn_frame, last - _LONGEST_PATH), last
        ):
            piece = game.piece or (
                game.last_lock.piece if game.events & events.LOCK and game.last_lock else None
            )
            if game.events & events.HOLD:
                points = []
            if piece is not None and (game.events or not points):
                dx, dy = piece.form.centre
                points.append(QRectF(scene.layout.cell_rect(piece.x + dx, piece.y + dy)).center())
        painter.setPen(QPen(faded(INK, 0.8), max(1.5, scene.layout.cell / 10)))
        painter.drawPolyline(points)
        painter.setPen(QPen(QColor(INK), scene.layout.cell / 4, c=Qt.PenCapStyle.RoundCap))
        painter.drawPoints(points)

    def _paint_holes(self, painter: QPainter, scene: Scene) -> None:
        masks = enumerate(hole_masks(scene.game.board.masks))
        holes = [(x, y) for y, mask in masks for x in range(WIDTH) if mask >> x & 1]
        outline_cells(painter, scene.layout, holes, QColor(ALERT))

    def _paint_coordinates(self, painter: QPainter, scene: Scene) -> None:
        layout, size = scene.layout, max(9, scene.layout.cell * 0.5)
        for x in range(WIDTH):
            write(painter, layout.box(x, -1, 1, 1), str(x), size, faded(INK, 0.75), centred=True)
        for y in range(VISIBLE_ROWS):
            row = y if scene.sight.upside_down else VISIBLE_ROWS - 1 - y
            write(painter, layout.box(0, row, 1, 1), str(y), size, faded(INK, 0.75), centred=True)
