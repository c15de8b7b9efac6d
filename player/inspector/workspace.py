"""The Inspect workspace: opening and saving a replay, and the ways out of it."""

import contextlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from fd.progress import Progress, no_progress
from fd.replay.analysis import Analysis
from fd.replay.playback import Playback
from fd.user.folders import file_stem, make_folder, unused_path
from player import file_dialogs, messages
from player.inspector.inspection import Inspection
from player.jobs import JobStrip
from player.play.game_page import GameRequest
from player.preferences import Preferences
from player.widgets import action, button, column, hint, tool
from schemas.problems import FileError, file_error
from schemas.replay import Replay
from schemas.replay_file import REPLAY_SUFFIX, load_replay, save_replay

if TYPE_CHECKING:
    from player.inspector.panels import Panels

# Anything smaller opens in a few hundredths of a second, and needs no progress bar.
_QUICK_BYTES = 50_000
_QUICK_FRAMES = 20_000


class InspectWorkspace(QWidget):
    open_requested = Signal()
    take_over_requested = Signal(GameRequest)
    edit_course_requested = Signal()
    new_level_requested = Signal()
    # A replay was opened, edited or saved.
    changed = Signal()
    panels: "Panels"

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.inspection: Inspection | None = None
        self.jobs = JobStrip()
        self.menu = QMenu("&Replay")
        self.menu.setEnabled(False)
        choose = button("Open a replay…", self.open_requested.emit, "primary")
        self._pages = QStackedWidget()
        self._pages.addWidget(
            hint(
                "No replay is open",
                "Play a game and choose Inspect, or open a replay file.",
                choose,
            )
        )
        self.setLayout(column(self.jobs, self._pages, grow=self._pages))

    @property
    def name(self) -> str:
        if self.inspection is None:
            return "No replay"
        return (
            self.inspection.path.name
            if self.inspection.path
            else f"{self.inspection.course.title} (replay)"
        )

    @property
    def modified(self) -> bool:
        return self.inspection is not None and self.inspection.modified

    def open(
        self, source: Replay | Path, path: Path | None, then: Callable[[], object] = lambda: None
    ) -> None:
        if self.may_close():
            self._analyse(source, lambda analysis: (self._show(analysis, path), then()))

    def restore(self, replay: Replay) -> None:
        """Work that was never saved, and so must not look as if it were."""
        if self.may_close():
            self._show(Analysis(Playback(replay)), None).history.resetClean()

    def compare(self, source: Replay | Path, name: str) -> None:
        self._analyse(source, lambda analysis: self.panels.compare(analysis, name))

    def stop(self) -> None:
        self.jobs.cancel()
        if self.inspection is not None:
            self.panels.review.jobs.cancel()

    def may_close(self) -> bool:
        if not self.modified:
            return True
        answer = messages.ask_about_unsaved(self, self.name)
        return self.save() if answer == "save" else answer == "discard"

    def save(self, ask: bool = False) -> bool:
        """Markers go into the replay's own file. Edited inputs always make a new one."""
        if (inspection := self.inspection) is None:
            return False
        path = inspection.path
        try:
            if ask or path is None or inspection.inputs_edited:
                folder = path.parent if path else make_folder(self.preferences.folders.replays)
                stem = (
                    path.stem if path else file_stem(inspection.course.title)
                ) + "-edited" * inspection.inputs_edited
                path = file_dialogs.ask_save_path(
                    self, "Save Replay", unused_path(folder, stem, REPLAY_SUFFIX), REPLAY_SUFFIX
                )
                if path is None:
                    return False
                if (
                    inspection.inputs_edited
                    and inspection.path
                    and path.resolve() == inspection.path.resolve()
                ):
                    raise file_error(
                        path,
                        "not saved: edited inputs go in a new file, so that the original is kept",
                    )
            save_replay(inspection.replay, path)
        except FileError as error:
            messages.show_error(
                self.window(), "The replay was not saved. Your edits are still here.", error
            )
            return False
        inspection.mark_saved(path)
        return True

    def _analyse(self, source: Replay | Path, done: Callable[[Analysis], object]) -> None:
        def read(progress: Progress) -> Analysis:
            replay = load_replay(source) if isinstance(source, Path) else source
            progress(0.1)
            return Analysis(Playback(replay), progress=lambda share: progress(0.2 + 0.8 * share))

        quick = isinstance(source, Replay) and source.frames < _QUICK_FRAMES
        try:
            with contextlib.suppress(OSError):
                if isinstance(source, Path) and (
                    not source.exists() or source.stat().st_size < _QUICK_BYTES
                ):
                    source = load_replay(source)
                    quick = source.frames < _QUICK_FRAMES
        except FileError as error:
            messages.show_error(self.window(), "The replay cannot be opened", error)
            return
        if quick:
            self.jobs.cancel()
            done(read(no_progress))
        else:
            self.jobs.start("Opening the replay", read, done)

    def _show(self, analysis: Analysis, path: Path | None) -> Inspection:
        if self.inspection is None:
            self._build(Inspection(self, analysis))
        assert self.inspection is not None
        self.inspection.open(analysis, path)
        if self.isVisible():
            self.setFocus()
        return self.inspection

    def _build(self, inspection: Inspection) -> None:
        # Only now, since pyqtgraph and numpy are slow to import.
        from player.inspector.exports import Exports
        from player.inspector.panels import Panels

        self.inspection = inspection
        take_over = action(
            self, "&Take Over", partial(self._take_over, inspection), "Ctrl+T", picture="play"
        )
        self.panels = Panels(inspection, self.preferences, [tool(take_over, text=True)])
        self._pages.setCurrentIndex(self._pages.addWidget(self.panels))
        self.setFocusProxy(self.panels)
        self.menu.setEnabled(True)
        self.menu.addMenu("&Go").addActions(self.panels.transport.actions())
        self.menu.addMenu("&Inputs").addActions(self.panels.commands.actions)
        self.menu.addMenu("&Overlays").addActions(list(self.panels.field.overlays.values()))
        groups: list[list[QAction]] = [
            [
                self.panels.commands.marker,
                take_over,
                action(self, "&Compare With…", self._choose_other, "Ctrl+K"),
            ],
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
            Exports(self.panels, self.preferences, self.jobs).actions,
        ]
        for group in groups:
            self.menu.addSeparator()
            self.menu.addActions(group)
        inspection.changed.connect(self.changed)
        inspection.history.cleanChanged.connect(self.changed)
        inspection.refused.connect(self.preferences.notice)

    def _choose_other(self) -> None:
        if path := file_dialogs.ask_open_path(
            self, "Compare With", self.preferences.folders.replays, file_dialogs.REPLAYS
        ):
            self.compare(path, path.name)

    def _take_over(self, inspection: Inspection) -> None:
        if inspection.game.ending is not None:
            self.preferences.toast.emit("The game is over on this frame. Step back to take over.")
            return
        position = inspection.playback, inspection.frame
        self.take_over_requested.emit(
            GameRequest(inspection.course, "tool-assisted", takes_over=position)
        )
