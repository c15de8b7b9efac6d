"""The user's settings and devices while the application runs."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from fd.user.folders import Folders
from fd.user.stored import StoredFile
from player.devices.gamepad import Gamepads
from player.drawing.look import Look
from player.ui.theme import THEMES, Theme
from schemas.settings import Settings

_MOST_RECENT = 12


class Preferences(QObject):
    """Every view is handed this, and repaints on `changed`."""

    changed = Signal()
    notice = Signal(str)
    # A word that all went well, or a hint. Nothing is lost if it is missed.
    toast = Signal(str)

    def __init__(self, folders: Folders) -> None:
        super().__init__()
        self.folders = folders
        self.gamepads = Gamepads(self)
        self.early_notices: list[str] = []
        self._file = StoredFile(Settings, folders.settings, self.early_notices.append)
        self.settings = self._file.read()
        self._file.report = self.notice.emit

    @property
    def theme(self) -> Theme:
        return THEMES[self.settings.theme]

    @property
    def look(self) -> Look:
        return Look(self.theme, self.settings.world_block, self.settings.patterns)

    def update(self, **values: Any) -> None:
        """Change some settings and save them, leaving what another running copy has saved."""
        self.remember(**values)
        self.changed.emit()

    def remember(self, **values: Any) -> None:
        """As `update`, for values that no view shows."""
        if any(getattr(self.settings, name) != value for name, value in values.items()):
            self.settings = self.settings.model_copy(update=values)
            self._file.change(lambda saved: saved.model_copy(update=values))

    def remember_course(self, path: Path) -> None:
        if name := storable(path):
            others = [other for other in self.settings.recent_files if other != name]
            self.remember(recent_files=(name, *others)[:_MOST_RECENT], last_course=name)


def storable(path: Path | None) -> str:
    """Empty for a name that is not valid Unicode, which a JSON file cannot hold."""
    name = str(path or "")
    return name if name.encode(errors="replace").decode() == name else ""
