"""Placing a piece with the mouse: the fastest inputs to the place that is clicked are written."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QWheelEvent

from fd.bot.core.frame_search import Placement
from fd.engine.shapes import VISIBLE_ROWS, Cell
from fd.tas.placing import PieceStart, fastest_inputs, piece_at, places_from, replacing_piece
from player.drawing.hint import paint_hint
from player.drawing.picture import turn_as_seen
from player.drawing.reach import paint_reached
from player.drawing.scene import Scene
from player.inspector.field_view import FieldView
from player.ui.background import BackgroundValue, TaskRunner
from player.ui.widgets import action

ADVICE = "Click to place the piece. The wheel or a right click turns it; with Shift, it is held."
_NOTCH = 120
# The column under the pointer matters more than its row.
_ACROSS_WEIGHT = 4


def _outline(placement: Placement) -> tuple[Cell, ...]:
    left, bottom = (min(axis) for axis in zip(*placement.cells, strict=True))
    return tuple((x - left, y - bottom) for x, y in placement.cells)


class PlacingTool(QObject):
    """While it is switched on, shows the reachable place nearest the pointer, and plays it."""

    def __init__(self, field: FieldView) -> None:
        super().__init__(field)
        self.field = field
        self.inspection = field.inspection
        self.switch = action(
            field, "Place Pieces by Clicking", self._switched, "P", picture="place"
        )
        self.found = BackgroundValue(self)
        self.runner = TaskRunner(self)
        self._pointer: QPointF | None = None
        self._holds = False
        self._turns = self._wheel = 0
        self._start: PieceStart | None = None
        self.found.ready.connect(field.update)
        self.inspection.moved.connect(self._forget_start)
        field.extras.append(self._paint)
        field.installEventFilter(self)

    @property
    def start(self) -> PieceStart:
        """The piece that a click would place."""
        self._start = self._start or piece_at(self.inspection.analysis, self.inspection.frame)
        return self._start

    def places(self) -> list[Placement] | None:
        """Return where the piece can go; None while that is being searched for."""
        game = self.start.game
        key = id(self.inspection.course), game.checksum(), self._holds
        found: list[Placement] | None = self.found.get(key, partial(places_from, game, self._holds))
        return found

    def aimed_at(self) -> Placement | None:
        """Return the place that a click would choose."""
        places, scene = self.places(), self.field.scene()
        if not places or scene is None or self._pointer is None:
            return None
        layout, point = scene.layout, self.field.to_scene(self._pointer)
        if not layout.shown_rows.contains(point.toPoint()):
            return None
        x = (point.x() - layout.field.x()) / layout.cell - 0.5
        down = (point.y() - layout.field.y()) / layout.cell - 0.5
        y = down if scene.sight.upside_down else VISIBLE_ROWS - 1 - down
        outlines = list(dict.fromkeys(map(_outline, sorted(places, key=lambda p: p.rotation))))
        wanted = outlines[self._turns % len(outlines)]

        def distance(place: Placement) -> tuple[bool, float]:
            across, up = (sum(axis) / len(axis) for axis in zip(*place.cells, strict=True))
            misses = (round(x), round(y)) not in place.cells
            return misses, _ACROSS_WEIGHT * abs(across - x) + abs(up - y)

        return min((place for place in places if _outline(place) == wanted), key=distance)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._pointer = None
        elif isinstance(event, QMouseEvent | QWheelEvent) and self.switch.isChecked():
            self._pointer = event.position()
            self._holds = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            if isinstance(event, QWheelEvent):
                # With Shift, some systems scroll sideways.
                self._wheel -= event.angleDelta().y() or event.angleDelta().x()
                notches = int(self._wheel / _NOTCH)
                self._turns, self._wheel = self._turns + notches, self._wheel - notches * _NOTCH
            elif event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
                self._press(event.button())
        else:
            return False
        self.field.update()
        return event.type() != QEvent.Type.Leave

    def _press(self, button: Qt.MouseButton) -> None:
        if button == Qt.MouseButton.RightButton:
            self._turns += 1
        elif button == Qt.MouseButton.LeftButton and (place := self.aimed_at()) is not None:
            start = self.start
            self.runner.start(
                lambda task: fastest_inputs(start.game, place, task.pause),
                partial(self._write, start),
            )

    def _write(self, start: PieceStart, buttons: list[int]) -> None:
        inspection = self.inspection
        edit = replacing_piece(
            inspection.analysis, inspection.script, inspection.stray, start, buttons
        )
        inspection.splice("Place the piece", *edit)
        following = inspection.analysis.spawn_frames[start.piece_index + 1 :]
        inspection.seek(following[0] if following else inspection.last_frame)
        self._turns = 0

    def _forget_start(self) -> None:
        # A search that is under way is for a game that may be no more.
        self.runner.cancel()
        self._start = None

    def _switched(self) -> None:
        is_on = self.switch.isChecked()
        self.field.setMouseTracking(is_on)
        self.field.setCursor(Qt.CursorShape.CrossCursor if is_on else Qt.CursorShape.ArrowCursor)
        self.field.update()

    def _paint(self, painter: QPainter, scene: Scene) -> None:
        if not self.switch.isChecked():
            return
        if (place := self.aimed_at()) is not None:
            paint_hint(painter, scene, place.cells)
        turn_as_seen(painter, scene)
        paint_reached(painter, scene, self.places() or [])
