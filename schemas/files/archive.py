"""Reading a stranger's zip file within limits, and writing one. Nothing is unpacked by name."""

import io
import os
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path

from schemas import limits
from schemas.fields.art import path_fault
from schemas.fields.spelling import shown
from schemas.problems import FileError, Refusal, file_error
from schemas.text.files import AnyPath, replacing, text_of, too_large

# `zipfile` reads the whole list of files at once, and makes an object of each.
_LONGEST_LISTING = 2 * limits.MEGABYTE
# Other methods cannot be stopped at a size as they unpack.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ENCRYPTED = 1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError)
_TOO_MANY = f"it holds more than the limit of {limits.ARCHIVE_FILES:,} files"
_TOO_MUCH = f"it unpacks to more than the limit of {limits.UNPACKED_BYTES // limits.MEGABYTE:,} MB"


def name_key(name: str) -> str:
    """Return what all spellings of a file's name share, on any system."""
    return unicodedata.normalize("NFC", name.replace("\\", "/")).casefold()


class _Reopened(io.RawIOBase):
    """A file that is open only while it is read, so that Windows can replace or delete it."""

    def __init__(self, path: Path, size: int) -> None:
        self._path, self._size, self._at = path, size, 0
        self.is_listing = True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._at = max(0, offset + (0, self._at, self._size)[whence])
        return self._at

    def read(self, size: int = -1) -> bytes:
        left = max(0, self._size - self._at)
        size = left if size < 0 else min(size, left)
        if self.is_listing and size > _LONGEST_LISTING:
            raise Refusal.of(self._path, _TOO_MANY)
        with open(self._path, "rb") as file:
            file.seek(min(self._at, self._size))
            data = file.read(size)
        self._at += len(data)
        return data


class Archive:
    """A zip file whose list of files has been found to be within the limits."""

    def __init__(self, path: AnyPath, noun: str) -> None:
        """Raises FileError, which calls it a `noun`."""
        self.path = Path(path)
        try:
            status = self.path.stat()
            if not stat.S_ISREG(status.st_mode):
                raise file_error(path, f"this is a folder or a device, not a {noun}")
            if status.st_size > limits.ARCHIVE_BYTES:
                raise Refusal.of(path, too_large(noun, limits.ARCHIVE_BYTES))
            source = _Reopened(self.path, status.st_size)
            self._zip = zipfile.ZipFile(source)
        except FileError:
            raise
        except FileNotFoundError:
            raise file_error(path, "there is no such file") from None
        except OSError as error:
            raise file_error(path, f"it cannot be read: {error.strerror}") from None
        except _DAMAGE:
            cause = f"this is not a {noun}, or it is damaged or cut short: it cannot be unzipped"
            raise file_error(path, cause) from None
        source.is_listing = False
        self.stamp = status.st_size, status.st_mtime_ns, status.st_ctime_ns
        self._members = self._checked(self._zip.infolist())

    def _checked(self, members: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
        if len(members) > limits.ARCHIVE_FILES:
            raise Refusal.of(self.path, _TOO_MANY)
        if sum(member.file_size for member in members) > limits.UNPACKED_BYTES:
            raise Refusal.of(self.path, _TOO_MUCH)
        found: dict[str, zipfile.ZipInfo] = {}
        for member in members:
            key = name_key(member.orig_filename)
            if fault := _fault_of(member) or ("is in it twice" if key in found else ""):
                raise Refusal.of(self.path, f"its file {shown(member.orig_filename)} {fault}")
            # macOS adds a file that begins with "._" for each real one.
            if not key.endswith("/") and not key.rpartition("/")[2].startswith("._"):
                found[key] = member
        return found

    @property
    def names(self) -> list[str]:
        return [member.filename.replace("\\", "/") for member in self._members.values()]

    def size_of(self, name: str) -> int | None:
        """Return a file's unpacked size; None if there is no such file."""
        member = self._members.get(name_key(name))
        return None if member is None else member.file_size

    def place_of(self, name: str) -> str:
        """Return what messages call one of its files."""
        return f"{self.path}/{name}"

    def read(self, name: str, noun: str, limit: int) -> bytes:
        """Return one of its files, of at most `limit` bytes. Raises FileError."""
        place, member = self.place_of(name), self._members.get(name_key(name))
        if member is None:
            raise file_error(place, "there is no such file")
        if member.file_size > limit:
            raise Refusal.of(place, too_large(noun, limit))
        try:
            with self._zip.open(member) as file:
                # With no size, `zipfile` would unpack a file that lies about its own.
                return bytes(file.read(member.file_size + 1))
        except OSError as error:
            raise file_error(place, f"it cannot be read: {error.strerror}") from None
        except _DAMAGE:
            raise file_error(place, "it is damaged: it cannot be unzipped") from None

    def read_text(self, name: str, noun: str, limit: int) -> str:
        """Return the text of one of its files. Raises FileError."""
        return text_of(self.read(name, noun, limit), self.place_of(name), noun).text


def _fault_of(member: zipfile.ZipInfo) -> str:
    if stat.S_ISLNK(member.external_attr >> 16):
        return "is a link"
    if member.flag_bits & _ENCRYPTED:
        return "is encrypted"
    if member.compress_type not in _METHODS:
        return 'is compressed in another way than "deflate"'
    return path_fault(member.orig_filename.replace("\\", "/"))


def write_archive(path: AnyPath, noun: str, files: Iterable[tuple[str, bytes]]) -> None:
    """Save files by name as a zip, atomically. Raises FileError, also if it passes a limit."""
    with replacing(path) as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            unpacked = 0
            for count, (name, data) in enumerate(files, 1):
                unpacked += len(data)
                if count > limits.ARCHIVE_FILES or unpacked > limits.UNPACKED_BYTES:
                    cause = _TOO_MANY if count > limits.ARCHIVE_FILES else _TOO_MUCH
                    raise Refusal.of(path, f"not saved: {cause}")
                archive.writestr(name, data)
        if file.tell() > limits.ARCHIVE_BYTES:
            raise Refusal.of(path, f"not saved: {too_large(noun, limits.ARCHIVE_BYTES)}")
