"""One game being played: running, paused, waiting to be read, counting down, or over."""

from typing import Literal

from PySide6.QtCore import QObject, Signal

from fd.replay.recording import Recorder
from player.devices.latch import ButtonLatch
from player.ui.clock import FrameClock
from schemas.buttons import RETRY
from schemas.limits import FRAMES_A_SECOND

COUNTDOWN_FRAMES = 90
# A press that was meant for the level before must not end the wait.
_DEAF_FRAMES = 20
SPEEDS = {"Full speed": 1.0, "Half speed": 0.5, "Quarter speed": 0.25, "Tenth speed": 0.1}
SessionState = Literal["idle", "running", "paused", "waiting", "countdown", "over"]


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
        # While this is set, no button ends a wait.
        self.busy = False
        self._waited = 0
        self._held_while_waiting = 0
        self._giving_up = False
        self.clock = FrameClock(self)
        self.clock.tick.connect(self.tick)

    @property
    def is_live(self) -> bool:
        return self.state in ("running", "waiting", "countdown")

    @property
    def was_steered(self) -> bool:
        """Whether a key has gone down or up. If not, another try would end the same way."""
        return self.recorder is not None and len(set(self.recorder.since(0)[0])) > 1

    def start(self, recorder: Recorder, state: SessionState = "running") -> None:
        """Take over a recorder's game, in the given state."""
        self.recorder = recorder
        self.latch.settle()
        self._enter(state)

    def pause(self) -> None:
        """Halt a live game, and let go of its buttons."""
        if self.is_live:
            self.latch.release_all()
            self._enter("paused")

    def resume(self) -> None:
        """Begin the countdown, if the game is paused."""
        if self.state == "paused":
            self._enter("countdown")

    def wait(self) -> None:
        """Hold a live game, with no menu, until a button is pressed or `go_on` is called."""
        if self.is_live:
            self._waited, self._held_while_waiting = 0, self.latch.held
            self._enter("waiting")

    def go_on(self) -> None:
        """End a wait, with a countdown if a piece is about to fall. Its button is not played."""
        if self.state == "waiting" and self.recorder is not None and not self.busy:
            game = self.recorder.game
            self.latch.release_all()
            is_calm = game.phase == "ready" or not game.conditions.gravity_numerator
            self._enter("running" if is_calm else "countdown")

    def give_up_try(self) -> None:
        """Play the Retry input on the next frame, if the game is live and can take it."""
        if self.is_live and self.recorder is not None and self.recorder.game.can_retry:
            if self.state != "running":
                self.latch.settle()
                self._enter("running")
            self._giving_up = True

    def stop(self) -> None:
        """Drop the game, and go idle."""
        self.recorder = None
        self._enter("idle")

    def tick(self) -> None:
        """Do one tick of the clock: poll the input, then play a frame or count down."""
        self.polling.emit()
        if self.state == "running":
            self.step()
        elif self.state == "waiting":
            self._listen()
        elif self.state == "countdown":
            self.countdown -= 1
            if not self.countdown:
                # Keys taken up again stay held. Taps made while waiting are not played.
                self.latch.settle()
                self._enter("running")
            self.stepped.emit(0)

    def advance(self) -> None:
        """Play one frame of a paused game, with the buttons that are held now."""
        if self.state == "paused":
            self.polling.emit()
            self.latch.settle()
            self.step()

    def step(self) -> None:
        """Play and record one frame."""
        assert self.recorder is not None
        buttons = self.latch.sample() | (RETRY if self._giving_up else 0)
        self._giving_up = False
        self.stepped.emit(self.recorder.step(buttons))
        if self.recorder is not None and self.recorder.finished:
            self._enter("over")

    def _listen(self) -> None:
        held = self.latch.sample()
        pressed, self._held_while_waiting = held & ~self._held_while_waiting, held
        self._waited += 1
        if pressed and self._waited > _DEAF_FRAMES:
            self.go_on()

    def _enter(self, state: SessionState) -> None:
        self.state = state
        self._giving_up = False
        if state == "countdown":
            self.countdown = COUNTDOWN_FRAMES
            self.clock.start()
        elif state == "waiting":
            self.clock.start()
        elif state == "running":
            self.clock.start(FRAMES_A_SECOND * self.speed)
        else:
            self.clock.stop()
        self.state_changed.emit()
