"""Where a course's files are: in its folder, in its pack, or nowhere."""

import os
import stat
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Final

from schemas.fields.art import path_fault
from schemas.files.archive import name_key
from schemas.files.pack_file import PackFile
from schemas.problems import FileError, Refusal, file_error
from schemas.text.files import read_bytes, too_large


@dataclass(frozen=True)
class ArtFile:
    """One version of one file. It is the key of all that is made from it."""

    place: str
    size: int
    stamp: object
    _read: Callable[[str, int], bytes] = field(compare=False, repr=False)

    def read(self, noun: str, limit: int) -> bytes:
        """Return its bytes, if they are at most `limit`. Raises FileError."""
        if self.size > limit:
            raise Refusal.of(self.place, too_large(noun, limit))
        return self._read(noun, limit)


class Art:
    """The files that a course can name. This base has none, as for a replay alone."""

    def __init__(self) -> None:
        self._found: dict[str, ArtFile | None] = {}

    def file(self, name: str) -> ArtFile:
        """Return the file of a name, as it is now. Raises FileError."""
        raise file_error(name, "there is no such file")

    def find(self, name: str) -> ArtFile | None:
        """Return the file of a name, as it was when last looked at; None if there is none."""
        # Another thread may replace it meanwhile.
        found = self._found
        if name not in found:
            try:
                found[name] = self.file(name)
            except FileError:
                found[name] = None
        return found[name]

    def look_again(self) -> bool:
        """Look at every file that has been asked for, and return whether any has changed."""
        before, self._found = self._found.copy(), {}
        return before != {name: self.find(name) for name in before}

    def known_cover(self, name: str) -> str | None:
        """Return a picture's cover, if it has been measured already."""
        return None


NO_ART: Final = Art()


class FolderArt(Art):
    """The files in and under a course's folder, without following any link."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder

    def file(self, name: str) -> ArtFile:
        if fault := path_fault(name):
            raise Refusal.of(name, f"it {fault}")
        path = Path(os.path.realpath(self.folder))
        try:
            for part in name.split("/"):
                path = _child(path, part)
                if os.path.normcase(os.path.realpath(path)) != os.path.normcase(path):
                    cause = "it is reached through a link; copy the file into the course's folder"
                    raise Refusal.of(self.folder / name, cause)
        except OSError as error:
            raise _unreadable(self.folder / name, error) from None
        return file_at(path)


def file_at(path: Path) -> ArtFile:
    """Return the file at any path, as it is now. Raises FileError."""
    try:
        status = path.stat()
    except OSError as error:
        raise _unreadable(path, error) from None
    if not stat.S_ISREG(status.st_mode):
        raise file_error(path, "it is a folder or a device, not a file")
    stamp = status.st_mtime_ns, status.st_ctime_ns
    return ArtFile(str(path), status.st_size, stamp, partial(read_bytes, path))


def _unreadable(path: Path, error: OSError) -> FileError:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return file_error(path, "there is no such file")
    return file_error(path, f"it cannot be read: {error.strerror}")


def _child(folder: Path, name: str) -> Path:
    """Return a folder's entry, in whatever case it is spelled, as Windows and macOS would."""
    if os.path.lexists(folder / name):
        return folder / name
    alike = (each for each in sorted(os.listdir(folder)) if name_key(each) == name_key(name))
    return folder / next(alike, name)


class PackArt(Art):
    """The files in a pack."""

    def __init__(self, pack: PackFile) -> None:
        super().__init__()
        self.pack = pack
        self._covers = {each.file: each.cover for each in pack.manifest.pictures}

    def file(self, name: str) -> ArtFile:
        place, size = self.pack.place_of(name), self.pack.size_of(name)
        if size is None:
            raise file_error(place, "the pack has no such file")
        return ArtFile(place, size, self.pack.archive.stamp, partial(self.pack.read, name))

    def known_cover(self, name: str) -> str | None:
        return self._covers.get(name)
