"""The open replay, its edits, and the frame under the cursor. Every panel follows this."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from fd.engine.game import Game
from fd.replay.analysis import Analysis
from fd.replay.editing import Script, play_script
from fd.replay.playback import Playback
from schemas.course import Course
from schemas.replay import Replay


class _Splice(QUndoCommand):
    """An undoable edit of inputs. It keeps only the frames replaced: an hour's are 400 kB."""

    def __init__(
        self, inspection: "Inspection", label: str, frame: int, count: int, after: Script
    ) -> None:
        super().__init__(label)
        before = inspection.script
        self._inspection = inspection
        self._start = min(frame - 1, len(before.inputs))
        self._tail = max(0, len(before.inputs) - (frame - 1 + count))
        self._before, self._after = (
            replace(script, inputs=script.inputs[self._start : len(script.inputs) - self._tail])
            for script in (before, after)
        )

    def redo(self) -> None:
        self._put(self._after)

    def undo(self) -> None:
        self._put(self._before)

    def _put(self, middle: Script) -> None:
        old = self._inspection.script.inputs
        inputs = old[: self._start] + middle.inputs + old[len(old) - self._tail :]
        self._inspection.adopt(replace(middle, inputs=inputs), self._start)


class Inspection(QObject):
    """The inspector's model: a replay, its undo history, the cursor and the selection."""

    # Another replay was opened.
    opened = Signal()
    # The replay is another, or has been edited.
    changed = Signal()
    # The game itself is another. A marker or a save does not do that.
    analysis_changed = Signal()
    moved = Signal()
    selection_changed = Signal()
    refused = Signal(str)

    def __init__(self, parent: QObject, analysis: Analysis) -> None:
        super().__init__(parent)
        self.history = QUndoStack(self)
        self.open(analysis, None)

    def open(self, analysis: Analysis, path: Path | None) -> None:
        """Start afresh on another replay, which `path` holds if it has a file."""
        self.path = path
        self.analysis = self._as_saved = analysis
        self.script = Script.of(analysis.playback.replay)
        self.game: Game = analysis.playback.at(0)
        self.selection = range(0)
        self.history.clear()
        self.opened.emit()
        self.analysis_changed.emit()
        self.changed.emit()
        self.moved.emit()

    @property
    def playback(self) -> Playback:
        return self.analysis.playback

    @property
    def replay(self) -> Replay:
        return self.playback.replay.model_copy(update={"markers": self.script.markers})

    @property
    def course(self) -> Course:
        return self.playback.replay.course_at(self.frame)

    @property
    def frame(self) -> int:
        return self.game.frame

    @property
    def last_frame(self) -> int:
        return self.playback.last_frame

    @property
    def modified(self) -> bool:
        return not self.history.isClean()

    @property
    def inputs_edited(self) -> bool:
        return self.analysis is not self._as_saved

    @property
    def span(self) -> range:
        """The selected frames, or else the one under the cursor."""
        return self.selection or range(self.frame, self.frame + 1)

    def mark_saved(self, path: Path) -> None:
        """Note that a file now holds the replay as it stands."""
        self.path, self._as_saved = path, self.analysis
        self.history.setClean()
        self.changed.emit()

    def seek(self, frame: int) -> None:
        """Move the cursor to a frame, or to the nearest one that exists."""
        frame = min(max(0, frame), self.last_frame)
        if frame != self.frame:
            self.game = self.playback.at(frame)
            self.moved.emit()

    def select(self, frames: range) -> None:
        """Select a range of frames; an empty one selects nothing."""
        self.selection = frames
        self.selection_changed.emit()

    def splice(self, label: str, frame: int, count: int, new: Iterable[int]) -> None:
        """Replace `count` frames' buttons, from `frame` on. Frame 0 has none."""
        try:
            after = self.script.spliced(frame, count, new)
        except ValueError as error:
            self.refused.emit(f"{label}: {error}")
            return
        if after != self.script:
            self.history.push(_Splice(self, label, frame, count, after))

    def mark(self, frame: int, name: str, note: str = "") -> None:
        """Set the marker on a frame, as an undo step."""
        after = self.script.marked(frame, name, note)
        if after != self.script:
            self.history.push(_Splice(self, "Marker", len(after.inputs) + 1, 0, after))

    def adopt(self, script: Script, same_until: int) -> None:
        """Play the game again from the first frame that may differ."""
        saved, before = self._as_saved.playback.replay, self.analysis
        if (script.inputs, script.changes) == (saved.inputs, saved.changes):
            self.analysis = self._as_saved
        elif script.inputs != self.script.inputs:
            same_until = min(same_until, self.last_frame)
            playback = play_script(self.playback, script, same_until)
            like = None if self.playback.mismatch else self.analysis
            self.analysis = Analysis(playback, like=like, same_until=same_until)
        self.script = script
        if self.analysis is not before:
            self.game = self.playback.at(min(self.frame, self.last_frame))
            self.analysis_changed.emit()
        self.changed.emit()
        self.moved.emit()
