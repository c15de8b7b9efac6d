"""The Library workspace: where its replays come from, and keeping its panels up to date."""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget

from fd.library.bundles import Received, bundles_among, is_bundle, receive
from fd.library.scanning import FILES_A_BATCH
from fd.progress import Progress
from player.preferences import Preferences
from player.ui import file_dialogs, messages
from player.ui.icons import icon
from player.ui.jobs import JobList, ProgressStrip
from player.ui.split import restore_layout
from player.ui.widgets import action, add_groups, button, column, hint, without_mnemonic
from player.workspace import Workspace
from schemas.files.replay_file import BUNDLE_SUFFIX, REPLAY_SUFFIX
from schemas.problems import counted

if TYPE_CHECKING:
    from player.library.panels import LibraryPanels

_MOST_FILES_LISTED = 15


class LibraryWorkspace(Workspace):
    """The workspace in which all replays are listed, and a course's are summarised."""

    place_chosen = Signal(object)

    def __init__(self, preferences: Preferences) -> None:
        super().__init__("Library")
        self.preferences = preferences
        self.library = preferences.library
        self.jobs = JobList()
        self.reading = ProgressStrip(self.library.stop)
        self.forget_menu = QMenu("Stop &Looking In", self)
        self.source_actions = [
            action(self, "Add a &Folder…", self._add_folder, "Ctrl+Shift+O"),
            action(self, "Add &Replays…", self._add_files),
            self.forget_menu.menuAction(),
            action(self, "Look &Again", self.library.refresh, "F5"),
        ]
        self.menu = add_groups(QMenu("&Library"), self.source_actions)
        self.menus = [self.menu]
        self.empty = hint(
            "No replays yet",
            "Every game that you play is listed here. To see other people's, drop their replays, a"
            " folder of them, or the file that they sent on this window.",
            button("Add a folder…", self._add_folder, "primary"),
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(hint("", "Looking for replays…"))
        self._pages.addWidget(self.empty)
        self.setLayout(column(self.reading, self.jobs, self._pages, grow=self._pages))
        self._is_stale = True
        self.forget_menu.aboutToShow.connect(self._offer_sources)
        self.library.changed.connect(self._note_change)
        self.library.progressed.connect(self._refresh)

    @cached_property
    def panels(self) -> "LibraryPanels":
        """The panels, which are built only now, since pyqtgraph and numpy are slow to import."""
        from player.library.panels import LibraryPanels

        sources = QPushButton(icon("folder"), "Sources")
        sources.setMenu(add_groups(QMenu(sources), self.source_actions))
        panels = LibraryPanels(self.preferences, self.jobs, sources)
        restore_layout(panels, self.preferences.settings.panels)
        commands = panels.commands
        add_groups(self.menu, [panels.inspect, *commands.for_selection], [commands.export_list])
        panels.place_chosen.connect(self.place_chosen)
        self._pages.addWidget(panels)
        return panels

    def showEvent(self, event: QShowEvent) -> None:
        # What is known comes first, since the scan would slow it down.
        self._refresh()
        self.library.refresh()

    def may_quit(self) -> bool:
        return self.jobs.may_quit()

    def stop(self) -> None:
        self.library.stop()
        self.jobs.cancel()

    def add(self, paths: Sequence[Path]) -> None:
        """Look in these files and folders from now on, and take in any bundles among them."""
        folders = self.preferences.folders
        if sources := [path for path in paths if not is_bundle(path)]:
            self.library.add_sources(sources)
        if any(is_bundle(path) or path.is_dir() for path in paths):

            def work(progress: Progress) -> Received:
                return receive(bundles_among(paths), folders.received, folders.replays, progress)

            self.jobs.start("Taking in the replays", work, self._report)

    def _report(self, received: Received) -> None:
        if received.new or received.known:
            known = f" {len(received.known):,} were here already." if received.known else ""
            named = f" {len(received.named):,} gained a player's name." if received.named else ""
            self.preferences.messenger.toast.emit(
                f"Added {counted(len(received.new), 'replay')}.{known}{named}"
            )
            self.library.refresh()
        if received.faults:
            messages.show_error(self.window(), "These were not added", "\n".join(received.faults))

    def _note_change(self) -> None:
        self._is_stale = True
        self._refresh()

    def _refresh(self) -> None:
        library = self.library
        if not self.isVisible():
            return
        self.reading.show_progress(
            f"Reading {counted(library.unread, 'replay')}", library.share_read
        )
        self.reading.setVisible(library.unread > FILES_A_BATCH)
        self.forget_menu.menuAction().setEnabled(bool(library.chosen.sources))
        if not library.entries:
            self._pages.setCurrentIndex(int(library.has_scanned))
        elif self._is_stale:
            self._is_stale = False
            self.panels.refresh()
            if self._pages.currentWidget() is not self.panels:
                self._pages.setCurrentWidget(self.panels)
                self.setFocusProxy(self.panels)
                self.setFocus()

    def _add_folder(self) -> None:
        if folder := file_dialogs.ask_folder(self, "Add a Folder", Path.home()):
            self.add([folder])

    def _add_files(self) -> None:
        kinds = f"Replays (*{REPLAY_SUFFIX} *{BUNDLE_SUFFIX})"
        if paths := file_dialogs.ask_open_paths(self, "Add Replays", Path.home(), kinds):
            self.add(paths)

    def _offer_sources(self) -> None:
        self.forget_menu.clear()
        sources = self.library.chosen.sources
        files = [source for source in sources if source.lower().endswith(REPLAY_SUFFIX)]
        choices = {source: [source] for source in sources}
        if len(files) > _MOST_FILES_LISTED:
            choices = {source: [source] for source in sorted(set(sources) - set(files))}
            choices[f"The {len(files):,} replays that were added singly"] = files
        for name, forgotten in choices.items():
            self.forget_menu.addAction(
                without_mnemonic(name), partial(self.library.forget, forgotten)
            )
