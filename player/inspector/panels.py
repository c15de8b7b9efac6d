"""The inspector's panels around one inspection. Built when the first replay is opened."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from fd.replay.analysis import Analysis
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
from player.inspector.tas.branch_list import BranchList
from player.inspector.tas.stray_note import StrayNote
from player.inspector.tas.tools import RunTools
from player.inspector.timeline import Timeline
from player.inspector.transport import Transport
from player.preferences import Preferences
from player.ui.plotting import axis_width
from player.ui.split import Split
from player.ui.widgets import STRETCH, OneLine, column, framed, label, row, tip, tool
from schemas.problems import counted

_MARGIN = 6


class Panels(QWidget):
    """Lays out the inspector's field, input grid, tabs and timeline."""

    def __init__(
        self, inspection: Inspection, preferences: Preferences, tools: list[QWidget]
    ) -> None:
        super().__init__()
        appearance = preferences.appearance
        self.inspection = inspection
        self.field = FieldView(self, inspection, appearance)
        self.grid = InputGrid(inspection, appearance)
        self.commands = InputCommands(self.grid, inspection)
        self.tools = RunTools(self, self.field, preferences)
        self.branches = BranchList(self, inspection)
        self.stray = StrayNote(inspection)
        self.transport = Transport(inspection, self.tools.record)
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
        self.tabs.tabBar().setProperty("role", "crowded")
        tabs = {
            "Frame": self.frame,
            "Events": self.events,
            "Pieces": self.pieces,
            "Levels": self.levels,
            "Review": self.review,
            "Branches": self.branches,
            "Compare": self.comparison,
        }
        for name, panel in tabs.items():
            self.tabs.addTab(panel, name)
        # Else every page's own minimum would add up to more than a small screen has.
        self.tabs.setMinimumWidth(self.frame.state.minimumWidth())
        self._arrange(tools)
        self._show_comparison()
        self.setFocusProxy(self.grid)
        self.grid.other_held = self.comparison.held
        self.field.extras += [self.comparison.paint_ghost, self.stray.paint_old_place]
        self.frame.pointed.connect(self.field.point_at)
        self.review.card.reviewed.connect(self.field.show_review)
        self.review.changed.connect(self._choose_plot)
        self.tabs.currentChanged.connect(self._choose_plot)
        self.transport.arrived.connect(self.grid.setFocus)
        self.comparison.changed.connect(self._show_comparison)
        self.branches.compare_requested.connect(self._compare_branch)
        self.tools.recording.session.polling.connect(self.transport.stop)
        inspection.changed.connect(self._show_title)

    def _arrange(self, tools: list[QWidget]) -> None:
        place = tool(self.tools.placing.switch)
        overlays = column(*map(tool, self.field.overlays.values()), STRETCH, place, gap=1)
        editing = map(tool, (self.tools.follow, self.tools.tighten, self.commands.marker))
        heading = row(self.title, *editing, *tools, gap=0, grow=self.title)
        self._legend = OneLine("Outlined: the other game's buttons", "warning")
        notes = self.verdict, self.stray, self._legend
        inputs = framed(column(heading, *notes, self.grid, margin=6, gap=2, grow=self.grid))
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
        mine = column(self._caption, self.tools.stage, margin=2, gap=0, grow=self.tools.stage)
        field = framed(row(overlays, mine, margin=4, gap=0, grow=mine))
        above: dict[QWidget, int] = {
            field: 34,
            self._other: 32,
            inputs: 35,
            framed(self.tabs): 31,
        }
        timeline = row(self.timeline)
        timeline.setContentsMargins(axis_width(), 0, self.plots.legend.width(), 0)
        plots = self._plot_pages
        below = framed(column(self.transport, timeline, plots, margin=6, gap=4, grow=plots))
        self._above = Split("inspect-above", above)
        self._alone = self._above.saveState()
        for part in (self._other, self._caption):
            part.hide()
        parts = Split("inspect", {self._above: 68, below: 32}, stacked=True)
        self.setLayout(column(self.tools.jobs, parts, grow=parts))

    def compare(self, other: Analysis, name: str) -> None:
        """Show another replay beside this one, at their first difference."""
        self._choose_ghost_if_narrow()
        self.comparison.start(other, name)
        self._show_difference()

    def _compare_branch(self, branch: str) -> None:
        self._choose_ghost_if_narrow()
        self.comparison.start_with_branch(branch)
        self._show_difference()

    def _choose_ghost_if_narrow(self) -> None:
        needed = self._above.minimumSizeHint().width() + self._other.minimumSizeHint().width()
        if self._other.isHidden() and self.width() < needed + self._above.handleWidth():
            self.comparison.ghost.setChecked(True)

    def _show_difference(self) -> None:
        self.tabs.setCurrentWidget(self.comparison)
        self.comparison.go_to_difference()
        self.setFocus(Qt.FocusReason.OtherFocusReason)

    def _show_comparison(self) -> None:
        is_comparing = self.comparison.other is not None
        is_beside = is_comparing and not self.comparison.ghost.isChecked()
        if is_beside == self._other.isHidden():
            self._show_other_field(is_beside)
        self._legend.setVisible(is_comparing)
        self.tabs.setTabVisible(self.tabs.indexOf(self.comparison), is_comparing)
        self.field.update()
        self.grid.viewport().update()

    def _show_other_field(self, shown: bool) -> None:
        """Make room for the other game at the size of this one, or give that room back."""
        if shown:
            self._alone = self._above.saveState()
        for part in (self._other, self._caption):
            part.setVisible(shown)
        if shown:
            width, overlays = self._above.width(), self.tools.stage.x() - _MARGIN
            beside = [self.grid.minimumSizeHint().width() + 2 * _MARGIN, self.tabs.minimumWidth()]
            beside = [max(least + 2 * _MARGIN, width // 4) for least in beside]
            field = (width - sum(beside) - overlays) // 2
            self._above.setSizes([field + overlays, field, *beside])
        else:
            self._above.restoreState(self._alone)

    def _choose_plot(self) -> None:
        review = self.review.result if self.tabs.currentWidget() is self.review else None
        if review is not None:
            self.worth.show_review(review)
        self._plot_pages.setCurrentWidget(self.plots if review is None else self.worth)

    def _show_title(self) -> None:
        replay, mismatch = self.inspection.playback.replay, self.inspection.playback.mismatch
        hints = " with hints" if replay.hinted else ""
        desk, rerecords = self.inspection.desk, self.inspection.rerecords
        parts = (
            desk.branch if len(desk.branches.scripts) > 1 else "",
            replay.course.title,
            counted(rerecords, "re-record")
            if rerecords and self.inspection.is_tool_assisted
            else "",
            f"{replay.origin}{hints}",
            replay.player,
        )
        self.title.setText("  ·  ".join(filter(None, parts)))
        made = f"Recorded {replay.date:%Y-%m-%d %H:%M}, seed {replay.seed}"
        self.title.setToolTip(tip(f"{self.title.text()}\n{made}"))
        self.verdict.setText(f"This replay does not verify. In {mismatch}." if mismatch else "")
        self.verdict.setVisible(mismatch is not None)
