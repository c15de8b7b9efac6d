"""The inspector's panels around one inspection. Built when the first replay is opened."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from fd.replay.analysis import Analysis
from player.appearance import Appearance
from player.inspector.comparison import Comparison
from player.inspector.field_view import FieldView
from player.inspector.frame_panel import FramePanel
from player.inspector.input_commands import InputCommands
from player.inspector.input_grid import InputGrid
from player.inspector.inspection import Inspection
from player.inspector.lists import EventList, LevelList, PieceList
from player.inspector.plots import Plots
from player.inspector.review.panel import ReviewPanel
from player.inspector.review.worth_plot import WorthPlot
from player.inspector.timeline import Timeline
from player.inspector.transport import Transport
from player.ui.plotting import AXIS_WIDTH
from player.ui.split import Split
from player.ui.widgets import STRETCH, OneLine, column, framed, label, row, tool


class Panels(QWidget):
    """Lays out the inspector's field, input grid, tabs and timeline."""

    def __init__(
        self, inspection: Inspection, appearance: Appearance, tools: list[QWidget]
    ) -> None:
        super().__init__()
        self.inspection = inspection
        self.field = FieldView(self, inspection, appearance)
        self.grid = InputGrid(inspection, appearance)
        self.commands = InputCommands(self.grid, inspection)
        self.transport = Transport(inspection)
        self.timeline = Timeline(inspection, appearance)
        self.plots = Plots(inspection, appearance)
        self.frame = FramePanel(inspection, appearance)
        self.comparison = Comparison(inspection, appearance)
        self.events = EventList(inspection)
        self.pieces = PieceList(inspection, "Pieces")
        self.levels = LevelList(inspection, "Levels")
        self.review = ReviewPanel(inspection)
        self.worth = WorthPlot(inspection, appearance, self.plots.legend.width())
        self._plot_pages = QStackedWidget()
        self._plot_pages.addWidget(self.plots)
        self._plot_pages.addWidget(self.worth)
        self.title = OneLine(role="strong")
        self.verdict = label(role="error", wrap=True)
        self.tabs = QTabWidget()
        tabs = {
            "Frame": self.frame,
            "Events": self.events,
            "Pieces": self.pieces,
            "Levels": self.levels,
        }
        for name, panel in (tabs | {"Review": self.review, "Compare": self.comparison}).items():
            self.tabs.addTab(panel, name)
        # Else every page's own minimum would add up to more than a small screen has.
        self.tabs.setMinimumWidth(self.frame.state.minimumWidth())
        self._arrange(tools)
        self._show_comparison(False)
        self.setFocusProxy(self.grid)
        self.frame.pointed.connect(self.field.point_at)
        self.review.card.reviewed.connect(self.field.show_review)
        self.review.changed.connect(self._choose_plot)
        self.tabs.currentChanged.connect(self._choose_plot)
        self.transport.arrived.connect(self.grid.setFocus)
        self.comparison.closed.connect(lambda: self._show_comparison(False))
        inspection.changed.connect(self._show_title)

    def _arrange(self, tools: list[QWidget]) -> None:
        overlays = column(*map(tool, self.field.overlays.values()), STRETCH, gap=1)
        heading = row(self.title, tool(self.commands.marker), *tools, gap=2, grow=self.title)
        self._inputs = framed(
            column(heading, self.verdict, self.grid, margin=6, gap=2, grow=self.grid)
        )
        self._other = framed(
            column(
                self.comparison.caption,
                self.comparison.view,
                margin=6,
                gap=0,
                grow=self.comparison.view,
            )
        )
        # While comparing, so that both fields are drawn at one size.
        self._caption = OneLine("This replay", "strong")
        mine = column(self._caption, self.field, margin=2, gap=0, grow=self.field)
        field = framed(row(overlays, mine, margin=4, gap=0, grow=mine))
        above: dict[QWidget, int] = {
            field: 34,
            self._other: 32,
            self._inputs: 35,
            framed(self.tabs): 31,
        }
        timeline = row(self.timeline)
        timeline.setContentsMargins(AXIS_WIDTH, 0, self.plots.legend.width(), 0)
        plots = self._plot_pages
        below = framed(column(self.transport, timeline, plots, margin=6, gap=4, grow=plots))
        self.setLayout(
            column(Split("inspect", {Split("inspect-above", above): 68, below: 32}, stacked=True))
        )

    def compare(self, other: Analysis, name: str) -> None:
        """Show another replay beside this one, at their first difference."""
        self.comparison.start(other, name)
        self._show_comparison(True)
        self.tabs.setCurrentWidget(self.comparison)
        self.comparison.go_to_difference()

    def _show_comparison(self, shown: bool) -> None:
        self._other.setVisible(shown)
        self._caption.setVisible(shown)
        self._inputs.setVisible(not shown)
        self.tabs.setTabVisible(self.tabs.indexOf(self.comparison), shown)
        self.setFocusProxy(self.field if shown else self.grid)
        self.setFocus(Qt.FocusReason.OtherFocusReason)

    def _choose_plot(self) -> None:
        review = self.review.result if self.tabs.currentWidget() is self.review else None
        if review is not None:
            self.worth.show_review(review)
        self._plot_pages.setCurrentWidget(self.plots if review is None else self.worth)

    def _show_title(self) -> None:
        replay, mismatch = self.inspection.playback.replay, self.inspection.playback.mismatch
        hints = " with hints" if replay.hinted else ""
        self.title.setText(f"{replay.course.title}  ·  {replay.origin}{hints}")
        self.title.setToolTip(f"Recorded {replay.date:%Y-%m-%d %H:%M}, seed {replay.seed}")
        self.verdict.setText(f"This replay does not verify. In {mismatch}." if mismatch else "")
        self.verdict.setVisible(mismatch is not None)
