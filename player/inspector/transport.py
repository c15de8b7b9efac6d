"""Moving through the replay: steps, jumps and play."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QHideEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QSizePolicy, QWidget

from fd.engine import events
from fd.formatting.notation import clock_time
from fd.replay import landmarks
from fd.replay.analysis import next_of
from fd.replay.game_clock import frame_at
from player.inspector.inspection import Inspection
from player.ui.clock import FrameClock
from player.ui.icons import icon
from player.ui.widgets import OneLine, action, fit_to_text, restyle, row, tip, tool
from schemas import limits
from schemas.fields.values import Frames

UNITS = ("piece", "input change", "clear", "cascade", "level", "marker")
_UNIT_EVENTS = {
    "piece": events.SPAWN,
    "clear": events.CLEAR,
    "cascade": events.CASCADE,
    "trigger": events.TRIGGER,
    "lost life": events.LIFE_LOST,
}
SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 8, 16)


class Transport(QWidget):
    """The playback controls, which move the inspection's cursor."""

    # The user has gone to a frame, and the keys should step from there.
    arrived = Signal()

    def __init__(self, inspection: Inspection, record: QAction) -> None:
        super().__init__()
        self._record = record
        self.inspection = inspection
        self.clock = FrameClock(self)
        self._direction = 1
        self._owed = 0.0
        self._stops: dict[str, Sequence[int]] = {}
        self.unit, self.speed = QComboBox(), QComboBox()
        self._offer_units()
        self.unit.setToolTip("What the double arrows jump by")
        self.unit.setAccessibleName("Jump by")
        self.speed.setAccessibleName("Speed")
        self.speed.addItems([f"{speed:g}x" for speed in SPEEDS])
        self.speed.setCurrentText("1x")
        self.go_to = QLineEdit(placeholderText="Go to frame or time")
        self.go_to.setAccessibleName("Go to frame or time")
        fit_to_text(self.go_to, self.go_to.placeholderText() + " ")
        self.position = OneLine(role="strong")
        self.position.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        # So that its changing text does not lay the row out again on every frame.
        self.position.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._add_actions()
        self.clock.tick.connect(self._play_on)
        self.go_to.returnPressed.connect(self._go_to_typed)
        self.go_to.textEdited.connect(lambda: restyle(self.go_to, "invalid", False))
        inspection.changed.connect(self._stops.clear)
        inspection.opened.connect(self.stop)
        inspection.opened.connect(self._offer_units)
        inspection.moved.connect(self._show_position)

    def _offer_units(self) -> None:
        features, chosen = self.inspection.analysis.features, self.unit.currentText()
        for_missions = {"trigger": features.triggers, "lost life": features.lives}
        self.unit.clear()
        for unit in (*UNITS, *(unit for unit, used in for_missions.items() if used)):
            self.unit.addItem(f"by {unit}", unit)
        self.unit.setCurrentText(chosen)

    def _add_actions(self) -> None:
        def add(text: str, does: Callable[[], object], keys: str, picture: str = "") -> QAction:
            return action(self, text, does, keys, picture=picture)

        self.play = add("Play or Pause", partial(self._toggle, 1), "Space", "play")
        self.reverse = add("Play in Reverse", partial(self._toggle, -1), "Shift+Space", "reverse")
        self.loop = add("Loop the Selection", lambda: None, "Ctrl+L", "loop")
        self.loop.setCheckable(True)
        buttons = [
            add("First Frame", partial(self.go, 0), "Home", "first"),
            add("Jump Back", partial(self.jump, None, -1), ",", "jump-back"),
            add("Previous Frame", partial(self._step, -1), "Left", "frame-back"),
            self.reverse,
            self.play,
            add("Next Frame", partial(self._step, 1), "Right", "frame-on"),
            add("Jump On", partial(self.jump, None, 1), ".", "jump-on"),
            add("Last Frame", partial(self.go, limits.FRAMES), "End", "last"),
        ]
        for unit, modifier in (("piece", "Shift"), ("level", "Ctrl"), ("input change", "Alt")):
            add(f"Previous {unit.title()}", partial(self.jump, unit, -1), f"{modifier}+Left")
            add(f"Next {unit.title()}", partial(self.jump, unit, 1), f"{modifier}+Right")
        add("Slower", partial(self._change_speed, -1), "-")
        add("Faster", partial(self._change_speed, 1), "=")
        add("Selection Starts Here", partial(self._set_end, True), "[")
        add("Selection Ends Here", partial(self._set_end, False), "]")
        add("Go To…", self.go_to.setFocus, "Ctrl+G")
        tools = row(*map(tool, [*buttons, self._record]), gap=0)
        self.setLayout(
            row(
                tools,
                self.unit,
                self.speed,
                tool(self.loop),
                self.go_to,
                self.position,
                grow=self.position,
            )
        )

    def stop(self) -> None:
        """Stop playing, and leave the cursor where it is."""
        if not self.clock.running:
            return
        self.clock.stop()
        self.play.setIcon(icon("play"))
        self.reverse.setIcon(icon("reverse"))

    def hideEvent(self, event: QHideEvent) -> None:
        self.stop()

    def go(self, frame: int) -> None:
        """Stop playing, and move the cursor to a frame."""
        self.stop()
        self.inspection.seek(frame)

    def jump(self, unit: str | None, direction: int) -> None:
        """Go to the next or previous piece, level or other unit, or else to that end."""
        unit = unit or str(self.unit.currentData())
        if unit not in self._stops:
            self._stops[unit] = self._find_stops(unit)
        found = next_of(self._stops[unit], self.inspection.frame, direction)
        self.go(found if found is not None else max(0, direction) * self.inspection.last_frame)

    def _find_stops(self, unit: str) -> Sequence[int]:
        analysis = self.inspection.analysis
        if unit == "level":
            return [frame for frame, _ in analysis.levels]
        if unit == "marker":
            return sorted(marker.frame for marker in self.inspection.script.markers)
        bits = _UNIT_EVENTS.get(unit)
        frames = (
            landmarks.frames_with(analysis, bits) if bits else landmarks.input_changes(analysis)
        )
        return cast(Sequence[int], frames)

    def _step(self, direction: int) -> None:
        self.stop()
        self.inspection.step(direction)

    def _change_speed(self, direction: int) -> None:
        self.speed.setCurrentIndex(
            min(max(0, self.speed.currentIndex() + direction), len(SPEEDS) - 1)
        )

    def _set_end(self, is_start: bool) -> None:
        frame, old = (
            self.inspection.frame,
            self.inspection.selection or range(self.inspection.last_frame + 1),
        )
        self.inspection.select(
            range(frame, max(frame + 1, old.stop))
            if is_start
            else range(min(frame, old.start), frame + 1)
        )

    def _played_range(self) -> range:
        whole = range(self.inspection.last_frame + 1)
        chosen = self.inspection.selection
        return (self.loop.isChecked() and whole[chosen.start : chosen.stop]) or whole

    def _toggle(self, direction: int) -> None:
        was_playing = self.clock.running and (direction == self._direction or direction > 0)
        self.stop()
        if was_playing:
            return
        frames = self._played_range()[::direction]
        if self.inspection.frame not in frames[:-1]:
            self.inspection.seek(frames[0])
        self._direction, self._owed = direction, 0
        self.clock.start()
        (self.play if direction > 0 else self.reverse).setIcon(icon("pause"))

    def _play_on(self) -> None:
        steps, self._owed = divmod(self._owed + SPEEDS[self.speed.currentIndex()] + 1e-9, 1)
        frames, frame = self._played_range(), self.inspection.frame + self._direction * int(steps)
        if self.loop.isChecked():
            frame = frames[(frame - frames.start) % len(frames)]
        elif steps and frame not in frames[1:-1]:
            self.stop()
        self.inspection.seek(frame)

    def _go_to_typed(self) -> None:
        kind, typed = Frames(0, limits.FRAMES), self.go_to.text()
        try:
            frames = kind.read(typed)
        except ValueError as error:
            restyle(self.go_to, "invalid", True)
            self.go_to.setToolTip(tip(str(error)))
        else:
            replay = self.inspection.playback.replay
            self.go(frame_at(replay, frames) if kind.is_time(typed) else frames)
            self.go_to.setToolTip("")
            self.go_to.clear()
            self.arrived.emit()

    def _show_position(self) -> None:
        frame, last = self.inspection.frame, self.inspection.last_frame
        time = clock_time(self.inspection.game.total_time)
        self.position.setText(f"Frame {frame:,} of {last:,}  ·  {time}")
