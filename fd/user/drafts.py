"""Copies of unsaved work, which outlive a crash or a kill."""

import contextlib
import secrets
from pathlib import Path

from filelock import FileLock

from fd.user.folders import make_folder
from schemas.draft import Draft
from schemas.json_file import load_json, save_json
from schemas.problems import FileError, file_error

_SUFFIX = ".draft"


class DraftFile:
    """Locked while its owner runs. The system lets go of the lock however the owner ends."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(path.with_suffix(".lock"), timeout=0)

    @classmethod
    def fresh(cls, folder: Path) -> "DraftFile":
        return cls(folder / (secrets.token_hex(8) + _SUFFIX))

    def claim(self) -> bool:
        with contextlib.suppress(OSError):
            if not self._lock.is_locked:
                self._lock.acquire()
        return self._lock.is_locked

    def write(self, draft: Draft) -> None:
        """Raises FileError."""
        make_folder(self.path.parent)
        if not self.claim():
            raise file_error(self.path, "not saved: it cannot be locked")
        save_json(draft, self.path)

    def release(self) -> None:
        self._lock.release()

    def delete(self) -> None:
        with contextlib.suppress(OSError):
            self.path.unlink()
        self.release()
        with contextlib.suppress(OSError):
            self.path.with_suffix(".lock").unlink()


def abandoned_drafts(folder: Path) -> list[tuple[DraftFile, Draft | FileError]]:
    """Those that no running copy owns, now claimed by this one."""
    found: list[tuple[DraftFile, Draft | FileError]] = []
    for file in map(DraftFile, sorted(folder.glob("*" + _SUFFIX))):
        if file.claim():
            try:
                found.append((file, load_json(Draft, file.path)))
            except FileError as error:
                found.append((file, error))
    return found
