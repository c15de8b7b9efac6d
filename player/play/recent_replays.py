"""A list of recordings, newest first, and what can be done with one."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QStackedWidget, QTreeWidget, QTreeWidgetItem, QWidget

from fd.formatting.notation import clock_time
from fd.formatting.outcomes import status_word
from fd.user.folders import Folders, unused_path
from fd.user.recordings import KeptReplay, recent_recordings
from player.play.course_card import with_grade
from player.ui import file_dialogs
from player.ui.mac_keys import activate_on_enter
from player.ui.messages import show_error
from player.ui.widgets import STRETCH, action, column, label, row, tool
from schemas.files.replay_file import REPLAY_SUFFIX, load_replay, save_replay
from schemas.problems import FileError

_HEADINGS = ("When", "Course", "Kind", "Levels", "Result", "Time", "Player")


class RecentReplays(QWidget):
    """Lists the latest recordings. A subclass may list other `recordings`."""

    chosen = Signal(Path)

    def __init__(self, folders: Folders, title: str, when_empty: str) -> None:
        super().__init__()
        self.folders = folders
        self.kept: list[KeptReplay] = []
        self.list = QTreeWidget()
        self.list.setAccessibleName(title or "Playtests")
        self.list.setHeaderLabels(_HEADINGS)
        self.list.setProperty("role", "columns")
        self.list.setRootIsDecorated(False)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.list.header().setStretchLastSection(False)
        self.list.itemActivated.connect(self.inspect)
        activate_on_enter(self.list)
        empty = label(when_empty, "dim", wrap=True)
        empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        self._pages.addWidget(empty)
        self._pages.addWidget(self.list)
        self.choices = [
            action(self, "Inspect", self.inspect, picture="inspect"),
            action(self, "Save As…", self._save_as, picture="save"),
            action(self, "Show in Folder", self._show_in_folder, picture="folder"),
        ]
        buttons = [tool(choice, text=bool(title)) for choice in self.choices]
        self.tools = (
            row(label(title, "strong"), STRETCH, *buttons) if title else row(*buttons, gap=0)
        )
        if title:
            self.setLayout(column(self.tools, self._pages, margin=6, gap=0))
        else:
            self.setLayout(
                row(self._pages, column(self.tools, STRETCH), margin=2, gap=0, grow=self._pages)
            )

    @property
    def selected(self) -> Path | None:
        index = self.list.currentIndex().row()
        return self.kept[index].path if index >= 0 else None

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def recordings(self) -> list[KeptReplay]:
        """Return the recordings to list."""
        return recent_recordings(self.folders.replays)

    def refresh(self) -> None:
        """Read the recordings' folder again, if the list is in view."""
        if not self.isVisible():
            return
        found = self.recordings()
        # Filling the list again would lose the user's place in it.
        if found and found == self.kept:
            return
        self.kept = found
        self.list.clear()
        for kept in self.kept:
            result = kept.header.result
            levels = dict.fromkeys((kept.header.start_level, result.level))
            cells = [
                f"{kept.header.date:%b %d, %H:%M}",
                " ".join(kept.header.course.title.split()),
                "hinted"
                if kept.header.hinted and kept.header.origin == "played"
                else kept.header.origin,
                " to ".join(map(str, levels)),
                with_grade(status_word(result.status), result),
                clock_time(kept.header.total_time),
                " ".join(kept.header.player.split()),
            ]
            self.list.addTopLevelItem(QTreeWidgetItem(cells))
        self.list.setColumnHidden(len(_HEADINGS) - 1, not any(k.header.player for k in self.kept))
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)
        self._pages.setCurrentIndex(bool(self.kept))
        for choice in self.choices:
            choice.setEnabled(bool(self.kept))

    def inspect(self) -> None:
        """Ask for the selected recording to be opened."""
        if self.selected:
            self.chosen.emit(self.selected)

    def _save_as(self) -> None:
        if source := self.selected:
            target = file_dialogs.ask_save_path(
                self,
                "Save Replay",
                unused_path(source.parent, source.stem, REPLAY_SUFFIX),
                REPLAY_SUFFIX,
            )
            try:
                if target:
                    save_replay(load_replay(source), target)
            except FileError as error:
                show_error(self, "The replay was not saved", error)

    def _show_in_folder(self) -> None:
        if self.selected:
            file_dialogs.show_in_folder(self.selected)
