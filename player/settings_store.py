"""The user's settings while the application runs, and their file."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from fd.user.stored import StoredFile
from schemas.settings import Settings

_MOST_RECENT = 12

Edit = Callable[[Settings], Settings]


class SettingsStore(QObject):
    """Holds the current settings, and saves each change as it is made.

    Trouble with the file goes to `report`. At the start no window is there to show it, so it is
    kept in `early_notices`.
    """

    changed = Signal()

    def __init__(self, path: Path, report: Callable[[str], object]) -> None:
        super().__init__()
        self.early_notices: list[str] = []
        self._file = StoredFile(Settings, path, self.early_notices.append)
        self.current = self._file.read()
        self._file.report = report

    def apply(self, edit: Edit, *, announce: bool = True) -> None:
        """Make an edit to the current settings and to those on disk, and emit `changed`.

        The file is edited as it is now, so what another running copy has saved is kept.
        Values that no view shows need not be announced.
        """
        edited = edit(self.current)
        if edited != self.current:
            self.current = edited
            self._file.change(edit)
        if announce:
            self.changed.emit()

    def update(self, **values: Any) -> None:
        """Replace whole settings by name. For a part of one, such as one key, use `apply`."""
        self.apply(lambda settings: settings.model_copy(update=values))

    def remember_course(self, path: Path) -> None:
        """Put a course first among the recent files, and open it at the next start."""
        name = storable(path)

        def put_first(settings: Settings) -> Settings:
            others = [other for other in settings.recent_files if other != name]
            recent = (name, *others)[:_MOST_RECENT]
            return settings.model_copy(update={"recent_files": recent, "last_course": name})

        if name:
            self.apply(put_first, announce=False)


def storable(path: Path | None) -> str:
    """Return a path as text for a JSON file; "" if it is not valid Unicode."""
    name = str(path or "")
    return name if name.encode(errors="replace").decode() == name else ""
