"""One game being played: running, paused, counting down to resume, or over."""

from typing import Literal

from PySide6.QtCore import QObject, Signal

from fd.replay.recording import Recorder
from player.devices.latch import ButtonLatch
from player.ui.clock import FrameClock
from schemas.limits import FRAMES_A_SECOND

COUNTDOWN_FRAMES = 90
SessionState = Literal["idle", "running", "paused", "countdown", "over"]


class Session(QObject):
    """The game loop: it steps a recorder in real time, with the buttons of its latch."""

    # Input devices are read on this, just before the buttons are sampled.
    polling = Signal()
    stepped = Signal(int)
    state_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.latch = ButtonLatch()
        self.recorder: Recorder | None = None
        self.state: SessionState = "idle"
        self.countdown = 0
        self.speed = 1.0
        self.clock = FrameClock(self)
        self.clock.tick.connect(self.tick)

    @property
    def is_live(self) -> bool:
        return self.state in ("running", "countdown")

    def start(self, recorder: Recorder, state: SessionState = "running") -> None:
        """Take over a recorder's game, in the given state."""
        self.recorder = recorder
        self.latch.settle()
        self._enter(state)

    def pause(self) -> None:
        """Halt a game that is running or counting down, and let go of its buttons."""
        if self.is_live:
            self.latch.release_all()
            self._enter("paused")

    def resume(self) -> None:
        """Begin the countdown, if the game is paused."""
        if self.state == "paused":
            self._enter("countdown")

    def stop(self) -> None:
        """Drop the game, and go idle."""
        self.recorder = None
        self._enter("idle")

    def tick(self) -> None:
        """Do one tick of the clock: poll the input, then play a frame or count down."""
        self.polling.emit()
        if self.state == "running":
            self.step()
        elif self.state == "countdown":
            self.countdown -= 1
            if not self.countdown:
                # Keys taken up again stay held. Taps made while waiting are not played.
                self.latch.settle()
                self._enter("running")
            self.stepped.emit(0)

    def step(self) -> None:
        """Play and record one frame."""
        assert self.recorder is not None
        self.stepped.emit(self.recorder.step(self.latch.sample()))
        if self.recorder is not None and self.recorder.finished:
            self._enter("over")

    def _enter(self, state: SessionState) -> None:
        self.state = state
        if state == "countdown":
            self.countdown = COUNTDOWN_FRAMES
            self.clock.start()
        elif state == "running":
            self.clock.start(FRAMES_A_SECOND * self.speed)
        else:
            self.clock.stop()
        self.state_changed.emit()
