"""A document's file, and the way in which it was stored."""

from pathlib import Path

from schemas import limits
from schemas.text.decoding import Decoded, decode
from schemas.text.files import read_bytes, write_bytes


class CourseStorage:
    def __init__(self) -> None:
        self.path: Path | None = None
        self.original = Decoded("")
        self._original_bytes = b""

    def read(self, path: Path) -> str:
        """Raises FileError."""
        data = read_bytes(path, "course", limits.COURSE_BYTES)
        self.original = decode(data, str(path))
        self._original_bytes = data
        self.path = path.absolute()
        return self.original.text

    def write(self, path: Path, text: str) -> None:
        """Always UTF-8, with the line ends and byte-order mark that the file had."""
        original = self.original
        if original.is_utf8 and text == original.text:
            data = self._original_bytes
        else:
            encoding = original.encoding if original.is_utf8 else "utf-8"
            data = text.replace("\n", original.newline).encode(encoding)
        write_bytes(path, data, "course", limits.COURSE_BYTES)
        self.path = path.absolute()
