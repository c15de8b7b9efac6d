"""A document's file: how it was stored, and whether anything else has changed it since."""

from pathlib import Path

from schemas import limits
from schemas.problems import FileError, file_error
from schemas.text.decoding import Decoded, decode
from schemas.text.files import read_bytes, write_bytes


class CourseStorage:
    def __init__(self) -> None:
        self.path: Path | None = None
        self.original = Decoded("")
        self._original_bytes = b""
        # What the file held when it was last read, written or looked at. None if it was not there.
        self._known: bytes | None = None

    def read(self, path: Path) -> str:
        """Raises FileError."""
        data = read_bytes(path, "course", limits.COURSE_BYTES)
        self.original = decode(data, str(path))
        self._original_bytes = self._known = data
        self.path = path.absolute()
        return self.original.text

    def write(self, path: Path, text: str) -> None:
        """Raises FileError."""
        self._known = data = self.write_copy(path, text)
        self.path = path.absolute()
        if not self.original.is_utf8:
            self.original, self._original_bytes = Decoded(text, newline=self.original.newline), data

    def write_copy(self, path: Path, text: str) -> bytes:
        """Always UTF-8, with the line ends and byte-order mark that the file had."""
        original = self.original
        if original.is_utf8 and text == original.text:
            data = self._original_bytes
        else:
            encoding = original.encoding if original.is_utf8 else "utf-8"
            data = text.replace("\n", original.newline).encode(encoding, "replace")
        if decode(data, str(path)).text != text:
            raise file_error(path, "not saved: the text would not read back the same")
        write_bytes(path, data, "course", limits.COURSE_BYTES)
        return data

    def on_disk(self) -> bytes | None:
        try:
            return read_bytes(self.path, "course", limits.COURSE_BYTES) if self.path else None
        except FileError:
            return None

    def has_changed(self) -> bool:
        return self.on_disk() != self._known

    def accept_change(self) -> None:
        """The user has been told, and keeps the editor's text."""
        self._known = self.on_disk()
