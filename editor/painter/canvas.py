"""The selected level's field: animated while it is looked at, and plain while it is painted."""

import math
import time
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QRegion

from editor.document.open_documents import OpenDocuments
from editor.painter.tools import TOOLS
from fd.authoring.diagram_tools import EMPTY, Cell, Sketch
from fd.bot.reachability import placements_on_board
from fd.courses.preview import is_animated, preview_game
from fd.engine.board import board_from_text
from fd.engine.game import Game
from fd.engine.shapes import VISIBLE_ROWS, WIDTH
from fd.solver.results import Page
from player.appearance import Appearance
from player.drawing.field import outline_cells
from player.drawing.picture import paint_layer
from player.drawing.reach import paint_reach
from player.drawing.scene import Scene
from player.drawing.skin import INK
from player.drawing.solution import on_board_of, paint_pieces
from player.game_view import GameView
from player.ui.background import BackgroundValue
from player.ui.mac_keys import is_delete
from player.ui.theme import faded
from schemas.gimmicks.sight import Layer
from schemas.limits import FRAMES_A_SECOND
from schemas.own_piece import MOST_CELLS, Figure
from schemas.problems import KeyPath

if TYPE_CHECKING:
    from fd.art.flashes import Shown

# A piece is painted in a square in the middle of the field.
_PIECE_CORNER = (WIDTH - MOST_CELLS) // 2, (VISIBLE_ROWS - MOST_CELLS) // 2
_FRAMES_IN_VIEW, _FRAMES_GONE = 40, 20
_SOLUTION_UNDER_BRUSH = 0.5
_SETTLING_SECONDS = 0.2
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


def _dim_around_piece(painter: QPainter, scene: Scene) -> None:
    square = scene.layout.box(*_PIECE_CORNER, MOST_CELLS, MOST_CELLS)
    painter.save()
    painter.setClipRegion(QRegion(scene.layout.shown_rows).subtracted(QRegion(square)))
    painter.fillRect(scene.layout.shown_rows, faded(scene.skin.theme.border, 0.55))
    painter.restore()


class Canvas(GameView):
    """The field on which boards, masks and pieces are painted."""

    sides = False
    call_outs = False
    shows_hidden_rows = True
    target_changed = Signal()

    def __init__(self, documents: OpenDocuments, appearance: Appearance) -> None:
        super().__init__(appearance)
        self.documents = documents
        self.tool = TOOLS[0]
        self.symbol = "X"
        # The piece whose reach is shown, if any.
        self.reach_of = ""
        self.reach = BackgroundValue(self)
        self.reach.ready.connect(self.update)
        self._slowed = BackgroundValue(self)
        # The own pictures that are shown, and since when.
        self._pictures: tuple[object, float] = None, 0
        self.solution_page: Page | None = None
        self.sketch = Sketch(WIDTH, VISIBLE_ROWS, {})
        self.target_rows: tuple[int, ...] = ()
        self.pointer: Cell | None = None
        # A diagram other than the selected level's board, and the selection that it was chosen in.
        self._other: tuple[KeyPath, object] | None = None
        self._stroke: list[Cell] = []
        self._erasing = False
        # The level with its first piece on the field, if that fits.
        self._entered: Game | None = None
        self._began = time.perf_counter()
        self._animation = QTimer(self, interval=1000 // 30)
        self._animation.timeout.connect(self.update)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Field")
        documents.changed.connect(self.refresh)
        documents.selection_changed.connect(self.refresh)

    @property
    def target(self) -> KeyPath:
        return (
            self._other[0]
            if self._other
            else ("levels", self.documents.current.selection[0], "board")
        )

    @property
    def is_board(self) -> bool:
        """Whether it paints a level's or the defaults' board, which alone have target rows."""
        return self.target[-1] == "board"

    def aim(self, path: KeyPath | None) -> None:
        """Paint the diagram at this path or, with None, the selected level's board."""
        document = self.documents.current
        is_board = path is None or (path[0], path[-1]) == ("levels", "board")
        self._other = None if path is None or is_board else (path, (document, document.selection))
        self.refresh()

    def show_solution(self, page: Page | None) -> None:
        """Draw a page of a solution on the selected level's board, or none."""
        self.solution_page = page
        self.update()

    def refresh(self) -> None:
        """Show the diagram as the document has it, dropping any stroke in progress."""
        document = self.documents.current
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
        self.target_rows = document.value_at(self._rows_path) if self.is_board else ()
        game = self._preview(self.target_rows)
        entered = game.copy()
        entered.step(0)
        self._entered = entered if entered.piece else None
        self.art = document.art
        self.show_game(game, document.measured_course)
        if is_animated(document.course, document.selection[0]):
            self._animation.start()
        self.target_changed.emit()

    def apply(self, label: str, sketch: Sketch, target_rows: tuple[int, ...] | None = None) -> None:
        """Write a sketch, and any target rows, into the course as one undo step, if they differ."""
        document = self.documents.current
        self._stroke = []
        values: dict[KeyPath, object] = {}
        what = self.target[-1]
        if sketch.cells != self.sketch.cells:
            self.sketch = sketch
            values[self.target] = Figure().read(sketch.text) if what == "shape" else sketch.text
        if target_rows is not None and target_rows != self.target_rows:
            what = what if values else "target rows"
            # An empty list is written only where it has a default to switch off.
            inherits = self.target[0] == "levels" and document.value_at(("defaults", "target_rows"))
            values[self._rows_path] = target_rows if target_rows or inherits else None
        document.set_values(f"{label} {what}", values)
        self.update()

    def shift(self, dx: int, dy: int) -> None:
        """Move the diagram by some cells. Target rows go up and down with their board."""
        rows = tuple(y + dy for y in self.target_rows if 0 <= y + dy < self.sketch.height)
        self.apply("Shift", self.sketch.shifted(dx, dy), rows if dy else None)

    def clear(self) -> None:
        """Remove every block or, with the tool for target rows, every target row."""
        if self.tool.marks_rows:
            self.apply("Clear", self.sketch, ())
        else:
            self.apply("Clear", self.sketch.emptied())

    @property
    def _rows_path(self) -> KeyPath:
        return (*self.target[:-1], "target_rows")

    def _preview(self, target_rows: tuple[int, ...]) -> Game:
        document = self.documents.current
        assert document.measured_course is not None
        return preview_game(
            document.measured_course, document.selection[0], target_rows=target_rows
        )

    def _stroked_rows(self) -> tuple[int, ...]:
        """Return the target rows after the stroke. One that begins on a lit row puts rows out."""
        if not (self._stroke and self.tool.marks_rows):
            return self.target_rows
        crossed = {y for _, y in self.tool.cells(self.sketch, self._stroke)}
        puts_out = self._erasing or self._stroke[0][1] in self.target_rows
        lit = set(self.target_rows)
        return tuple(sorted(lit - crossed if puts_out else lit | crossed))

    def _end_stroke(self) -> None:
        self.apply("Paint", self._stroked(), self._stroked_rows())

    def _target_exists(self) -> bool:
        try:
            self.documents.current.value_at(self.target)
        except (AttributeError, IndexError):
            return False
        return True

    @property
    def _corner(self) -> Cell:
        return _PIECE_CORNER if self.target[-1] == "shape" else (0, 0)

    def _stroked(self) -> Sketch:
        if not self._stroke or self.tool.marks_rows:
            return self.sketch
        symbol = EMPTY if self._erasing or self.tool.erases else self.symbol
        symbol = "X" if symbol != EMPTY and self.target[-1] == "shape" else symbol
        return self.sketch.painted(self.tool.cells(self.sketch, self._stroke), symbol)

    def paint(self, painter: QPainter, scene: Scene) -> None:
        sketch, kind = self._stroked(), self.target[-1]
        editing = bool(self._other or self._stroke)
        page = None if editing or self.reach_of else self.solution_page
        plain = bool(self._other or self.pointer or self.reach_of or page)
        game = scene.game
        if editing:
            rows = self._stroked_rows()
            game = game.copy() if rows == self.target_rows else self._preview(rows)
            game.board = board_from_text(
                self._rows(sketch)[-game.board.height :], game.board.height
            )
        elif not plain and self._entered is not None:
            game = self._entered
        scene = replace(
            scene, game=game, clock=self._clock(scene), see_through=plain, slowing=self._slowing
        )
        if page is not None and self.pointer is None:
            scene = on_board_of(scene, page)
        super().paint(painter, scene)
        if page is not None and self.pointer is None:
            paint_pieces(painter, scene, page.pieces)
        elif page is not None and self._is_painted(page):
            paint_pieces(painter, scene, page.pieces, _SOLUTION_UNDER_BRUSH)
        if self.reach_of and not editing:
            search = partial(placements_on_board, scene.course, game.level - 1, self.reach_of)
            paint_reach(painter, scene, self.reach.get((self.game, self.reach_of), search) or [])
        if kind == "mask":
            painter.setClipRect(scene.layout.field)
            paint_layer(painter, scene, Layer(picture="mask", mask=sketch.text))
        if kind == "shape":
            _dim_around_piece(painter, scene)
        if self.pointer is not None:
            cell = self.pointer[0] + self._corner[0], self.pointer[1] + self._corner[1]
            cells = [(x, cell[1]) for x in range(WIDTH)] if self.tool.marks_rows else [cell]
            outline_cells(painter, scene.layout, cells, faded(INK, 0.8))

    def _slowing(self, shown: "Shown") -> float:
        """Pictures stand still until it is known, so that dragging a slider never waits for it."""
        from fd.art.flashes import slowing

        if shown != self._pictures[0]:
            self._pictures = shown, time.perf_counter()
        if time.perf_counter() - self._pictures[1] < _SETTLING_SECONDS:
            return math.inf
        return self._slowed.get(shown, lambda _: slowing(shown)) or math.inf

    def _is_painted(self, page: Page) -> bool:
        """Whether a page's blocks are just those that are painted, so that its pieces fit them."""
        blocks = Sketch.from_text("\n".join(page.board), WIDTH, self.sketch.height)
        return blocks.cells.keys() == self.sketch.cells.keys()

    def _clock(self, scene: Scene) -> int:
        frames = int((time.perf_counter() - self._began) * FRAMES_A_SECOND)
        if (fade := scene.sight.fade) is None:
            return frames
        # A fading stack comes back, so that it can be watched again.
        cycle = _FRAMES_IN_VIEW + fade.after + fade.over + _FRAMES_GONE
        return frames % cycle - _FRAMES_IN_VIEW

    def _rows(self, sketch: Sketch) -> list[str]:
        """What is being painted, as a board. A mask is drawn as glass instead."""
        rows = [] if self.target[-1] == "mask" else sketch.text.split()
        if self.target[-1] != "shape":
            return rows
        letter = self.documents.current.value_at((*self.target[:-1], "letter"))
        rows = [row.replace("X", letter).center(WIDTH, EMPTY) for row in rows]
        return rows + [EMPTY * WIDTH] * _PIECE_CORNER[1]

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
        self._end_stroke()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in _ARROWS and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            (x, y), (dx, dy) = (
                self.pointer or (0, 0),
                _ARROWS[Qt.Key(key)] if self.pointer else (0, 0),
            )
            self._move_to((x + dx, y + dy), clamp=True)
        elif (key == Qt.Key.Key_Space or is_delete(event)) and self.pointer is not None:
            first_end = self.tool.has_two_ends and not self._stroke
            self._erasing = is_delete(event)
            self._stroke.append(self.pointer)
            if not first_end:
                self._end_stroke()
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
