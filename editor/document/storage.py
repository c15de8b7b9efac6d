"""A document's file: how it was stored, and whether anything else has changed it since."""

from pathlib import Path

from fd.user.tracked_file import ABSENT, TrackedFile, version_of
from schemas import limits
from schemas.problems import file_error
from schemas.text.decoding import Decoded, decode


def course_file(path: Path) -> TrackedFile:
    """Return a course's file, of which nothing has been seen yet."""
    return TrackedFile(path, "course", limits.COURSE_BYTES)


class CourseStorage:
    """Reads and writes a course's text, keeping the file's line ends and byte-order mark."""

    def __init__(self) -> None:
        self.file: TrackedFile | None = None
        self.original = Decoded("")
        self._original_bytes = b""
        # The versions that this course has had on disk, here or as a copy.
        self.own_versions: set[str] = set()
        self._noticed = ABSENT

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    def read(self, path: Path) -> str:
        """Return the text of a file, which becomes the course's own. Raises FileError."""
        file = course_file(path)
        data = file.read()
        self.original, self._original_bytes = decode(data, str(path)), data
        self._adopt(file)
        return self.original.text

    def write(self, file: TrackedFile, text: str) -> None:
        """Save the text in a file, which becomes the course's own. Raises FileError."""
        data = self.write_copy(file, text)
        self._adopt(file)
        if not self.original.is_utf8:
            self.original, self._original_bytes = Decoded(text, newline=self.original.newline), data

    def write_copy(self, file: TrackedFile, text: str) -> bytes:
        """Save the text as UTF-8, and return the bytes. Raises FileError."""
        original = self.original
        if original.is_utf8 and text == original.text:
            data = self._original_bytes
        else:
            encoding = original.encoding if original.is_utf8 else "utf-8"
            data = text.replace("\n", original.newline).encode(encoding, "replace")
        if decode(data, str(file.path)).text != text:
            raise file_error(file.path, "not saved: the text would not read back the same")
        file.write(data)
        self.own_versions.add(version_of(data))
        return data

    def notice_change(self) -> str | None:
        """Return the file's version if it has changed since the last look, and otherwise None.

        That is not seeing it: a save still asks before it replaces that version.
        """
        if self.file is None or (version := self.file.version_on_disk()) == self._noticed:
            return None
        self._noticed = version
        return None if version == self.file.seen else version

    def _adopt(self, file: TrackedFile) -> None:
        self.file, self._noticed = file, file.seen
        self.own_versions.add(file.seen)
