"""Reading `.fdpack` files: a course, its pictures and music, its proofs and its manifest."""

from functools import cached_property
from typing import Final

from schemas import limits
from schemas.files.archive import Archive
from schemas.files.course_text import CourseText
from schemas.files.json_file import parse_json
from schemas.pack import Pack
from schemas.problems import file_error
from schemas.text.files import AnyPath

PACK_SUFFIX: Final = ".fdpack"
MANIFEST_NAME: Final = "pack.json"
COURSE_NAME: Final = "main.course.toml"


def is_pack(path: AnyPath) -> bool:
    """Return whether a file is named as a pack."""
    return str(path).lower().endswith(PACK_SUFFIX)


class PackFile:
    """A pack whose manifest has been read. Its other files are read as they are asked for."""

    def __init__(self, path: AnyPath) -> None:
        """Raises FileError."""
        self.archive = Archive(path, "pack")
        self.path = self.archive.path
        found = [name for name in self.archive.names if name.split("/")[-1] == MANIFEST_NAME]
        if not found:
            raise file_error(path, f"this zip file is not a pack: it has no {MANIFEST_NAME}")
        # One that has been unzipped and zipped again has all its files in a folder.
        self._folder = min(found, key=len).removesuffix(MANIFEST_NAME)
        text = self.read_text(MANIFEST_NAME, "manifest", limits.COURSE_BYTES)
        self.manifest = parse_json(Pack, text, self.place_of(MANIFEST_NAME))

    @cached_property
    def source(self) -> CourseText:
        """The course's text. Raises FileError if there is none."""
        text = self.read_text(COURSE_NAME, "course", limits.COURSE_BYTES)
        return CourseText(text, self.place_of(COURSE_NAME))

    def place_of(self, name: str) -> str:
        """Return what messages call one of its files."""
        return self.archive.place_of(self._folder + name)

    def size_of(self, name: str) -> int | None:
        """Return a file's size; None if there is no such file."""
        return self.archive.size_of(self._folder + name)

    def read(self, name: str, noun: str, limit: int) -> bytes:
        """Return one of its files, of at most `limit` bytes. Raises FileError."""
        return self.archive.read(self._folder + name, noun, limit)

    def read_text(self, name: str, noun: str, limit: int) -> str:
        """Return the text of one of its files. Raises FileError."""
        return self.archive.read_text(self._folder + name, noun, limit)
