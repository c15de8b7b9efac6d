"""Playing the open course inside the editor: rewind, retune, resume."""

import secrets
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QLayout, QSizePolicy

from editor.document.document import Document
from editor.document.open_documents import OpenDocuments
from editor.triggers.watch import GameWatch
from fd.configure import configure
from fd.engine import events
from fd.replay.analysis import next_of
from fd.replay.playback import Playback
from fd.replay.recording import Recorder
from player.play.game_page import GamePage, GameRequest
from player.play.session import SPEEDS, SessionState
from player.preferences import Preferences
from player.ui.seed_field import SeedField
from player.ui.widgets import (
    STRETCH,
    action,
    column,
    commit_typing,
    framed,
    label,
    row,
    scrolling,
    tool,
)
from schemas import limits
from schemas.course import Course
from schemas.problems import FileError


class _Rewound(NamedTuple):
    """The game so far, its spawn frames, and the one of them that is shown."""

    playback: Playback
    spawns: list[int]
    frame: int


class PlaytestPage(GamePage):
    """A game of the open course that takes up edits, and can be rewound, slowed and looped."""

    def __init__(self, documents: OpenDocuments, preferences: Preferences) -> None:
        self.documents = documents
        self.watch = GameWatch(documents)
        super().__init__(preferences)
        self.document: Document | None = None
        self._level = 1
        # The course as last edited, until the game takes it up at the start of a turn.
        self._retuned: Course | None = None
        self._rewound: _Rewound | None = None
        self.session.polling.connect(self._take_up_edits)
        self.session.stepped.connect(self.watch.note_frame)
        self.session.stepped.connect(self._follow_game)
        self.session.state_changed.connect(self._show_note)
        documents.changed.connect(self._note_edit)

    def build_stage(self) -> QLayout:
        self.fixed_seed = self._switch("Keep the Seed", "lock")
        self.loop = self._switch("Loop This Level", "loop")
        self.seed = SeedField(1)
        self.seed.textEdited.connect(lambda: self.fixed_seed.setChecked(True))
        self.seed.returnPressed.connect(self._play_typed_seed)
        self.speed = QComboBox()
        self.speed.addItems(list(SPEEDS))
        self.speed.textActivated.connect(self._set_speed)
        self.time_actions = [
            action(self, "Back a Piece", lambda: self.rewind(-1), "F6", picture="jump-back"),
            action(self, "On a Piece", lambda: self.rewind(1), "F7", picture="jump-on"),
            action(self, "Advance a Frame", self.advance, "F8", picture="frame-on"),
        ]
        self.note = label(role="dim", wrap=True)
        buttons = [
            tool(each, text=True) for each in (self.fixed_seed, self.loop, *self.time_actions)
        ]
        for each in buttons:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        options = column(row(label("Seed", "dim"), self.seed), self.speed, *buttons, gap=3)
        above = scrolling(column(options, self.note, STRETCH, gap=10))
        side = framed(column(above, self.overlay, margin=4, gap=10, grow=above), "page")
        side.setFixedWidth(self.overlay.minimumWidth() + 16)
        self.view.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        return row(side, self.view)

    def _switch(self, text: str, picture: str) -> QAction:
        switch = action(self, text, lambda: None, picture=picture)
        switch.setCheckable(True)
        return switch

    def begin(self, level: int) -> None:
        """Start a game of the front course at a level. Raises FileError if it has errors."""
        course = self.documents.current.playable()
        self.document, self._level = self.documents.current, min(level, len(course.levels))
        if not self.fixed_seed.isChecked() or self.seed.seed is None:
            self.seed.setText(str(secrets.randbelow(limits.SEED + 1)))
        self._retuned = self._rewound = None
        seed, art = self.seed.seed, self.document.art
        self.start(GameRequest(course, "playtest", self._level, seed, art=art))
        self.document.select([self._level - 1])

    def play(self, recorder: Recorder, state: SessionState) -> None:
        self.watch.follow(recorder)
        super().play(recorder, state)

    def retry(self) -> None:
        if self._can_play():
            self.begin(self._level)

    def _play_typed_seed(self) -> None:
        if self.seed.fault:
            self.preferences.messenger.toast.emit(self.seed.fault)
        else:
            self.retry()

    def leave(self) -> None:
        self._rewound = self.document = None
        self.watch.stop()
        super().leave()

    def rewind(self, direction: int) -> None:
        """Show the start of an earlier or later piece. Nothing is cut until play goes on."""
        self.session.pause()
        if (recording := self.record()) is None:
            return
        if self._rewound is None:
            playback = Playback(recording.replay)
            spawns = [game.frame for game in playback.frames() if game.events & events.SPAWN]
            self._rewound = _Rewound(playback, spawns, playback.last_frame + 1)
        playback, spawns, shown = self._rewound
        frame = next_of(spawns, shown, direction) or (shown if direction < 0 else None)
        self._rewound = _Rewound(playback, spawns, frame) if frame and frame in spawns else None
        self.show_state()
        self._show_note()

    def advance(self) -> None:
        """Play one frame, with the keys that are held now."""
        self.session.pause()
        if self._take_position():
            self.session.advance()
            self._show_note()

    def resume(self) -> None:
        if self._take_position():
            super().resume()

    def _take_position(self) -> bool:
        if not self._can_play():
            return False
        if self._rewound is not None:
            (playback, _, frame), self._rewound = self._rewound, None
            self.play(playback.recorder(frame - 1, "playtest"), "paused")
            self._note_edit()
        return True

    def _can_play(self) -> bool:
        return commit_typing(self) and not self.documents.current.source.errors

    def _note_edit(self) -> None:
        recorder = self.session.recorder
        if self.document is None or recorder is None:
            return
        if self.documents.current is not self.document:
            self.leave()
            return
        self.view.art = self.document.art
        try:
            course = self.document.playable()
        except FileError:
            self.session.pause()
        else:
            self._retuned = None if course.to_data() == recorder.course.to_data() else course
        self._show_note()

    def _take_up_edits(self) -> None:
        recorder = self.session.recorder
        if self._retuned is not None and recorder is not None and recorder.game.turn_begins_next:
            level = min(recorder.game.level, len(self._retuned.levels))
            recorder.change_course(self._retuned, level=level)
            self._retuned = None

    def _follow_game(self, happened: int) -> None:
        if not happened & (events.LEVEL_UP | events.GAME_OVER) or self.view.game is None:
            return
        if not self.loop.isChecked():
            self.documents.current.select([self.view.game.level - 1])
        elif self.session.was_steered:
            self.retry()
        else:
            self.session.pause()
            self.preferences.messenger.toast.emit(
                "The level ended with no key pressed, so the loop waits."
            )

    def _set_speed(self, name: str) -> None:
        self.session.speed = SPEEDS[name]
        self.view.setFocus()

    @property
    def home(self) -> str:
        return "editing"

    @property
    def can_resume(self) -> bool:
        return super().can_resume or self._rewound is not None

    @property
    def is_outdated(self) -> bool:
        return self._retuned is not None

    def _show_note(self) -> None:
        document, recorder = self.document, self.session.recorder
        if document is None or recorder is None:
            return
        game, course, note = recorder.game, recorder.course, ""
        if self._rewound is not None:
            playback, spawns, frame = self._rewound
            game, course = playback.at(frame - 1), playback.replay.course_at(frame - 1)
            if not document.source.errors:
                course = document.playable()
                game.change_course(configure(course), min(game.level, len(course.levels)))
            document.select([game.level - 1])
            game.step(0)
            note = (
                f"Piece {spawns.index(frame) + 1} of {len(spawns)}. Change any value, then resume."
            )
        elif self.session.state == "paused":
            note = f"Frame {game.frame:,}. Edits apply from the next piece."
        if document.source.errors:
            note = f"Mend this to play on: {document.source.errors[0].message}"
        self.note.setText(note)
        self.view.show_game(game, course)
        self.watch.show_game(game, course)
