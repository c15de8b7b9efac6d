"""Asking the solver for the next placement, and keeping its answer while that holds."""

from PySide6.QtCore import QObject, Signal

from fd.engine import events
from fd.engine.shapes import Cell
from fd.formatting.notes import Note
from fd.replay.recording import Recorder
from fd.solver.hinting import hint
from fd.solver.results import Hint
from player.play.hint_words import hint_note
from player.play.session import Session
from player.ui.background import TaskRunner
from schemas.course import Course

_ENDS_A_TURN = events.LOCK | events.LIFE_LOST | events.LEVEL_UP | events.GAME_OVER
_OUTDATED = Hint("unknown", reason="your edits apply from the next piece, so ask again then")


class Hints(QObject):
    """The hint of a session's game. The game is held while it is sought, and until it is read."""

    changed = Signal()
    # The player is about to be told something of the solution.
    given = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.answer: Hint | None = None
        self._runner = TaskRunner(self)
        # The game that was asked about, and its course at the time.
        self._asked: tuple[Recorder, Course] | None = None
        # Whether the piece in play is not the one that the answer places.
        self._needs_hold = False
        session.state_changed.connect(self._follow_state)
        session.stepped.connect(self._follow_step)

    @property
    def are_offered(self) -> bool:
        """Whether the level being played allows hints."""
        recorder = self.session.recorder
        return recorder is not None and recorder.course.levels[recorder.game.level - 1].hints

    @property
    def is_asked(self) -> bool:
        """Whether a hint is being sought or shown."""
        return self._asked is not None

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Where the next piece goes; none unless a solution was found."""
        return self.answer.piece.cells if self.answer and self.answer.piece else ()

    def note(self, retry_key: str) -> Note:
        """Return the hint in words. `retry_key` is the key that tries again, if there is one."""
        return hint_note(self.answer, self._needs_hold, retry_key)

    def ask(self, *, is_outdated: bool = False) -> None:
        """Seek a hint from where a live game stands, if its level allows it.

        `is_outdated` says that the course has edits which the game has yet to take up.
        """
        recorder = self.session.recorder
        if recorder is None or not (self.are_offered and self.session.is_live) or self.session.busy:
            return
        self._asked, self.answer = (recorder, recorder.course), None
        if is_outdated:
            self.session.wait()
            self._take(_OUTDATED)
        else:
            self._seek(recorder)

    def _seek(self, recorder: Recorder) -> None:
        # Cells mean nothing on a stack that is still moving, so those frames are played first.
        if recorder.game.phase not in ("line-clear", "cascade"):
            game = recorder.game.copy()
            self.session.wait()
            self.session.busy = True
            self._runner.start(
                lambda task: hint(game, progress=lambda _: task.pause()), self._take, self._fail
            )
        self.changed.emit()

    def _take(self, answer: Hint) -> None:
        self.session.busy = False
        self.answer = answer
        self._needs_hold = answer.piece is not None and answer.piece.holds
        if answer.verdict != "unknown":
            self.given.emit()
        self.changed.emit()

    def _fail(self, error: Exception) -> None:
        self._drop()
        raise error

    def _drop(self) -> None:
        self._runner.cancel(wait=True)
        self.session.busy = False
        self._asked = self.answer = None
        self.changed.emit()

    def _follow_state(self) -> None:
        if self._asked is None:
            return
        # A search that the player has walked away from is not wanted, nor charged for.
        walked_away = self.session.busy and self.session.state != "waiting"
        if walked_away or self.session.recorder is not self._asked[0]:
            self._drop()

    def _follow_step(self, happened: int) -> None:
        if self._asked is None:
            return
        recorder, course = self._asked
        if happened & _ENDS_A_TURN or recorder.course is not course:
            self._drop()
        elif self.answer is None:
            if self.session.state == "running":
                self._seek(recorder)
        elif happened & events.HOLD:
            self._needs_hold = not self._needs_hold
