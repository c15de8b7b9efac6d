"""The File menu's lists of things to open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from fd.courses.library import built_in_courses, templates
from player.settings_store import SettingsStore
from player.ui.widgets import without_mnemonic


class NewFromMenu(QMenu):
    """The templates and built-in courses. They are read when it first opens."""

    def __init__(self, parent: QWidget, start: Callable[[str], object]) -> None:
        super().__init__("New &From", parent)
        self._start = start
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        if not self.isEmpty():
            return
        for group in (templates(), built_in_courses()):
            self.addSeparator()
            for listing in group:
                title = "Blank" if listing.name == "blank" else listing.load().title
                self.addAction(title, partial(self._start, listing.name))


class RecentMenu(QMenu):
    """The courses that were opened last."""

    def __init__(
        self, parent: QWidget, store: SettingsStore, open_path: Callable[[Path], object]
    ) -> None:
        super().__init__("Open &Recent", parent)
        self._store = store
        self._open_path = open_path
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        self.clear()
        for path in map(Path, self._store.current.recent_files):
            self.addAction(without_mnemonic(str(path)), partial(self._open_path, path))
        if self.isEmpty():
            self.addAction("Nothing yet").setEnabled(False)
