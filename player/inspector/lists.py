"""The event list, and the tables by piece and by level. Each follows the cursor, and moves it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, cast

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from fd.formatting.notation import clock_time
from fd.replay import landmarks
from fd.replay.event_words import event_words
from fd.replay.explaining import ignored_presses
from fd.replay.stats import Row, by_game_clock, level_rows, piece_row, without_unused
from player.export.table_files import export_table
from player.inspector.inspection import Inspection
from player.ui.figures_table import FiguresTable
from player.ui.widgets import STRETCH, action, column, label, row, tool
from schemas.problems import counted

_IGNORED, _MARKERS = "Presses that did nothing", "Markers"
_MOST_SORTED_BY_WORDS = 5000


class ReplayList(QWidget):
    """The base of the tables about a replay. One is filled only while it is in view."""

    # The columns that come first, since a small window has room for few.
    leading: tuple[str, ...] = ()

    def __init__(self, inspection: Inspection, name: str, *extras: QWidget) -> None:
        super().__init__()
        self.inspection = inspection
        self.name = name
        self.table = FiguresTable(name, sorts=True)
        self.count = label(role="dim")
        self.exports = {
            kind: action(self, kind.upper(), partial(self._export, kind), picture="save")
            for kind in ("csv", "json")
        }
        tools = row(
            *extras,
            self.count,
            STRETCH,
            *[tool(each, text=True) for each in self.exports.values()],
            margin=2,
        )
        self.setLayout(column(tools, self.table, gap=0))
        self._make_row: Callable[[int], Row] = lambda _: {}
        self._frames: Sequence[int] = ()
        self._listed: object = None
        self.table.chosen.connect(self._seek)
        inspection.opened.connect(self.table.scrollToTop)
        inspection.changed.connect(self.refresh)
        inspection.moved.connect(self._follow_cursor)

    def fill(self) -> None:
        """Make the table's rows, with `show_rows`."""
        raise NotImplementedError

    def subject(self) -> object:
        """Return what the rows are made from. While it stays the same, so does the table."""
        return self.inspection.analysis

    def sort_values(self, key: str) -> Sequence[Any] | None:
        """Return what to sort a column by, where that is known without making every row."""
        return range(len(self._frames)) if key in ("frame", "time") else None

    def show_rows(self, frames: Sequence[int], make_row: Callable[[int], Row]) -> None:
        """Show a row for each of some frames, by the game's clock. An export has all figures."""
        self._frames, self._make_row = frames, make_row
        analysis, count = self.inspection.analysis, len(frames)

        def shown(index: int) -> Row:
            figures = by_game_clock(without_unused(make_row(index), analysis))
            return dict.fromkeys(self.leading) | figures

        self.table.show_rows(count, shown, self.sort_values)
        self.count.setText(f" {counted(count, 'row')}" if count else " None")

    def refresh(self) -> None:
        """Fill the table if it is in view and out of date."""
        if self.isVisible() and self.subject() != self._listed:
            self._listed = self.subject()
            self.fill()
        self._follow_cursor()

    def _follow_cursor(self) -> None:
        if self.isVisible():
            self.table.follow(self._frames, self.inspection.frame)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _seek(self, data: Mapping[str, Any]) -> None:
        self.inspection.seek(data["frame"])

    def _export(self, kind: str) -> None:
        suggestion = self.inspection.folder / f"{self.name.lower()}.{kind}"
        export_table(
            self,
            f"Export {self.name}",
            suggestion,
            lambda: [*map(self._make_row, self.table.order)],
        )


class PieceList(ReplayList):
    """A table with a row for each piece."""

    leading = ("piece", "kind", "frames", "keys", "lines", "holes", "height")

    def fill(self) -> None:
        turns = self.inspection.analysis.turns
        self.show_rows(self.inspection.analysis.spawn_frames, lambda index: piece_row(turns[index]))


class LevelList(ReplayList):
    """A table with a row for each level played."""

    leading = ("level", "seconds", "pieces", "lines", "score")

    def fill(self) -> None:
        rows = level_rows(self.inspection.analysis)
        self.show_rows([each["frame"] for each in rows], rows.__getitem__)


class EventList(ReplayList):
    """A table of the events of a chosen kind, or of the markers."""

    def __init__(self, inspection: Inspection) -> None:
        self.filter = QComboBox()
        super().__init__(inspection, "Events", self.filter)
        self.filter.setAccessibleName("Events to list")
        self._offer_filters()
        self.filter.currentIndexChanged.connect(self.refresh)

    def _offer_filters(self) -> None:
        """Offer the filters that suit the replay, and keep the choice if it is among them."""
        names = [*landmarks.event_filters(self.inspection.analysis), _IGNORED, _MARKERS]
        if names == [self.filter.itemText(index) for index in range(self.filter.count())]:
            return
        chosen = self.filter.currentText()
        with QSignalBlocker(self.filter):
            self.filter.clear()
            self.filter.addItems(names)
            self.filter.setCurrentText(chosen)
        self.filter.setMaxVisibleItems(len(names))

    def refresh(self) -> None:
        self._offer_filters()
        super().refresh()

    def subject(self) -> object:
        chosen = self.filter.currentText()
        source = self.inspection.script.markers if chosen == _MARKERS else self.inspection.analysis
        return chosen, source

    def sort_values(self, key: str) -> Sequence[Any] | None:
        # Putting a frame's events into words means playing it, so a long list is grouped by kind.
        if key == "events" and len(self._frames) > _MOST_SORTED_BY_WORDS:
            return [self.inspection.analysis.events[frame] for frame in self._frames]
        return super().sort_values(key)

    def fill(self) -> None:
        analysis, chosen = self.inspection.analysis, self.filter.currentText()
        markers = sorted(self.inspection.script.markers, key=lambda marker: marker.frame)
        if chosen == _MARKERS:
            self.show_rows(
                [marker.frame for marker in markers], lambda index: markers[index].to_data()
            )
            return
        bits = landmarks.event_filters(analysis).get(chosen, 0)
        if chosen == _IGNORED:
            frames = landmarks.frames_with_ignored_presses(analysis)
        elif chosen == landmarks.NOTABLE:
            frames = landmarks.notable_frames(analysis, bits)
        else:
            frames = landmarks.frames_with(analysis, bits)

        def make_row(index: int) -> dict[str, Any]:
            game = analysis.playback.at(int(frames[index]), explain=True)
            words = (
                ignored_presses(analysis, game)
                if chosen == _IGNORED
                else event_words(analysis, game.frame, first=bits)
            )
            return {
                "frame": game.frame,
                "time": clock_time(game.frame),
                "events": ", ".join(words),
                "game_time": clock_time(game.total_time),
            }

        self.show_rows(cast(Sequence[int], frames), make_row)
