"""A second replay beside the first."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from fd.engine.shapes import WIDTH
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
from player.drawing.field import outline_cells
from player.drawing.picture import turn_as_seen
from player.drawing.scene import Scene
from player.game_view import GameView
from player.inspector.inspection import Inspection
from player.ui.figures_table import FiguresTable
from player.ui.theme import faded
from player.ui.widgets import STRETCH, OneLine, button, column, label, row

_GHOST = "#ffa94d"


class Comparison(QWidget):
    """The figures that compare two replays. `view` shows the other game, placed separately."""

    # Another game or none is compared, or it is aligned or drawn in another way.
    changed = Signal()

    def __init__(self, inspection: Inspection, appearance: Appearance) -> None:
        super().__init__()
        self.inspection = inspection
        self.other: Analysis | None = None
        self.difference: Difference | None = None
        self.view = GameView(appearance)
        self.view.shows_hidden_rows = True
        self.caption = OneLine(role="strong")
        self._name = ""
        self._level_frames: list[int] = []
        self.alignment = QComboBox()
        self.alignment.addItems(["Aligned by frame", "Aligned by piece"])
        self.alignment.setAccessibleName("Alignment")
        self.ghost = QCheckBox("As a ghost")
        self.ghost.setAccessibleName("As a ghost")
        self.ghost.setToolTip("Draw the other game on this one's field, in orange")
        # The other game's branch, if it is one of the open replay's.
        self._branch: str | None = None
        self._desk = inspection.desk
        self.verdict = label(wrap=True)
        self.go = button("Go there", self.go_to_difference)
        self.table = FiguresTable("Frames gained on each level", sorts=True)
        self._table_note = label(role="dim", wrap=True)
        top = row(self.alignment, self.ghost, STRETCH)
        self.setLayout(
            column(
                top,
                self.verdict,
                row(self.go, button("Stop comparing", self.stop), STRETCH),
                self._table_note,
                self.table,
                margin=4,
            )
        )
        self.table.chosen.connect(lambda data: inspection.seek(data["frame"]))
        self.alignment.currentIndexChanged.connect(self._follow)
        self.alignment.currentIndexChanged.connect(self.changed)
        self.ghost.toggled.connect(self.changed)
        inspection.opened.connect(self.stop)
        inspection.changed.connect(self._follow_branches)
        inspection.analysis_changed.connect(self._compare)
        inspection.moved.connect(self._follow)

    def start(self, other: Analysis, name: str) -> None:
        """Compare the open replay with another, and follow the cursor in both."""
        self.other, self._name, self._branch = other, name, None
        self._compare()
        self._follow()
        self.changed.emit()

    def start_with_branch(self, branch: str) -> None:
        """Compare the branch that is being worked on with another."""
        self._desk = self.inspection.desk
        self.start(self.inspection.analysis_of(self._desk.branches.scripts[branch]), branch)
        self._branch = branch

    def held(self, frame: int) -> int:
        """Return the other game's buttons on the frame that goes with one of ours."""
        if self.other is None:
            return 0
        inputs, beside = self.other.playback.replay.inputs, self._frame_beside(frame)
        # By piece, the other game waits on its last frame of a piece that ours took longer over.
        is_new = 0 < beside <= len(inputs) and beside != self._frame_beside(frame - 1)
        return inputs[beside - 1] if is_new else 0

    def paint_ghost(self, painter: QPainter, scene: Scene) -> None:
        """Paint the other game's piece, and its blocks that ours lacks, if the ghost is on."""
        game = self.view.game
        if self.other is None or game is None or not self.ghost.isChecked():
            return
        turn_as_seen(painter, scene)
        ours = scene.game.board
        rows = range(min(game.board.stack_height, ours.height))
        blocks = [(x, y) for y in rows for x in range(WIDTH) if game.board.is_solid(x, y)]
        lacking = [cell for cell in blocks if not ours.is_solid(*cell)]
        outline_cells(painter, scene.layout, lacking, faded(_GHOST, 0.5))
        outline_cells(painter, scene.layout, game.piece.cells if game.piece else [], QColor(_GHOST))

    def _follow_branches(self) -> None:
        """After a switch to the compared branch, compare with the one that was left."""
        before, self._desk = self._desk, self.inspection.desk
        scripts, branch = self._desk.branches.scripts, self._branch
        if self.other is None or branch is None:
            return
        if branch == self._desk.branch:
            branch = before.branch
        if branch not in scripts or branch == self._desk.branch:
            self.stop()
        elif branch != self._branch or scripts[branch] is not before.branches.scripts[branch]:
            self.start_with_branch(branch)

    def _frame_beside(self, frame: int) -> int:
        assert self.other is not None
        if self.alignment.currentIndex():
            return frame_of_same_piece(self.inspection.analysis, self.other, frame)
        return frame

    def stop(self) -> None:
        """Drop the other replay, and emit `changed`."""
        self.other = None
        self.changed.emit()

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
        self._level_frames = [each["frame"] for each in rows]
        self._table_note.setText(
            "Frames taken on each level:" if rows else "No level was finished in both."
        )

    def _follow(self) -> None:
        if self.other is None:
            return
        playback = self.other.playback
        frame = min(self._frame_beside(self.inspection.frame), playback.last_frame)
        self.view.art = self.inspection.art
        self.view.show_game(playback.at(frame), playback.replay.course_at(frame))
        self.table.follow(self._level_frames, self.inspection.frame)
        warning = ", which does not verify" if playback.mismatch else ""
        self.caption.setText(f"Frame {frame:,} of {self._name}{warning}")
