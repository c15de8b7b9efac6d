"""A widget that shows one frame of a game."""

from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from fd.art.sources import NO_ART, Art
from fd.engine.game import Game
from fd.engine.shapes import VISIBLE_ROWS
from fd.formatting.notes import notes
from player.appearance import Appearance
from player.drawing.backdrop import backdrops_of
from player.drawing.layout import Layout, note_rows
from player.drawing.picture import paint_scene
from player.drawing.scene import Scene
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
        self._layout = Layout(0, 0)
        # Saves painting the panel behind it sixty times a second.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        appearance.changed.connect(self.update)

    def show_game(self, game: Game | None, course: Course | None) -> None:
        """Show a game as it stands, or nothing for None."""
        before = self.scene_layout()
        self.game = game
        if course is not self.course:
            self._note_rows = note_rows(course)
        self.course = course
        scene = self.scene()
        behind, self._behind = self._behind, scene and backdrops_of(scene)
        if (layout := self.scene_layout()) != before or behind != self._behind:
            self.update()
            return
        drawn, ratio = layout.drawn, self.devicePixelRatioF()
        self.update(int(drawn.x() / ratio), 0, int(drawn.width() / ratio) + 2, self.height())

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
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(self.appearance.theme.panel))
            if (scene := self.scene()) is not None:
                painter.scale(1 / self.devicePixelRatioF(), 1 / self.devicePixelRatioF())
                self.paint(painter, scene)

    def paint(self, painter: QPainter, scene: Scene) -> None:
        """Paint the scene. A subclass adds its overlays here."""
        paint_scene(painter, scene)
