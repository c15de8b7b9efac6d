"""Moving through the replay: steps, jumps and play."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSlider, QWidget

from fd.notation import clock_time
from fd.replay.analysis import next_of
from player.clock import FrameClock
from player.icons import icon
from player.inspector.inspection import Inspection
from player.widgets import action, label, row, tool


class Transport(QWidget):
    def __init__(self, inspection: Inspection) -> None:
        super().__init__()
        self.inspection = inspection
        self.clock = FrameClock(self)
        self.clock.tick.connect(self._play_on)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.slider.valueChanged.connect(inspection.seek)
        self.position = label()
        self.play = action(self, "Play or pause", self._toggle, "Space", picture="play")
        buttons = [
            action(self, "First frame", lambda: self._go(0), "Home", picture="first"),
            action(
                self, "Previous piece", lambda: self._piece(-1), "Shift+Left", picture="jump-back"
            ),
            action(self, "Previous frame", lambda: self._step(-1), "Left", picture="frame-back"),
            self.play,
            action(self, "Next frame", lambda: self._step(1), "Right", picture="frame-on"),
            action(self, "Next piece", lambda: self._piece(1), "Shift+Right", picture="jump-on"),
            action(
                self, "Last frame", lambda: self._go(inspection.last_frame), "End", picture="last"
            ),
        ]
        action(self, "Previous level", lambda: self._level(-1), "Ctrl+Left")
        action(self, "Next level", lambda: self._level(1), "Ctrl+Right")
        tools = row(*map(tool, buttons), gap=0)
        self.setLayout(row(tools, self.slider, self.position, gap=12, grow=self.slider))
        inspection.opened.connect(self.stop)
        inspection.moved.connect(self._show_position)

    def stop(self) -> None:
        self.clock.stop()
        self.play.setIcon(icon("play"))

    def hideEvent(self, event: QHideEvent) -> None:
        self.stop()

    def _toggle(self) -> None:
        if self.clock.running:
            self.stop()
            return
        if self.inspection.frame == self.inspection.last_frame:
            self.inspection.seek(0)
        self.clock.start()
        self.play.setIcon(icon("pause"))

    def _play_on(self) -> None:
        self.inspection.seek(self.inspection.frame + 1)
        if self.inspection.frame == self.inspection.last_frame:
            self.stop()

    def _go(self, frame: int) -> None:
        self.stop()
        self.inspection.seek(frame)

    def _step(self, direction: int) -> None:
        self._go(self.inspection.frame + direction)

    def _piece(self, direction: int) -> None:
        if now := self.inspection.now:
            self._jump(now.analysis.spawn_frames, direction)

    def _level(self, direction: int) -> None:
        if now := self.inspection.now:
            self._jump(now.analysis.level_frames, direction)

    def _jump(self, frames: Sequence[int], direction: int) -> None:
        found = next_of(frames, self.inspection.frame, direction)
        self._go(found if found is not None else max(0, direction) * self.inspection.last_frame)

    def _show_position(self) -> None:
        frame, last = self.inspection.frame, self.inspection.last_frame
        self.slider.setMaximum(last)
        self.slider.setValue(frame)
        self.position.setText(f"Frame {frame:,} of {last:,}    {clock_time(frame)}")
