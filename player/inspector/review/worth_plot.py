"""The worth of the stack over a reviewed game, with its errors marked. A click seeks."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from fd.coaching.results import GameReview, Verdict
from player.appearance import Appearance
from player.inspector.inspection import Inspection
from player.ui.plotting import add_plot, line_pen, style_plot
from player.ui.widgets import STRETCH, column, framed, label, row

# The shapes differ too, for those who cannot tell the colours apart.
_MARKS: dict[Verdict, tuple[str, str, int]] = {
    "inaccuracy": ("●", "o", 5),
    "mistake": ("▲", "t1", 9),
    "blunder": ("■", "s", 9),
}
_NEAR_PIXELS = 6


class WorthPlot(QWidget):
    """Takes the place of the other plots while a game's review is in front."""

    def __init__(self, inspection: Inspection, appearance: Appearance, legend_width: int) -> None:
        super().__init__()
        self.inspection = inspection
        self.appearance = appearance
        self._review: GameReview | None = None
        self.canvas = pg.GraphicsLayoutWidget()
        self.canvas.ci.setContentsMargins(0, 4, 0, 4)
        self.canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot = add_plot(self.canvas, 0)
        self.plot.setMouseEnabled(x=True, y=False)
        self.plot.hideAxis("bottom")
        self.curve = self.plot.plot()
        self.marks = {verdict: self.plot.plot() for verdict in _MARKS}
        self.turning_point = self.plot.addLine(x=0)
        self._cursor = self.plot.addLine(x=0)
        title = label("Worth", "heading")
        title.setToolTip("How good the stack is. An empty field is 0, and a hole about -1.")
        entries = [
            label(f"{sign} {verdict}", "warning" if verdict == "inaccuracy" else "error")
            for verdict, (sign, _, _) in _MARKS.items()
        ]
        legend = framed(column(title, *entries, STRETCH, margin=3, gap=0), "page")
        legend.setFixedWidth(legend_width)
        self.setLayout(row(self.canvas, legend, gap=0, grow=self.canvas))
        self.canvas.scene().sigMouseClicked.connect(self._seek_to_click)
        inspection.moved.connect(self._move_cursor)
        appearance.changed.connect(self._draw)

    def show_review(self, review: GameReview) -> None:
        """Plot a review of the open game."""
        if review is not self._review:
            self._review = review
            self._draw()
            last = max(1, self.inspection.last_frame)
            self.plot.setLimits(xMin=0, xMax=last)
            self.plot.setXRange(0, last, padding=0)

    def _draw(self) -> None:
        if self._review is None:
            return
        theme, moves, point = self.appearance.theme, self._review.moves, self._review.turning_point
        self.canvas.setBackground(theme.panel)
        style_plot(self.plot, theme)
        worths = [move.worth for move in moves]
        self.curve.setData([move.frame for move in moves], worths, pen=line_pen(theme.accent_text))
        for verdict, (_, symbol, size) in _MARKS.items():
            marked = [move for move in moves if move.verdict == verdict]
            self.marks[verdict].setData(
                [move.frame for move in marked],
                [move.worth for move in marked],
                pen=None,
                symbol=symbol,
                symbolSize=size,
                symbolPen=None,
                symbolBrush=theme.warning if verdict == "inaccuracy" else theme.error,
            )
        bottom, top = round(min([-2, *worths])), round(max([0, *worths]))
        self.plot.setYRange(bottom, top, padding=0.15)
        self.plot.getAxis("left").setTicks([[(bottom, str(bottom)), (0, "0")]])
        self.turning_point.setVisible(point is not None)
        self.turning_point.setValue(point.frame if point else 0)
        self.turning_point.setPen(line_pen(theme.error, style=Qt.PenStyle.DashLine))
        self._cursor.setPen(line_pen(theme.text))
        self._move_cursor()

    def _move_cursor(self) -> None:
        self._cursor.setValue(self.inspection.frame)

    def _seek_to_click(self, event: Any) -> None:
        """Go to the frame that was clicked, or to a mark close by."""
        box = self.plot.vb
        frame = round(box.mapSceneToView(event.scenePos()).x())
        reach = _NEAR_PIXELS * box.viewPixelSize()[0]
        near = [
            move.frame
            for move in (self._review.moves if self._review else ())
            if move.verdict != "good" and abs(move.frame - frame) <= reach
        ]
        self.inspection.seek(min(near, key=lambda each: abs(each - frame), default=frame))
