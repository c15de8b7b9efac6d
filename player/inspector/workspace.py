"""The Inspect workspace: opening and saving a replay, and the ways out of it."""

import contextlib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QUndoStack
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from fd.art.sources import NO_ART, Art
from fd.progress import Progress, no_progress
from fd.replay.analysis import Analysis
from fd.replay.playback import Playback
from player.inspector.inspection import Inspection
from player.inspector.saving import ReplaySaver
from player.inspector.tas.new_replay import CourseOffer, NewReplayDialog
from player.play.game_page import GameRequest
from player.preferences import Preferences
from player.ui import file_dialogs, messages
from player.ui.jobs import JobList, JobStrip
from player.ui.split import restore_layout
from player.ui.widgets import action, add_groups, button, column, hint, label
from player.workspace import Workspace
from schemas.course import Course
from schemas.files.replay_file import load_replay
from schemas.problems import FileError
from schemas.replay import Replay
from schemas.text.files import on_assumed_encoding

if TYPE_CHECKING:
    from player.inspector.panels import Panels

# Anything smaller opens in a few hundredths of a second, and needs no progress bar.
_QUICK_BYTES = 50_000
_QUICK_FRAMES = 20_000
# What a save can gain from its file.
_MERGED: tuple[Callable[[Replay], object], ...] = (
    lambda replay: replay.frames,
    lambda replay: set(replay.markers),
    lambda replay: replay.branches,
)


class InspectWorkspace(Workspace):
    """The workspace in which one replay is looked at and edited."""

    open_requested = Signal()
    take_over_requested = Signal(GameRequest)
    edit_course_requested = Signal()
    new_level_requested = Signal()
    # Another replay is open.
    opened = Signal()
    panels: "Panels"

    def __init__(self, preferences: Preferences) -> None:
        super().__init__("Inspect")
        self.preferences = preferences
        self.inspection: Inspection | None = None
        self._saver: ReplaySaver | None = None
        self.jobs = JobStrip()
        self.export_jobs = JobList()
        self.menu = QMenu("&Replay")
        self.menu.setEnabled(False)
        self.menus = [self.menu]
        self._take_over_action: QAction | None = None
        # Says how the replay's course has changed since, if it has.
        self.course_note = label(role="warning")
        choose = button("Open a replay…", self.open_requested.emit, "primary")
        # Returns the courses that are open in the editor.
        self.open_courses: Callable[[], Sequence[CourseOffer]] = tuple
        # Returns the pictures and music of a replay's course.
        self.find_art: Callable[[Course, Path | None], Art] = lambda *_: NO_ART
        self._pages = QStackedWidget()
        self._pages.addWidget(
            hint(
                "No replay is open",
                "Play a game and choose Inspect, open a replay file, or make one frame by frame.",
                choose,
                button("New replay…", self.new_replay),
            )
        )
        self.setLayout(column(self.jobs, self.export_jobs, self._pages, grow=self._pages))

    @property
    def subject(self) -> str:
        if self.inspection is None:
            return ""
        return (
            self.inspection.path.name
            if self.inspection.path
            else f"{self.inspection.course.title} (replay)"
        )

    @property
    def modified(self) -> bool:
        return self.inspection is not None and self.inspection.modified

    @property
    def history(self) -> QUndoStack | None:
        return self.inspection.history if self.inspection else None

    @property
    def main_action(self) -> QAction | None:
        if self.inspection is not None and self.inspection.is_tool_assisted:
            return self.panels.tools.record
        return self._take_over_action

    @property
    def edit_actions_by_part(self) -> dict[str, list[QAction]]:
        return {} if self.inspection is None else {"Inputs": self.panels.commands.actions}

    def edit_actions(self, focus: QWidget | None) -> list[QAction]:
        shows_grid = self.inspection is not None and self.panels.grid.isVisible()
        return self.panels.commands.actions if shows_grid else []

    def open(
        self, source: Replay | Path, path: Path | None, then: Callable[[], object] = lambda: None
    ) -> None:
        """Show a replay, which `path` holds if it has a file, and call `then` once it is shown."""
        if not self.may_close():
            return
        given_up = None if self.inspection is None else self.inspection.script

        def show(analysis: Analysis) -> None:
            # The old replay can be edited for as long as the new one loads.
            is_as_it_was = self.inspection is None or self.inspection.script is given_up
            if is_as_it_was or self.may_close():
                self._show(analysis, path)
                then()

        self._analyse(source, show)

    def new_replay(self) -> None:
        """Ask for a course, a level and a seed, and open an empty tool-assisted replay of them."""
        dialog = NewReplayDialog(self, self.open_courses(), self.preferences.folders)
        dialog.started.connect(lambda replay: self.open(replay, None))
        dialog.open()

    def keep_game(self) -> None:
        if self.inspection is not None:
            self.panels.tools.recording.session.pause()

    def commit_typing(self) -> bool:
        """Every command begins here, so that it sees the frames which are being recorded."""
        if self.inspection is not None:
            self.panels.tools.recording.keep()
        return True

    def go_to(self, path: Path, frame: int) -> None:
        """Show a frame of a replay file."""
        self.open(path, path, lambda: self.panels.transport.go(frame))

    def restore(self, replay: Replay) -> bool:
        """Show a replay as unsaved work. Return False if the user keeps the one that is open."""
        if not self.may_close():
            return False
        self._show(Analysis(Playback(replay)), None).history.resetClean()
        return True

    def compare(self, source: Replay | Path, name: str) -> None:
        """Put another replay beside the open one."""
        self._analyse(source, lambda analysis: self.panels.compare(analysis, name))

    def stop(self) -> None:
        """Cancel all work in the background."""
        self.jobs.cancel()
        self.export_jobs.cancel()
        if self.inspection is not None:
            self.panels.review.jobs.cancel()
            self.panels.tools.stop()

    def may_close(self) -> bool:
        """Ask about unsaved edits, and return whether the replay can be closed."""
        self.keep_game()
        if not self.modified:
            return True
        answer = messages.ask_about_unsaved(self, self.subject)
        return self.save() if answer == "save" else answer == "discard"

    def may_quit(self) -> bool:
        """As `may_close`, and ask about any export that is still being written."""
        return self.export_jobs.may_quit() and self.may_close()

    def save(self, ask: bool = False) -> bool:
        """Save the replay, under a new name if `ask`, and return whether it was saved."""
        if self.inspection is None or self._saver is None:
            return False
        try:
            saved = self._saver.save(self.inspection, ask)
        except FileError as error:
            messages.show_error(
                self.window(), "The replay was not saved. Your edits are still here.", error
            )
            return False
        shown = self.inspection.replay
        if saved and any(key(saved) != key(shown) for key in _MERGED):
            self._show_merged(self.inspection, saved)
        return saved is not None

    def _show_merged(self, inspection: Inspection, saved: Replay) -> None:
        frame = inspection.frame
        self._show(Analysis(Playback(saved)), inspection.path).seek(frame)
        self.preferences.messenger.notice.emit(
            f"{self.subject} had changed on disk. It now has both those changes and your markers."
        )

    def _analyse(self, source: Replay | Path, done: Callable[[Analysis], object]) -> None:
        def read(progress: Progress) -> Analysis:
            replay = self._load(source) if isinstance(source, Path) else source
            progress(0.1)
            return Analysis(Playback(replay), progress=lambda share: progress(0.2 + 0.8 * share))

        quick = isinstance(source, Replay) and source.frames < _QUICK_FRAMES
        try:
            with contextlib.suppress(OSError):
                if isinstance(source, Path) and (
                    not source.exists() or source.stat().st_size < _QUICK_BYTES
                ):
                    source = self._load(source)
                    quick = source.frames < _QUICK_FRAMES
        except FileError as error:
            messages.show_error(self.window(), "The replay cannot be opened", error)
            return
        if quick:
            self.jobs.cancel()
            done(read(no_progress))
        else:
            self.jobs.start("Opening the replay", read, done)

    def _load(self, path: Path) -> Replay:
        with on_assumed_encoding(
            lambda warning: self.preferences.messenger.notice.emit(str(warning))
        ):
            return load_replay(path)

    def _show(self, analysis: Analysis, path: Path | None) -> Inspection:
        if self.inspection is None:
            self._build(Inspection(self, analysis, self.preferences))
        self.panels.tools.stop()
        assert self.inspection is not None
        self._saver = ReplaySaver(self, analysis.playback.replay)
        self.inspection.art = self.find_art(analysis.playback.replay.course, path)
        self.inspection.open(analysis, path)
        if self.isVisible():
            self.setFocus()
        return self.inspection

    def _build(self, inspection: Inspection) -> None:
        # Only now, since pyqtgraph and numpy are slow to import.
        from player.inspector.exports import Exports
        from player.inspector.panels import Panels

        self.inspection = inspection
        take_over = self._take_over_action = action(
            self, "&Take Over", partial(self._take_over, inspection), "Ctrl+T", picture="play"
        )
        self.panels = Panels(inspection, self.preferences, [self.course_note])
        restore_layout(self.panels, self.preferences.settings.panels)
        self._pages.setCurrentIndex(self._pages.addWidget(self.panels))
        self.setFocusProxy(self.panels)
        self.menu.setEnabled(True)
        self.menu.addMenu("&Go").addActions(self.panels.transport.actions())
        self.menu.addMenu("&Overlays").addActions(list(self.panels.field.overlays.values()))
        tools = self.panels.tools
        recording = add_groups(QMenu("&While Recording", self), tools.recording.commands)
        groups: list[list[QAction]] = [
            [
                self.panels.commands.marker,
                take_over,
                action(self, "&Compare With…", partial(self._choose_other, inspection), "Ctrl+K"),
            ],
            [
                tools.record,
                recording.menuAction(),
                tools.placing.switch,
                tools.tighten,
                tools.follow,
            ],
            [self.panels.branches.new, self.panels.branches.next],
            [
                action(
                    self,
                    "&Edit the Course at This Level",
                    self.edit_course_requested.emit,
                    "Ctrl+E",
                ),
                action(
                    self,
                    "Make This Position a &New Level",
                    self.new_level_requested.emit,
                    "Ctrl+Shift+E",
                ),
            ],
            Exports(
                self.panels,
                self.preferences.appearance,
                self.preferences.messenger,
                self.export_jobs,
            ).actions,
        ]
        add_groups(self.menu, *groups)
        self.panels.review.card.retry_requested.connect(partial(self._retry_from, inspection))
        tools.record.toggled.connect(self.changed)
        inspection.opened.connect(self.opened)
        inspection.changed.connect(self.changed)
        inspection.history.cleanChanged.connect(self.changed)
        inspection.refused.connect(self.preferences.messenger.notice)

    def _choose_other(self, inspection: Inspection) -> None:
        if path := file_dialogs.ask_open_path(
            self, "Compare With", inspection.folder, file_dialogs.REPLAYS
        ):
            self.compare(path, path.name)

    def _retry_from(self, inspection: Inspection, frame: int) -> None:
        inspection.seek(frame)
        self._take_over(inspection)

    def _take_over(self, inspection: Inspection) -> None:
        if inspection.game.ending is not None:
            self.preferences.messenger.toast.emit(
                "The game is over on this frame. Step back to take over."
            )
            return
        position = inspection.playback, inspection.frame
        self.take_over_requested.emit(
            GameRequest(inspection.course, "tool-assisted", takes_over=position, art=inspection.art)
        )
