"""Placing a piece with the mouse: the fastest inputs to the place that is clicked are written."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QWheelEvent

from fd.bot.core.frame_search import Placement
from fd.engine.shapes import VISIBLE_ROWS
from fd.tas.aiming import Aim
from fd.tas.placing import PieceStart, fastest_inputs, piece_at, places_from, replacing_piece
from player.drawing.hint import paint_hint
from player.drawing.picture import turn_as_seen
from player.drawing.reach import paint_reached
from player.drawing.scene import Scene
from player.inspector.field_view import FieldView
from player.ui.background import BackgroundValue, TaskRunner
from player.ui.widgets import action
from schemas.problems import counted

ADVICE = "Click to place the piece. The wheel or a right click turns it; with Shift, it is held."
_NOTCH = 120


class PlacingTool(QObject):
    """While it is switched on, shows the reachable place nearest the pointer, and plays it.

    Clicks that come faster than the searches wait their turn, each for its own piece.
    """

    # With the words for clicks that could not be played.
    refused = Signal(str)

    def __init__(self, field: FieldView) -> None:
        super().__init__(field)
        self.field = field
        self.inspection = field.inspection
        self.switch = action(
            field, "Place Pieces by Clicking", self._show_state, "P", picture="place"
        )
        self.found = BackgroundValue(self)
        self.runner = TaskRunner(self)
        self._pointer: QPointF | None = None
        self._holds = False
        self._turns = self._wheel = 0
        self._start: PieceStart | None = None
        # The first is the one being played.
        self._clicks: list[Aim] = []
        self.found.ready.connect(self._play_next_click)
        self.inspection.moved.connect(self._forget_start)
        field.extras.append(self._paint)
        field.installEventFilter(self)

    @property
    def start(self) -> PieceStart:
        """The piece that a click would place."""
        self._start = self._start or piece_at(self.inspection.analysis, self.inspection.frame)
        return self._start

    @property
    def busy(self) -> bool:
        """Whether any click is still to be played."""
        return bool(self._clicks)

    def places(self) -> list[Placement] | None:
        """Return where the piece can go; None while that is being searched for."""
        game, holds = self.start.game, self._clicks[0].holds if self._clicks else self._holds
        key = id(self.inspection.course), game.checksum(), holds
        found: list[Placement] | None = self.found.get(key, partial(places_from, game, holds))
        return found

    def aimed_at(self) -> Placement | None:
        """Return the place that a click would choose; None if that is not known yet."""
        places, aim = self.places(), self._aim()
        return aim.choose(places) if places and aim and not self.busy else None

    def stop(self) -> None:
        """Drop the clicks that wait, and wait for the search to end."""
        self.runner.cancel(wait=True)
        self._drop_clicks()

    def _aim(self) -> Aim | None:
        scene = self.field.scene()
        if scene is None or self._pointer is None:
            return None
        layout, point = scene.layout, self.field.to_scene(self._pointer)
        if not layout.shown_rows.contains(point.toPoint()):
            return None
        x = (point.x() - layout.field.x()) / layout.cell - 0.5
        down = (point.y() - layout.field.y()) / layout.cell - 0.5
        y = down if scene.sight.upside_down else VISIBLE_ROWS - 1 - down
        return Aim(x, y, self._turns, self._holds)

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
        elif button == Qt.MouseButton.LeftButton and (aim := self._aim()) is not None:
            self._clicks.append(aim)
            self._turns = 0
            self._play_next_click()

    def _play_next_click(self) -> None:
        self._show_state()
        if not self._clicks or self.runner.busy or (places := self.places()) is None:
            return
        if not places:
            # Later clicks were meant for later pieces.
            self._refuse("Hold is not possible" if self._clicks[0].holds else "it cannot lock")
            return
        start, place = self.start, self._clicks[0].choose(places)
        self.runner.start(
            lambda task: fastest_inputs(start.game, place, task.pause), partial(self._write, start)
        )

    def _write(self, start: PieceStart, buttons: list[int]) -> None:
        inspection = self.inspection
        edit = replacing_piece(
            inspection.analysis, inspection.script, inspection.stray, start, buttons
        )
        # They are set aside, since a move of the cursor drops them.
        later = self._clicks[1:]
        inspection.splice("Place the piece", *edit)
        following = inspection.analysis.spawn_frames[start.piece_index + 1 :]
        inspection.seek(following[0] if following else inspection.last_frame)
        self._clicks = later
        if later and inspection.game.ending is not None:
            self._refuse("the game is over")
        self._play_next_click()

    def _refuse(self, reason: str) -> None:
        self.refused.emit(f"{counted(len(self._clicks), 'click')} placed nothing: {reason}.")
        self._drop_clicks()

    def _forget_start(self) -> None:
        # A search that is under way is for a game that may be no more.
        self.runner.cancel()
        self._start = None
        self._drop_clicks()

    def _drop_clicks(self) -> None:
        if self._clicks:
            self._clicks = []
            self._show_state()

    def _show_state(self) -> None:
        is_on, shapes = self.switch.isChecked(), Qt.CursorShape
        at_rest = shapes.CrossCursor if is_on else shapes.ArrowCursor
        self.field.setMouseTracking(is_on)
        self.field.setCursor(shapes.BusyCursor if self.busy else at_rest)
        self.field.update()

    def _paint(self, painter: QPainter, scene: Scene) -> None:
        if not self.switch.isChecked():
            return
        if (place := self.aimed_at()) is not None:
            paint_hint(painter, scene, place.cells)
        turn_as_seen(painter, scene)
        paint_reached(painter, scene, self.places() or [])
