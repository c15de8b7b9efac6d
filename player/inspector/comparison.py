"""A second replay beside the first."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from fd.replay.analysis import Analysis
from fd.replay.comparing import (
    Difference,
    first_difference,
    frame_of_same_piece,
    level_gains,
    unlike_conditions,
    unlike_results,
)
from player.appearance import Appearance
from player.game_view import GameView
from player.inspector.inspection import Inspection
from player.ui.figures_table import FiguresTable
from player.ui.widgets import STRETCH, OneLine, button, column, label, row


class Comparison(QWidget):
    """The figures that compare two replays. `view` shows the other game, placed separately."""

    closed = Signal()

    def __init__(self, inspection: Inspection, appearance: Appearance) -> None:
        super().__init__()
        self.inspection = inspection
        self.other: Analysis | None = None
        self.difference: Difference | None = None
        self.view = GameView(appearance)
        self.view.shows_hidden_rows = True
        self.caption = OneLine(role="strong")
        self._name = ""
        self.alignment = QComboBox()
        self.alignment.addItems(["Aligned by frame", "Aligned by piece"])
        self.alignment.setAccessibleName("Alignment")
        self.verdict = label(wrap=True)
        self.go = button("Go there", self.go_to_difference)
        self.table = FiguresTable("Frames gained on each level")
        self._table_note = label(role="dim", wrap=True)
        top = row(self.alignment, STRETCH, button("Stop comparing", self.stop))
        self.setLayout(
            column(
                top,
                row(self.verdict, self.go, grow=self.verdict),
                self._table_note,
                self.table,
                margin=4,
            )
        )
        self.table.chosen.connect(lambda data: inspection.seek(data["frame"]))
        self.alignment.currentIndexChanged.connect(self._follow)
        inspection.opened.connect(self.stop)
        inspection.analysis_changed.connect(self._compare)
        inspection.moved.connect(self._follow)

    def start(self, other: Analysis, name: str) -> None:
        """Compare the open replay with another, and follow the cursor in both."""
        self.other, self._name = other, name
        self._compare()
        self._follow()

    def stop(self) -> None:
        """Drop the other replay, and emit `closed`."""
        self.other = None
        self.closed.emit()

    def go_to_difference(self) -> None:
        """Move the cursor to the first frame on which the games differ, if any."""
        if self.difference is not None:
            self.inspection.seek(self.difference.frame)

    def _compare(self) -> None:
        if self.other is None:
            return
        found = self.difference = first_difference(self.inspection.playback, self.other.playback)
        sentences = unlike_conditions(self.inspection.playback.replay, self.other.playback.replay)
        if found is not None:
            where = f"on frame {found.frame:,} in level {found.level}"
            sentences.append(f"First difference: {found.what}, {where}.")
            sentences += unlike_results(self.inspection.analysis, self.other)
        elif sentences:
            sentences.append("Even so, the two games go the same way.")
        self.verdict.setText(" ".join(sentences) or "The two games are the same.")
        self.go.setVisible(found is not None)
        rows = level_gains(self.inspection.analysis, self.other)
        self.table.show_rows(len(rows), rows.__getitem__)
        self._table_note.setText(
            "Frames taken on each level:" if rows else "No level was finished in both."
        )

    def _follow(self) -> None:
        if self.other is None:
            return
        playback, frame = self.other.playback, self.inspection.frame
        if self.alignment.currentIndex():
            frame = frame_of_same_piece(self.inspection.analysis, self.other, frame)
        frame = min(frame, playback.last_frame)
        self.view.show_game(playback.at(frame), playback.replay.course_at(frame))
        warning = ", which does not verify" if playback.mismatch else ""
        self.caption.setText(f"Frame {frame:,} of {self._name}{warning}")
