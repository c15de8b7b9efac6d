"""A game from Ready to its results. Every game is recorded, however it ends."""

import secrets
from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLayout, QSizePolicy, QWidget

from fd.formatting.notation import clock_time
from fd.replay.playback import Playback
from fd.replay.recording import Recorder
from fd.user.game_keeper import GameKeeper, Recording
from player.drawing.call_outs import ENDINGS
from player.play.key_guide import KeyGuide
from player.play.live_view import LiveView
from player.play.overlay_menu import MenuChoice, OverlayMenu
from player.play.session import SessionState
from player.preferences import Preferences
from player.ui.widgets import column, row
from schemas import limits
from schemas.course import Course
from schemas.replay import Origin


@dataclass(frozen=True)
class GameRequest:
    """What to play: a course, and where and how the game starts."""

    course: Course
    origin: Origin
    level: int = 1
    # None for a fresh one each time.
    seed: int | None = None
    # The name under which it can set a record, if it can.
    name: str = ""
    # For a take-over: the game, and the frame from which to play on.
    takes_over: tuple[Playback, int] | None = None

    def recorder(self) -> Recorder:
        """Return a new game of this request, in a recorder."""
        if self.takes_over is not None:
            return self.takes_over[0].recorder(self.takes_over[1], self.origin)
        seed = secrets.randbelow(limits.SEED + 1) if self.seed is None else self.seed
        return Recorder(self.course, seed=seed, level=self.level, origin=self.origin)


class GamePage(QWidget):
    """Runs and records a game, and offers a menu while it is paused or over.

    A subclass may override `build_stage`, `resume_and_leave`, `can_resume`, `resume`, `retry` and
    `leave`. It may call `play` and `show_state` as well as `start` and `record`.
    """

    recorded = Signal(Recording)
    inspect_requested = Signal(Recording)
    # With the level that the game had reached.
    left = Signal(int)

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.view = LiveView(preferences.appearance, preferences.store, preferences.gamepads)
        self.session = self.view.session
        self.overlay = OverlayMenu()
        self.request: GameRequest | None = None
        # Shown with the result.
        self.praise = ""
        self._keeper: GameKeeper | None = None
        self.guide = KeyGuide(preferences.store, self.session)
        self.setLayout(column(self.build_stage(), self.guide, margin=6))
        self.setFocusProxy(self.view)
        self.view.key_pressed.connect(self._answer_key)
        self.session.state_changed.connect(self.show_state)
        self.session.stepped.connect(self._follow_step)

    def build_stage(self) -> QLayout:
        """Lay out the field and its menu. The constructor calls this once."""
        QGridLayout(self.view).addWidget(self.overlay, 0, 0, Qt.AlignmentFlag.AlignCenter)
        self.view.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        return row(self.view)

    def start(self, request: GameRequest) -> None:
        """Save any game in progress, and start another. A take-over begins with a countdown."""
        self._put_away()
        self.request = request
        self.play(request.recorder(), "countdown" if request.takes_over else "running")

    def play(self, recorder: Recorder, state: SessionState) -> None:
        """Save the game before, and go on with a recorder's game under the same request."""
        self._put_away()
        self.praise = ""
        name = self.request.name if self.request else ""
        self._keeper = GameKeeper(
            self.preferences.folders, recorder, name, self.preferences.messenger.notice.emit
        )
        self.view.setFocus()
        self.session.start(recorder, state)

    def retry(self) -> None:
        """Start the same request again."""
        if self.request is not None:
            self.start(self.request)

    def leave(self) -> None:
        """Save the game, and give the page up."""
        if (recorder := self.session.recorder) is not None:
            self._put_away()
            self.session.stop()
            self.left.emit(recorder.game.level)

    def record(self) -> Recording | None:
        """Save the game so far, and return its recording; None if it has no frame yet."""
        if self._keeper is None:
            return None
        if not self._keeper.is_saved:
            self.recorded.emit(self._keeper.save())
        return self._keeper.recording

    def keep_game(self) -> None:
        """Pause the game, and save it as it stands."""
        self.session.pause()
        self.record()

    def _put_away(self) -> None:
        if self._keeper is not None:
            self.record()
            self._keeper.close()
            self._keeper = None

    def _follow_step(self) -> None:
        if self._keeper is not None:
            self._keeper.follow()

    def _inspect(self) -> None:
        if recording := self.record():
            self.inspect_requested.emit(recording)

    def resume(self) -> None:
        """Play on after a countdown."""
        self.view.setFocus()
        self.session.resume()

    def _answer_key(self, key: str) -> None:
        if not self.session.is_live:
            self.overlay.answer(key)
        elif key == "Esc":
            self.session.pause()
        elif key == "R":
            self.retry()

    @property
    def can_resume(self) -> bool:
        """Whether the menu offers to play on, rather than showing a result."""
        return self.session.state == "paused"

    def resume_and_leave(self, paused: bool) -> tuple[MenuChoice, MenuChoice]:
        """Return the menu's first and last choices."""
        # Esc must not throw away a long game that was only meant to be resumed.
        home = "inspector" if self.request and self.request.takes_over else "menu"
        leave = MenuChoice(f"Back to the {home}", "Q" if paused else "Esc", self.leave)
        return MenuChoice("Resume", "Esc", self.resume), leave

    def show_state(self) -> None:
        """Show the pause menu or the result, or hide the menu during play."""
        recorder = self.session.recorder
        if recorder is None or self.session.is_live:
            self.overlay.hide()
            return
        self.record()
        paused = self.can_resume
        resume, leave = self.resume_and_leave(paused)
        choices = [
            MenuChoice("Retry", "R", self.retry),
            MenuChoice("Inspect", "I", self._inspect),
            leave,
        ]
        if paused:
            self.overlay.present("Paused", [resume, *choices])
            return
        game = recorder.game
        figures = [
            ("Level", f"{game.level} of {len(recorder.course.levels)}"),
            ("Lines", f"{game.lines:,}"),
            ("Pieces", f"{game.pieces:,}"),
            ("Score", f"{game.score:,}"),
            ("Time", clock_time(game.total_time)),
        ]
        self.overlay.present(
            ENDINGS.get(game.status, "24 hours played"), choices, self.praise, figures
        )
