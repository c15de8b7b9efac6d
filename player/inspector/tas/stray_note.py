"""The line over the grid that names the first piece which an edit has sent elsewhere."""

from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from player.drawing.field import outline_cells
from player.drawing.picture import turn_as_seen
from player.drawing.scene import Scene
from player.drawing.skin import ALERT
from player.inspector.inspection import Inspection
from player.ui.widgets import OneLine, action, button, row, tool


class StrayNote(QWidget):
    """Shown only while there is such a piece."""

    def __init__(self, inspection: Inspection) -> None:
        super().__init__()
        self.inspection = inspection
        self.words = OneLine(role="error")
        self.words.setToolTip("On the field, a red outline shows where it used to land.")
        self.go = button("Go there", self._go, "compact")
        self.dismiss = action(
            self, "Accept the game as it now goes", inspection.accept_stray, picture="close"
        )
        self.setLayout(row(self.words, self.go, tool(self.dismiss), gap=2, grow=self.words))
        inspection.changed.connect(self._refresh)
        self.hide()

    def paint_old_place(self, painter: QPainter, scene: Scene) -> None:
        """Outline where the piece used to land, while the cursor is on it."""
        stray = self.inspection.stray
        if stray and stray.meant and self.inspection.frame in self.inspection.stray_frames:
            turn_as_seen(painter, scene)
            outline_cells(painter, scene.layout, stray.meant.cells, QColor(ALERT))

    def _refresh(self) -> None:
        stray, turns = self.inspection.stray, self.inspection.analysis.turns
        self.setVisible(stray is not None)
        if stray is None:
            return
        if stray.number > len(turns):
            what = "never comes now"
        else:
            what = "now lands elsewhere" if turns[stray.number - 1].locked else "no longer lands"
        self.words.setText(f"Piece {stray.number:,} {what}.")

    def _go(self) -> None:
        self.inspection.seek(self.inspection.stray_frames[0])
