"""The ratings against their target, beside why the selected level is hard."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from editor.balance.chart import rating_values
from editor.balance.people import FrontPeople, PeopleLane
from editor.balance.rating_chart import RatingChart, set_target
from editor.balance.shape_dialog import ShapeDialog
from editor.balance.why_panel import WhyPanel
from editor.curves.lanes import Lanes
from editor.document.ratings import FrontRatings
from fd.balance.results import CAVEAT
from fd.balance.targets import fewest_points
from player.appearance import Appearance
from player.live_library import LiveLibrary
from player.ui.icons import icon
from player.ui.split import Split
from player.ui.widgets import OneLine, button, column, framed, label, restyle, row, tip
from schemas.problems import counted

# The height that the chart keeps, however many kinds of gimmick there are.
_CHART_HEIGHT = 430
_NOISE = 2.5


class RatingsPage(QWidget):
    """The chart of ratings over the gimmick lanes, beside the selected level's panel."""

    tune_requested = Signal()

    def __init__(self, ratings: FrontRatings, library: LiveLibrary, appearance: Appearance) -> None:
        super().__init__()
        self.ratings = ratings
        self.people = FrontPeople(self, ratings, library)
        self.chart = RatingChart(ratings, self.people, appearance)
        self.people_lane = PeopleLane(self.people, appearance, self.chart.x_of)
        self.agreement = label(wrap=True)
        self.lanes = Lanes(ratings.documents, appearance, self.chart.x_of, _CHART_HEIGHT)
        self.why = WhyPanel(ratings, self.people)
        self.status = OneLine(role="dim")
        self.rate = button("Rate", ratings.rate_now, "primary")
        self.pen = QPushButton(icon("brush"), "Draw")
        self.pen.setCheckable(True)
        self.pen.setToolTip("Drag across the chart to draw the target, or click to add a point")
        self.tune = button("Tune to the target…", self.tune_requested.emit)
        tools = row(
            self.rate, self.pen, self._target_button(), self.tune, self.status, grow=self.status
        )
        plots = column(self.chart, self.people_lane, self.lanes, gap=0, grow=self.chart)
        left = framed(column(self.agreement, plots, gap=2, grow=plots), "page")
        parts = Split("balance", {left: 68, framed(self.why, "card"): 32})
        self.setLayout(column(tools, parts, margin=6, grow=parts))
        self.pen.toggled.connect(self._set_drawing)
        # Else a later click, meant to select a level, would move its target.
        self.chart.drawn.connect(lambda: self.pen.setChecked(False))
        for signal in (self.chart.plot.vb.sigXRangeChanged, self.chart.plot.vb.sigResized):
            signal.connect(lambda: self.lanes.update())
            signal.connect(lambda: self.people_lane.update())
        self.people.changed.connect(self._show_people)
        self._show_people()
        ratings.changed.connect(self._show_status)
        self._show_status()

    def _target_button(self) -> QPushButton:
        menu = QMenu(self)
        self.pick_shape = menu.addAction("Pick a &Shape…", self._pick_shape)
        self.follow_ratings = menu.addAction("&Follow the Ratings", self._follow_ratings)
        self.clear_target = menu.addAction(
            "&Clear", lambda: set_target(self.ratings, "Clear the target", {})
        )
        chooser = QPushButton("Target")
        chooser.setMenu(menu)
        return chooser

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.lanes.arrange()

    def showEvent(self, event: QShowEvent) -> None:
        self.people.library.refresh()
        self.people.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.pen.setChecked(False)

    def _show_people(self) -> None:
        words, disagrees = self.people.verdict()
        self.agreement.setText(words)
        restyle(self.agreement, "role", "error" if disagrees else "dim")
        self.agreement.setVisible(bool(self.people.games))
        self.people_lane.setVisible(bool(self.people.levels))
        self.people_lane.update()

    def _pick_shape(self) -> None:
        if self.ratings.documents.current.course is not None:
            ShapeDialog(self.window(), self.ratings).open()

    def _follow_ratings(self) -> None:
        curve = rating_values(list(self.ratings.ratings.values()))
        set_target(self.ratings, "Follow the ratings", fewest_points(curve, _NOISE))

    def _set_drawing(self, drawing: bool) -> None:
        self.chart.is_drawing = drawing
        cursor = Qt.CursorShape.CrossCursor if drawing else Qt.CursorShape.ArrowCursor
        self.chart.viewport().setCursor(cursor)

    def _show_status(self) -> None:
        live = self.ratings
        words, role = self._status()
        self.status.setText(words)
        self.status.setToolTip(tip(f"{words}\n{CAVEAT}"))
        restyle(self.status, "role", role)
        self.rate.setVisible(bool(live.missing) and not live.is_at_work)
        self.tune.setEnabled(bool(live.points) and live.course is not None)
        self.clear_target.setEnabled(bool(live.points))
        self.follow_ratings.setEnabled(
            not live.missing and any(each.games for each in live.ratings.values())
        )

    def _status(self) -> tuple[str, str]:
        live = self.ratings
        if live.course is None:
            return "Mend the course's errors, and it is rated again.", "error"
        if live.error:
            return f"Rating failed: {live.error}", "error"
        if live.missing:
            left = counted(live.missing, "level")
            return f"Rating: {left} to go…" if live.is_at_work else f"{left} to rate.", "dim"
        if not live.targets:
            return "Draw the curve that you aim at, or pick a shape under Target.", "dim"
        if off := len(live.levels_off):
            return f"Off target: {off} of {counted(len(live.targets), 'level')}.", "warning"
        return "Every rating is on target.", "live"
