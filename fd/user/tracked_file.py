"""The one way to save over a user's file: only over what this program has seen in it."""

import hashlib
import os
from pathlib import Path

from schemas.problems import FileError, Problem
from schemas.text.files import read_bytes, write_bytes

# The version of a file that is not there.
ABSENT = "absent"
# In place of a version that was not written down. It matches no file.
UNKNOWN = ""


class ChangedOnDisk(FileError):
    """A save was refused, since the file holds something that it has not seen."""

    def __init__(self, path: Path, version: str) -> None:
        super().__init__([Problem("not saved: another program has changed it")], str(path))
        self.version = version


def version_of(data: bytes) -> str:
    """A name for a file's content, short enough to keep in a draft."""
    return hashlib.sha256(data).hexdigest()[:32]


class TrackedFile:
    """A path, and the version of it that was last read or written here."""

    def __init__(self, path: Path, noun: str, limit: int) -> None:
        self.path = path.absolute()
        self.noun = noun
        self.limit = limit
        self.seen = ABSENT

    def read(self) -> bytes:
        """Return the file's bytes, which then count as seen. Raises FileError."""
        data = read_bytes(self.path, self.noun, self.limit)
        self.seen = version_of(data)
        return data

    def version_on_disk(self) -> str:
        """Return the version that the file has now. One that cannot be read has a version too."""
        try:
            return version_of(read_bytes(self.path, self.noun, self.limit))
        except FileError:
            if not os.path.isfile(self.path):
                return ABSENT
            status = self.path.stat()
            return f"unreadable {status.st_size} {status.st_mtime_ns}"

    def write(self, data: bytes) -> None:
        """Replace the file atomically. Raises ChangedOnDisk, or another FileError."""
        if (version := self.version_on_disk()) not in (self.seen, ABSENT, version_of(data)):
            raise ChangedOnDisk(self.path, version)
        write_bytes(self.path, data, self.noun, self.limit)
        self.seen = version_of(data)
