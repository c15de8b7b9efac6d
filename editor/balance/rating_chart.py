"""The chart of ratings, on which the target is drawn."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal

from editor.balance.chart import LevelChart, rating_values
from editor.balance.people import FrontPeople
from editor.document.ratings import FrontRatings
from fd.balance.targets import Points, fewest_points, point_edits, targets_from, with_span
from player.appearance import Appearance
from player.ui.plotting import line_pen
from player.ui.theme import faded
from schemas.profile import MOST_SKILL

_GRAB_PIXELS = 9
# A hand's tremor is no corner of the curve.
_TREMOR = 1.5
_WIDEST_READABLE = 40


def set_target(ratings: FrontRatings, label: str, points: Points) -> None:
    """Give the course in front these points for its target, as one undo step."""
    document = ratings.documents.current
    if document.course is not None:
        document.set_values(label, point_edits(document.course, points))


class RatingChart(LevelChart):
    """Ratings and the target. A point of the target can be dragged, or removed by a right click.

    While `is_drawing`, a drag draws the target over the levels that it crosses.
    """

    # A stroke or a point has been drawn.
    drawn = Signal()

    def __init__(self, ratings: FrontRatings, people: FrontPeople, appearance: Appearance) -> None:
        super().__init__(ratings.documents, appearance, "Rating")
        self.ratings = ratings
        self.people = people
        self.is_drawing = False
        # During a drag: the level whose point is held, or the stroke so far and its last level.
        self._held: int | None = None
        self._stroke: dict[int, float] = {}
        self._pen_at = 0
        self._preview: Points | None = None
        ratings.changed.connect(self.redraw)
        people.changed.connect(self.redraw)

    def draw(self) -> None:
        live, theme = self.ratings, self.appearance.theme
        self.add_skill_marks()
        stale = [each for level, each in live.ratings.items() if level in live.stale]
        fresh = [each for level, each in live.ratings.items() if level not in live.stale]
        points = live.points if self._preview is None else self._preview
        if points:
            self._add_target(points)
        self.add_line("", rating_values(stale), faded(theme.dim, 0.5))
        self.add_ratings("Rating, with its 95% interval", fresh, theme.series[0])
        values = rating_values(fresh)
        self._add_marks("Off target", {n: values[n] for n in live.levels_off}, "o", theme.warning)
        puzzles = {each.level: 0.0 for each in fresh if each.puzzle and each.rating is None}
        self._add_marks("Puzzle", puzzles, "d", theme.series[4])
        self._add_people()

    def _add_people(self) -> None:
        """Mark people's ratings that are known closely enough to read, or that contradict ours."""
        theme, near, far, spans = self.appearance.theme, {}, {}, {}
        for level, each in self.people.levels.items():
            if each.interval is None:
                continue
            low, high = each.interval
            if each.differs:
                nearest = low if each.differs == "harder" else high
                far[level], spans[level] = (
                    nearest if each.rating is None else each.rating,
                    (low, high),
                )
            elif each.rating is not None and high - low <= _WIDEST_READABLE:
                near[level] = each.rating
        self.add_intervals(spans, theme.error)
        self._add_marks("People", near, "t1", theme.series[5])
        self._add_marks("Disagree", far, "t1", theme.error)

    def _add_target(self, points: Points) -> None:
        theme = self.appearance.theme
        pen = line_pen(theme.good, width=2, style=Qt.PenStyle.DashLine)
        handles = {
            "symbol": "s",
            "symbolSize": 9,
            "symbolPen": theme.good,
            "symbolBrush": theme.panel,
        }
        line = self.plot.plot(
            list(points), list(points.values()), pen=pen, antialias=True, **handles
        )
        self.legend.addItem(line, "Target")
        if self._preview is not None:
            level = self._held or self._pen_at
            rating = targets_from(points)[level]
            readout = pg.TextItem(str(rating), theme.good, anchor=(0.5, 1.3))
            readout.setPos(level, rating)
            self.plot.addItem(readout)

    def _add_marks(self, name: str, values: dict[int, float], symbol: str, colour: str) -> None:
        if values:
            marks: Any = pg.ScatterPlotItem(
                list(values), list(values.values()), symbol=symbol, size=8, pen=None, brush=colour
            )
            self.plot.addItem(marks)
            self.legend.addItem(marks, name)

    def clicked_at(self, point: QPointF, button: Qt.MouseButton) -> None:
        points, held = self.ratings.points, self._point_near(point)
        if button == Qt.MouseButton.RightButton and held is not None:
            others = {level: rating for level, rating in points.items() if level != held}
            set_target(self.ratings, "Remove a point of the target", others)
        elif button == Qt.MouseButton.LeftButton and self.is_drawing:
            added = points | {self.level_at(point): round(_rating_at(point))}
            set_target(self.ratings, "Add a point to the target", added)
            self.drawn.emit()
        else:
            super().clicked_at(point, button)

    def dragged(self, start: QPointF, now: QPointF, begins: bool, ends: bool) -> None:
        if begins:
            self._held = None if self.is_drawing else self._point_near(start)
            self._pen_at = self.level_at(start) if self.is_drawing else 0
            self._stroke = {self._pen_at: _rating_at(start)}
        if self._held is not None:
            points = self.ratings.points | {self._held: round(_rating_at(now))}
        elif self.is_drawing:
            self._extend_stroke(now)
            points = with_span(self.ratings.points, fewest_points(self._stroke, _TREMOR))
        else:
            super().dragged(start, now, begins, ends)
            return
        self._preview = None if ends else points
        if ends:
            set_target(self.ratings, "Draw the target", points)
            self.drawn.emit()
        self.redraw()

    def _extend_stroke(self, point: QPointF) -> None:
        """Take the pen to a point, over any levels that a quick hand has skipped."""
        before, level = self._pen_at, self.level_at(point)
        passed = {before: round(self._stroke[before]), level: round(_rating_at(point))}
        self._stroke |= targets_from(passed)
        self._pen_at = level

    def _point_near(self, point: QPointF) -> int | None:
        across, up = self.plot.vb.viewPixelSize()

        def pixels_to(level: int) -> float:
            rating = self.ratings.points[level]
            return float(max(abs(level - point.x()) / across, abs(rating - point.y()) / up))

        near = [level for level in self.ratings.points if pixels_to(level) <= _GRAB_PIXELS]
        return min(near, key=pixels_to, default=None)


def _rating_at(point: QPointF) -> float:
    return min(MOST_SKILL, max(0.0, point.y()))
