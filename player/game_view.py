"""A widget that shows one frame of a game."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QToolTip, QWidget

from fd.art.sources import NO_ART, Art
from fd.engine.game import Game
from fd.engine.shapes import VISIBLE_ROWS
from fd.formatting.notes import notes
from player.appearance import Appearance
from player.drawing.backdrop import backdrops_of
from player.drawing.layout import Layout, note_rows
from player.drawing.parts import Part, changed_boxes
from player.drawing.picture import paint_scene
from player.drawing.scene import Scene
from player.drawing.sides import side_parts
from player.ui.widgets import tip
from schemas.course import Course


class GameView(QWidget):
    """Paints a game in the user's skin. The live, inspected and painted fields build on it."""

    sides = True
    shows_hidden_rows = False
    call_outs = True
    see_through = False
    touch_buttons = False
    clock: int | None = None
    halted = False
    # The width at the left that is kept free for a menu.
    inset = 0
    # The course's pictures.
    art: Art = NO_ART

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self.appearance = appearance
        self.game: Game | None = None
        self.course: Course | None = None
        self._note_rows = 0.0
        self._behind: object = None
        self._parts: list[Part] | None = None
        self._asked = QRect()
        self._layout = Layout(0, 0)
        # Saves painting the panel behind it sixty times a second.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        appearance.changed.connect(self.update)

    def show_game(self, game: Game | None, course: Course | None, is_step: bool = False) -> None:
        """Show a game as it stands, or nothing for None.

        From one step to the next, only the field and the parts that have changed are repainted.
        """
        before = self.scene_layout()
        self.game = game
        if course is not self.course:
            self._note_rows = note_rows(course)
        self.course = course
        scene = self.scene()
        behind, self._behind = self._behind, scene and backdrops_of(scene)
        shown, self._parts = self._parts, side_parts(scene) if scene and is_step else None
        if (layout := self.scene_layout()) != before or behind != self._behind:
            self.update()
            return
        boxes = [layout.drawn]
        if shown is not None and self._parts is not None:
            boxes = [layout.around_field, *changed_boxes(shown, self._parts)]
        # One rectangle, since Qt draws several times slower within any other shape.
        for box in boxes:
            self._asked |= self._to_widget(box)
        self.update(self._asked)

    def _to_widget(self, box: QRect) -> QRect:
        ratio = self.devicePixelRatioF()
        return QTransform.fromScale(1 / ratio, 1 / ratio).mapRect(box).adjusted(-2, -2, 2, 2)

    def minimumSizeHint(self) -> QSize:
        return QSize(200 if self.sides else 140, 240)

    def scene_layout(self) -> Layout:
        """Return the layout for the widget's size in device pixels."""
        ratio = self.devicePixelRatioF()
        hidden = (
            self.game.board.height - VISIBLE_ROWS if self.game and self.shows_hidden_rows else 0
        )
        layout = Layout(
            int(self.width() * ratio),
            int(self.height() * ratio),
            self.sides,
            hidden,
            self.touch_buttons,
            self._note_rows if self.sides else 0,
            round(self.inset * ratio),
            ratio,
        )
        # The old one has its geometry worked out already.
        if layout != self._layout:
            self._layout = layout
        return self._layout

    def scene(self) -> Scene | None:
        """Return what there is to paint; None without a game."""
        if self.game is None or self.course is None:
            return None
        skin = self.appearance.skin
        return Scene(
            self.game,
            self.course,
            skin,
            self.scene_layout(),
            self.call_outs,
            self.see_through,
            self.clock,
            self.halted,
            art=self.art,
        )

    def free_width(self) -> int:
        """Return the width that is free to the left of the left column."""
        return int(self.scene_layout().hold_box.x() / self.devicePixelRatioF())

    def event(self, event: QEvent) -> bool:
        # A small view has to cut long notes short.
        if isinstance(event, QHelpEvent) and (scene := self.scene()) is not None:
            place = self.to_scene(QPointF(event.pos())).toPoint()
            if scene.layout.notes.contains(place):
                text = "\n\n".join(note.text for note in notes(scene.game, scene.course))
                QToolTip.showText(event.globalPos(), tip(text), self)
                return True
        return super().event(event)

    def to_scene(self, point: QPointF) -> QPointF:
        """Convert a point in the widget to device pixels."""
        return point * self.devicePixelRatioF()

    def paintEvent(self, event: QPaintEvent) -> None:
        scene, ratio = self.scene(), self.devicePixelRatioF()
        asked, self._asked = self._asked, QRect()
        if not asked.contains(event.rect()):
            # Something else has changed too, so the last step's parts may be out of date.
            self._parts = None
        if scene is not None and self._parts is not None:
            exposed = QTransform.fromScale(ratio, ratio).mapRect(event.rect())
            scene = replace(
                scene, parts=[each for each in self._parts if exposed.intersects(each.box)]
            )
        with QPainter(self) as painter:
            # At a fractional scale, a background can fall a pixel short.
            if scene is None or backdrops_of(scene)[0] is None or ratio % 1:
                painter.fillRect(event.rect(), QColor(self.appearance.theme.panel))
            if scene is not None:
                painter.scale(1 / ratio, 1 / ratio)
                self.paint(painter, scene)

    def paint(self, painter: QPainter, scene: Scene) -> None:
        """Paint the scene. A subclass adds its overlays here."""
        paint_scene(painter, scene)
