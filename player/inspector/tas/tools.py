"""The commands for making a run: record, place, tighten, and inputs that follow their pieces."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from fd.progress import Progress
from fd.replay.analysis import Analysis
from fd.tas.placing import piece_at
from fd.tas.tightening import Tightened, tighten
from player.inspector.field_view import FieldView
from player.inspector.tas.placing import ADVICE, PlacingTool
from player.inspector.tas.recording import RecordingPanel
from player.preferences import Preferences
from player.ui.jobs import JobStrip
from player.ui.widgets import action, column, framed, label
from schemas.problems import counted


class RunTools(QObject):
    """Holds the commands, and `stage`: the inspector's field or, while recording, the live one."""

    def __init__(self, owner: QWidget, field: FieldView, preferences: Preferences) -> None:
        super().__init__(owner)
        self.inspection = field.inspection
        self.jobs = JobStrip()
        self.placing = PlacingTool(field)
        self.recording = RecordingPanel(self.inspection, preferences)
        self.record = action(owner, "&Record", self._toggle_recording, "Ctrl+R", picture="record")
        self.tighten = action(owner, "T&ighten", self._tighten, "T", picture="tighten")
        self.tighten.setToolTip("Tighten the selected pieces, or the one at the cursor (T)")
        self.follow = action(
            owner, "Later Inputs &Follow Their Pieces", self._set_following, picture="link"
        )
        for switch in (self.record, self.follow, self.placing.switch):
            switch.setCheckable(True)
            # An icon would stand where the tick goes.
            switch.setIconVisibleInMenu(False)
        self.follow.setChecked(self.inspection.follows_pieces)
        self.stage = QStackedWidget()
        self._owner = owner
        self._toast = preferences.messenger.toast
        advice = label(ADVICE, "dim", wrap=True)
        self.stage.addWidget(framed(column(field, advice, gap=2, grow=field), "page"))
        self.stage.addWidget(self.recording)
        # Else its least width would hold while it is not shown.
        self.recording.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        advice.hide()
        self.placing.switch.toggled.connect(advice.setVisible)
        self.placing.refused.connect(self._toast)
        self.placing.switch.triggered.connect(self.recording.stop)
        self.record.toggled.connect(
            lambda on: self.record.setIconText("Stop Recording" if on else "Record")
        )
        self.recording.stopped.connect(self._show_field)
        self.inspection.analysis_changed.connect(self.jobs.cancel)
        for command in self.recording.commands:
            command.setEnabled(False)
            self.record.toggled.connect(command.setEnabled)

    def stop(self) -> None:
        """End the recording, and cancel any search."""
        self.recording.stop()
        self.jobs.cancel()
        self.placing.stop()

    def _toggle_recording(self) -> None:
        if self.recording.is_recording:
            self.recording.stop()
        else:
            self.recording.begin()
            self.stage.setCurrentWidget(self.recording)
            self.recording.setFocus()

    def _show_field(self) -> None:
        self.record.setChecked(False)
        self.stage.setCurrentIndex(0)
        self._owner.setFocus()

    def _set_following(self) -> None:
        self.inspection.follows_pieces = self.follow.isChecked()

    def _tighten(self) -> None:
        self.recording.session.pause()
        analysis, frames = self.inspection.analysis, self.inspection.selection
        if not frames:
            index = piece_at(analysis, self.inspection.frame).piece_index
            ends = [turn.piece_end or 0 for turn in analysis.turns[index : index + 1]]
            frames = range(ends[0], ends[0] + 1) if ends else frames
        self.jobs.start("Tightening", partial(_tightened, analysis, frames), self._apply)

    def _apply(self, result: Tightened | str) -> None:
        if isinstance(result, str):
            self._toast.emit(f"Nothing was tightened: {result}.")
            return
        words = f"No frame can be saved on {counted(result.pieces, 'piece')}."
        if result.saved > 0:
            words = f"Saved {counted(result.saved, 'frame')} on {counted(result.pieces, 'piece')}."
            first, _, new = result.edit
            was_selected = bool(self.inspection.selection)
            self.inspection.splice("Tighten", *result.edit)
            self.inspection.select(range(first, first + len(new)) if was_selected else range(0))
            self.inspection.seek(first + len(new) - 1)
        if result.held_back:
            words += f" Hurrying {result.held_back:,} of them would change the game."
        self._toast.emit(words)


def _tightened(analysis: Analysis, frames: range, progress: Progress) -> Tightened | str:
    try:
        return tighten(analysis, frames, progress)
    except ValueError as error:
        return str(error)
