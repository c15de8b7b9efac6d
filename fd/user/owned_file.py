"""Files that belong to one running copy of the application, and outlive it only by accident."""

import contextlib
import secrets
from pathlib import Path
from typing import ClassVar, Self

from filelock import FileLock

from fd.user.folders import make_folder
from schemas.problems import file_error


class OwnedFile:
    """A file that is locked while its owner runs. The system lets go however the owner ends."""

    suffix: ClassVar[str]

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(path.with_suffix(".lock"), timeout=0)

    @classmethod
    def fresh(cls, folder: Path) -> Self:
        """Return a file with a new name, which is not made yet."""
        return cls(folder / (secrets.token_hex(8) + cls.suffix))

    @classmethod
    def abandoned(cls, folder: Path) -> list[Self]:
        """Claim and return the files that no running copy owns."""
        files = map(cls, sorted(folder.glob("*" + cls.suffix)))
        return [file for file in files if file._try_lock()]

    def claim(self) -> None:
        """Become the owner, before writing. Raises FileError."""
        make_folder(self.path.parent)
        if not self._try_lock():
            raise file_error(self.path, "not saved: it cannot be locked")

    def release(self) -> None:
        """Leave the file for the next start to find."""
        self._lock.release()

    def delete(self) -> None:
        """Remove the file and its lock."""
        with contextlib.suppress(OSError):
            self.path.unlink()
        self.release()
        with contextlib.suppress(OSError):
            self.path.with_suffix(".lock").unlink()

    def _try_lock(self) -> bool:
        with contextlib.suppress(OSError):
            if not self._lock.is_locked:
                self._lock.acquire()
        return self._lock.is_locked
