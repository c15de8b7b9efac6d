"""Playing into the open replay from its cursor: live, slowed, or a frame at a time."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QWidget

from fd.engine import events
from fd.replay.analysis import next_of
from fd.tas.following import same_moment
from player.inspector.inspection import Inspection
from player.inspector.undo_steps import new_take
from player.play.live_view import LiveView
from player.play.session import SPEEDS
from player.preferences import Preferences
from player.ui.icons import icon
from player.ui.widgets import OneLine, action, column, label, row, tool
from schemas.limits import FRAMES_A_SECOND

_LONGEST_UNKEPT = 20 * FRAMES_A_SECOND


class _RecordedView(LiveView):
    """Keeps the game's keys from the inspector's shortcuts, since they are held while paused."""

    shows_hidden_rows = True

    def event(self, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if isinstance(event, QKeyEvent) and is_override and self.keyboard.is_for_game(event, True):
            event.accept()
            return True
        return super().event(event)


class RecordingPanel(QWidget):
    """The playable field that stands in for the inspector's while it records.

    What is played becomes an edit whenever the game pauses. Moving the cursor rewinds.
    """

    stopped = Signal()

    def __init__(self, inspection: Inspection, preferences: Preferences) -> None:
        super().__init__()
        self.inspection = inspection
        self.view = _RecordedView(preferences.appearance, preferences.store, preferences.gamepads)
        self.session = self.view.session
        self.speed = QComboBox()
        self.speed.addItems(list(SPEEDS))
        self.speed.setAccessibleName("Recording speed")
        self.note = label(role="dim", wrap=True)
        # Else the field would change its size with the words.
        self.note.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.play = action(self, "Play On or Pause", self.toggle, "F5", picture="play")
        self.commands = [
            action(self, "Back a Piece", lambda: self.rewind(-1), "F6", picture="jump-back"),
            action(self, "Back a Frame", self._step_back, "Shift+F8", picture="frame-back"),
            self.play,
            action(self, "Advance a Frame", self.advance, "F8", picture="frame-on"),
            action(self, "On a Piece", lambda: self.rewind(1), "F7", picture="jump-on"),
        ]
        buttons = [tool(each) for each in self.commands]
        for each in buttons:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        title = OneLine("● Recording", "error")
        top = row(title, *buttons, self.speed, gap=1, grow=title)
        self.setLayout(column(top, self.view, self.note, margin=2, gap=2, grow=self.view))
        self.setFocusProxy(self.view)
        # The frame up to which the inspection has what was played, and the spawns since.
        self._written = self._spawns = 0
        self._take = 0
        self._is_writing = False
        self._followed: object = None
        self.speed.textActivated.connect(self._set_speed)
        self.session.stepped.connect(self._note_frame)
        self.session.state_changed.connect(self._follow_session)
        self.view.key_pressed.connect(self._answer_key)
        inspection.about_to_move.connect(self._give_way)
        inspection.moved.connect(self._follow_cursor)

    @property
    def is_recording(self) -> bool:
        return self.session.recorder is not None

    def begin(self) -> None:
        """Get ready to record from the cursor, paused."""
        self._take, self._written, self._spawns = new_take(), self.inspection.frame, 0
        self._followed = self.inspection.analysis
        self.view.art = self.inspection.art
        recorder = self.inspection.playback.recorder(self.inspection.frame)
        self.session.start(recorder, "over" if recorder.finished else "paused")

    def stop(self) -> None:
        """Keep what has been played, and end the recording."""
        if self.is_recording:
            self.session.pause()
            self.session.stop()
            self.stopped.emit()

    def toggle(self) -> None:
        """Pause, or else play on after a countdown."""
        self.view.setFocus()
        if self.session.is_live:
            self.session.pause()
        else:
            self.session.resume()

    def advance(self) -> None:
        """Record one frame, with the keys that are held now."""
        self.session.pause()
        self.view.setFocus()
        self.session.advance()
        self.keep()

    def rewind(self, direction: int) -> None:
        """Go to the frame before an earlier or a later piece enters."""
        self.session.pause()
        inspection = self.inspection
        spawn = next_of(inspection.analysis.spawn_frames, inspection.frame + 1, direction)
        inspection.seek(max(0, direction) * inspection.last_frame if spawn is None else spawn - 1)

    def _step_back(self) -> None:
        self.session.pause()
        self.inspection.seek(self.inspection.frame - 1)

    def _note_frame(self, happened: int) -> None:
        self._spawns += bool(happened & events.SPAWN)
        # So that a draft has a long take. After a lock, the pause for it goes unnoticed.
        game = self.view.game
        if happened & events.LOCK and game and game.frame - self._written >= _LONGEST_UNKEPT:
            self.keep()

    def keep(self) -> None:
        """Write the frames that have been played into the replay."""
        inspection, recorder = self.inspection, self.session.recorder
        if recorder is None or recorder.game.frame == self._written:
            return
        start, game = self._written, recorder.game
        replaced_to = game.frame
        if inspection.follows_pieces:
            replaced_to = same_moment(
                inspection.analysis, inspection.stray, start, game, self._spawns
            )
        self._written, self._spawns, self._is_writing = game.frame, 0, True
        try:
            buttons = recorder.since(start)[0]
            inspection.splice("Record", start + 1, replaced_to - start, buttons, self._take)
            inspection.seek(game.frame)
        finally:
            self._is_writing, self._followed = False, inspection.analysis
        # A playtest's edit to the course may lie on the way, and the recorder knows none.
        if inspection.script.changes and not self.session.is_live:
            self.begin()

    def _give_way(self) -> None:
        if not self._is_writing:
            self.session.pause()

    def _follow_cursor(self) -> None:
        place = self.inspection.analysis, self.inspection.frame
        if self.is_recording and not self._is_writing and place != (self._followed, self._written):
            self.begin()

    def _follow_session(self) -> None:
        if not self.session.is_live:
            self.keep()
        self.play.setIcon(icon("pause" if self.session.is_live else "play"))
        notes = {
            "paused": "Hold keys and press F8 for a frame. F5 plays on, F6 rewinds, Esc stops.",
            "over": "The game is over on this frame. F6 rewinds, Esc stops.",
        }
        self.note.setText(notes.get(self.session.state, "Esc or F5 pauses, and F6 rewinds."))

    def _set_speed(self, name: str) -> None:
        self.session.speed = SPEEDS[name]
        self.view.setFocus()

    def _answer_key(self, key: str) -> None:
        if key in ("Return", "Enter") or (key == "Esc" and self.session.is_live):
            self.toggle()
        elif key == "Esc" or (key == "Q" and not self.session.is_live):
            self.stop()
