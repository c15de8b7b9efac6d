"""The selected level's field: animated while it is looked at, and plain while it is painted."""

import time
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from editor.desk import Desk
from editor.painter.tools import TOOLS
from fd.bot.reachability import placements_on_board
from fd.courses.preview import is_animated, preview_game
from fd.courses.sketch import EMPTY, Cell, Sketch
from fd.engine.board import board_from_text
from fd.engine.shapes import VISIBLE_ROWS, WIDTH
from player.background import Latest
from player.drawing.field import outline_cells
from player.drawing.look import INK
from player.drawing.picture import paint_layer
from player.drawing.reach import paint_reach
from player.drawing.scene import Scene
from player.game_view import GameView
from player.preferences import Preferences
from player.theme import faded
from schemas.gimmicks.sight import Layer
from schemas.limits import FRAMES_A_SECOND
from schemas.own_piece import MOST_CELLS, Figure
from schemas.problems import KeyPath

_PIECE_CORNER = (2, 7)
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class Canvas(GameView):
    sides = False
    call_outs = False
    shows_hidden_rows = True
    target_changed = Signal()

    def __init__(self, desk: Desk, preferences: Preferences) -> None:
        super().__init__(preferences)
        self.desk = desk
        self.tool = TOOLS[0]
        self.symbol = "X"
        # The piece whose reach is shown, if any.
        self.reach_of = ""
        self.reach = Latest(self)
        self.reach.ready.connect(self.update)
        self.sketch = Sketch(WIDTH, VISIBLE_ROWS, {})
        self.pointer: Cell | None = None
        # A diagram other than the selected level's board, and the selection that it was chosen in.
        self._other: tuple[KeyPath, object] | None = None
        self._stroke: list[Cell] = []
        self._erasing = False
        self._began = time.monotonic()
        self._animation = QTimer(self, interval=1000 // 30)
        self._animation.timeout.connect(self.update)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Field")
        desk.changed.connect(self.refresh)
        desk.selection_changed.connect(self.refresh)

    @property
    def target(self) -> KeyPath:
        return (
            self._other[0] if self._other else ("levels", self.desk.document.selection[0], "board")
        )

    def aim(self, path: KeyPath | None) -> None:
        """Paint the diagram at this path or, with None, the selected level's board."""
        document = self.desk.document
        is_board = path is None or (path[0], path[-1]) == ("levels", "board")
        self._other = None if path is None or is_board else (path, (document, document.selection))
        self.refresh()

    def refresh(self) -> None:
        document = self.desk.document
        self._stroke = []
        self._animation.stop()
        if document.course is None:
            self.show_game(None, None)
            return
        if self._other and (
            self._other[1] != (document, document.selection) or not self._target_exists()
        ):
            self._other = None
        text = document.value_at(self.target) or ""
        if self.target[-1] != "shape":
            hidden = 0 if self.target[-1] == "mask" else document.course.rules.hidden_rows
            self.sketch = Sketch.from_text(text, WIDTH, VISIBLE_ROWS + hidden)
        elif self.sketch.width != MOST_CELLS or Figure().read(self.sketch.text) != text:
            # A shape is stored without its margins, but must not jump under the brush.
            self.sketch = Sketch.from_text(text, MOST_CELLS, MOST_CELLS)
        self.show_game(preview_game(document.course, document.selection[0]), document.course)
        if is_animated(document.course, document.selection[0]):
            self._animation.start()
        self.target_changed.emit()

    def apply(self, label: str, sketch: Sketch) -> None:
        self._stroke = []
        if sketch.cells != self.sketch.cells:
            self.sketch = sketch
            text = Figure().read(sketch.text) if self.target[-1] == "shape" else sketch.text
            self.desk.document.set_values(f"{label} {self.target[-1]}", {self.target: text})
        self.update()

    def _target_exists(self) -> bool:
        try:
            self.desk.document.value_at(self.target)
        except (AttributeError, IndexError):
            return False
        return True

    @property
    def _corner(self) -> Cell:
        return _PIECE_CORNER if self.target[-1] == "shape" else (0, 0)

    def _stroked(self) -> Sketch:
        if not self._stroke:
            return self.sketch
        symbol = EMPTY if self._erasing or self.tool.erases else self.symbol
        symbol = "X" if symbol != EMPTY and self.target[-1] == "shape" else symbol
        return self.sketch.painted(self.tool.cells(self.sketch, self._stroke), symbol)

    def paint(self, painter: QPainter, scene: Scene) -> None:
        game, sketch, kind = scene.game.copy(), self._stroked(), self.target[-1]
        left, bottom = self._corner
        clock = int((time.monotonic() - self._began) * FRAMES_A_SECOND)
        # A fading stack comes back, so that it can be watched again.
        clock = clock % (fade.after + fade.over + 60) - 40 if (fade := scene.sight.fade) else clock
        if self._other or self._stroke:
            rows = (sketch.text if kind != "mask" else "").split()[-game.board.height :]
            if kind == "shape":
                letter = self.desk.document.value_at((*self.target[:-1], "letter"))
                rows = [row.replace("X", letter).center(WIDTH, ".") for row in rows] + [
                    "." * WIDTH
                ] * bottom
            game.board = board_from_text(rows, game.board.height)
        elif self.pointer is None and not self.reach_of:
            entered = game.copy()
            entered.step(0)
            game = entered if entered.piece else game
        plain = self._other is not None or self.pointer is not None or bool(self.reach_of)
        scene = replace(scene, game=game, clock=clock, see_through=plain)
        super().paint(painter, scene)
        if self.reach_of and not (self._other or self._stroke):
            search = partial(placements_on_board, scene.course, game.level - 1, self.reach_of)
            paint_reach(painter, scene, self.reach.get((self.game, self.reach_of), search) or [])
        if kind == "mask":
            painter.setClipRect(scene.layout.field)
            paint_layer(painter, scene, Layer(picture="mask", mask=sketch.text))
        if kind == "shape":
            for x, y, width, height in (
                (0, -game.board.height + 20, 10, game.board.height - 13),
                (0, 13, 10, 7),
                (0, 7, 2, 6),
                (8, 7, 2, 6),
            ):
                painter.fillRect(
                    scene.layout.box(x, y, width, height), faded(scene.look.theme.border, 0.55)
                )
        if self.pointer is not None:
            outline_cells(
                painter,
                scene.layout,
                [(self.pointer[0] + left, self.pointer[1] + bottom)],
                faded(INK, 0.8),
            )

    def _point_at(self, position: QPointF) -> None:
        x, y = self.scene_layout().cell_at(self.to_scene(position))
        self._move_to((x - self._corner[0], y - self._corner[1]), clamp=bool(self._stroke))

    def _move_to(self, cell: Cell, clamp: bool) -> None:
        inside = (
            min(max(0, cell[0]), self.sketch.width - 1),
            min(max(0, cell[1]), self.sketch.height - 1),
        )
        self.pointer = inside if clamp or inside == cell else None
        if self._stroke:
            self._stroke.append(inside)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._stroke = []
        self._point_at(event.position())
        if self.pointer is not None and self.game is not None:
            self._erasing = event.button() == Qt.MouseButton.RightButton
            self._stroke = [self.pointer]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())
        self.apply("Paint", self._stroked())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in _ARROWS and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            (x, y), (dx, dy) = (
                self.pointer or (0, 0),
                _ARROWS[Qt.Key(key)] if self.pointer else (0, 0),
            )
            self._move_to((x + dx, y + dy), clamp=True)
        elif key in (Qt.Key.Key_Space, Qt.Key.Key_Delete) and self.pointer is not None:
            first_end = self.tool.has_two_ends and not self._stroke
            self._erasing = key == Qt.Key.Key_Delete
            self._stroke.append(self.pointer)
            if not first_end:
                self.apply("Paint", self._stroked())
        elif key == Qt.Key.Key_Escape:
            self.aim(self.target if self._stroke else None)
        else:
            super().keyPressEvent(event)
        self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut) and not self._stroke:
            self.pointer = None
            self.update()
        return super().event(event)
